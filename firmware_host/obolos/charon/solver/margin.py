"""The margin objective: each player plays for the best expected difference in score."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

import numpy as np

from obolos.charon.solver import matrix
from obolos.charon.solver.matrix import Ints
from obolos.charon.solver.single import Floats
from obolos.charon.solver.table import ValueTable
from obolos.rules import Game

_BATCH = 250_000  # matrix entries


class MarginTable(ValueTable):
    """A position's value is Gold's expected final lead."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.matrices = sum(prod(layer.shape) for layer in self._layers)
        self._to_come = [np.zeros((1, 1))]  # by rounds left: what they will add to the lead

    def _values(self, rounds_left: int, pairs: tuple[Ints, Ints], leads: Ints) -> Floats:
        return leads + self._to_come[rounds_left][pairs]

    def _layers_known(self) -> int:
        return len(self._to_come)

    def _fill(self) -> Iterator[None]:
        for layer in self._layers:
            to_come = np.empty(layer.shape)
            for block in layer.blocks(_BATCH):
                games = block.following(self._to_come[-1])
                games += block.gains()
                to_come[block.pairs] = matrix.values(games).reshape(block.shape)
                self.solved += games.shape[2]
                yield
            self._to_come.append(to_come)
