"""Keeps up with a store that is being written, reading only what is new. It changes nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from obolos.model.facts import GivenAwayByGame, Memory
from obolos.model.sitting import Sitting
from obolos.store import recovery
from obolos.store.database import named_errors
from obolos.store.entry import ORIGIN, Entry, memory_of
from obolos.store.folder import Folder
from obolos.store.history import given_away_in, sitting_in

T = TypeVar("T")


class Follower(Generic[T]):
    """Of each game it keeps only what `digest` makes of it."""

    def __init__(self, data: Path, digest: Callable[[Sitting], T]) -> None:
        self._folder, self._digest = Folder(data), digest
        self._last: Entry
        self._forget()

    def catch_up(self) -> bool:
        """True if there was news. After `DamagedStore` or `StoreUnavailable`, try again."""
        with named_errors():
            if not recovery.exists(self._folder):
                if gone := self._last is not ORIGIN:
                    self._forget()
                return gone
            with recovery.reading(self._folder) as (database, last):
                known = self._last
                if last == known:
                    return False
                if known.place > last.place or (known.place and database.at(known.place) != known):
                    self._forget()  # a repair or a restore has put another journal in its place
                self._take(database.between(self._last.place + 1, last.place))
                self.memory = memory_of(database.current(last))
        self._last = last
        for number in [n for n in self._unbegun if n > last.body.games]:
            self._unbegun.remove(number)  # dealt, and then given up for the game before it
            del self.games[number], self._places[number]
        return True

    def stamp(self) -> object:
        """Far cheaper than `catch_up`. It changes as a save begins, which is before it is news."""
        with named_errors():
            return self._folder.stamp()

    def sittings(self, numbers: Sequence[int]) -> list[Sitting]:
        """Whole games, as they stood at the last `catch_up`."""
        if not numbers:
            return []
        with named_errors(), recovery.reading(self._folder) as (database, _):
            return [sitting_in(database.at(self._places[number]), number) for number in numbers]

    def _forget(self) -> None:
        self.memory = Memory()
        self.games: dict[int, T] = {}  # by number, oldest first
        self.points_by_game: GivenAwayByGame = {}
        self._places: dict[int, int] = {}
        self._unbegun: set[int] = set()
        self._last = ORIGIN

    def _take(self, entries: Iterable[Entry]) -> None:
        """Decoding is dear, so of a run of entries about one game only the last is decoded."""
        pending: tuple[int, Entry] | None = None
        for entry in entries:
            self.points_by_game |= given_away_in(entry)
            for number in entry.numbers:
                if pending and pending[0] != number:
                    self._keep(*pending)
                pending = number, entry
        if pending:
            self._keep(*pending)

    def _keep(self, number: int, entry: Entry) -> None:
        sitting = sitting_in(entry, number)
        self.games[number], self._places[number] = self._digest(sitting), entry.place
        (self._unbegun.discard if sitting.begun else self._unbegun.add)(number)
