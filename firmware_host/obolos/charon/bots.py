"""Charon's levels as players for a program, with no table and no second process."""

from __future__ import annotations

from collections.abc import Callable
from random import Random

from obolos.charon import book, levels
from obolos.charon.solver.objective import Objective
from obolos.charon.solver.position import Odds
from obolos.charon.solver.solution import Solution
from obolos.model.sitting import Level
from obolos.rules import ROUNDS, Colour, Deal, Game, IllegalBid

Bidder = Callable[[Game, Colour], int]


class Bot:
    """Bids as Charon does at a level, when he is not hurried. Call it for a coin.

    It solves each game from where the opening book ends. Given a `solution`, for either
    objective, it solves that row only once, for all the bots that share it.
    """

    def __init__(
        self, level: Level | str, rng: Random | None = None, solution: Solution | None = None
    ) -> None:
        if level not in list(Level):
            raise ValueError(f"there is no level {level!r}: choose from {', '.join(Level)}")
        self.level = Level(level)
        self._rng = rng or Random()
        self._given, self._latest = solution, solution

    def __call__(self, game: Game, colour: Colour) -> int:
        return levels.draw(self.odds(game, colour), self._rng)

    def odds(self, game: Game, colour: Colour) -> Odds:
        if game.finished:
            raise IllegalBid(f"the game is over after {ROUNDS} rounds")
        colour, advice = Colour(colour), None
        if objective := levels.OBJECTIVES.get(self.level):
            advice = book.look_up(objective, colour, game)
            advice = advice or self._solution_for(game).playing_for(objective).odds(colour, game)
        return levels.odds_at(self.level, game, colour, advice or {})

    def _solution_for(self, game: Game) -> Solution:
        if self._given and self._given.start.deal == game.deal:
            return self._given
        if not (self._latest and self._latest.covers(game)):
            self._latest = Solution(game, Objective.WIN)
        return self._latest


def play(start: Deal | Game, gold: Bidder, silver: Bidder) -> Game:
    """Play a deal, or the rest of a game, to its end. Neither bidder sees the other's coin."""
    game = start if isinstance(start, Game) else Game(start)
    while not game.finished:
        game = game.play(gold(game, Colour.GOLD), silver(game, Colour.SILVER))
    return game
