"""Where each part lies on the perfboard, and its drawing. A hole is (column, row), from 1."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise, product
from string import ascii_uppercase
from xml.etree.ElementTree import Element

from obolos.pi.models import MODELS
from wiring.choices import RECOMMENDED
from wiring.circuit import PARTS, wires
from wiring.sketch import FAINT, INK, add, finish, line, sheet, wire, write

Hole = tuple[int, int]

COLUMNS, ROWS = 19, 11  # 50 × 30 mm, at 2.54 mm

# Each part's legs. A resistor has no way round: "in" is merely the leg towards the Pi.
LEGS: dict[str, dict[str, Hole]] = {
    "REGULATOR": {"PG": (1, 9), "SHDN": (2, 9), "VIN": (3, 9), "GND": (4, 9), "VOUT": (5, 9)},
    "TRANSISTOR": {"emitter": (7, 4), "base": (8, 4), "collector": (9, 4)},
    "R_BASE": {"in": (8, 10), "out": (8, 6)},
    "DIODE": {"anode": (11, 3), "cathode": (11, 6)},
    "BUZZER": {"minus": (14, 3), "plus": (14, 6)},
    "R_GOLD": {"in": (17, 10), "out": (17, 6)},
    "R_SILVER": {"in": (19, 10), "out": (19, 6)},
}

# Where each lead is soldered, by its far end. Those to the Pi are along the last row.
LEADS: dict[str, Hole] = {
    "PI:4": (3, 11),
    "PI:6": (4, 11),
    "PI:12": (8, 11),
    "PI:17": (14, 11),
    "PI:36": (17, 11),
    "PI:37": (19, 11),
    "GOLD_READER:GND": (3, 1),
    "SILVER_READER:GND": (4, 1),
    "GOLD_READER:VCC": (5, 1),
    "SILVER_READER:VCC": (6, 1),
    "GOLD_LED:anode": (17, 1),
    "SILVER_LED:anode": (19, 1),
}

# Bare wire underneath, from corner to corner. None crosses another.
LINKS: list[list[Hole]] = [
    [(3, 11), (3, 9)],
    [(4, 11), (4, 1), (3, 1)],
    [(4, 10), (7, 10), (7, 4)],
    [(5, 9), (5, 1), (6, 1)],
    [(8, 11), (8, 10)],
    [(8, 6), (8, 4)],
    [(9, 4), (9, 3), (14, 3)],
    [(14, 11), (14, 6), (11, 6)],
    [(17, 11), (17, 10)],
    [(17, 6), (17, 1)],
    [(19, 11), (19, 10)],
    [(19, 6), (19, 1)],
]

_PITCH, _WIDTH = 40, 940
_NOTES = (
    "Regulator: Pololu D24V10F3, parts up. Go by its printed names; PG and SHDN join nothing.",
    "Transistor: a BC337, its flat face towards row A. Diode: its band towards row K.",
    "Underneath, run bare wire along each line, and solder it to all that it meets.",
)


def holds(end: str) -> bool:
    return end.partition(":")[0] in LEGS


@dataclass(frozen=True)
class _Side:
    group: Element
    top: int
    mirrored: bool

    def at(self, column: float, row: float) -> tuple[float, float]:
        across = (column - (COLUMNS + 1) / 2) * _PITCH
        return _WIDTH / 2 + (-across if self.mirrored else across), self.top + (row - 1) * _PITCH

    def block(self, first: tuple[float, float], last: tuple[float, float], fill: str) -> None:
        (x, y), (far_x, far_y) = self.at(*first), self.at(*last)
        size = {"width": abs(far_x - x), "height": far_y - y}
        add(self.group, "rect", x=min(x, far_x), y=y, **size, rx=6, fill=fill, stroke=INK)

    def dot(self, hole: Hole, radius: int, fill: str) -> Element:
        x, y = self.at(*hole)
        return add(self.group, "circle", cx=x, cy=y, r=radius, fill=fill)

    def label(self, words: str, column: float, row: float, fill: str = INK) -> None:
        write(self.group, words, *self.at(column, row), 13, fill=fill)


def svg() -> str:
    root = sheet(_WIDTH, 1530, f"The perfboard: {COLUMNS} × {ROWS} holes, 50 × 30 mm")
    write(root, "From above", 20, 80, 18, "start")
    write(root, "From below, turned over left to right", 20, 940, 18, "start")
    above = _Side(add(root, "g", id="above"), 300, mirrored=False)
    below = _Side(add(root, "g", id="below"), 1010, mirrored=True)
    for side in (above, below):
        _board(side)
    _bodies(above)
    _leads(above)
    for side in (above, below):
        _joints(side)
    for n, note in enumerate(_NOTES):
        write(root, note, 20, 1462 + 22 * n, 15, "start")
    return finish(root)


def _board(side: _Side) -> None:
    side.block((0.2, 0.2), (COLUMNS + 0.8, ROWS + 0.8), "#ead9ac")
    for hole in product(range(1, COLUMNS + 1), range(1, ROWS + 1)):
        side.dot(hole, 4, "white")
    for column in range(1, COLUMNS + 1):
        side.label(str(column), column - 0.33 * (not side.mirrored), 0.47, "#6b5d3a")
    for row, margin in product(range(1, ROWS + 1), (-0.2, COLUMNS + 1.2)):
        side.label(ascii_uppercase[row - 1], margin, row, FAINT)
    stroke, width = ("#b5531c", 7) if side.mirrored else ("#cdb57c", 5)
    for start, end in (pair for link in LINKS for pair in pairwise(link)):
        line(side.group, side.at(*start), side.at(*end), stroke, width).set("class", "link")


def _bodies(side: _Side) -> None:
    column, row = LEGS["REGULATOR"]["PG"]
    side.block((column - 0.5, row - 6.5), (column + 4.5, row + 0.5), "#9fd3ae")
    side.label("REGULATOR", column + 2, row - 4)
    for name, hole in LEGS["REGULATOR"].items():
        write(side.group, name, *side.at(hole[0], hole[1] - 0.35), 13, "start", upwards=True)

    column, row = LEGS["TRANSISTOR"]["base"]
    x, y = side.at(column, row - 0.45)
    half_round = f"M{x - 54:g} {y:g} h108 v14 a54 42 0 0 1 -108 0 Z"
    add(side.group, "path", d=half_round, fill="#c9c9c9", stroke=INK)
    side.label("TRANSISTOR", column - 0.4, row - 1.4)
    for name, hole in LEGS["TRANSISTOR"].items():
        side.label(name[0].upper(), column + (hole[0] - column) * 0.8, row + 0.42)

    (column, minus), (_, plus) = LEGS["BUZZER"].values()
    x, y = side.at(column, (minus + plus) / 2)
    add(side.group, "circle", cx=x, cy=y, r=6 / 2.54 * _PITCH, fill="#c9c9c9", stroke=INK)
    for words, at in (("−", minus + 0.5), ("BUZZER", (minus + plus) / 2), ("+", plus - 0.5)):
        write(side.group, words, *side.at(column, at), 16)

    for name in ("DIODE", "R_BASE", "R_GOLD", "R_SILVER"):
        (column, top), (_, bottom) = sorted(LEGS[name].values())
        line(side.group, side.at(column, top), side.at(column, bottom), FAINT, 3)
        side.block((column - 0.35, top + 0.4), (column + 0.35, bottom - 0.4), "#f7c9a3")
        words = PARTS[name].kind if name == "DIODE" else f"{name} {PARTS[name].kind}"
        write(side.group, words, *side.at(column, (top + bottom) / 2), 12, upwards=True)
    column, row = LEGS["DIODE"]["cathode"]
    side.block((column - 0.35, row - 0.7), (column + 0.35, row - 0.5), INK)


def _leads(side: _Side) -> None:
    colours = {
        end: each.colour
        for each in wires(MODELS[RECOMMENDED])
        if holds(each.start) != holds(each.end)
        for end in (each.start, each.end)
    }
    for end, (column, row) in LEADS.items():
        out, anchor = (-1, "start") if row == 1 else (1, "end")
        wire(side.group, side.at(column, row), side.at(column, row + 1.4 * out), colours[end])
        words = end.replace("PI:", "Header pin ")
        write(side.group, words, *side.at(column, row + 1.7 * out), 14, anchor, upwards=True)


def _joints(side: _Side) -> None:
    legs = {f"{part}:{leg}": hole for part in LEGS for leg, hole in LEGS[part].items()}
    for name, hole in (legs | LEADS).items():
        add(side.dot(hole, 8, INK), "title").text = name
