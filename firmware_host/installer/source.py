"""The part of the checkout that an installation is made from."""

from __future__ import annotations

import hashlib
import io
import tomllib
import zipfile
from functools import cache

from installer.layout import CHECKOUT

_PARTS = (
    *("pyproject.toml", "README.md", "LICENSE", "firmware_host/**/*", "systemd/**/*"),
    *("wiring/__init__.py", "wiring/models.py", "wiring/*/config.toml"),
)


@cache
def files() -> dict[str, bytes]:
    """Each by its name. Git on Windows may have given them line ends that no shell takes."""
    paths = sorted(path for part in _PARTS for path in CHECKOUT.glob(part) if path.is_file())
    found = {}
    for path in paths:
        name = path.relative_to(CHECKOUT)
        if not any(part == "__pycache__" or part.startswith(".") for part in name.parts):
            data = path.read_bytes()
            found[name.as_posix()] = data if b"\0" in data else data.replace(b"\r\n", b"\n")
    return found


@cache
def packed() -> bytes:
    """As a zip file."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files().items():
            archive.writestr(name, data)
    return file.getvalue()


def text(name: str) -> str:
    return files()[name].decode()


@cache
def version() -> str:
    """Such as "0.1.0+3fa9c1d2". The second half tells any two checkouts apart, with no git."""
    number = tomllib.loads(text("pyproject.toml"))["project"]["version"]
    return f"{number}+{digest(sorted(files().items()))}"


def digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:8]


def units() -> dict[str, str]:
    """Every unit file in systemd/, by its name."""
    kinds = (".service", ".socket", ".path", ".timer")
    names = (name for name in files() if name.startswith("systemd/") and name.endswith(kinds))
    return {name.removeprefix("systemd/"): text(name) for name in names}
