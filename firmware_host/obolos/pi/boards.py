"""What the firmware knows of each board: the sections that it obeys, and its core clock."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum


class Processor(Enum):
    PI3 = "BCM2837"  # a Zero 2 W's too
    PI4 = "BCM2711"
    PI5 = "BCM2712"


# The core clock in MHz, idle and busy. I²C is divided from it, for the busy one, and so slows
# down when the Pi idles. A Pi 5's I²C is on another chip, with a clock of its own.
CORE_MHZ = {Processor.PI3: (250, 400), Processor.PI4: (200, 500)}


@dataclass(frozen=True)
class Board:
    name: str  # as in /proc/device-tree/model
    chip: Processor
    kind: int  # the N of [board-type=N]
    sections: tuple[str, ...]


_BOARDS = {
    "Zero 2": (Processor.PI3, 0x12, ("pi0", "pi0w", "pi02")),
    "3 Model A Plus": (Processor.PI3, 0x0E, ("pi3", "pi3+")),
    "3 Model B Plus": (Processor.PI3, 0x0D, ("pi3", "pi3+")),
    "3": (Processor.PI3, 0x08, ("pi3",)),
    "Compute Module 3 Plus": (Processor.PI3, 0x10, ("pi3", "pi3+", "cm3+")),
    "Compute Module 3": (Processor.PI3, 0x0A, ("pi3", "cm3")),
    "4": (Processor.PI4, 0x11, ("pi4",)),
    "400": (Processor.PI4, 0x13, ("pi4", "pi400")),
    "Compute Module 4": (Processor.PI4, 0x14, ("pi4", "cm4")),
    "Compute Module 4S": (Processor.PI4, 0x15, ("pi4", "cm4s")),
    "5": (Processor.PI5, 0x17, ("pi5",)),
    "500": (Processor.PI5, 0x19, ("pi5", "pi500")),
    "Compute Module 5 Lite": (Processor.PI5, 0x1A, ("pi5", "cm5")),
    "Compute Module 5": (Processor.PI5, 0x18, ("pi5", "cm5")),
}


def identify(name: str) -> Board | None:
    for start, facts in _BOARDS.items():
        if re.match(rf"Raspberry Pi {start}\b", name):
            return Board(name, *facts)
    return None
