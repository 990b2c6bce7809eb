"""How Charon bids at each level. Nothing here needs NumPy, so it can run beside the table."""

from __future__ import annotations

from math import exp
from random import Random

from obolos.charon.solver.objective import Objective
from obolos.charon.solver.position import Odds
from obolos.model.sitting import Level
from obolos.rules import Colour, Game

OBJECTIVES = {
    Level.MEDIUM: Objective.MARGIN,
    Level.HARD: Objective.MARGIN,
    Level.PERFECT: Objective.WIN,
}

# How often he bids as a beginner does: so that each level beats the one below about two games in
# three. After a change, `python -m bench.solver_levels` gives the new `RATINGS`.
_LAPSES = {Level.EASY: 1.0, Level.MEDIUM: 0.55, Level.HARD: 0.2, Level.PERFECT: 0.0}
_BEGINNERS_BLUR = 0.45


def odds_at(level: Level, game: Game, colour: Colour, advice: Odds) -> Odds:
    """How a level bids, given the best advice at hand: in the end, the odds for its objective."""
    if level is Level.SIMPLE:
        return rule_of_thumb(game, colour)
    lapse = _LAPSES[level]
    odds = {
        coin: lapse * hunch + (1 - lapse) * advice.get(coin, 0.0)
        for coin, hunch in rule_of_thumb(game, colour, _BEGINNERS_BLUR).items()
    }
    return {coin: p for coin, p in odds.items() if p}


def rule_of_thumb(game: Game, colour: Colour, blur: float = 0.08) -> Odds:
    """High coins on low cards, give or take `blur` of the hand."""
    to_come = [card.value for card in game.deal.cards[len(game.bids) :]]
    aim = sum(value > to_come[0] for value in to_come)
    hand = game.hand(colour)
    weights = dict.fromkeys(hand, 0.0)
    for rank, coin in enumerate(hand):
        weights[coin] += exp(-abs(rank - aim) / (blur * len(hand)))
    total = sum(weights.values())
    return {coin: weight / total for coin, weight in weights.items()}


def draw(odds: Odds, rng: Random) -> int:
    return rng.choices(list(odds), list(odds.values()))[0]
