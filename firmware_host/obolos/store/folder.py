"""The data folder: the names of its files, and how they are made.

The service, the Pi's owner and root all write here. So whatever is made takes the folder's own
permissions, whatever the maker's umask, and what root makes goes to the folder's owner. SQLite
does the same for its -wal and -shm, after the database file.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from obolos.model.events import Unsaved
from obolos.store.errors import AlreadyRunning
from obolos.system import disk
from obolos.system.lock import Held, Lock

T = TypeVar("T")

_PACE = 1000  # entries read between signs of life
_ROOM = 65_536  # bytes: with less, a save may not fit


class Folder:
    def __init__(
        self, path: Path, alive: Callable[[], object] = lambda: None, durable: bool = True
    ) -> None:
        self.durable = durable  # False: nothing is synced, which only a simulation can afford
        self.path = path.absolute()
        self.alive = alive  # to be called between slow steps, for a watchdog's sake
        self.main = self.path / "obolos.db"
        self.wal = self.path / "obolos.db-wal"
        self.shm = self.path / "obolos.db-shm"
        self.copy = self.path / "good-copy.log"
        self.building = self.path / "obolos.db.building"
        self.built = self.path / "obolos.db.built"  # whole, and about to become `main`
        self.incoming = self.path / "obolos.db.incoming"  # a restored backup: now the true journal
        self.replacing = self.path / "replacing"  # where the files that it replaces are gathered
        self.notice = self.path / "unannounced-repair"  # there until the players have been told
        self.files = (self.main, self.wal, self.shm, self.copy, self.built, self.notice)

    def make(self) -> None:
        missing = [path for path in (self.path, *self.path.parents) if not path.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        for path in missing:
            self.sync(path.parent)

    def lock(self, patience: float = 0) -> Lock:
        try:
            return Lock(self.path, patience)
        except Held:
            raise AlreadyRunning(
                f"another obolos is already running on {self.path}: stop it (on a Pi, "
                "sudo systemctl stop obolos), or give --data another folder"
            ) from None

    def rename(self, old: Path, new: Path) -> None:
        old.rename(new)
        self.sync(self.path)

    def sync(self, path: Path) -> None:
        self.alive()
        if self.durable:
            disk.sync(path)
        self.alive()

    def paced(self, entries: Iterable[T]) -> Iterator[T]:
        for done, entry in enumerate(entries):
            if done % _PACE == 0:
                self.alive()
            yield entry

    def set_aside(self, *files: Path) -> Path | None:
        """Move those that exist into a new `damaged-N`, and say where that is."""
        if not (present := [file for file in files if file.exists()]):
            return None
        self.gather(present, aside := self.unused("damaged"))
        return aside

    def gather(self, files: Iterable[Path], subfolder: Path) -> None:
        subfolder.mkdir(exist_ok=True)
        disk.share(subfolder, 0o2777)
        for file in files:
            file.rename(subfolder / file.name)
        self.sync(subfolder)
        self.sync(self.path)

    def unused(self, name: str) -> Path:
        return next(path for n in count(1) if not (path := self.path / f"{name}-{n}").exists())

    def stamp(self) -> list[tuple[int, int, int] | None]:
        """This changes whenever the journal's files do."""
        found = [file.stat() if file.exists() else None for file in (self.main, self.wal)]
        return [each and (each.st_ino, each.st_size, each.st_mtime_ns) for each in found]

    def obstacle(self) -> Unsaved:
        """Why a write here has failed. SQLite has one error for most of the causes."""
        with suppress(OSError):
            nearest = next(path for path in (self.path, *self.path.parents) if path.exists())
            needed = [nearest, *filter(Path.exists, (self.main, self.wal, self.shm))]
            if not all(disk.may(path, os.R_OK) for path in needed):
                return Unsaved.FAILING
            if not all(disk.may(path, os.W_OK) for path in needed):
                return Unsaved.READ_ONLY
            if disk.room_to_grow(nearest, size(self.wal)) < _ROOM:
                return Unsaved.FULL
        return Unsaved.FAILING


def size(file: Path) -> int:
    """0 for a file that is not there."""
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0
