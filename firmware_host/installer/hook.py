"""How a card is made to run systemd/card/start at its next boot, whatever else that boot does."""

from __future__ import annotations

import re

from installer.layout import JOB
from installer.machine import Stop
from obolos.pi import cmdline
from obolos.pi.config_txt import ConfigTxt
from obolos.pi.partition import MOUNT, Partition
from obolos.system.text import decode

FIRSTRUN = "firstrun.sh"
_START = f"{MOUNT}/{JOB}/start"
# An ordinary boot, with one more service in it. So the root's resize and cloud-init happen as they
# would have, and if the script fails or is gone, the Pi neither powers off nor reboots.
_WORDS = (
    f" systemd.run={_START} systemd.run_success_action=none systemd.run_failure_action=none"
    " systemd.unit=multi-user.target systemd.wants=kernel-command-line.service"
)
_IN_OLD_BOOT = re.compile(rf"/boot/(?={FIRSTRUN}|cmdline.txt)")
_LINE = f"sh {_START} --later"


def arm(partition: Partition) -> None:
    for name in _command_lines(partition):
        text = partition.read(name).replace(_WORDS, "")
        scripts = [word for word in cmdline.words(text) if word.startswith("systemd.run=")]
        if not scripts:
            partition.edits[name] = cmdline.extended(text, _WORDS)
        elif all(word.endswith(f"/{FIRSTRUN}") for word in scripts) and partition.read(FIRSTRUN):
            _mend_firstrun(partition)
            _join_firstrun(partition)
            _point_to_firstrun(partition, name)
        else:
            raise Stop(
                f"{name} already has {scripts[0]} for the next boot. Boot the card once, or take "
                "that out, and try again. Nothing was changed."
            )


def disarm(partition: Partition) -> None:
    for name in _command_lines(partition):
        partition.edits[name] = partition.read(name).replace(_WORDS, "")


def _command_lines(partition: Partition) -> list[str]:
    return list(filter(partition.has, ConfigTxt(partition, None).cmdline_files))


def _mend_firstrun(partition: Partition) -> None:
    """A script that was saved on Windows, or has lost its first line, cannot start."""
    script = partition.read(FIRSTRUN)
    if "\0" in script:
        script = decode(script.encode(errors="surrogateescape"))
    script = re.sub(r"\r+\n?", "\n", script.removeprefix("\ufeff")).lstrip()
    partition.edits[FIRSTRUN] = script if script.startswith("#!") else f"#!/bin/bash\n{script}"


def _point_to_firstrun(partition: Partition, command_line: str) -> None:
    """Imager names /boot for /boot/firmware, and leaves the stock initramfs to correct that."""
    if ConfigTxt(partition, None).says("auto_initramfs=1") and partition.has("initramfs*"):
        return
    for name in (command_line, FIRSTRUN):
        partition.edits[name] = _IN_OLD_BOOT.sub(f"{MOUNT}/", partition.read(name))


def _join_firstrun(partition: Partition) -> None:
    """Imager's script ends by wiping every systemd.* word from cmdline.txt.

    Before it runs, Raspberry Pi OS rewrites each /boot/ in that file, and cuts the script off at
    the line where it removes itself. So the one safe place is the top of the script.
    """
    script = partition.read(FIRSTRUN)
    if _LINE not in script:
        partition.edits[FIRSTRUN] = re.sub(
            r"\A.*\n?", lambda first: f"{first[0].rstrip()}\n{_LINE}\n", script, count=1
        )
