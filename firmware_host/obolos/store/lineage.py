"""Telling one history's entries from another's, so that two are never merged."""

from __future__ import annotations

from collections.abc import Iterable

from obolos.store.entry import Entry


class Lineage:
    """What is known of one history: its store's id, and what stands at each position.

    The id tells two stores apart where they have no position in common. The positions do it where
    there is no id, as in format 1, and where two branches grew from one store.
    """

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._named: Entry | None = None  # the earliest entry with an id
        self._prints: dict[int, int | None] = {}  # None: lost, so it could have been anything
        for entry in entries:
            self.add(entry)

    def __contains__(self, position: int) -> bool:
        return position in self._prints

    def __len__(self) -> int:
        return len(self._prints)

    def add(self, entry: Entry) -> None:
        if (not self._named or entry.position < self._named.position) and entry.store:
            self._named = entry
        self._prints[entry.position] = None if entry.is_lost else entry.fingerprint

    def extend(self, other: Lineage, up_to: float) -> None:
        self._prints |= {at: each for at, each in other._prints.items() if at <= up_to}
        if other._named and other._named.position <= up_to:
            self.add(other._named)

    def has(self, entry: Entry) -> bool:
        return self._prints.get(entry.position) == entry.fingerprint

    def disowns(self, entry: Entry) -> bool:
        if (known := self._prints.get(entry.position)) is not None:
            return known != entry.fingerprint and not entry.is_lost
        if not self._named or (
            not (store := entry.store) and entry.position < self._named.position
        ):
            return False  # An older store got its id late.
        return store != self._named.store and not entry.is_lost
