"""The row of cards."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from obolos.rules.errors import IllegalDeal
from obolos.rules.pieces import CARDS, ROUNDS, Card, Colour

_CARD = re.compile(r"([0-9]{1,4})(g|gold|s|silver)")


@dataclass(frozen=True, slots=True)
class Deal:
    """The 13 cards in bidding order. Any split of facings is legal: people cut inexactly."""

    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", tuple(self.cards))
        values = [card.value for card in self.cards]
        if sorted(values) == list(CARDS):
            return
        faults = [f"card {v} comes {values.count(v)} times" for v in CARDS if values.count(v) > 1]
        if missing := [str(value) for value in CARDS if value not in values]:
            faults.append(f"it lacks {', '.join(missing)}")
        raise IllegalDeal(f"a deal has each card from 2 to 14 once, but {' and '.join(faults)}")

    @classmethod
    def parse(cls, text: str) -> Deal:
        """Read `10S 14G 2G …`, in either case, parted by spaces, commas or semicolons."""
        joined = re.sub(r"(?<=[0-9])\s+(?=[gs])", "", text.lower())
        cards = []
        for word in re.findall(r"[^\s,;\"'“”\ufeff]+", joined):
            if not (match := _CARD.fullmatch(word)):
                raise IllegalDeal(
                    f"{word[:20]!r} is not a card: write its value, then G or S for the player "
                    "whom Charon faces, as in 10S"
                )
            faces = Colour.GOLD if match[2].startswith("g") else Colour.SILVER
            cards.append(Card(int(match[1]), faces))
        return cls(tuple(cards))

    @classmethod
    def shuffled(cls, rng: Random | None = None) -> Deal:
        """A random row, with the facings split 6/7 or 7/6."""
        rng = rng or Random()
        facings = [*Colour] * (ROUNDS // 2) + [rng.choice([*Colour])]
        rng.shuffle(facings)
        return cls(tuple(map(Card, rng.sample(CARDS, ROUNDS), facings)))

    def mirrored(self) -> Deal:
        """The same row with every facing turned."""
        return Deal(tuple(card.turned() for card in self))

    def turned(self, place: int) -> Deal:
        """The row with one card turned. Places count from 0."""
        cards = list(self.cards)
        cards[place] = cards[place].turned()
        return Deal(tuple(cards))

    def swapped(self, first: int, second: int) -> Deal:
        """The row with two cards in each other's place, each keeping its facing."""
        cards = list(self.cards)
        cards[first], cards[second] = cards[second], cards[first]
        return Deal(tuple(cards))

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __getitem__(self, place: int) -> Card:
        return self.cards[place]

    def __len__(self) -> int:
        return ROUNDS

    def __str__(self) -> str:
        return " ".join(map(str, self))
