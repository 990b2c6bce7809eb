"""Making the new version's virtual environment, beside the one in use.

The wheels are pinned already, so they are just unpacked. That needs no pip, takes a small Pi
seconds, and leaves nothing that knows the folder's name, so it can be moved into place.
"""

from __future__ import annotations

import platform
import re
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from installer import wheels
from installer.layout import NEW_VENV, VENV
from installer.machine import Machine, Stop

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"
_SITE = f"{NEW_VENV}/lib/python{PYTHON}/site-packages"
_LAUNCHER = f"#!{VENV}/bin/python\nfrom obolos.cli import main\n\nmain()\n"
_LATE = ("aiohttp", "jinja2", "numpy", "setuptools")  # large, and the panel can do without them


def unpack(machine: Machine, given: Path | None, light: Callable[[], None]) -> None:
    """`given` has the wheels, in a folder for each version of Python. Otherwise pip gets them.

    `light` is called, more than once, from the time that the panel's libraries are there.
    """
    machine.remove(NEW_VENV)
    if given is not None:
        # macOS may put a hidden ._NAME beside each file on a card.
        if not (found := sorted((given / PYTHON).glob("[!.]*.whl"))):
            raise Stop(f"There are no wheels in {given / PYTHON}. Nothing was changed.")
        _unpack(machine, found, light)
    else:
        if not machine.find("/usr/lib/python3.*/ensurepip"):
            machine.run("apt-get", "update")
            machine.run("apt-get", "install", "--yes", "python3-venv")
        with TemporaryDirectory(dir="/var/tmp") as scratch:  # /tmp may be in memory
            fetching = machine.will(f"pip install what {wheels.LOCK} lists") and machine.live
            gathered = (
                wheels.gather(Path(scratch), platform.machine(), [PYTHON]) if fetching else {}
            )
            _unpack(machine, gathered.get(PYTHON, []), light)


def prove(machine: Machine) -> None:
    """Imports every module. That also compiles them, which the confined service cannot do."""
    machine.run(f"{NEW_VENV}/bin/python", "-I", "-m", "obolos.upkeep.imports")


def _unpack(machine: Machine, files: list[Path], light: Callable[[], None]) -> None:
    # It sees the system's packages, so that GPIOZERO_PIN_FACTORY can name one of their libraries.
    machine.run(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", NEW_VENV)
    if not files or not machine.will(f"unpack {len(files)} wheels into {NEW_VENV}"):
        return
    for wheel in sorted(files, key=lambda wheel: wheel.name.startswith(_LATE)):
        if wheel.name.startswith(_LATE):
            light()
        _extract(wheel, machine.path(_SITE))
    light()
    machine.write(f"{NEW_VENV}/bin/obolos", _LAUNCHER)
    machine.path(f"{NEW_VENV}/bin/obolos").chmod(0o755)


def _extract(wheel: Path, site: Path) -> None:
    try:
        with zipfile.ZipFile(wheel) as archive:
            for member in archive.infolist():
                member.filename = re.sub(r"^[^/]+\.data/(pure|plat)lib/", "./", member.filename)
                archive.extract(member, site)
    except zipfile.BadZipFile as error:
        raise Stop(f"{wheel} is damaged ({error}). Nothing was changed.") from error
