"""Who stands where, for one evening or for all time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from obolos.club.counted import CountedGame, Rival, after_mergers
from obolos.club.elo import Ratings
from obolos.model.facts import GivenAwayByGame
from obolos.model.players import Player, Roster
from obolos.model.sitting import Level


@dataclass(slots=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    def add(self, result: float) -> None:
        self.wins += result == 1
        self.draws += result == 0.5
        self.losses += result == 0


@dataclass(slots=True)
class Rank:
    """One player's line. The rating is always that of all time; the rest is of the games asked."""

    player: Player
    rating: int = 0
    change: float = 0.0
    tally: Tally = field(default_factory=Tally)
    against: dict[Player | Level, Tally] = field(default_factory=lambda: defaultdict(Tally))
    given_away: list[float] = field(default_factory=list)  # in each reviewed game, oldest first

    @property
    def unreviewed(self) -> int:
        """The games that `points_per_game` leaves out."""
        return self.tally.games - len(self.given_away)

    @property
    def points_per_game(self) -> float | None:
        return sum(self.given_away) / len(self.given_away) if self.given_away else None


def standings(
    counted_games: Iterable[CountedGame],
    roster: Roster,
    points_by_game: GivenAwayByGame,
    evening: int | None = None,
) -> list[Rank]:
    """Everybody by rating or, for an evening, those who played by their wins. Oldest game first."""
    ranks: dict[Rival, Rank] = {player.id: Rank(player) for player in roster.players}
    ratings = Ratings()
    for counted in after_mergers(counted_games, roster):
        sides = (
            (counted.gold, counted.silver, counted.gold_result),
            (counted.silver, counted.gold, 1 - counted.gold_result),
        )
        before = ratings[counted.gold], ratings[counted.silver]
        ratings.play(counted)
        if evening is not None and counted.evening != evening:
            continue
        for side, (me, other, result) in enumerate(sides):
            if not (rank := ranks.get(me)):
                continue
            rank.tally.add(result)
            rank.change += ratings[me] - before[side]
            if rival := other if isinstance(other, Level) else roster.by_id.get(other):
                rank.against[rival].add(result)
            if points := points_by_game.get(counted.key):
                rank.given_away.append(points[side])
    for rank in ranks.values():
        rank.rating = round(ratings[rank.player.id])
    listed = [rank for rank in ranks.values() if evening is None or rank.tally.games]
    return sorted(listed, key=lambda rank: _order(rank, by_wins=evening is not None))


def _order(rank: Rank, *, by_wins: bool) -> tuple[float, bool, int, str]:
    score = rank.tally.wins + rank.tally.draws / 2 if by_wins else 0
    return -score, not rank.tally.games, -rank.rating, rank.player.name.casefold()
