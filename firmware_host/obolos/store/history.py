"""Reading the store from outside the service. Nothing here changes it."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from obolos.model.facts import GivenAway, GivenAwayByGame, Memory, game_key
from obolos.model.sitting import Sitting
from obolos.store import recovery
from obolos.store.database import named_errors
from obolos.store.entry import LOST, ORIGIN, Entry, memory_of
from obolos.store.errors import DamagedStore, NoSuchGame, OnlyABackup, StoreUnavailable
from obolos.store.folder import Folder
from obolos.store.salvage import Salvage
from obolos.system import disk
from obolos.system.lock import in_use

log = logging.getLogger(__name__)

T = TypeVar("T")


def stored_history(data: Path) -> tuple[Iterator[Sitting], GivenAwayByGame]:
    """Each game as it last stood, oldest first and decoded one at a time; and their grades."""
    games = _games(data)
    return map(games.sitting, games.numbers), games.points_by_game


def each_game(data: Path) -> Iterator[Sitting]:
    return stored_history(data)[0]


def stored_games(data: Path) -> list[Sitting]:
    return list(each_game(data))


def stored_game(data: Path, number: int) -> Sitting:
    games = _games(data)
    if number not in (numbers := games.numbers):
        has = f"games {numbers[0]} to {numbers[-1]}" if numbers else "no games"
        has = f"only game {numbers[0]}" if len(numbers) == 1 else has
        raise NoSuchGame(f"there is no game {number}: {data} holds {has}")
    return games.sitting(number)


def stored_memory(data: Path) -> Memory:
    def sound(folder: Folder) -> Memory:
        with recovery.reading(folder) as (database, last):
            return memory_of(database.current(last))

    def salvaged(salvage: Salvage) -> Memory | None:
        memory = salvage.recall()
        return memory if set(salvage.last.body.latest.values()).isdisjoint(salvage.gaps) else None

    return _read(data, sound, salvaged) or Memory()


def sitting_in(entry: Entry, number: int) -> Sitting:
    games = [fact for fact in entry.facts if isinstance(fact, Sitting) and not fact.practice]
    return [game for game in games if game.number == number][-1]


def given_away_in(entry: Entry) -> GivenAwayByGame:
    if entry.body.latest.get("grade") != entry.place:  # far cheaper than decoding it
        return {}
    return {game_key(f.game): (f.gold, f.silver) for f in entry.facts if isinstance(f, GivenAway)}


class _Games:
    """The last entry of each game, from a journal's entries in any order."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.lost: set[int] = set()
        self.points_by_game: GivenAwayByGame = {}
        self._last = ORIGIN
        self._final: dict[int, Entry] = {}  # by number
        self._playing: dict[int, int] = {}  # at each place that holds a game: its number
        for entry in entries:
            if entry.body.why == LOST:
                self.lost.add(entry.place)
            elif entry.place > self._last.place:
                self._last = entry
            self.points_by_game |= given_away_in(entry)
            for number in entry.numbers:
                self._playing[entry.place] = number
                if entry.place > self._final.get(number, ORIGIN).place:
                    self._final[number] = Entry(entry.place, entry.line)  # without its parsed body

    @property
    def numbers(self) -> list[int]:
        """Without a game that was dealt, and then given up for the one before it."""
        games = self._last.body.games
        return sorted(
            number for number in self._final if number <= games or self.sitting(number).begun
        )

    def sitting(self, number: int) -> Sitting:
        final = self._final[number]
        return sitting_in(Entry(final.place, final.line), number)  # a copy takes its facts with it

    def doubtful(self) -> list[int]:
        """The games that were last heard of just before a lost entry."""
        found, playing = set(), None
        for place in range(1, max(self.lost, default=0) + 1):
            if number := self._playing.get(place):
                playing = number if self._final[number].place == place else None
            elif playing and place in self.lost:
                found.add(playing)
        return sorted(found)


def _games(data: Path) -> _Games:
    def sound(folder: Folder) -> _Games:
        with recovery.reading(folder) as (database, last):
            return _Games(database.between(1, last.place))

    def salvaged(salvage: Salvage) -> _Games | None:
        games = _Games(salvage.entries())
        games.lost.update(gaps := salvage.gaps)
        return games if all(gap > salvage.last.place for gap in gaps) else None

    games = _read(data, sound, salvaged) or _Games()
    for number in games.doubtful():
        log.warning("Game %d may lack its last moves, which damage destroyed.", number)
    return games


def _read(
    data: Path, sound: Callable[[Folder], T], salvaged: Callable[[Salvage], T | None]
) -> T | None:
    """Read the database or else all that is intact, which may not do. None if there is no store."""
    folder = Folder(data)
    cause: DamagedStore | StoreUnavailable
    try:
        with named_errors():
            return sound(folder) if recovery.exists(folder) else None
    except DamagedStore as error:
        cause = error
    except StoreUnavailable as error:  # SQLite needs room even to read
        if not disk.may(folder.main, os.R_OK):
            raise StoreUnavailable(
                f"cannot read the store in {data}: {error}. "
                "On a Pi, use sudo or join the group obolos"
            ) from error
        cause = error
    salvage = Salvage(folder, bytewise=not in_use(data))
    found = salvaged(salvage)
    if found is None or salvage.last is ORIGIN:
        raise DamagedStore(
            f"the store in {folder.path} is damaged ({cause}), and its good copy does not fill "
            "the gap: start the table, which sets the damage aside and saves all that is intact"
        )
    if isinstance(cause, DamagedStore) and not isinstance(cause, OnlyABackup):
        log.warning(
            "The store in %s is damaged (%s). This comes from the good copy and what is intact.",
            data,
            cause,
        )
    return found
