"""Who stands where, for one evening or for all time."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from obolos.club.brief import GameInBrief, Rival, counted
from obolos.club.elo import Ratings
from obolos.model.players import Player, Roster
from obolos.model.sitting import Level


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, results: list[int]) -> Tally:
        return cls(*map(results.count, (2, 1, 0)))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


@dataclass
class Rank:
    """One player's line. The rating is always that of all time; the rest is of the games asked."""

    player: Player
    rating: int = 0
    change: float = 0.0
    results: list[int] = field(default_factory=list)  # 2 for a win, 1 for a draw and 0 for a loss
    opponents: list[Player | Level | None] = field(default_factory=list)  # None: unnamed
    reviewed: int = 0  # games
    given_away: float = 0.0  # in all of those

    @cached_property
    def tally(self) -> Tally:
        return Tally.of(self.results)

    @cached_property
    def against(self) -> dict[Player | Level, Tally]:
        """Only on demand, since all of them together grow with the square of the players."""
        results = defaultdict(list)
        for opponent, result in zip(self.opponents, self.results, strict=True):
            results[opponent].append(result)
        return {opponent: Tally.of(each) for opponent, each in results.items() if opponent}

    @property
    def unreviewed(self) -> int:
        """The games that `points_per_game` leaves out."""
        return len(self.results) - self.reviewed

    @property
    def points_per_game(self) -> float | None:
        return self.given_away / self.reviewed if self.reviewed else None


def standings(
    games: Iterable[GameInBrief], roster: Roster, evening: int | None = None
) -> list[Rank]:
    """Everybody by rating or, for an evening, those who played by their wins. Oldest game first."""
    ranks: dict[Rival, Rank] = {player.id: Rank(player) for player in roster.players}
    known: dict[Rival, Player | Level] = {level: level for level in Level}
    known.update(roster.by_id.items())
    ratings = Ratings()
    for game in counted(games, roster):
        (gold, silver), result, points = game.rivals, game.gold_result, game.given_away
        change = ratings.play(game.rivals, result)
        if evening is not None and game.evening != evening:
            continue
        golds = int(2 * result)
        for side, me, other, mine in (0, gold, silver, golds), (1, silver, gold, 2 - golds):
            if rank := ranks.get(me):
                rank.results.append(mine)
                rank.opponents.append(known.get(other))
                rank.change += -change if side else change
                if points:
                    rank.reviewed += 1
                    rank.given_away += points[side]
    for rank in ranks.values():
        rank.rating = round(ratings[rank.player.id])
    listed = [rank for rank in ranks.values() if evening is None or rank.results]
    return sorted(listed, key=lambda rank: _order(rank, by_wins=evening is not None))


def _order(rank: Rank, *, by_wins: bool) -> tuple[float, bool, int, str]:
    score = rank.tally.wins + rank.tally.draws / 2 if by_wins else 0
    return -score, not rank.tally.games, -rank.rating, rank.player.name.casefold()
