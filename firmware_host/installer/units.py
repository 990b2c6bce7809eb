"""Our systemd units: whatever unit files lie in systemd/."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import PurePosixPath

from installer import source
from installer.layout import AT_BOOT, INSTALL_UNIT
from installer.machine import Machine, Stop
from obolos.pi.paths import UNITS

_MARK = "# Installed by OBOLOS, and replaced by an update. Change it with: sudo systemctl edit\n"


def install_own(machine: Machine) -> None:
    """The installer's unit comes first and is never rolled back: it does the rolling back."""
    machine.write(AT_BOOT, source.text("systemd/card/at-boot"))
    _install(machine, INSTALL_UNIT)


def install(machine: Machine) -> None:
    for name in installed(machine):
        if name not in source.units():
            remove(machine, name)
    for name in source.units():
        if name != INSTALL_UNIT:
            _install(machine, name)
    machine.run("systemctl", "daemon-reload")


def remove(machine: Machine, name: str) -> None:
    if is_enabled(machine, name):
        machine.configure("systemctl", "--quiet", "disable", name)
    machine.remove(f"{UNITS}/{name}")


def installed(machine: Machine) -> list[str]:
    """Those that this version or another has put there, but the installer's own.

    An owner's unit may have a name like ours, so the others are known by their first line.
    """
    names = (PurePosixPath(found).name for found in machine.find(f"{UNITS}/obolos*.*"))
    return [
        name
        for name in names
        if name != INSTALL_UNIT
        and machine.path(f"{UNITS}/{name}").is_file()
        and (name in source.units() or machine.read(f"{UNITS}/{name}").startswith(_MARK))
    ]


def stop(machine: Machine) -> None:
    if names := [name.replace("@.", "@*.") for name in installed(machine)]:
        with suppress(Stop):  # a unit file that systemd refuses must not prevent going back
            machine.run("systemctl", "stop", *names)


def start(machine: Machine) -> None:
    """It does not wait for them."""
    if names := [name for name in installed(machine) if is_enabled(machine, name)]:
        with suppress(Stop):
            machine.run("systemctl", "--no-block", "start", *names)


def is_enabled(machine: Machine, name: str) -> bool:
    return bool(machine.find(f"{UNITS}/*.wants/{name}"))


def _install(machine: Machine, name: str) -> None:
    text = source.units()[name]
    machine.write(f"{UNITS}/{name}", _MARK + text)
    if re.search(r"^\[Install\]", text, re.MULTILINE) and not is_enabled(machine, name):
        machine.configure("systemctl", "--quiet", "enable", name)
