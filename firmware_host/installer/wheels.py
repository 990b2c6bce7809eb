"""Gathering the wheels of the program and its libraries, for a Pi that may be another machine.

pip would judge a dependency's markers by the machine that it runs on. So it resolves nothing here:
it takes exactly what systemd/libraries.lock lists, and checks each file against the hashes there.
"""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from installer import source
from installer.machine import Stop, call, write_file

PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
LOCK = "systemd/libraries.lock"
SOURCE_ONLY = ("pydes",)  # nfcpy needs it. It is pure Python, so any machine can make its wheel
_GLIBCS = ("2014", *(f"_2_{minor}" for minor in range(17, 37)))  # up to Bookworm's
_BUILD = ("wheel", "--use-pep517", "--wheel-dir")


def gather(kept: Path, processor: str, pythons: Iterable[str]) -> dict[str, list[Path]]:
    """The wheels for each version of Python. What is already in the folder `kept` needs no pip."""
    entries = re.findall(r"^(([\w.-]+)==.*(?:\n +--hash.*)*)", source.text(LOCK), re.MULTILINE)
    built = [entry for entry, name in entries if name in SOURCE_ONLY]
    fetched = [entry for entry, name in entries if name not in SOURCE_ONLY]
    shared = _once(kept, "obolos", source.files(), _build_program)
    shared += _once(kept, "built", built, partial(_locked, built, _BUILD))
    wheels = {}
    for python in pythons:
        target = [f"--platform=manylinux{glibc}_{processor}" for glibc in _GLIBCS]
        target += [f"--python-version={python}", "--implementation=cp", "--only-binary=:all:"]
        fetch = partial(_locked, fetched, ("download", *target, "--dest"))
        wheels[python] = shared + _once(kept, f"{processor}-{python}", fetched, fetch)
    return wheels


def _once(kept: Path, name: str, recipe: object, make: Callable[[Path, Path], None]) -> list[Path]:
    folder = kept / f"{name}-{source.digest(recipe)}"
    if not folder.is_dir():
        print(f"  get the wheels: {name}", flush=True)
        kept.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept) as scratch:
            make(Path(scratch), Path(scratch, "wheels"))
            Path(scratch, "wheels").rename(folder)
    return sorted(folder.glob("*.whl"))


def _build_program(scratch: Path, into: Path) -> None:
    for name, data in source.files().items():
        (path := scratch / "obolos" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    _pip(*_BUILD, into, scratch / "obolos")


def _locked(entries: list[str], command: tuple[str, ...], scratch: Path, into: Path) -> None:
    write_file(wanted := scratch / "wanted.txt", "\n".join(entries) + "\n")
    _pip(*command, into, "--require-hashes", "--requirement", wanted)


def _pip(*arguments: str | Path) -> None:
    quiet = ("--quiet", "--disable-pip-version-check", "--no-input")
    python = sys.executable if find_spec("pip") else Path(_with_pip().name, "bin", "python")
    try:
        call(python, "-m", "pip", *arguments, "--no-deps", *quiet)
    except Stop as error:
        _, _, said = str(error).partition("\n")
        raise Stop(
            f"pip could not get the table's libraries:\n{said or error}\n"
            "This step needs the internet. Nothing was changed."
        ) from error


@cache
def _with_pip() -> TemporaryDirectory[str]:
    """Debian and Raspberry Pi OS may have pip only inside a virtual environment."""
    folder = TemporaryDirectory()
    try:
        call(sys.executable, "-m", "venv", folder.name)
    except Stop as error:
        raise Stop(
            "This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv. "
            "Nothing was changed."
        ) from error
    return folder
