"""Every pair of hands that the rest of a game can reach, in a layer for each round.

Here a hand is a number, its *code*: a bit for each coin from 2 to 9, plus 256 for each 10.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from obolos.charon.solver.matrix import Ints
from obolos.charon.solver.position import Hand, gain
from obolos.rules import COINS, Card, Colour, Game

Number = TypeVar("Number", bound=np.generic)

BIDS = sorted(set(COINS))
_SMALLEST_GROUP = 40  # below this, NumPy's cost for each call outweighs the cost of padding


def code(hand: Hand) -> int:
    return sum(1 << coin - BIDS[0] for coin in hand)


# These three say of each code how many it holds of each coin, of all coins, and of different ones.
_HOLDS = np.arange(code(COINS) + 1)[:, None] >> np.arange(len(BIDS))
_HOLDS[:, :-1] &= 1
_SIZE, _CHOICES = _HOLDS.sum(axis=1), np.count_nonzero(_HOLDS, axis=1)


class Group(NamedTuple):
    """Hands with equally many bids to choose from. A hand with fewer repeats its highest."""

    first: int  # the index of its first hand in their layer
    bids: Ints  # [choice, hand]: the coin's index in `BIDS`
    after: Ints  # [choice, hand]: the index, in the next layer, of the hand that is left

    @property
    def size(self) -> int:
        return int(self.bids.shape[1])

    @property
    def hands(self) -> slice:
        return slice(self.first, self.first + self.size)

    def split(self, most: int) -> Iterator[Group]:
        parts = -(-self.size // max(most, 1))
        for a, b in pairwise(self.size * part // parts for part in range(parts + 1)):
            yield Group(self.first + a, self.bids[:, a:b], self.after[:, a:b])


class Block(NamedTuple):
    """Pairs of hands whose matrices have one shape."""

    card: Card
    gold: Group
    silver: Group

    @property
    def pairs(self) -> tuple[slice, slice]:
        """Where they lie in their layer."""
        return self.gold.hands, self.silver.hands

    @property
    def shape(self) -> tuple[int, int]:
        return self.gold.size, self.silver.size

    def following(self, table: NDArray[Number]) -> NDArray[Number]:
        """The next layer's entries in `table`, as [Gold's choice, Silver's choice, pair]."""
        return _spread(table, self.gold.after, self.silver.after)

    def gains(self) -> NDArray[np.int8]:
        """What this round adds to the lead, in the same shape."""
        return _spread(gains(self.card), self.gold.bids, self.silver.bids)


class Layer(NamedTuple):
    card: Card
    gold: list[Group]
    silver: list[Group]

    @property
    def shape(self) -> tuple[int, int]:
        return self.gold[-1].hands.stop, self.silver[-1].hands.stop

    def blocks(self, entries: int) -> Iterator[Block]:
        """The whole layer, in blocks whose matrices hold about so many entries."""
        for gold, silver in product(self.gold, self.silver):
            for part in gold.split(entries // (len(gold.bids) * silver.bids.size)):
                yield Block(self.card, part, silver)


class Hands(NamedTuple):
    """All that can be left of one player's hand."""

    indices: Ints  # [code]: its index in its layer, or −1 if it cannot be left
    groups: list[list[Group]]  # for the last round, the one before it, and so on


def layers(game: Game) -> list[Layer]:
    """A layer for each round after the one now to be played, the last round first."""
    gold, silver = (hands(game.hand(colour)).groups for colour in Colour)
    return list(map(Layer, game.deal.cards[::-1], gold, silver))


@lru_cache(maxsize=2)
def hands(whole: Hand) -> Hands:
    possible = (_HOLDS[code(whole)] >= _HOLDS).all(axis=1)
    indices, groups = np.full(len(_HOLDS), -1), []
    indices[0] = indices[code(whole)] = 0
    for size in range(1, len(whole)):
        codes = np.flatnonzero(possible & (size == _SIZE))
        codes = codes[_CHOICES[codes].argsort(kind="stable")]
        indices[codes] = np.arange(len(codes))
        choices = _CHOICES[codes]
        held_first = (_HOLDS[codes] == 0).argsort(axis=1, kind="stable").T
        nth = np.minimum(np.arange(len(BIDS))[:, None], choices - 1)
        bids = held_first[nth, np.arange(len(codes))]
        after = indices[codes - (1 << bids)]
        parts = ((a, np.s_[: choices[b - 1], a:b]) for a, b in pairwise(_group_edges(choices)))
        groups.append([Group(first, bids[part], after[part]) for first, part in parts])
    return Hands(indices, groups)


def _group_edges(choices: Ints) -> list[int]:
    edges = [0]
    for end in np.flatnonzero(np.diff(choices)) + 1:
        if end - edges[-1] >= _SMALLEST_GROUP:
            edges.append(int(end))
    return [*edges, len(choices)]


@cache
def gains(card: Card) -> NDArray[np.int8]:
    """What each pair of `BIDS` adds to the lead."""
    return np.array([[gain(card, g, s) for s in BIDS] for g in BIDS], dtype=np.int8)


def _spread(table: NDArray[Number], rows: Ints, columns: Ints) -> NDArray[Number]:
    # Taking whole rows is quicker than taking entries, so the entries are taken first.
    by_column = np.ascontiguousarray(table.take(columns, axis=1).transpose(1, 0, 2))
    spread = by_column.take(rows, axis=1).transpose(1, 0, 2, 3)
    return spread.reshape(len(rows), len(columns), -1)
