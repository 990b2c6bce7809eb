"""Taking removed players out of every roster that a store has ever held.

An entry keeps its position and its fingerprint, so the store still knows its older copies.
"""

from __future__ import annotations

from obolos.model.players import Roster
from obolos.store import recovery
from obolos.store.database import Database
from obolos.store.folder import Folder


def removals(roster: Roster) -> int:
    """No id is used twice, so this only ever grows."""
    return roster.last_id - len(roster.players)


def prepare(folder: Folder, old: Database, roster: Roster) -> None:
    """Write both files afresh, for SQLite leaves old bytes in its free space."""
    with (
        folder.drafting(folder.new_copy),
        folder.new_copy.open("wb") as copy,
        recovery.building(folder) as database,
    ):
        for entry in folder.paced(old.between(1, old.last().position)):
            erased = entry.naming_only(roster.by_id)
            copy.write(erased.line)
            database.insert([erased])
        database.note_erased(removals(roster))
        old.checkpoint_wholly()


def finish(folder: Folder) -> None:
    """With the old database closed. It goes last, so a power cut leaves the erasure still due."""
    folder.rename(folder.new_copy, folder.copy)
    for file in folder.shm, folder.wal:
        file.unlink(missing_ok=True)
    folder.rename(folder.building, folder.main)
