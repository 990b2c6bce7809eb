"""Gathering the wheels of the program and its libraries, for a Pi that may be another machine.

pip would judge a dependency's markers by the machine that it runs on. So it resolves nothing here:
it takes exactly what systemd/libraries.lock lists, and checks each file against the hashes there.
"""

from __future__ import annotations

import os
import re
import sys
import zipfile
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from installer import source
from installer.machine import Stop, call, write_file
from obolos.system.build import PACKAGE, VERSION, build_name, source_files

PYTHONS = {"bookworm": "3.11", "trixie": "3.13"}
LOCK = "systemd/libraries.lock"
SOURCE_ONLY = ("pydes",)  # nfcpy needs it. It is pure Python, so any machine can make its wheel
_GLIBCS = ("2014", *(f"_2_{minor}" for minor in range(17, 37)))  # up to Bookworm's
# The only settings of pip's that are taken from the environment: how to reach the packages.
_NETWORK = re.compile(
    r"PIP_(CONFIG_FILE|(EXTRA_)?INDEX_URL|NO_INDEX|FIND_LINKS|TRUSTED_HOST|PROXY|(CLIENT_)?CERT"
    r"|(DEFAULT_)?TIMEOUT|RETRIES|KEYRING_PROVIDER|(NO_)?CACHE_DIR)"
)


def gather(kept: Path, processor: str, pythons: Iterable[str]) -> dict[str, list[Path]]:
    """The wheels for each version of Python. What is already in the folder `kept` needs no pip."""
    entries = re.findall(r"^(([\w.-]+)==.*(?:\n +--hash.*)*)", source.text(LOCK), re.MULTILINE)
    built = [entry for entry, name in entries if name in SOURCE_ONLY]
    fetched = [entry for entry, name in entries if name not in SOURCE_ONLY]
    wheels = {}
    for python in pythons:
        target = [f"--platform=manylinux{glibc}_{processor}" for glibc in _GLIBCS]
        target += [f"--python-version={python}", "--implementation=cp", "--only-binary=:all:"]
        fetch = partial(_locked, fetched, ("download", *target, "--dest"))
        wheels[python] = _once(kept, f"{processor}-{python}", fetched, fetch)
    [builder, *_] = (w for found in wheels.values() for w in found if w.match("setuptools-*"))
    shared = _once(kept, "obolos", build_name(), _pack_program)
    shared += _once(kept, "built", built, partial(_build, built, builder))
    return {python: shared + found for python, found in wheels.items()}


def _once(kept: Path, name: str, recipe: object, make: Callable[[Path, Path], None]) -> list[Path]:
    folder = kept / f"{name}-{source.digest(recipe)}"
    if not folder.is_dir():
        print(f"  get the wheels: {name}", flush=True)
        kept.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=kept) as scratch:
            make(Path(scratch), Path(scratch, "wheels"))
            Path(scratch, "wheels").rename(folder)
    return sorted(folder.glob("*.whl"))


def _pack_program(scratch: Path, into: Path) -> None:
    """The package is pure Python, so its wheel is only a zip file, and needs no build tool."""
    info = f"obolos-{VERSION}.dist-info"
    files = {f"obolos/{name}": data for name, data in source_files(PACKAGE).items()}
    files[f"{info}/LICENSE"] = source.files()["LICENSE"]
    files[f"{info}/METADATA"] = (
        f"Metadata-Version: 2.1\nName: obolos\nVersion: {VERSION}\n".encode()
    )
    files[f"{info}/WHEEL"] = b"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    files[f"{info}/RECORD"] = "".join(f"{n},,\n" for n in (*files, f"{info}/RECORD")).encode()
    write_file(into / f"obolos-{VERSION}-py3-none-any.whl", source.zipped(files))


def _build(entries: list[str], setuptools: Path, scratch: Path, into: Path) -> None:
    """With the lock's own setuptools. Left to itself, pip would fetch the newest, unchecked."""
    with zipfile.ZipFile(setuptools) as archive:
        archive.extractall(tools := scratch / "tools")
    command = ("wheel", "--use-pep517", "--no-build-isolation", "--wheel-dir")
    _locked(entries, command, scratch, into, PYTHONPATH=str(tools))


def _locked(
    entries: list[str], command: tuple[str, ...], scratch: Path, into: Path, **settings: str
) -> None:
    write_file(wanted := scratch / "wanted.txt", "\n".join(entries) + "\n")
    environment = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("PIP_") or _NETWORK.fullmatch(name)
    }
    # These two overrule pip's own config file.
    environment |= {"PIP_USER": "0", "PIP_REQUIRE_VIRTUALENV": "0", **settings}
    options = ("--no-deps", "--require-hashes", "--quiet", "--disable-pip-version-check")
    python = sys.executable if find_spec("pip") else Path(_with_pip().name, "bin", "python")
    try:
        pip = (python, "-m", "pip", "--no-input", *command, into, *options)
        call(*pip, "--requirement", wanted, environment=environment)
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
