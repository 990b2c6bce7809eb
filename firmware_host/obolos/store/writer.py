"""A journal that is open for writing, and its upkeep: the good copy, checkpoints and the scrub."""

from __future__ import annotations

import logging
import os
from collections.abc import Sequence
from contextlib import suppress

from obolos.model.effects import Save
from obolos.model.players import Roster
from obolos.store import erasure
from obolos.store.codec import VERSION
from obolos.store.database import Database, named_errors
from obolos.store.entry import Entry, following, memory_of
from obolos.store.errors import DamagedStore, StoreUnavailable
from obolos.store.examination import examined
from obolos.store.folder import Folder
from obolos.store.goodcopy import GoodCopy

log = logging.getLogger(__name__)

_CHECKPOINT = 32  # entries between checkpoints, which are thus never on the reveal's path
_HELD = 200  # entries kept in memory, at most, while the good copy lags
_SCRUBBED = 200  # entries checked at a time: about a millisecond


class Writer:
    def __init__(self, folder: Folder, current: list[Entry]) -> None:
        self.database = Database.to_write(folder)
        self.last = current[0]
        self.held = current  # the memory, and what is not yet copied: a third copy
        self._erased = self.database.erased()
        self._folder, self._copy = folder, GoodCopy(folder)
        self._opened = {file: file.stat() for file in (folder.main, folder.wal)}
        self._checkpoint_at = _CHECKPOINT
        self._warned = False
        self._as_we_left_it = self._main_stamp()
        self._scrubbed, self._unscrubbed = 0, self.last.position  # how far it got, and has to go

    def append(self, saves: Sequence[Save]) -> None:
        entries = following(self.last, saves)
        self.database.append(entries)
        if self.last.position > 0 and self.last.version < VERSION:
            self._checkpoint_at = 0  # So that the main file alone tells of the upgrade.
        self.held += entries
        self.last = entries[-1]

    def check_files(self) -> None:
        """SQLite would go on writing, and syncing, a file that no longer has a name."""
        for file, opened in self._opened.items():
            if not file.exists() or not os.path.samestat(file.stat(), opened):
                raise DamagedStore(f"{file.name} was removed or replaced")

    def upkeep(self) -> None:
        """None of this is needed for saving, so only damage is an error."""
        if self.database.last().position != (last := self.last.position):
            raise DamagedStore("the journal does not end where it did")
        try:
            with named_errors():
                self._copy.keep_up(self.database, last)
        except StoreUnavailable as error:
            if not self._warned:
                log.warning("the good copy cannot be kept up: %s", error)
            self._warned = True
        with suppress(StoreUnavailable), named_errors():
            self._scrub(last)
            if last >= self._checkpoint_at:
                self._checkpoint_at = last + _CHECKPOINT
                self.database.checkpoint()
                self._as_we_left_it, self._unscrubbed = self._main_stamp(), last
                self.database.forget()
        safe = max(self._copy.copied, last - _HELD)
        needed = {last, *self.last.body.latest.values()}
        self.held = [each for each in self.held if each.position > safe or each.position in needed]

    def erasure_due(self) -> Roster | None:
        """The roster, if it has lost a player. An older format is left alone until its upgrade."""
        at = self.last.body.latest.get("roster")
        roster = memory_of(each for each in self.held if each.position == at).roster
        due = self.last.version == VERSION and erasure.removals(roster) > self._erased
        return roster if due else None

    def _main_stamp(self) -> object:
        return self._folder.stamp()[0]

    def _scrub(self, last: int) -> None:
        """Read the whole journal by slices: after a start, and whenever the main file changes."""
        if self._as_we_left_it != (stamp := self._main_stamp()):
            self._as_we_left_it, self._unscrubbed = stamp, last
            self.database.forget()
            # Files that are copied over ours keep their inodes, but the examination can tell.
            with examined(self._folder) as journal:
                if journal.last.fingerprint != self.last.fingerprint:
                    raise DamagedStore("its files were overwritten")
        budget = _SCRUBBED
        while last and (count := min(budget, self._unscrubbed, last - self._scrubbed % last)):
            first = self._scrubbed % last + 1
            for entry in self.database.between(first, first + count - 1):
                self._scrubbed = entry.position
            self._unscrubbed -= count
            budget -= count
