"""The part of the checkout that an installation is made from."""

from __future__ import annotations

import hashlib
import io
import zipfile
from functools import cache

from installer.layout import CHECKOUT
from obolos.system.build import as_committed, source_files

_FILES = ("LICENSE", "wiring/*/config.toml")
_FOLDERS = ("firmware_host", "systemd")


@cache
def files() -> dict[str, bytes]:
    """Each by its name."""
    paths = sorted(path for pattern in _FILES for path in CHECKOUT.glob(pattern))
    found = {path.relative_to(CHECKOUT).as_posix(): as_committed(path) for path in paths}
    for folder in _FOLDERS:
        found |= {
            f"{folder}/{name}": data for name, data in source_files(CHECKOUT / folder).items()
        }
    return found


@cache
def packed() -> bytes:
    return zipped(files())


def zipped(contents: dict[str, bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return file.getvalue()


def text(name: str) -> str:
    return files()[name].decode()


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:8]


def units() -> dict[str, str]:
    """Every unit file in systemd/, by its name."""
    kinds = (".service", ".socket", ".path", ".timer")
    names = (name for name in files() if name.startswith("systemd/") and name.endswith(kinds))
    return {name.removeprefix("systemd/"): text(name) for name in names}
