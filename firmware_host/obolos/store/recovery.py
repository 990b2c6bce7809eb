"""Telling a sound store from a damaged one, and making a sound one of what is left."""

from __future__ import annotations

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from obolos.store import raw
from obolos.store.database import Database
from obolos.store.entry import ORIGIN, Entry
from obolos.store.errors import DamagedStore, OnlyABackup, StoreUnavailable
from obolos.store.folder import Folder, size
from obolos.store.goodcopy import end_of_copy
from obolos.store.lineage import Lineage
from obolos.store.salvage import Salvage, Source
from obolos.system import disk

log = logging.getLogger(__name__)

_COMPARED = 50  # entries: two stores that differ anywhere differ at the end


def exists(folder: Folder) -> bool:
    return _has_journal(folder) or any(map(size, (folder.copy, folder.built)))


@contextmanager
def reading(folder: Folder) -> Iterator[tuple[Database, Entry]]:
    """The journal and its last entry, unless the good copy shows that there were more."""
    if not _has_journal(folder):
        if folder.copy.exists() and not disk.may(folder.copy, os.R_OK):
            raise StoreUnavailable(f"{folder.copy.name} is unreadable")  # so make no empty store
        raise OnlyABackup(f"there is only {folder.copy.name}")
    # First, since the service may be writing. Beside a restored backup, the copy is the old one.
    copied = 0 if folder.incoming.exists() else end_of_copy(folder).reach
    with closing(Database.to_read(folder)) as database:
        last = database.last()
        if last.place < copied:
            ours = Lineage(database.between(max(1, last.place - _COMPARED), last.place))
            if not any(map(ours.disowns, folder.paced(raw.entries_of(folder.copy)))):
                raise DamagedStore(f"the entries after {last.place} are missing")
        yield database, last


def examine(folder: Folder) -> list[Entry]:
    """The last entry and those of the table's memory, after the checks whose cost does not grow."""
    frames = raw.frames(folder)
    if _has_journal(folder):
        raw.check_header(folder, frames)
    with reading(folder) as (database, last):
        current = database.current(last)
    if folder.built.exists():
        raise DamagedStore("a repair was cut short")
    if last.place < raw.surely_committed(frames):
        raise DamagedStore(f"the entries after {last.place} are missing")
    return current


def create(folder: Folder) -> None:
    """An empty store. It appears whole or not at all, so an empty main file is always damage."""
    with _building(folder):
        pass
    folder.rename(folder.building, folder.main)


def repair(folder: Folder, rescued: Sequence[Source]) -> None:
    """Put a database of all that is intact in the old one's place. Safe to cut short anywhere."""
    salvage = Salvage(folder, rescued)
    with _building(folder) as database:
        database.insert(salvage.entries())
        database.insert(salvage.closing_entries())
        database.current(database.last())  # nothing is moved for a store that would not open
    if lost := len(salvage.gaps):
        log.error("entries in neither the store nor its good copy: %d", lost)
    if damaged := bool(rescued or _has_journal(folder) or lost or salvage.last is ORIGIN):
        folder.notice.unlink(missing_ok=True)
        disk.create_shared(folder.notice)
    folder.rename(folder.building, folder.built)
    foreign = [folder.copy] if salvage.foreign_copy else []
    aside = folder.set_aside(*foreign, folder.main, folder.wal, folder.shm)
    folder.rename(folder.built, folder.main)
    if foreign:
        log.warning("the good copy is of another store, and was not used")
    if damaged:
        log.warning("the store is restored%s", f"; the old files are in {aside}" if aside else "")
    else:
        log.info("the store is made from %s", folder.copy.name)


def replace(folder: Folder, entries: Iterable[Entry]) -> Path | None:
    """Put a journal of these in the store's place, and say where that went, if there was one.

    Cut short, it has either changed nothing, or left the rest to `finish_replacing`.
    """
    finish_replacing(folder)
    with _building(folder) as database:
        database.insert(entries)
        database.current(database.last())  # nothing is moved for a store that would not open
    folder.rename(folder.building, folder.incoming)
    return finish_replacing(folder)


def finish_replacing(folder: Folder) -> Path | None:
    if not folder.incoming.exists():
        return None
    # The old files are of use only together, so their folder has one name until all are in it.
    kept = None
    if (old := [file for file in folder.files if file.exists()]) or folder.replacing.exists():
        folder.gather(old, folder.replacing)
        folder.rename(folder.replacing, kept := folder.unused("replaced"))
    folder.rename(folder.incoming, folder.main)
    return kept


def _has_journal(folder: Folder) -> bool:
    return folder.incoming.exists() or folder.main.exists() or size(folder.wal) > 0


@contextmanager
def _building(folder: Folder) -> Iterator[Database]:
    folder.building.unlink(missing_ok=True)
    try:
        disk.create_shared(folder.building)
        with Database.building(folder.building) as database:
            yield database
        folder.sync(folder.building)
    except BaseException:
        folder.building.unlink(missing_ok=True)  # the disk may be full
        raise
