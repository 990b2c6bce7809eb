"""Storing tags or players from outside the service, whether or not it runs."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from obolos.model.effects import Save
from obolos.model.facts import Draft, Memory, Setup, Why
from obolos.model.tags import Enrolment
from obolos.store.database import Database, named_errors
from obolos.store.entry import memory_of
from obolos.store.errors import AlreadyRunning, DamagedStore, StoreUnavailable
from obolos.store.folder import Folder
from obolos.store.journal import Store
from obolos.system.lock import in_use


def store_enrolment(data: Path, enrolment: Enrolment) -> None:
    store_import(data, partial(_import, enrolment))


def store_import(data: Path, save: Callable[[Memory], Save]) -> None:
    """Durable on return. A running service takes it up at its next `news`."""
    try:
        if not in_use(data):
            with suppress(AlreadyRunning), Store(data) as store:
                return _save(store, save(store.memory))
        with named_errors(), closing(Database.to_write(Folder(data))) as database:
            database.append([save(memory_of(database.current(database.last())))])
    except (DamagedStore, StoreUnavailable) as error:
        raise StoreUnavailable(f"cannot save in {data}: {error}. Nothing was imported") from error


def _save(store: Store, save: Save) -> None:
    store.save([save])
    store.tend()  # closing would try again too, after we had reported a failure
    if not store.saving:
        raise StoreUnavailable(store.trouble)


def _import(enrolment: Enrolment, memory: Memory) -> Save:
    """The list takes the place of an enrolment that is half done."""
    enrolling = memory.draft.setup in (Setup.COINS, Setup.CARDS)
    return Save(Why.IMPORT, (enrolment, Draft()) if enrolling else (enrolment,))
