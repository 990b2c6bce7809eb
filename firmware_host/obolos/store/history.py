"""The one reader of the games in a store. Nothing here changes the store."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from math import inf
from pathlib import Path
from typing import Generic, TypeVar

from obolos.model.facts import GivenAway, GivenAwayByGame, Memory, Why, game_key
from obolos.model.sitting import Sitting
from obolos.store.entry import LOST, ORIGIN, Entry
from obolos.store.errors import NoSuchGame, StoreUnavailable
from obolos.store.examination import SoundJournal
from obolos.store.folder import Folder
from obolos.store.lookup import look_up
from obolos.store.reading import Journal, log, read_store

T = TypeVar("T")


class Follower(Generic[T]):
    """Keeps up with a store, reading only what is new.

    Of each game it keeps what `digest` makes of its last state. With no digest, it decodes a game
    only when asked, and answers from what it read however the store has changed since.
    `between_entries` may raise to end a long read, after which the follower is of no more use.
    """

    def __init__(
        self,
        data: Path,
        digest: Callable[[Sitting], T] | None = None,
        between_entries: Callable[[], None] = lambda: None,
    ) -> None:
        self._folder, self._digest, self._between_entries = Folder(data), digest, between_entries
        self._warned: set[str] = set()
        self._salvaged_at: object = None  # the folder's stamp, if it was found damaged
        self._forget()

    def catch_up(self) -> bool:
        """True if there was news. After `DamagedStore` or `StoreUnavailable`, try again."""
        if (stamp := self._folder.stamp(self._folder.copy)) == self._salvaged_at:
            return False
        news = read_store(self._folder, self._read_on, self.warn)
        if news is None:  # There is no store.
            news = self._last is not ORIGIN
            self._forget()
        self._salvaged_at = stamp if self._salvaged else None
        return news

    def stamp(self) -> object:
        """Far cheaper than `catch_up`. It changes as a save begins, which is before it is news."""
        return self._folder.stamp()

    @property
    def numbers(self) -> list[int]:
        return sorted(self._positions)

    def sittings(self, numbers: Sequence[int]) -> list[Sitting]:
        """Whole games, as they stood at the last `catch_up`."""

        def fetch(journal: Journal) -> list[Sitting] | None:
            if not self._continues(journal):
                return None
            return [self._sitting(journal, number) for number in numbers]

        if all(number in self._lines for number in numbers):
            return [self._sitting(None, number) for number in numbers]
        if found := read_store(self._folder, fetch, self.warn):
            return found
        raise StoreUnavailable(f"the store in {self._folder.path} changed as it was read")

    def _forget(self) -> None:
        self.memory = Memory()
        self.games: dict[int, T] = {}  # by number, oldest first
        self.points_by_game: GivenAwayByGame = {}
        self._positions: dict[int, int] = {}  # of each game's last entry
        self._lines: dict[int, bytes] = {}  # that entry, where it will not be fetched again
        self._last, self._salvaged = ORIGIN, False

    def _continues(self, journal: Journal) -> bool:
        """False if a repair or a restore has put another journal in the place of the one read."""
        last = self._last
        if self._salvaged or not isinstance(journal, SoundJournal):
            return False
        return last is not ORIGIN and (
            last.position <= journal.last.position
            and journal.database.at(last.position).fingerprint == last.fingerprint
        )

    def _read_on(self, journal: Journal) -> bool:
        before = self._last
        if isinstance(journal, SoundJournal) and self._continues(journal):
            entries = journal.entries(after=before.position)
        else:
            self._forget()
            self._salvaged, entries = not isinstance(journal, SoundJournal), journal.entries()
        changed, lost, left_behind = set(), [], set[int]()
        for entry in entries:
            self._between_entries()
            if entry.body.why == LOST:
                lost.append(entry.position)
            if entry.body.latest.get("grade") == entry.position:  # Far cheaper than decoding it.
                graded = (fact for fact in entry.facts if isinstance(fact, GivenAway))
                self.points_by_game |= {game_key(f.game): (f.gold, f.silver) for f in graded}
            if entry.body.why == Why.BACK:
                back_to = max(entry.numbers, default=inf)
                left_behind |= {number for number in self._positions if number > back_to}
            for number in entry.numbers:
                if entry.position >= self._positions.get(number, 0):
                    changed.add(number)
                    self._positions[number] = entry.position
                    if self._salvaged or not self._digest:
                        self._lines[number] = entry.line
        if journal.last == self._last == before:
            return False
        self.memory = journal.recall()
        self._drop_given_up(journal, left_behind)
        if self._digest:
            for number in sorted(changed & self._positions.keys()):
                self._between_entries()
                self.games[number] = self._digest(self._sitting(journal, number))
            if min(changed, default=inf) < max(self.games, default=0):
                self.games = dict(sorted(self.games.items()))
        if lost:
            self._warn_of_losses(journal, lost)
        self._last = journal.last
        return True

    def _drop_given_up(self, journal: Journal, left_behind: set[int]) -> None:
        """A game that was dealt, and then given up for the one before it, is no game.

        Its number is used again, unless a game on paper has taken a higher one meanwhile.
        """
        on_table = self.memory.sitting.number if self.memory.sitting else 0
        doubtful = left_behind - {on_table} | {each for each in self._positions if each > on_table}
        for number in doubtful & self._positions.keys():
            if not self._sitting(journal, number).begun:
                for kept in self._positions, self._lines, self.games:
                    kept.pop(number, None)

    def _warn_of_losses(self, journal: Journal, lost: list[int]) -> None:
        """Each entry holds its game whole, so only a loss after a game's last entry shows."""
        ends = sorted((position, number) for number, position in self._positions.items())
        doubtful = {ends[at - 1][1] for gap in lost if (at := bisect(ends, (gap, 0)))}
        for number in sorted(doubtful):
            if self._positions[number] + 1 in lost or not self._sitting(journal, number).over:
                self.warn(f"Game {number} may lack its last moves, which damage destroyed.")

    def _sitting(self, journal: Journal | None, number: int) -> Sitting:
        position = self._positions[number]
        if number in self._lines or not isinstance(journal, SoundJournal):
            return Entry(position, self._lines[number]).game(number)
        return journal.database.at(position).game(number)

    def warn(self, warning: str) -> None:
        """Once, however often the store is read."""
        if warning not in self._warned:
            self._warned.add(warning)
            log.warning("%s", warning)


