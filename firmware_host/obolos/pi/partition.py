"""The files of a boot partition, wherever it is mounted."""

from __future__ import annotations

import posixpath
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from pathlib import Path

MOUNT = "/boot/firmware"  # where a running Pi has it


def within(name: str) -> str:
    """A name as the firmware takes it, for which there is nothing above the partition."""
    return posixpath.normpath("/" + name.replace("\\", "/").lstrip("/")).lstrip("/")


@dataclass
class Partition:
    """`edits` are read in place of the files, so a change can be judged before it is saved."""

    folder: Path
    edits: dict[str, str] = field(default_factory=dict)

    def read(self, name: str) -> str:
        """The text, such that encoding it gives the same bytes; empty if there is none."""
        if name in self.edits:
            return self.edits[name]
        try:
            return (self.folder / within(name)).read_bytes().decode(errors="surrogateescape")
        except (OSError, ValueError):
            return ""

    def has(self, pattern: str) -> bool:
        """Whether there is such a file, in any case, as on FAT. Its name may hold a `*`."""
        folder, _, name = within(pattern).rpartition("/")
        try:
            found = list((self.folder / folder).iterdir())
        except (OSError, ValueError):
            return False
        return any(fnmatchcase(path.name.lower(), name.lower()) for path in found)
