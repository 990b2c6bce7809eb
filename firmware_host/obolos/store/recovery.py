"""Telling a sound store from a damaged one, and making a sound one of what is left."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress

from obolos.store import raw
from obolos.store.database import Database, named_errors
from obolos.store.entry import LOST, ORIGIN, RESTORED, Entry, entries_in, newest
from obolos.store.errors import DamagedStore, StoreUnavailable
from obolos.store.folder import Folder, size, sync
from obolos.store.goodcopy import last_copied

log = logging.getLogger(__name__)


def exists(folder: Folder) -> bool:
    return folder.main.exists() or any(map(size, (folder.wal, folder.copy, folder.built)))


def examine(folder: Folder) -> list[Entry]:
    """The entries of the table's memory, after those checks whose cost does not grow."""
    copied = last_copied(folder)
    frames = raw.frames(folder)
    raw.check_header(folder, frames)
    if folder.built.exists():
        raise DamagedStore("a repair was cut short")
    with closing(Database.to_read(folder)) as database:
        last = database.last()
        if last.place < max(copied.place, raw.surely_committed(frames)):
            raise DamagedStore(f"the entries after {last.place} are missing")
        return database.current(last)


def survivors(folder: Folder, *, bytewise: bool = True) -> Iterator[Entry]:
    """Every intact entry in every file, with repeats, and the most trusted first."""
    sources = [_by_sql(folder), raw.entries_of(folder.copy), raw.entries_of(folder.built)]
    if bytewise:
        sources += [raw.entries_of(folder.main), _logged(folder)]
    for source in sources:
        yield from as_far_as_it_goes(source)


def as_far_as_it_goes(source: Iterator[Entry]) -> Iterator[Entry]:
    with suppress(DamagedStore, StoreUnavailable), named_errors():
        yield from source


def _by_sql(folder: Folder) -> Iterator[Entry]:
    with closing(Database.to_read(folder)) as database:
        yield from database.survivors()


def _logged(folder: Folder) -> Iterator[Entry]:
    for frame in reversed(raw.frames(folder)):
        if frame.commits:
            yield from entries_in(frame.page)


def create(folder: Folder) -> None:
    """An empty store. It appears whole or not at all, so an empty main file is always damage."""
    _build(folder, None)
    folder.building.rename(folder.main)
    sync(folder.path)


def restore(folder: Folder, entries: Iterable[Entry]) -> None:
    """Put a database of these entries in the damaged one's place. Safe to cut short anywhere."""
    _build(folder, entries)
    folder.building.rename(folder.built)
    sync(folder.path)
    aside = folder.set_aside(folder.main, folder.wal, folder.shm)
    folder.built.rename(folder.main)
    sync(folder.path)
    log.warning("the store is restored%s", f"; the damaged files are in {aside}" if aside else "")


def _build(folder: Folder, entries: Iterable[Entry] | None) -> None:
    folder.building.unlink(missing_ok=True)
    try:
        folder.create(folder.building)
        with Database.building(folder.building) as database:
            if entries is not None:
                database.adopt(entries)
                _close_gaps(database)
        sync(folder.building)
    except BaseException:
        folder.building.unlink(missing_ok=True)  # the disk may be full
        raise


def _close_gaps(database: Database) -> None:
    """Mark what is gone, then point afresh to the newest facts that are not."""
    lost: list[int] = []
    last = ORIGIN
    for entry in database.survivors():
        lost += range(last.place + 1, entry.place)
        last = entry
    latest = {kind: entry.place for kind, entry in newest(database.survivors()).items()}
    database.adopt(Entry.written(place, LOST, [], {}, 0) for place in lost)
    database.adopt([Entry.written(last.place + 1, RESTORED, [], latest, last.games)])
    if lost:
        log.error("%d entries were in neither the store nor its good copy", len(lost))
