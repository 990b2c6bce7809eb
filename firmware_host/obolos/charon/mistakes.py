"""Judging a bid by the position alone, so that the tutor and the review say the same of it.

Perfect play is for the win and, once the game is decided, for the margin among the coins that
keep the result. A *mistake* is a bid that no such play makes:

- While the game is open, only a bid that costs chance is one, whatever points it spends.
- In a lost game, any bid that gives away points is one.
- In a won game, so is a bid that risks the win. A safe bid is one only if another safe bid does
  better: the margin's own choice may be a coin that perfect play cannot afford.
"""

from __future__ import annotations

import numpy as np

from obolos.charon.reasons import reason
from obolos.charon.solver.position import Position
from obolos.charon.solver.single import Floats, equilibrium
from obolos.charon.solver.solution import Solution
from obolos.model.lessons import Lesson, Reason
from obolos.rules import Colour, Game

_NUDGE = 1e-5
_NOTHING = 1e-9


def lessons_for_each_coin(solution: Solution, game: Game, colour: Colour) -> tuple[Lesson, ...]:
    """What each coin in hand would give away, if that is worth telling. `solution` is the win's."""
    choice = Choice(solution, game, colour)
    lessons = map(choice.lesson, choice.coins)
    return tuple(lesson for lesson in lessons if lesson and lesson.worth_telling)


class Choice:
    """The coins that one player may bid now. In its matrices they are rows, and high is good."""

    def __init__(self, solution: Solution, game: Game, colour: Colour) -> None:
        self._solution, self._game, self._colour = solution, game, colour
        self.coins = Position.of(game).bids(colour)
        self.odds = solution.odds(colour, game)
        self._wins = self._from_this_side(solution.outcomes(game))
        self._leads = -self._from_this_side(solution.by_margin.outcomes(game))
        self._value = solution.value(game) * (1 if colour == Colour.GOLD else -1)

    def cost(self, coin: int) -> float:
        """The chance that a coin gives away."""
        return regret(self._wins, self.coins.index(coin)) / 2

    def points(self, coin: int) -> float:
        return regret(self._leads, self.coins.index(coin))

    def lesson(self, coin: int) -> Lesson | None:
        """None unless the coin is a mistake."""
        if coin in self.odds:
            return None
        cost, points = self.cost(coin), self.points(coin)
        candidates = list(self.odds) if cost else self._better_for_the_margin(coin, points)
        if not candidates:
            return None
        better = max(candidates, key=self.odds.__getitem__)
        turn = len(self._game.bids)
        why = Reason.SURE_WIN if cost and self._value == 1 else self._reason(coin, better)
        return Lesson(turn + 1, self._game.deal[turn].value, coin, better, cost, points, why)

    def _better_for_the_margin(self, coin: int, points: float) -> list[int]:
        """Than a coin that costs no chance."""
        if abs(self._value) < 1:
            return []
        row = self.coins.index(coin)
        safe = self._wins.min(axis=1) >= self._wins[row].min() - _NOTHING
        if not regret(self._leads[safe], int(safe[:row].sum())):
            return []
        return [each for each in self.odds if self.points(each) < points - _NOTHING]

    def _reason(self, coin: int, better: int) -> Reason:
        other = self._colour.other
        theirs = self._solution.odds(other, self._game)
        gains = self._leads[self.coins.index(better)] - self._leads[self.coins.index(coin)]
        gain = float(gains @ [theirs.get(each, 0) for each in Position.of(self._game).bids(other)])
        card = self._game.deal[len(self._game.bids)]
        return reason(card, self._colour, coin, better, theirs, gain)

    def _from_this_side(self, outcomes: dict[tuple[int, int], float]) -> Floats:
        golds = len({gold for gold, _ in outcomes})
        payoffs = np.reshape(list(outcomes.values()), (golds, -1))
        return payoffs if self._colour == Colour.GOLD else -payoffs.T


def regret(payoffs: Floats, row: int) -> float:
    """What choosing this row gives away, against the perfect opponent who punishes it most."""
    # Adding a trace of this row to every row breaks the opponent's ties against it.
    answer = equilibrium(payoffs + _NUDGE * payoffs[row]).columns
    regret = equilibrium(payoffs).value - float(payoffs[row] @ answer)
    return regret if regret > _NOTHING else 0.0
