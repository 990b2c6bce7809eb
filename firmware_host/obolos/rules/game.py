"""Rounds and the score.

A game is its deal and its bids; all else is derived. An illegal game cannot be built.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from obolos.rules.deal import Deal
from obolos.rules.errors import IllegalBid
from obolos.rules.pieces import COINS, ROUNDS, Card, Colour


class Result(StrEnum):
    GOLD = "gold"
    SILVER = "silver"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Round:
    card: Card
    gold: int
    silver: int

    def bid(self, colour: Colour) -> int:
        return self.gold if colour == Colour.GOLD else self.silver

    @property
    def tie(self) -> bool:
        return self.gold == self.silver

    @property
    def taker(self) -> Colour:
        if self.tie:
            return self.card.faces
        return Colour.GOLD if self.gold > self.silver else Colour.SILVER

    @property
    def captured(self) -> int:
        """The other player's coin, which the taker keeps."""
        return min(self.gold, self.silver)

    @property
    def points(self) -> int:
        """What the round adds to the taker's score."""
        return self.card.value - self.captured


@dataclass(frozen=True)
class Game:
    """A deal, and the (gold, silver) bids of the rounds played so far."""

    deal: Deal
    bids: tuple[tuple[int, int], ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "bids", tuple((gold, silver) for gold, silver in self.bids))
        if len(self.bids) > ROUNDS:
            raise IllegalBid(f"the game is over after {ROUNDS} rounds")
        for colour in Colour:
            self.hand(colour)

    def play(self, gold: int, silver: int) -> Game:
        """The game one round later."""
        return Game(self.deal, (*self.bids, (gold, silver)))

    def undo(self) -> Game:
        """The game without its last round, if it has one."""
        return Game(self.deal, self.bids[:-1])

    @cached_property
    def rounds(self) -> tuple[Round, ...]:
        return tuple(Round(card, *bids) for card, bids in zip(self.deal, self.bids, strict=False))

    @property
    def finished(self) -> bool:
        return len(self.bids) == ROUNDS

    @property
    def card(self) -> Card | None:
        """The card being bid on; None once the game is over."""
        return None if self.finished else self.deal[len(self.bids)]

    def hand(self, colour: Colour) -> tuple[int, ...]:
        """A player's unspent coins, lowest first."""
        hand = list(COINS)
        side = 0 if colour == Colour.GOLD else 1
        for bids in self.bids:
            try:
                hand.remove(bids[side])
            except ValueError:
                raise IllegalBid(_why_not(colour, bids[side])) from None
        return tuple(hand)

    def cards_taken(self, colour: Colour) -> int:
        return sum(each.card.value for each in self.rounds if each.taker == colour)

    def coins_captured(self, colour: Colour) -> int:
        return sum(each.captured for each in self.rounds if each.taker == colour)

    def score(self, colour: Colour) -> int:
        """Points of the cards taken less points of the coins captured. The lowest wins."""
        return self.cards_taken(colour) - self.coins_captured(colour)

    @property
    def result(self) -> Result | None:
        if not self.finished:
            return None
        gold, silver = self.score(Colour.GOLD), self.score(Colour.SILVER)
        if gold == silver:
            return Result.DRAW
        return Result.GOLD if gold < silver else Result.SILVER

    def to_json(self) -> dict[str, Any]:
        """The game as `obolos score --json` prints it."""
        return {
            "deal": str(self.deal),
            "rounds": [
                {"card": r.card.value, "gold": r.gold, "silver": r.silver, "taker": r.taker.value}
                for r in self.rounds
            ],
            "score": {colour.value: self.score(colour) for colour in Colour},
            "result": self.result.value if self.result else None,
        }


def _why_not(colour: Colour, coin: int) -> str:
    if coin not in COINS:
        return f"{colour.title()} bids {coin}, but coins run from 2 to 10"
    if COINS.count(coin) > 1:
        return f"{colour.title()} bids a sixth {coin}, but has only five"
    return f"{colour.title()} bids {coin} a second time, but has only one"
