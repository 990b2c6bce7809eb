"""Chances rounded for reading, mostly to tenths of a percent."""

from typing import NamedTuple

from obolos.rules import Colour

CERTAIN = 1000  # tenths of a percent


def chance(win_value: float) -> float:
    return (1 + win_value) / 2


class Favourite(NamedTuple):
    colour: Colour
    chance: int  # CERTAIN for a forced win alone

    @property
    def forced(self) -> bool:
        return self.chance == CERTAIN

    @property
    def others_chance(self) -> int:
        return CERTAIN - self.chance


def favourite(gold_chance: float) -> Favourite | None:
    """Whom a deal favours; None if it reads as even."""
    colour = Colour.GOLD if gold_chance > 0.5 else Colour.SILVER
    best = max(gold_chance, 1 - gold_chance)
    chance = CERTAIN if best == 1 else min(tenths(best), CERTAIN - 1)
    return None if 2 * chance == CERTAIN else Favourite(colour, chance)


def tenths(chance: float) -> int:
    return round(round(chance, 9) * CERTAIN)  # rounding noise must not tip an exact half


def whole_percent(probability: float) -> str:
    """Of a coin that perfect play may bid: never 0, and 100 only if it is the one coin."""
    rounded = round(100 * probability)
    return "<1" if rounded == 0 else ">99" if rounded == 100 and probability < 1 else str(rounded)
