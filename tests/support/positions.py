"""Positions for the solver's tests. Late ones cost milliseconds; an opening costs a second."""

import json
from functools import cache
from pathlib import Path
from random import Random

from obolos.charon import levels, solve
from obolos.rules import ROUNDS, Colour, Deal, Game

SOLVED = json.loads((Path(__file__).parents[1] / "data" / "solved-deals.json").read_text())
EVEN = Deal.parse(SOLVED[1]["deal"])


@cache
def solved(deal):
    """For the win, once for all the tests."""
    return solve(deal)


def played(seed, left=0, start=None):
    """A game of sensible bids, with so many rounds left."""
    rng = Random(seed)
    game = start or Game(EVEN)
    while len(game.bids) < ROUNDS - left:
        game = game.play(*(levels.draw(levels.rule_of_thumb(game, c), rng) for c in Colour))
    return game


def endings(left, wanted):
    """Ever more positions with so many rounds left, whose win value is as `wanted` likes it."""
    for seed in range(1000):
        game = played(seed, left)
        if wanted(solved(EVEN).value(game)):
            yield game
    raise AssertionError("no more such endings")


def is_open(value):
    return abs(value) < 0.8
