"""Elo ratings. Charon's are fixed, which anchors everybody else's."""

from __future__ import annotations

from collections.abc import Iterable

from obolos.club.counted import CountedGame, Rival
from obolos.model.level_ratings import RATINGS
from obolos.model.players import NOBODY
from obolos.model.sitting import Level

START = 1500
K = 32


class Ratings:
    """A removed player keeps a rating here, so that removing them changes nobody else's."""

    def __init__(self, counted_games: Iterable[CountedGame] = ()) -> None:
        self._ratings: dict[Rival, float] = {}
        for counted in counted_games:
            self.play(counted)

    def __getitem__(self, rival: Rival) -> float:
        return RATINGS[rival] if isinstance(rival, Level) else self._ratings.get(rival, START)

    def play(self, counted: CountedGame) -> None:
        if NOBODY in (counted.gold, counted.silver):  # nobody knows how good the other was
            return
        gold, silver = self[counted.gold], self[counted.silver]
        change = K * (counted.gold_result - 1 / (1 + 10 ** ((silver - gold) / 400)))
        self._ratings[counted.gold], self._ratings[counted.silver] = gold + change, silver - change
