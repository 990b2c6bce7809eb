"""What is in the box."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from obolos.rules.errors import IllegalDeal

COINS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 10)
CARDS = tuple(range(2, 15))
ROUNDS = len(CARDS)


class Colour(StrEnum):
    GOLD = "gold"
    SILVER = "silver"

    @property
    def other(self) -> Colour:
        return Colour.SILVER if self is Colour.GOLD else Colour.GOLD

    @property
    def letter(self) -> str:
        return self.name[0]


@dataclass(frozen=True, slots=True)
class Card:
    """A Ferryman card, and the player whom Charon faces on it."""

    value: int
    faces: Colour

    def __post_init__(self) -> None:
        if self.value not in CARDS:
            raise IllegalDeal(f"there is no card {self.value}: cards run from 2 to 14")
        object.__setattr__(self, "faces", Colour(self.faces))  # a plain "gold" will do

    def turned(self) -> Card:
        return Card(self.value, self.faces.other)

    def __str__(self) -> str:
        return f"{self.value}{self.faces.letter}"
