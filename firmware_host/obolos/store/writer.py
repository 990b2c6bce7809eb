"""A journal that is open for writing, and its upkeep: the good copy, checkpoints and the scrub."""

from __future__ import annotations

import logging
from collections.abc import Sequence
from contextlib import suppress

from obolos.model.effects import Save
from obolos.store.database import Database, named_errors
from obolos.store.entry import ORIGIN, Entry
from obolos.store.errors import DamagedStore, StoreUnavailable
from obolos.store.folder import Folder
from obolos.store.goodcopy import GoodCopy
from obolos.store.scrub import Scrub

log = logging.getLogger(__name__)

_CHECKPOINT = 32  # entries between checkpoints, which are thus never on the reveal's path
_HELD = 200  # entries kept in memory, at most, while the good copy lags


class Writer:
    def __init__(self, folder: Folder, current: list[Entry]) -> None:
        self.database = Database.to_write(folder)
        self.held = current  # the memory, and what is not yet copied: a third copy
        self._scrub = Scrub(folder, self.database)
        self._copy = GoodCopy(folder)
        self._last = ORIGIN
        self._checkpointed = 0
        self._warned = False

    def append(self, saves: Sequence[Save]) -> None:
        self._scrub.check_files()
        self.held += self.database.append(saves)

    def upkeep(self) -> None:
        self._scrub.check_files()
        if (last := self.database.last()) != self._last:
            if last.place < max(entry.place for entry in self.held):
                raise DamagedStore(f"the entries after {last.place} are missing")
            self.held += self.database.current(last)  # another program may have added some
            self._last = last
        # None of the rest is needed for saving, so only damage is an error.
        try:
            with named_errors():
                self._copy.keep_up(self.database, last.place)
        except StoreUnavailable as error:
            if not self._warned:
                log.warning("the good copy cannot be kept up: %s", error)
            self._warned = True
        with suppress(StoreUnavailable), named_errors():
            if last.place >= self._checkpointed + _CHECKPOINT:
                self._checkpointed = last.place
                self.database.checkpoint()
            self._scrub.step(last.place)
        safe = max(self._copy.copied, last.place - _HELD)
        needed = {last.place, *last.body.latest.values()}
        by_destination = {entry.place: entry for entry in self.held}
        self.held = [
            entry for place, entry in by_destination.items() if place > safe or place in needed
        ]
