"""The values of all positions that can follow a game, worked out from the last round backwards."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from weakref import proxy

import numpy as np

from obolos.charon.solver.layers import BIDS, code, gains, hands, layers
from obolos.charon.solver.matrix import Ints
from obolos.charon.solver.position import Position
from obolos.charon.solver.single import Floats
from obolos.rules import Card, Colour, Game


class ValueTable(ABC):
    """It is filled in steps of a few milliseconds, and can be put aside between any two.

    The last rounds are known long before the first.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.matrices = 0  # to be solved in all; 0 until they are counted
        self.solved = 0
        self._layers = layers(game)
        self._gold, self._silver = (hands(game.hand(colour)).indices for colour in Colour)
        # With a strong reference, a table dropped half done would wait for the garbage collector.
        self._steps = type(self)._fill(proxy(self))

    def step(self) -> None:
        next(self._steps, None)

    def covers(self, position: Position) -> bool:
        return bool(min(self._gold[code(position.gold)], self._silver[code(position.silver)]) >= 0)

    def knows(self, position: Position) -> bool:
        """Whether `payoffs` can be asked for."""
        return self.covers(position) and position.rounds_left <= self._layers_known()

    def payoffs(self, position: Position, card: Card) -> Floats:
        """This round's matrix, in which Gold chooses a row and wants a high entry."""
        rows, columns = (np.array(position.bids(colour)) - BIDS[0] for colour in Colour)
        gold = code(position.gold) - (1 << rows[:, None])
        silver = code(position.silver) - (1 << columns)
        leads = position.lead + gains(card)[rows[:, None], columns].astype(np.intp)
        return self.values(position.rounds_left - 1, gold, silver, leads)

    def values(self, rounds_left: int, gold: Ints, silver: Ints, leads: Ints) -> Floats:
        """To Gold, of the positions with these hands' codes and these leads."""
        return self._values(rounds_left, (self._gold[gold], self._silver[silver]), leads)

    @abstractmethod
    def _values(self, rounds_left: int, pairs: tuple[Ints, Ints], leads: Ints) -> Floats: ...

    @abstractmethod
    def _layers_known(self) -> int:
        """The end of the game counts as one."""

    @abstractmethod
    def _fill(self) -> Iterator[None]: ...
