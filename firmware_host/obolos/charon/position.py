"""All that the past leaves to the rest of a game.

Throughout the solver Gold chooses a row and maximises Gold's *lead*: Silver's score less Gold's.
"""

from __future__ import annotations

from functools import cache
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
        lead = game.score(Colour.SILVER) - game.score(Colour.GOLD)
        return cls(game.hand(Colour.GOLD), game.hand(Colour.SILVER), lead)

    @property
    def rounds_left(self) -> int:
        return len(self.gold)

    def bids(self, colour: Colour) -> list[int]:
        """A player's different coins, lowest first."""
        return sorted(set(self.gold if colour == Colour.GOLD else self.silver))

    def outcomes(self, card: Card) -> list[list[Position]]:
        """The positions one round on: a row for each bid of Gold's, a column for each of Silver's."""
        silvers = [(coin, without(self.silver, coin)) for coin in self.bids(Colour.SILVER)]
        golds = [(coin, without(self.gold, coin)) for coin in self.bids(Colour.GOLD)]
        return [
            [Position(gold, silver, self.lead + gain(card, g, s)) for s, silver in silvers]
            for g, gold in golds
        ]


@cache
def gain(card: Card, gold: int, silver: int) -> int:
    """What a round adds to the lead."""
    played = Round(card, gold, silver)
    return played.points if played.taker == Colour.SILVER else -played.points


def without(hand: Hand, coin: int) -> Hand:
    place = hand.index(coin)
    return hand[:place] + hand[place + 1 :]
