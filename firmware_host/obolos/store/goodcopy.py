"""The good copy: the journal's entries again, as lines of a plain file that grows by its end.

It shares no structure with the database, so damage to it costs only the lines that were hit.
"""

from __future__ import annotations

import logging
from collections.abc import Iterator
from typing import NamedTuple

from obolos.store import raw
from obolos.store.database import Database
from obolos.store.entry import LONGEST, ORIGIN, Entry, entries_in, positions_in
from obolos.store.errors import DamagedStore
from obolos.store.folder import Folder, size
from obolos.store.lineage import Lineage
from obolos.system import disk

log = logging.getLogger(__name__)

_TAILS = (16_384, 3 * LONGEST)  # bytes searched for the last intact entry: as a rule, and at most
_BATCH = 2_000  # entries copied at a time
_SLICE = 200  # entries checked at a time


class EndOfCopy(NamedTuple):
    intact: Entry  # the last that is
    reach: int  # the last position that was copied even in part, and so had been saved


def end_of_copy(folder: Folder) -> EndOfCopy:
    """A copy that cannot be read vouches for nothing."""
    for length in _TAILS:
        try:
            with folder.copy.open("rb") as file:
                file.seek(max(0, size(folder.copy) - length))
                tail = file.read()
        except OSError:
            return EndOfCopy(ORIGIN, 0)
        lines = reversed(tail.splitlines(keepends=True))
        intact = next((entry for line in lines for entry in entries_in(line)), ORIGIN)
        if intact is not ORIGIN:
            break
    torn = tail.rpartition(intact.line)[2]
    if not (positions := positions_in(torn)):  # cut within its first words, or never filled in
        return EndOfCopy(intact, intact.position + torn.startswith((b"o", b"\0")))
    reach = intact.position
    for position in positions:  # no checksum vouches for these, so each must be the next
        reach += position == reach + 1
    return EndOfCopy(intact, reach)


class GoodCopy:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.copied = 0  # the position that it has reached
        self._length: int | None = None  # as we left it
        self._unchecked: Iterator[Entry] | None = None
        self._whole_to = 0  # the check has met every entry up to here
        self._promised = 0  # and should get as far as this

    def keep_up(self, database: Database, last: int) -> None:
        """Copy some of what is new, else check some of what is old."""
        if size(self._folder.copy) != self._length:
            self._take_stock(database, last)
        if self.copied < last:
            self._extend(list(database.between(self.copied + 1, min(last, self.copied + _BATCH))))
        elif self._unchecked:
            self._check(self._unchecked)

    def _take_stock(self, database: Database, last: int) -> None:
        end = end_of_copy(self._folder).intact
        if end.position > last or (
            end.position and Lineage(map(database.at, (end.position, last))).disowns(end)
        ):
            raise DamagedStore("its files disagree")
        self.copied, self._length = end.position, size(self._folder.copy)
        self._unchecked = raw.entries_of(self._folder.copy) if end.position else None
        self._whole_to, self._promised = 0, end.position

    def _extend(self, entries: list[Entry]) -> None:
        if new := not self._folder.copy.exists():
            disk.create_shared(self._folder.copy)
        with self._folder.copy.open("ab") as file:
            file.write(b"".join(entry.line for entry in entries))
            length = file.tell()
        if self._folder.durable:
            disk.sync(self._folder.copy)
        if new:
            self._folder.sync(self._folder.path)
        self.copied, self._length = entries[-1].position, length

    def _check(self, unchecked: Iterator[Entry]) -> None:
        """Where a line has rotted, copy again from there on."""
        for _ in range(_SLICE):
            if (entry := next(unchecked, None)) is None:
                if self._whole_to < self._promised:
                    log.warning("the good copy lacks entry %d: copying again", self._whole_to + 1)
                    self.copied = self._whole_to
                self._unchecked = None
                return
            self._whole_to += entry.position == self._whole_to + 1
