"""The store, boiled down to what the scoreboard shows. It blocks, and is for one thread."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from obolos.club.counted import CountedGame, Rival, after_mergers, as_counted, rival
from obolos.club.elo import Ratings
from obolos.club.standings import Rank, standings
from obolos.model.facts import GivenAwayByGame
from obolos.model.players import NOBODY, Roster
from obolos.model.sitting import Bidding, Level, Sitting
from obolos.reports.as_json import Json, game_json
from obolos.rules import Colour, Result
from obolos.store.history import Follower


class PastGame(NamedTuple):
    """One line in the list of games. A club's ten thousand fit in memory."""

    number: int
    rivals: tuple[Rival, ...]  # Gold, then Silver, as are the scores
    scores: tuple[int, ...]
    result: Result | None  # None: abandoned
    tutored: bool
    date: int | None
    counted: CountedGame | None


@dataclass(frozen=True)
class Club:
    """All that changes only between games."""

    roster: Roster = field(default_factory=Roster)
    points_by_game: GivenAwayByGame = field(default_factory=dict)
    evening: int | None = None
    past: Sequence[PastGame] = ()  # oldest first
    this_evening: Sequence[Rank] = ()
    all_time: Sequence[Rank] = ()
    changes: dict[Colour, int] = field(default_factory=dict)  # in rating, by the game on the table
    on_table: int = 0  # its number
    ranked: bool = True  # False: the standings are still those from before the latest change

    def rating(self, player: Rival) -> int | None:
        if isinstance(player, Level):
            return round(Ratings()[player])
        return next((rank.rating for rank in self.all_time if rank.player.id == player), None)

    def games_before(self, number: int | None, most: int) -> tuple[Sequence[PastGame], bool]:
        """Oldest first, and whether there are still older ones."""
        past = self.past
        end = len(past) if number is None else bisect_left(past, number, key=lambda it: it.number)
        return past[max(0, end - most) : end], end > most


@dataclass(frozen=True)
class Snapshot:
    club: Club = field(default_factory=Club)
    in_play: Bidding | None = None
    latest: Json | None = None  # the table's own game, as `obolos history --json` has it
    numbers: Sequence[int] = ()  # of every game
    readable: bool = True  # False: the store cannot be read now, and this is what it last held


class Records:
    def __init__(self, data: Path) -> None:
        self._follower = Follower(data, _past_game)
        self._snapshot = Snapshot()
        self._behind = False

    def stamp(self) -> object:
        return self._follower.stamp()

    def glance(self) -> Snapshot:
        """Quickly, so perhaps not `ranked`. The very same object until there is news."""
        follower = self._follower
        self._behind |= follower.catch_up()
        if self._behind:
            numbers = sorted(follower.games)
            own = follower.memory.sitting
            latest = next(iter(self.games_json([own.number] if own else [])), None)
            self._snapshot = Snapshot(self._club(numbers), follower.memory.in_play, latest, numbers)
            self._behind = False
        return self._snapshot

    def snapshot(self) -> Snapshot:
        """With the standings, which after a game means going through all the games again."""
        if not (club := self.glance().club).ranked:
            self._snapshot = replace(self._snapshot, club=_ranked(club))
        return self._snapshot

    def sitting(self, number: int) -> Sitting | None:
        return self._follower.sittings([number])[0] if number in self._follower.games else None

    def games_json(self, numbers: Sequence[int]) -> list[Json]:
        follower = self._follower
        sittings = follower.sittings([each for each in numbers if each in follower.games])
        return [
            game_json(each, follower.memory.roster, follower.points_by_game) for each in sittings
        ]

    def _club(self, numbers: Sequence[int]) -> Club:
        follower, old = self._follower, self._snapshot.club
        memory, points_by_game = follower.memory, follower.points_by_game
        past = list(filter(None, map(follower.games.get, numbers)))
        new = replace(
            old,
            roster=memory.roster,
            points_by_game=dict(points_by_game),
            evening=memory.latest_evening,
            on_table=memory.sitting.number if memory.sitting else 0,
            past=past,
        )
        if new == old:
            return old
        return replace(new, changes=old.changes if past == old.past else {}, ranked=False)


def rivals(bidding: Bidding) -> tuple[Rival, ...]:
    return tuple(rival(bidding, colour) for colour in Colour)


def _past_game(sitting: Sitting) -> PastGame | None:
    if not (sitting.over and sitting.begun):
        return None
    game = sitting.game
    scores = tuple(map(game.score, Colour))
    return PastGame(
        sitting.number,
        rivals(sitting),
        scores,
        game.result,
        sitting.tutored,
        sitting.date,
        as_counted(sitting),
    )


def _ranked(club: Club) -> Club:
    counted_games = [game.counted for game in club.past if game.counted]
    return replace(
        club,
        this_evening=standings(counted_games, club.roster, club.points_by_game, club.evening)
        if counted_games
        else (),
        all_time=standings(counted_games, club.roster, club.points_by_game),
        changes=_changes(club, counted_games),
        ranked=True,
    )


def _changes(club: Club, counted_games: Sequence[CountedGame]) -> dict[Colour, int]:
    so_far = [it for it in after_mergers(counted_games, club.roster) if it.number <= club.on_table]
    if not so_far or so_far[-1].number != club.on_table:
        return {}
    ratings, last = Ratings(so_far[:-1]), so_far[-1]
    sides = {Colour.GOLD: last.gold, Colour.SILVER: last.silver}
    if NOBODY in sides.values():
        return {}
    before = {colour: round(ratings[it]) for colour, it in sides.items() if isinstance(it, int)}
    ratings.play(last)
    return {colour: round(ratings[sides[colour]]) - was for colour, was in before.items()}
