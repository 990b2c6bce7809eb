"""Telling a sound store from a damaged one, and making a sound one of what is left."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress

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
    with _building(folder):
        pass
    folder.building.rename(folder.main)
    sync(folder.path)


def restore(folder: Folder, entries: Iterable[Entry], alive: Callable[[], object]) -> None:
    """Put a database of these entries in the damaged one's place. Safe to cut short anywhere."""

    def paced(entries: Iterable[Entry]) -> Iterator[Entry]:
        for count, entry in enumerate(entries):
            if count % 1000 == 0:
                alive()
            yield entry

    with _building(folder) as database:
        database.adopt(paced(entries))
        latest = newest(paced(database.survivors()))
        database.adopt(_closing_entries(paced(database.survivors()), latest))
    folder.building.rename(folder.built)
    sync(folder.path)
    aside = folder.set_aside(folder.main, folder.wal, folder.shm)
    folder.built.rename(folder.main)
    sync(folder.path)
    log.warning("the store is restored%s", f"; the damaged files are in {aside}" if aside else "")


@contextmanager
def _building(folder: Folder) -> Iterator[Database]:
    folder.building.unlink(missing_ok=True)
    try:
        folder.create(folder.building)
        with Database.building(folder.building) as database:
            yield database
        sync(folder.building)
    except BaseException:
        folder.building.unlink(missing_ok=True)  # the disk may be full
        raise


def _closing_entries(journal: Iterable[Entry], latest: dict[str, Entry]) -> list[Entry]:
    """Mark what is gone, then point afresh to the newest facts that are not."""
    lost: list[Entry] = []
    last = ORIGIN
    for entry in journal:
        lost += (Entry.written(gap, LOST, [], {}, 0) for gap in range(last.place + 1, entry.place))
        last = entry
    if lost:
        log.error("entries in neither the store nor its good copy: %d", len(lost))
    places = {kind: entry.place for kind, entry in latest.items()}
    return [*lost, Entry.written(last.place + 1, RESTORED, [], places, last.games)]
