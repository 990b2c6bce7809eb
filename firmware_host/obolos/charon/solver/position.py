"""All that the past leaves to the rest of a game.

Throughout the solver Gold chooses a row and maximises Gold's *lead*: Silver's score less Gold's.
"""

from __future__ import annotations

from functools import cache
from math import prod
from typing import NamedTuple

from obolos.rules import Card, Colour, Game, Round

Hand = tuple[int, ...]
Odds = dict[int, float]  # coin → probability


class Position(NamedTuple):
    gold: Hand
    silver: Hand
    lead: int

    @classmethod
    def of(cls, game: Game) -> Position:
        lead = sum(map(_gain, game.rounds))
        return cls(game.hand(Colour.GOLD), game.hand(Colour.SILVER), lead)

    @property
    def rounds_left(self) -> int:
        return len(self.gold)

    @property
    def pairs_to_come(self) -> int:
        """A rough measure of the work of solving from here: the ways to part each hand in two."""
        return _parts(self.gold) * _parts(self.silver)

    def bids(self, colour: Colour) -> list[int]:
        """A player's different coins, lowest first."""
        return sorted(set(self.gold if colour == Colour.GOLD else self.silver))

    def after(self, card: Card, gold: int, silver: int) -> Position:
        hands = _without(self.gold, gold), _without(self.silver, silver)
        return Position(*hands, self.lead + gain(card, gold, silver))

    def leads_to(self, later: Position) -> bool:
        """Whether its hands can be left of these, at whatever lead."""
        return _holds(self.gold, later.gold) and _holds(self.silver, later.silver)


@cache
def gain(card: Card, gold: int, silver: int) -> int:
    """What a round adds to the lead."""
    return _gain(Round(card, gold, silver))


def _gain(played: Round) -> int:
    return played.points if played.taker == Colour.SILVER else -played.points


@cache
def _parts(hand: Hand) -> int:
    return prod(hand.count(coin) + 1 for coin in set(hand))


def _holds(hand: Hand, part: Hand) -> bool:
    return all(hand.count(coin) >= part.count(coin) for coin in part)


def _without(hand: Hand, coin: int) -> Hand:
    index = hand.index(coin)
    return hand[:index] + hand[index + 1 :]
