"""Recognising a Pi, and what its firmware knows: the sections that it obeys, and its clock."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum
from pathlib import Path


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
    model: str | None  # its name in `MODELS`, if the table is wired for it


_BOARDS = {
    "Zero 2": (Processor.PI3, 0x12, ("pi0", "pi0w", "pi02"), "zero2w"),
    "3 Model A Plus": (Processor.PI3, 0x0E, ("pi3", "pi3+"), "pi3"),
    "3 Model B Plus": (Processor.PI3, 0x0D, ("pi3", "pi3+"), "pi3"),
    "3": (Processor.PI3, 0x08, ("pi3",), "pi3"),
    "Compute Module 3 Plus": (Processor.PI3, 0x10, ("pi3", "pi3+", "cm3+"), None),
    "Compute Module 3": (Processor.PI3, 0x0A, ("pi3", "cm3"), None),
    "4": (Processor.PI4, 0x11, ("pi4",), "pi4"),
    "400": (Processor.PI4, 0x13, ("pi4", "pi400"), None),
    "Compute Module 4": (Processor.PI4, 0x14, ("pi4", "cm4"), None),
    "Compute Module 4S": (Processor.PI4, 0x15, ("pi4", "cm4s"), None),
    "5": (Processor.PI5, 0x17, ("pi5",), "pi5"),
    "500": (Processor.PI5, 0x19, ("pi5", "pi500"), None),
    "Compute Module 5 Lite": (Processor.PI5, 0x1A, ("pi5", "cm5"), None),
    "Compute Module 5": (Processor.PI5, 0x18, ("pi5", "cm5"), None),
}


def pi_name(root: Path = Path("/")) -> str:
    """The board's own name, such as "Raspberry Pi 4 Model B Rev 1.5"; empty if it is no Pi."""
    try:
        name = (root / "proc/device-tree/model").read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""
    return name if name.startswith("Raspberry Pi") else ""


def identify(name: str) -> Board | None:
    for start, facts in _BOARDS.items():
        if re.match(rf"Raspberry Pi {start}\b", name):
            return Board(name, *facts)
    return None
