"""How a table is built, and what the wiring check goes through."""

from enum import Enum, StrEnum, auto


class SealBy(StrEnum):
    BUTTON = auto()  # at a seat that has no lid switch
    TIME = auto()  # the coin only has to lie there, and no lid counts


class WiredPart(Enum):
    BUTTONS = auto()
    LEDS = auto()
    LIDS = auto()
    READERS = auto()
