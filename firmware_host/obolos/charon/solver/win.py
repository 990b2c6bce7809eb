"""The win objective: each player plays for P(I win) − P(they win).

A position is a pair of hands and Gold's lead. A first pass, in integers, finds for each pair the
leads from which one side can force the result. The few leads between those are *open*, and only
they need a matrix game.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from obolos.charon.solver import matrix
from obolos.charon.solver.layers import Block
from obolos.charon.solver.matrix import Ints
from obolos.charon.solver.single import Floats
from obolos.charon.solver.table import ValueTable
from obolos.rules import Game

Indices = NDArray[np.int32]

_BLOCK = 150_000  # matrix entries, at one lead for each pair
_BATCH = 200_000  # matrix entries


class _Open(NamedTuple):
    """For each pair of hands in a layer, the open leads. There may be none.

    Above `high` Gold wins even if Silver sees every bid first. Below `low` it is the reverse.
    """

    low: NDArray[np.int16]
    high: NDArray[np.int16]

    @property
    def counts(self) -> NDArray[np.int16]:
        return self.high - self.low + np.int16(1)


class _Runs:
    """A layer's values, with a run for each pair of hands: −1, each open lead's value, and 1.

    So a lead that is beyond either end of its run has the value of that end.
    """

    def __init__(self, leads: _Open) -> None:
        counts = leads.counts
        self.last: Indices = (counts + 2).cumsum(dtype=np.int32).reshape(counts.shape) - 1
        self.first: Indices = self.last - counts - 1
        self.level: Indices = self.first + 1 - leads.low  # where a lead of 0 would lie
        self.values: Floats = np.zeros(self.last[-1, -1] + 1)
        self.values[self.first], self.values[self.last] = -1, 1


class WinTable(ValueTable):
    """A position's value is P(Gold wins) − P(Silver wins)."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._runs = [_Runs(_A_DRAW)]  # by rounds left

    def _values(self, rounds_left: int, pairs: tuple[Ints, Ints], leads: Ints) -> Floats:
        runs = self._runs[rounds_left]
        entries = (runs.level[pairs] + leads).clip(runs.first[pairs], runs.last[pairs])
        return runs.values.take(entries)

    def _layers_known(self) -> int:
        return len(self._runs)

    def _fill(self) -> Iterator[None]:
        opens = [_A_DRAW]
        for layer in self._layers:
            low, high = np.empty((2, *layer.shape), np.int16)
            for block in layer.blocks(_BLOCK):
                gains = block.gains()
                needed = (block.following(opens[-1].high) - gains).max(axis=1).min(axis=0)
                high[block.pairs] = needed.reshape(block.shape)
                needed = (block.following(opens[-1].low) - gains).min(axis=0).max(axis=0)
                low[block.pairs] = needed.reshape(block.shape)
            opens.append(_Open(low, high))
            yield
        self.matrices = sum(int(leads.counts.sum()) for leads in opens[1:])

        for layer, leads in zip(self._layers, opens[1:], strict=True):
            runs, following = _Runs(leads), self._runs[-1]
            for block in layer.blocks(_BLOCK):
                for indices, entries in _batches(block, leads, runs, following):
                    games = following.values.take(entries, mode="clip")
                    runs.values[indices] = matrix.values(games)
                    self.solved += len(indices)
                    yield
            self._runs.append(runs)


_A_DRAW = _Open(np.zeros((1, 1), np.int16), np.zeros((1, 1), np.int16))  # at the end of the game


def _batches(
    block: Block, leads: _Open, runs: _Runs, following: _Runs
) -> Iterator[tuple[Ints, Indices]]:
    """A block's open positions: their indices in `runs`, and their matrices' in `following`."""
    counts = leads.counts[block.pairs].ravel()
    pairs = np.arange(len(counts)).repeat(counts)  # of each position
    if not pairs.size:
        return
    starts = counts.cumsum() - counts
    lead = np.arange(len(pairs)) + (leads.low[block.pairs].ravel() - starts)[pairs]
    indices = runs.level[block.pairs].ravel()[pairs] + lead
    first, last, level = map(block.following, (following.first, following.last, following.level))
    level += block.gains()
    batches = -(-len(pairs) * level[:, :, 0].size // _BATCH)
    for a, b in pairwise(len(pairs) * batch // batches for batch in range(batches + 1)):
        entries = level.take(pairs[a:b], axis=2, mode="clip")
        entries += lead[a:b].astype(np.int32)
        np.maximum(entries, first.take(pairs[a:b], axis=2, mode="clip"), out=entries)
        np.minimum(entries, last.take(pairs[a:b], axis=2, mode="clip"), out=entries)
        yield indices[a:b], entries
