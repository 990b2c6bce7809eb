"""The name of this build, such as "0.1.0+3fa9c1d2", for `--version`, About and every report.

Its second half is a checksum of the package's own files. So it needs neither git nor a step at
build time, and a wheel, an SD card and a checkout of the same source all have the same name.
"""

import os
import zlib
from functools import cache
from pathlib import Path

VERSION = "0.1.0"  # pyproject.toml reads it from here
PACKAGE = Path(__file__).parents[1]


@cache
def build_name(package: Path = PACKAGE) -> str:
    checksum = 0
    for name, content in source_files(package).items():
        checksum = zlib.crc32(content, zlib.crc32(name.encode(errors="replace"), checksum))
    return f"{VERSION}+{checksum:08x}"


def source_files(folder: Path) -> dict[str, bytes]:
    """Each file by its path within the folder, in order, less caches and hidden files."""
    files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__" and name[0] != "."]
        for file in (Path(parent, name) for name in names if name[0] != "."):
            files[file.relative_to(folder).as_posix()] = as_committed(file)
    return dict(sorted(files.items()))


def as_committed(file: Path) -> bytes:
    """Git on Windows may have given a text file other line ends."""
    content = file.read_bytes()
    return content if b"\0" in content else content.replace(b"\r\n", b"\n")
