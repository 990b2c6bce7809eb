"""The data folder: the names of its files, and how they are made."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from obolos.model.events import Unsaved
from obolos.store.errors import AlreadyRunning
from obolos.system import disk
from obolos.system.lock import Held, Lock

T = TypeVar("T")

UNSAVED = "lock-unsaved"  # The writer locks this file too while saves wait for the disk.

_written_here: set[Path] = set()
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
        self.new_copy = self.path / "good-copy.log.building"
        self.index = self.path / "game-index"
        self.new_index = self.path / "game-index.building"
        # Each of these two is there until the players have been told.
        self.repaired = self.path / "unannounced-repair"
        self.met = self.path / "unannounced-histories"
        self.files = (self.main, self.wal, self.shm, self.copy, self.built, self.repaired, self.met)

    @property
    def written_here(self) -> bool:
        """Whether this process has the journal open for writing."""
        return self.path.resolve() in _written_here

    @written_here.setter
    def written_here(self, value: bool) -> None:
        (_written_here.add if value else _written_here.discard)(self.path.resolve())

    def has_journal(self) -> bool:
        return self.incoming.exists() or self.main.exists() or size(self.wal) > 0

    def has_store(self) -> bool:
        return self.has_journal() or any(map(size, (self.copy, self.built)))

    def other_histories(self) -> str | None:
        """A warning, for as long as the folder keeps any."""
        if not (kept := ", ".join(sorted(each.name for each in self.path.glob("other-history-*")))):
            return None
        return (
            f"Two histories have met in {self.path}, and the table went on with the fuller. The "
            f"other is kept there in {kept}: give that to --data to read it, or move it away."
        )

    def lock(self, patience: float = 0) -> Lock:
        """This makes the folder, if need be."""
        missing = [path for path in (self.path, *self.path.parents) if not path.exists()]
        self.path.mkdir(parents=True, exist_ok=True)
        for path in missing:
            self.sync(path.parent)
        with suppress(OSError):  # It will be needed just when no file can be made.
            self.leave(self.path / UNSAVED)
        try:
            return Lock(self.path, patience=patience)
        except Held:
            raise AlreadyRunning(
                f"another obolos is already running on {self.path}: stop it (on a Pi, "
                "sudo systemctl stop obolos), or give --data another folder"
            ) from None

    def leave(self, file: Path) -> None:
        """Make an empty file, unless there is one of that name."""
        with suppress(FileExistsError):
            disk.create_shared(file)

    @contextmanager
    def drafting(self, file: Path) -> Iterator[None]:
        """An empty file to fill. It is then synced or, since the disk may be full, removed."""
        file.unlink(missing_ok=True)
        try:
            disk.create_shared(file)
            yield
            self.sync(file)
        except BaseException:
            file.unlink(missing_ok=True)
            raise

    def rename(self, old: Path, new: Path) -> None:
        old.replace(new)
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

    def stamp(self, *others: Path) -> list[tuple[int, int, int] | None]:
        """This changes whenever the journal's files do, or these others."""
        return [_stamp(file) for file in (self.main, self.wal, *others)]

    def allows(self, access: int) -> bool:
        """Whether this process has that access to the journal, or else to its good copy."""
        try:
            files = (self.main, self.wal, self.shm) if self.has_journal() else (self.copy,)
            return all(
                disk.may(path, access) for path in (self._nearest(), *filter(Path.exists, files))
            )
        except OSError:
            return False

    def obstacle(self) -> Unsaved:
        """Why a write here has failed. SQLite has one error for most of the causes."""
        if not self.allows(os.R_OK):
            return Unsaved.FAILING
        if not self.allows(os.W_OK):
            return Unsaved.READ_ONLY
        with suppress(OSError):
            if disk.room_to_grow(self._nearest(), size(self.wal)) < _ROOM:
                return Unsaved.FULL
        return Unsaved.FAILING

    def _nearest(self) -> Path:
        return next(path for path in (self.path, *self.path.parents) if path.exists())


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        found = file.stat()
    except OSError:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns


def size(file: Path) -> int:
    """0 for a file that is not there."""
    try:
        return file.stat().st_size
    except FileNotFoundError:
        return 0
