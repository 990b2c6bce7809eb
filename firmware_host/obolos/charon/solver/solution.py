"""A solved deal: what any position is worth, and how to bid in it."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from obolos.charon.solver.margin import MarginTable
from obolos.charon.solver.objective import Objective
from obolos.charon.solver.position import Odds, Position
from obolos.charon.solver.single import Floats, equilibrium
from obolos.charon.solver.table import ValueTable
from obolos.charon.solver.win import WinTable
from obolos.rules import ROUNDS, Colour, Deal, Game, IllegalBid, IllegalDeal

Progress = Callable[[float], None]  # is told the share done, and may raise to stop the work

_EQUAL = 1e-10


def solve(
    start: Deal | Game, objective: Objective | str = Objective.WIN, progress: Progress | None = None
) -> Solution:
    """Solve a deal, or the rest of a game.

    `progress` is called often with the share done, from 0 to 1, of this and of any later solving.
    It may raise to stop the work.
    """
    solution = Solution(start if isinstance(start, Game) else Game(start), objective, progress)
    solution.value()
    return solution


class Solution:
    """Answers for any position of one deal; `start` is the position meant when none is given.

    It solves when it is first asked, for all that can follow `start`. Asked about any other
    position, it solves again from the round in which the two games parted.
    """

    def __init__(
        self, start: Game, objective: Objective | str, progress: Progress | None = None
    ) -> None:
        self.start = start
        self.objective = Objective(objective)
        self._progress = progress
        self._tables: dict[Objective, ValueTable] = {}

    def playing_for(self, objective: Objective) -> Solution:
        """The same deal for either objective. What one of them solves, the other keeps too."""
        other = Solution(self.start, objective, self._progress)
        other._tables = self._tables
        return other

    @property
    def by_margin(self) -> Solution:
        """The same deal for the margin, which chooses between bids that are equal for the win."""
        return self.playing_for(Objective.MARGIN)

    def narrowed_to(self, game: Game) -> Solution:
        """A solution from a later round, which is less work for the win. The margin is shared."""
        narrow = Solution(game, self.objective, self._progress)
        narrow._tables[Objective.MARGIN] = self.by_margin._table(self.start)
        return narrow

    def knows(self, game: Game) -> bool:
        """Is this position's value at hand, with no more solving?"""
        table = self._tables.get(self.objective)
        return self._checked(game).finished or bool(table and table.knows(Position.of(game)))

    def covers(self, game: Game) -> bool:
        """Can this position follow the start?"""
        return game.deal == self.start.deal and Position.of(self.start).leads_to(Position.of(game))

    def step(self) -> None:
        """Solve a few milliseconds' worth, for a caller who has other things to do meanwhile."""
        self._table(self.start).step()

    def value(self, game: Game | None = None) -> float:
        """What the whole game is worth from here, as the objective counts it."""
        game = self._checked(game)
        lead = Position.of(game).lead
        if self.objective == Objective.MARGIN:
            return 0.0 - (lead if game.finished else equilibrium(self._payoffs(game)).value)
        if game.finished:
            return float(np.sign(lead))
        value = equilibrium(self._payoffs(game)).value
        return float(round(value)) if abs(value - round(value)) < _EQUAL else value

    def odds(self, colour: Colour, game: Game | None = None) -> Odds:
        """The coins that a perfect player may bid now, each with its probability."""
        game, colour = self._checked(game), Colour(colour)
        payoffs = self._payoffs_to(colour, game)
        coins = np.array(Position.of(game).bids(colour))
        best = equilibrium(payoffs)
        # Coins that are best whatever the answer, as in a won or lost game: the margin decides.
        safe = payoffs.min(axis=1) >= best.value - _EQUAL
        if self.objective == Objective.WIN and safe.sum() > 1:
            coins, best = coins[safe], equilibrium(self.by_margin._payoffs_to(colour, game)[safe])
        return {int(coin): float(p) for coin, p in zip(coins, best.rows, strict=True) if p}

    def outcomes(self, game: Game | None = None) -> dict[tuple[int, int], float]:
        """The value after each (gold, silver) pair of bids."""
        game = self._checked(game)
        position, payoffs = Position.of(game), self._payoffs(game)
        values = (payoffs if self.objective == Objective.WIN else -payoffs).tolist()
        silvers = position.bids(Colour.SILVER)
        return {
            (gold, silver): value
            for gold, row in zip(position.bids(Colour.GOLD), values, strict=True)
            for silver, value in zip(silvers, row, strict=True)
        }

    def matrices(self) -> int:
        """How many matrix games it takes to solve from the start: a measure of the work."""
        self._payoffs(self.start)
        return self._table(self.start).matrices

    def share_done(self) -> float:
        table = self._tables.get(self.objective)
        return table.solved / table.matrices if table and table.matrices else 0.0

    def _checked(self, game: Game | None) -> Game:
        if game and game.deal != self.start.deal:
            raise IllegalDeal(f"this solution is for {self.start.deal}, not for {game.deal}")
        return game or self.start

    def _payoffs_to(self, colour: Colour, game: Game) -> Floats:
        payoffs = self._payoffs(game)
        return payoffs if colour == Colour.GOLD else -payoffs.T

    def _payoffs(self, game: Game) -> Floats:
        if not game.card:
            raise IllegalBid(f"the game is over after {ROUNDS} rounds")
        table, position = self._table(game), Position.of(game)
        while not table.knows(position):
            table.step()
            if self._progress:
                self._progress(self.share_done())
        return table.payoffs(position, game.card)

    def _table(self, game: Game) -> ValueTable:
        """One that covers this game, and all that was covered before."""
        table = self._tables.get(self.objective)
        if table and table.covers(Position.of(game)):
            return table
        root = table.game if table else self.start
        if root.finished or not Position.of(root).leads_to(Position.of(game)):
            while root.finished or root.bids != game.bids[: len(root.bids)]:
                root = root.undo()
        kind = WinTable if self.objective == Objective.WIN else MarginTable
        table = self._tables[self.objective] = kind(root)
        return table
