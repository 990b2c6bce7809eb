"""Telling a sound journal from a damaged one. The writer and every reader go by this alone."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from obolos.model.facts import Memory
from obolos.store import raw
from obolos.store.database import Database
from obolos.store.entry import ORIGIN, Entry, entries_in, memory_of
from obolos.store.errors import DamagedStore, OnlyABackup, StoreUnavailable
from obolos.store.folder import Folder
from obolos.store.goodcopy import end_of_copy
from obolos.store.lineage import Lineage
from obolos.system import disk


class SoundJournal(NamedTuple):
    database: Database
    current: list[Entry]  # the last entry, and then those of the table's memory

    @property
    def last(self) -> Entry:
        return self.current[0]

    def entries(self, after: int = 0) -> Iterator[Entry]:
        return self.database.between(after + 1, self.last.position)

    def recall(self) -> Memory:
        return memory_of(self.current)


@contextmanager
def examined(folder: Folder) -> Iterator[SoundJournal]:
    """The journal, after the checks whose cost does not grow with it, or else `DamagedStore`."""
    if not folder.has_journal():
        if folder.copy.exists() and not disk.may(folder.copy, os.R_OK):
            raise StoreUnavailable(f"{folder.copy.name} is unreadable")  # So make no empty store.
        raise OnlyABackup(f"there is only {folder.copy.name}")
    # What the other files vouch for is read first, since a table may be adding to the journal.
    reach, witnesses = (0, []) if folder.incoming.exists() else _vouched_for(folder)
    with closing(Database.to_read(folder)) as database:
        current = database.current(database.last())
        if current[0].position < reach:
            raise DamagedStore(f"the entries after {current[0].position} are missing")
        compared = [*current]
        for at in {witness.position for witness in witnesses} - {0}:
            compared += database.between(at, min(at + 1, current[0].position))
        if any(map(Lineage(compared).disowns, witnesses)):
            raise DamagedStore("its files disagree")
        yield SoundJournal(database, current)


def lacks_its_other_files(folder: Folder, journal: SoundJournal) -> str | None:
    """A warning if so. A store has had a good copy from the moment it was made since format 3."""
    if any(file.exists() for file in (folder.wal, folder.copy, folder.incoming)):
        return None
    if journal.last is not ORIGIN and journal.database.version() < 3:
        return None
    return (
        f"The store in {folder.path} lacks {folder.copy.name} and {folder.wal.name}, so its last "
        f"saves may be missing. Copy the whole data folder, and not {folder.main.name} alone."
    )


def _vouched_for(folder: Folder) -> tuple[int, list[Entry]]:
    """How far the journal must reach, and some entries that it must agree with."""
    frames = raw.frames(folder)
    if not folder.written_here:
        raw.check_header(folder, frames)
    if raw.log_lost_its_end(folder):
        raise DamagedStore(f"{folder.wal.name} has lost its last saves")
    if folder.built.exists():
        raise DamagedStore("a repair was cut short")
    copied = end_of_copy(folder)
    # A power cut can tear the log's final commit, but no earlier one.
    logged = {
        entry.position: frame.commits
        for frame in reversed(frames)
        for entry in entries_in(frame.page)
    }
    committed = (position for position, commits in logged.items() if commits > 1)
    reach, witnesses = max(copied.reach, max(committed, default=0)), [copied.intact]
    if frames:  # SQLite would lay another history's log over this database without a word.
        witnesses += _beneath(folder, set(logged))
    return max(reach, *(each.position for each in witnesses)), witnesses


def _beneath(folder: Folder, logged: set[int]) -> list[Entry]:
    """Without its log, the database's last entry, and its last at a position that the log has."""
    try:
        with closing(Database.to_read(folder, with_log=False)) as database:
            last = database.last()
            both = max((each for each in logged if each <= last.position), default=0)
            return [last, database.at(both)] if both else [last]
    except DamagedStore:  # A checkpoint is half done, so the log has the rest.
        return []
