"""What can be done to the data folder while the service looks the other way."""

from __future__ import annotations

import threading
from pathlib import Path

from obolos.emulator import pieces
from obolos.model.effects import Save
from obolos.model.facts import Draft, Memory, Why
from obolos.model.requests import Refused
from obolos.model.tags import Enrolment
from obolos.store.errors import DiskFull
from obolos.store.folder import Folder
from obolos.store.journal import Store
from obolos.store.writer import Writer
from obolos.words.messages import page_refusals

_full = threading.Event()


class FillableStore(Store):
    """It saves nothing while the emulator's disk is full."""

    def _flush(self, writer: Writer) -> None:
        if self.waiting and is_full():
            raise DiskFull("the disk is full")
        super()._flush(writer)


def enrol(data: Path) -> None:
    """Enrol every printed piece, unless there are coins already."""
    _set_enrolment(data, pieces.PRINTED)


def blank(data: Path) -> None:
    """The store only appends, so every game and the old enrolment are still in it."""
    _set_enrolment(data, Enrolment())


def damage(data: Path) -> None:
    """Fill the database with zeros, as a power cut can. The good copy is left whole."""
    with Store(data) as store:
        _must_be_ours(data, store.memory)
        _must_be_saving(data, store)
    database = Folder(data).main
    with database.open("r+b") as file:
        file.write(bytes(database.stat().st_size))


def holds_a_game(data: Path) -> bool:
    with Store(data) as store:
        return store.memory.sitting is not None


def is_full() -> bool:
    return _full.is_set()


def set_full(full: bool) -> None:
    (_full.set if full else _full.clear)()


def _set_enrolment(data: Path, enrolment: Enrolment) -> None:
    with FillableStore(data) as store:
        if bool(store.memory.enrolment.tags) != bool(enrolment.tags):
            _must_be_ours(data, store.memory)
            store.save([Save(Why.IMPORT, (enrolment, Draft()))])
            _must_be_saving(data, store)


def _must_be_ours(data: Path, memory: Memory) -> None:
    if not {*memory.enrolment.by_uid, *memory.draft.uids} <= set(pieces.UIDS):
        raise Refused(page_refusals.real_table(folder=str(data)))


def _must_be_saving(data: Path, store: Store) -> None:
    if not store.saving:
        raise Refused(page_refusals.cannot_write(folder=str(data), cause=str(store.trouble)))
