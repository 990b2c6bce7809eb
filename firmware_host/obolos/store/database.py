"""The journal's one table, and all the SQL."""

from __future__ import annotations

import errno
import os
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from obolos.store.codec import VERSION
from obolos.store.entry import ORIGIN, Entry, entries_in, memory_of
from obolos.store.errors import DamagedStore, DiskFull, NewerStore, StoreUnavailable
from obolos.store.folder import Folder, size
from obolos.system import disk

PAGE = 4096  # any save but a large roster fits on one, so it lies in the file in one piece
APPLICATION_ID = int.from_bytes(b"OBOL")

_SMALL_CACHE = "PRAGMA cache_size = 64"  # pages. A long read would fill the usual 2 MB in vain
_BATCH = 50  # entries read at a time
_CIRCUMSTANCES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_NO_ROOM = {errno.ENOSPC, errno.EDQUOT, errno.EFBIG}
_BAD_SECTORS = {sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_SHORT_READ}


@contextmanager
def named_errors() -> Iterator[None]:
    """Sort what the disk and SQLite raise into damage, and trouble that may pass."""
    try:
        yield
    except OSError as error:
        kind = DiskFull if error.errno in _NO_ROOM else StoreUnavailable
        raise kind(str(error.strerror).lower()) from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT)
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE):
            raise DiskFull("the disk is full") from error
        passing = code & 0xFF in _CIRCUMSTANCES and code not in _BAD_SECTORS
        raise (StoreUnavailable if passing else DamagedStore)(str(error)) from error
    except (UnicodeDecodeError, MemoryError) as error:  # from a mangled schema or length
        raise DamagedStore("database disk image is malformed") from error


def check_version(version: int) -> None:
    # A far-off number that is one bit from ours is a flipped bit, not a release.
    known = range(1, VERSION + 1)
    flipped = version > 16 and any((version ^ ours).bit_count() == 1 for ours in known)
    if version > VERSION and not flipped:
        raise NewerStore(f"format {version}")
    if version not in known:
        raise DamagedStore("the format number is wrong")