def stored_history(data: Path) -> tuple[Iterator[Sitting], GivenAwayByGame]:
    """Each game as it last stood, oldest first and decoded one at a time; and their reviews."""
    reader: Follower[None] = Follower(data)
    reader.catch_up()
    return (reader.sittings([number])[0] for number in reader.numbers), reader.points_by_game


def each_game(data: Path) -> Iterator[Sitting]:
    return stored_history(data)[0]


def stored_games(data: Path) -> list[Sitting]:
    return list(each_game(data))


def stored_game(data: Path, number: int) -> Sitting:
    def quickly(journal: Journal) -> Sitting | None:
        return look_up(journal, number) if isinstance(journal, SoundJournal) else None

    reader: Follower[None] = Follower(data)
    if game := read_store(Folder(data), quickly, reader.warn):
        return game
    reader.catch_up()
    if number not in (numbers := reader.numbers):
        has = f"games {numbers[0]} to {numbers[-1]}" if numbers else "no games"
        has = f"only game {numbers[0]}" if len(numbers) == 1 else has
        raise NoSuchGame(f"there is no game {number}: {data} holds {has}")
    return reader.sittings([number])[0]


def stored_memory(data: Path) -> Memory:
    return read_store(Folder(data), lambda journal: journal.recall()) or Memory()
