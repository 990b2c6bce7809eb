"""What the wiring check goes through."""

from enum import Enum, auto


class WiredPart(Enum):
    BUTTONS = auto()
    LEDS = auto()
    LIDS = auto()
    READERS = auto()
