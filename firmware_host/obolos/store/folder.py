"""The data folder: the names of its files, and how they are made.

The service, the Pi's owner and root all write here. So whatever is made takes the folder's own
permissions, whatever the maker's umask, and what root makes goes to the folder's owner. SQLite
does the same for its -wal and -shm, after the database file.
"""

from __future__ import annotations

import os
from contextlib import suppress
from itertools import count
from pathlib import Path


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self.main = self.path / "obolos.db"
        self.wal = self.path / "obolos.db-wal"
        self.shm = self.path / "obolos.db-shm"
        self.copy = self.path / "good-copy.log"
        self.building = self.path / "obolos.db.building"
        self.built = self.path / "obolos.db.built"  # whole, and about to become `main`

    def make(self) -> None:
        missing = [path for path in (self.path, *self.path.parents) if not path.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        for path in missing:
            sync(path.parent)

    def create(self, file: Path) -> None:
        file.touch(exist_ok=False)
        self._share(file, 0o666)

    def set_aside(self, *files: Path) -> Path | None:
        """Move those that exist into a new `damaged-N`, and say where that is."""
        if not (present := [file for file in files if file.exists()]):
            return None
        aside = next(p for n in count(1) if not (p := self.path / f"damaged-{n}").exists())
        aside.mkdir()
        self._share(aside, 0o2777)
        for file in present:
            file.rename(aside / file.name)
        sync(aside)
        sync(self.path)
        return aside

    def _share(self, made: Path, bits: int) -> None:
        folder = self.path.stat()
        with suppress(OSError):  # FAT has no owners
            os.chown(made, folder.st_uid if os.geteuid() == 0 else -1, folder.st_gid)
        with suppress(OSError):  # systemd's RestrictSUIDSGID refuses the setgid bit
            made.chmod(folder.st_mode & bits & ~0o002)


def size(file: Path) -> int:
    """0 for a file that is not there."""
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
