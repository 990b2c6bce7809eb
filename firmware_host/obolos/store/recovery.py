"""Putting a new journal in a folder: an empty one, a repaired one or a restored one."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from obolos.store.database import Database
from obolos.store.folder import Folder
from obolos.store.salvage import Salvage, Source, fullest_first

log = logging.getLogger(__name__)


def create(folder: Folder) -> None:
    """An empty store. It appears whole or not at all, so an empty main file is always damage."""
    with building(folder):
        pass
    install(folder, folder.building)


def repair(folder: Folder, known: Sequence[Source]) -> None:
    """Put a database of all that is intact in the old one's place. Safe to cut short anywhere.

    Where the files are of several histories, the fullest is the store, and each other gets a
    folder of its own.
    """
    fullest, *others = fullest_first(folder, known)
    with building(folder) as database:
        database.insert(fullest.entries())
    for other in others:
        _keep_apart(folder, other)
    if fullest.lost:
        log.error("entries in neither the store nor its good copy: %d", fullest.lost)
    damaged = bool(known or folder.has_journal() or fullest.empty) and not others
    for notice, due in (folder.met, bool(others)), (folder.repaired, damaged or fullest.lost):
        if due:
            folder.leave(notice)
    folder.rename(folder.building, folder.built)
    foreign = [] if fullest.has_copy else [folder.copy]
    aside = folder.set_aside(*foreign, folder.main, folder.wal, folder.shm)
    install(folder, folder.built)
    if damaged or fullest.lost:
        log.warning("the store is restored%s", f"; the old files are in {aside}" if aside else "")
    elif not others:
        log.info("the store is made from %s", folder.copy.name)


def finish_replacing(folder: Folder) -> Path | None:
    """Put a restored journal in the store's place, and say where that went, if there was one."""
    if not folder.incoming.exists():
        return None
    # The old files are of use only together, so their folder has one name until all are in it.
    kept = None
    old = [file for file in folder.files if file.exists()]
    if folder.replacing.exists() or any(file.stat().st_size for file in old):
        folder.gather(old, folder.replacing)
        folder.rename(folder.replacing, kept := folder.unused("replaced"))
    install(folder, folder.incoming)
    return kept


def install(folder: Folder, database: Path) -> None:
    """The good copy comes first, so that a database without one is known to have been moved."""
    with suppress(OSError):
        folder.index.unlink()
    folder.leave(folder.copy)
    folder.rename(database, folder.main)


@contextmanager
def building(folder: Folder) -> Iterator[Database]:
    with folder.drafting(folder.building), Database.building(folder.building) as database:
        yield database
        database.current(database.last())  # Nothing is moved for a store that would not open.


def _keep_apart(folder: Folder, history: Salvage) -> None:
    """As a good copy alone, which every command can read and `obolos restore` takes."""
    with folder.drafting(folder.new_copy), folder.new_copy.open("wb") as file:
        file.writelines(entry.line for entry in history.entries())
    folder.gather([], kept := folder.unused("other-history"))
    folder.rename(folder.new_copy, kept / folder.copy.name)
