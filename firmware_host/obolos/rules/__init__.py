"""The rules of OBOLOS. Everything here is pure and immutable."""

from obolos.rules.deal import Deal
from obolos.rules.errors import IllegalBid, IllegalDeal, ObolosError
from obolos.rules.game import Game, Result, Round
from obolos.rules.pieces import CARDS, COINS, ROUNDS, Card, Colour

__all__ = [
    "CARDS",
    "COINS",
    "ROUNDS",
    "Card",
    "Colour",
    "Deal",
    "Game",
    "IllegalBid",
    "IllegalDeal",
    "ObolosError",
    "Result",
    "Round",
]
