"""How Charon bids at each level. Nothing here needs NumPy, so it can run beside the table."""

from __future__ import annotations

from math import exp
from random import Random

from obolos.charon.objective import Objective
from obolos.charon.position import Odds
from obolos.rules import Colour, Game
from obolos.table.sitting import Level

# The easy level needs no solver: it is `beginner`.
OBJECTIVES = {Level.MEDIUM: Objective.MARGIN, Level.PERFECT: Objective.WIN}


def rule_of_thumb(game: Game, colour: Colour, blur: float = 0.08) -> Odds:
    """High coins on low cards, give or take `blur` of the hand."""
    to_come = [card.value for card in game.deal.cards[len(game.bids) :]]
    aim = sum(value > to_come[0] for value in to_come)
    hand = game.hand(colour)
    weights = dict.fromkeys(hand, 0.0)
    for place, coin in enumerate(hand):
        weights[coin] += exp(-abs(place - aim) / (blur * len(hand)))
    total = sum(weights.values())
    return {coin: weight / total for coin, weight in weights.items()}


def beginner(game: Game, colour: Colour) -> Odds:
    return rule_of_thumb(game, colour, blur=0.4)


def draw(odds: Odds, rng: Random) -> int:
    return rng.choices(list(odds), list(odds.values()))[0]