class Database:
    def __init__(self, file: Path, access: str) -> None:
        self._sql = sqlite3.connect(
            f"{file.as_uri()}?{access}",
            uri=True,
            isolation_level=None,
            timeout=2,
            check_same_thread=False,  # opened in one thread, then used from one other
        )
        self._sql.text_factory = bytes

    @classmethod
    def to_read(cls, folder: Folder, *, with_log: bool = True) -> Database:
        """Never checkpoints. With no -wal, it makes none: all is in the main file."""
        if folder.incoming.exists():
            return cls(folder.incoming, "immutable=1")._prepared(_SMALL_CACHE)
        if not size(folder.main):  # SQLite would delete the -wal of an empty file
            raise DamagedStore(f"{folder.main.name} is missing or empty")
        return cls(
            folder.main, "mode=ro" if with_log and size(folder.wal) else "immutable=1"
        )._prepared(_SMALL_CACHE)

    @classmethod
    def to_write(cls, folder: Folder) -> Database:
        for file in (folder.main, folder.wal, folder.shm):
            # SQLite would open it all the same, and stay read-only for good.
            if file.exists() and not disk.may(file, os.W_OK):
                raise StoreUnavailable(f"{file.name} is read-only")
        return cls(folder.main, "mode=rw")._prepared(
            f"PRAGMA synchronous = {'FULL' if folder.durable else 'OFF'}",
            "PRAGMA fullfsync = ON",  # on macOS, fsync alone leaves it in the drive's cache
            "PRAGMA cell_size_check = ON",
            _SMALL_CACHE,
            f"PRAGMA journal_size_limit = {128 * PAGE}",
        )

    @classmethod
    @contextmanager
    def building(cls, file: Path) -> Iterator[Database]:
        """A new database in an empty file, which the caller syncs and then renames."""
        with closing(cls(file, "mode=rw")) as new:
            new._sql.executescript(f"""
                PRAGMA page_size = {PAGE};
                PRAGMA journal_mode = OFF;
                PRAGMA synchronous = OFF;
                BEGIN;
                PRAGMA application_id = {APPLICATION_ID};
                PRAGMA user_version = {VERSION};
                CREATE TABLE journal (place INTEGER PRIMARY KEY, entry TEXT NOT NULL);
            """)
            yield new
            new._sql.executescript("PRAGMA journal_mode = WAL")  # commits first

    def _prepared(self, *statements: str) -> Database:
        try:
            self.version()
            for statement in statements:
                self._sql.execute(statement).fetchall()
        except BaseException:
            self.close()
            raise
        return self

    def version(self) -> int:
        version: int = self._sql.execute("PRAGMA user_version").fetchone()[0]
        check_version(version)
        return version

    def close(self) -> None:
        self._sql.close()

    def last(self) -> Entry:
        rows = self._sql.execute("SELECT * FROM journal ORDER BY place DESC LIMIT 1").fetchall()
        return _checked(*rows[0]) if rows else ORIGIN

    def between(self, first: int, last: int) -> Iterator[Entry]:
        """Each of these entries, both ends included, or `DamagedStore`."""
        query = "SELECT entry FROM journal WHERE place BETWEEN ? AND ?"
        for start in range(first, last + 1, _BATCH):  # so no cursor outlives its database
            end = min(last, start + _BATCH - 1)
            rows = iter(self._sql.execute(query, (start, end)).fetchall())
            for position in range(start, end + 1):
                yield _checked(position, *next(rows, [None]))

    def at(self, position: int) -> Entry:
        [entry] = self.between(position, position)
        return entry

    def current(self, last: Entry) -> list[Entry]:
        """The last entry, and those that make up the table's memory, or else `NewerStore`."""
        entries = [last, *map(self.at, set(last.body.latest.values()) - {last.position})]
        memory_of(entries)
        return entries

    def survivors(self) -> Iterator[Entry]:
        """The intact entries, as far as SQLite can walk."""
        for (raw,) in self._sql.execute("SELECT entry FROM journal"):
            if isinstance(raw, bytes):
                yield from entries_in(raw)

    def append(self, entries: Sequence[Entry]) -> None:
        """All or none, and on the disk when this returns."""
        self._sql.execute("BEGIN IMMEDIATE")
        try:
            if self.version() < VERSION:  # In the same transaction, so no upgrade is half done.
                self._sql.execute(f"PRAGMA user_version = {VERSION}")
            self.insert(entries)
            self._sql.commit()
        finally:
            self._sql.rollback()

    def erased(self) -> int:
        """How many players had been removed when an erasure wrote this database."""
        if not self._sql.execute("PRAGMA table_info(erased)").fetchall():
            return 0
        return int(self._sql.execute("SELECT total(players) FROM erased").fetchone()[0])

    def note_erased(self, players: int) -> None:
        self._sql.execute("CREATE TABLE erased (players INTEGER)")
        self._sql.execute("INSERT INTO erased VALUES (?)", (players,))

    def insert(self, entries: Iterable[Entry]) -> None:
        """Within a transaction, and in any order."""
        rows = ((entry.position, entry.line.decode()) for entry in entries)
        self._sql.executemany("INSERT INTO journal VALUES (?, ?)", rows)

    def checkpoint(self) -> None:
        self._sql.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def checkpoint_wholly(self) -> None:
        [(busy, _, _)] = self._sql.execute("PRAGMA wal_checkpoint(FULL)")
        if busy:
            raise StoreUnavailable("another program is reading the journal")

    def forget(self) -> None:
        """Drop the cache, so that the next read sees the disk."""
        self._sql.execute("PRAGMA shrink_memory")


def _checked(position: int, raw: object) -> Entry:
    entry = next(entries_in(raw), None) if isinstance(raw, bytes) else None
    if entry is None or entry.position != position:
        raise DamagedStore(f"entry {position} is missing or fails its checksum")
    return entry
