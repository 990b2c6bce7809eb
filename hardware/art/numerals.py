"""Numerals written with a broad nib: the same on the cards, the paper coins and the printed ones.

A numeral is one unit high and centred on the origin.
"""

from __future__ import annotations

import json
from itertools import pairwise

from hardware.art.pen import Pen, Point, steps, through
from obolos.rules import COINS

NIB = (0.19, 0.115)
UNDERLINED = (6, 9)

# Each digit's width, and its spine in a box 100 high.
_DIGITS = {
    "0": (62, "M31 0 C-10 0 -10 100 31 100 C72 100 72 0 31 0"),
    "1": (36, "M0 16 L19 0 L19 100 M2 100 L36 100"),
    "2": (58, "M3 22 C6 -8 56 -8 54 27 C53 50 25 72 2 100 L58 100"),
    "3": (56, "M4 0 L51 0 L24 41 C68 38 66 101 24 101 C14 101 6 97 1 90"),
    "4": (64, "M47 100 L47 0 L0 70 L64 70"),
    "5": (56, "M52 0 L13 0 L7 44 C28 31 56 42 56 69 C56 102 16 109 1 90"),
    "6": (60, "M47 0 C20 8 1 36 1 66 C1 112 59 112 59 70 C59 34 14 32 2 60"),
    "7": (58, "M0 0 L58 0 C40 30 26 64 20 100"),
    "8": (
        58,
        "M29 0 C0 0 -4 32 29 47 C70 64 64 101 29 101 C-6 101 -12 64 29 47 C62 32 58 0 29 0",
    ),
    "9": (60, "M13 100 C40 92 59 64 59 34 C59 -12 1 -12 1 30 C1 66 46 68 58 40"),
}
_GAP = 29


def strokes(value: int) -> list[list[Point]]:
    """The paths along which the nib moves."""
    digits = [_DIGITS[digit] for digit in str(value)]
    left = -(sum(width + _GAP for width, _ in digits) - _GAP) / 2
    top = -58 if value in UNDERLINED else -50
    found = []
    for width, spine in digits:
        if value in UNDERLINED:
            spine += f" M0 123 L{width} 123"
        found += [[((x + left) / 100, (y + top) / 100) for x, y in run] for run in _flatten(spine)]
        left += width + _GAP
    return found


def numeral(pen: Pen, value: int, x: float, y: float, height: float, colour: str) -> None:
    squash = NIB[1] / NIB[0]
    with pen.at(x, y, scale=height):
        pen.canvas.scale(1, squash)  # a round pen in squashed space is a broad nib
        for run in strokes(value):
            pen.line(through([(px, py / squash) for px, py in run]), colour, NIB[0])


def as_openscad() -> str:
    lines = [
        "// Written by `make kit` from ../art/numerals.py.",
        f"coin_values = {list(COINS)};",
        "function strokes(value) =",
    ]
    for value in sorted(set(COINS)):
        runs = [[[round(x, 3), round(-y, 3)] for x, y in run] for run in strokes(value)]
        lines.append(f"    value == {value} ? {json.dumps(runs, separators=(',', ':'))} :")
    lines += [
        "    [];",
        "module numeral(value) for (run = strokes(value), i = [1 : len(run) - 1])",
        "    hull() for (end = [run[i - 1], run[i]])",
        f"        translate(end) scale({list(NIB)}) circle(d = 1, $fn = 12);",
    ]
    return "\n".join(lines) + "\n"


def _flatten(spine: str, pieces: int = 20) -> list[list[Point]]:
    runs: list[list[Point]] = []
    for letter, points in steps(spine):
        if letter == "M":
            runs.append(points)
        elif letter == "L":
            runs[-1] += points
        else:
            controls = [runs[-1][-1], *points]
            runs[-1] += [_on_curve(controls, n / pieces) for n in range(1, pieces + 1)]
    return runs


def _on_curve(points: list[Point], t: float) -> Point:
    while len(points) > 1:
        points = [
            (ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in pairwise(points)
        ]
    return points[0]
