"""How a card is made to run systemd/card/start at its next boot, whatever else that boot does."""

from __future__ import annotations

import re

from installer.layout import JOB
from installer.machine import Stop
from obolos.pi import cmdline
from obolos.pi.config_txt import ConfigTxt
from obolos.pi.partition import MOUNT, Partition

FIRSTRUN = "firstrun.sh"
_START = f"{MOUNT}/{JOB}/start"
# An ordinary boot, with one more service in it. So the root's resize and cloud-init happen as they
# would have, and if the script fails or is gone, the Pi neither powers off nor reboots.
_WORDS = (
    f" systemd.run={_START} systemd.run_success_action=none systemd.run_failure_action=none"
    " systemd.unit=multi-user.target systemd.wants=kernel-command-line.service"
)
_LINE = f"sh {_START} --later"


def arm(partition: Partition) -> None:
    for name in _command_lines(partition):
        text = partition.read(name).replace(_WORDS, "")
        scripts = [word for word in cmdline.words(text) if word.startswith("systemd.run=")]
        if not scripts:
            partition.edits[name] = cmdline.extended(text, _WORDS)
        elif all(word.endswith(f"/{FIRSTRUN}") for word in scripts) and partition.read(FIRSTRUN):
            _join_firstrun(partition)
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


def _join_firstrun(partition: Partition) -> None:
    """Imager's script ends by wiping every systemd.* word from cmdline.txt.

    Before it runs, Raspberry Pi OS rewrites each /boot/ in that file, and cuts the script off at
    the line where it removes itself. So the one safe place is the top of the script.
    """
    script = partition.read(FIRSTRUN)
    if _LINE not in script:
        partition.edits[FIRSTRUN] = re.sub(r"\A(#!.*\n)?", rf"\g<0>{_LINE}\n", script, count=1)
