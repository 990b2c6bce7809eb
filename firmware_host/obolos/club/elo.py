"""Elo ratings. Charon's are fixed, which anchors everybody else's."""

from __future__ import annotations

from collections.abc import Iterable

from obolos.club.brief import GameInBrief, Rival, counted
from obolos.model.level_ratings import RATINGS
from obolos.model.players import NOBODY, Roster
from obolos.model.sitting import Level
from obolos.rules import Colour

START = 1500
K = 32


class Ratings:
    """A removed player keeps a rating here, so that removing them changes nobody else's."""

    def __init__(self, counted_games: Iterable[GameInBrief] = ()) -> None:
        self._ratings: dict[Rival, float] = {level: RATINGS[level] for level in Level}
        for game in counted_games:
            self.play(game.rivals, game.gold_result)

    def __getitem__(self, rival: Rival) -> float:
        return self._ratings.get(rival, START)

    def play(self, rivals: tuple[Rival, Rival], gold_result: float) -> float:
        """What Gold gains, and Silver loses."""
        if NOBODY in rivals:  # nobody knows how good the other was
            return 0
        (gold, silver), ratings = rivals, self._ratings
        golds, silvers = ratings.get(gold, START), ratings.get(silver, START)
        change = K * (gold_result - 1 / (1 + 10 ** ((silvers - golds) / 400)))
        if isinstance(gold, int):
            ratings[gold] = golds + change
        if isinstance(silver, int):
            ratings[silver] = silvers - change
        return change


def rated_by(
    game: GameInBrief, earlier: Iterable[GameInBrief], roster: Roster
) -> dict[Colour, tuple[int, int]]:
    """Each person's rating before this game, and after it. Empty if the game is not rated."""
    if not (rated := next(counted([game], roster), None)) or NOBODY in rated.rivals:
        return {}
    ratings = Ratings(counted(earlier, roster))
    people = {c: it for c, it in zip(Colour, rated.rivals, strict=True) if isinstance(it, int)}
    before = {colour: round(ratings[person]) for colour, person in people.items()}
    ratings.play(rated.rivals, rated.gold_result)
    return {colour: (before[colour], round(ratings[person])) for colour, person in people.items()}
