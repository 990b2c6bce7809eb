"""Borders and flowers."""

from __future__ import annotations

from itertools import pairwise
from math import cos, pi, sin

from hardware.art.pen import Pen, Point, disc, through

# One turn of the Greek key, five steps long and four high, joined to the next at its foot.
_KEY = [(0, 4), (0, 0), (4, 0), (4, 3), (2, 3), (2, 2), (3, 2), (3, 1), (1, 1), (1, 4), (5, 4)]
_SMALL_KEY = [(0, 4), (0, 0), (3.6, 0), (3.6, 2.1), (1.6, 2.1), (1.6, 4), (5, 4)]


def meander(pen: Pen, x: float, y: float, width: float, height: float, colour: str) -> None:
    count = round(width / (height * 1.25))
    step = width / (5 * count - 1)
    points = [(x + (5 * n + u) * step, y + v * height / 4) for n in range(count) for u, v in _KEY]
    pen.line(through([*points[:-1], (x + width, y + height)]), colour, height / 8)


def meander_ring(pen: Pen, outer: float, inner: float, count: int, colour: str) -> None:
    def bent(u: float, v: float) -> Point:
        angle, radius = 2 * pi * u / (5 * count), outer + (inner - outer) * v / 4
        return radius * cos(angle), radius * sin(angle)

    flat = [(5 * n + u, v) for n in range(count) for u, v in _SMALL_KEY]
    points = [
        bent(u + (next_u - u) * part, v + (next_v - v) * part)
        for (u, v), (next_u, next_v) in pairwise(flat)
        for part in (0, 0.5)
    ]
    pen.line(through(points) + " Z", colour, (outer - inner) / 4.4)


def beads(pen: Pen, radius: float, size: float, count: int, colour: str) -> None:
    angles = [2 * pi * n / count for n in range(count)]
    pen.fill(" ".join(disc(radius * cos(a), radius * sin(a), size) for a in angles), colour)


def petal(start: float, end: float, half: float) -> str:
    """Pointing up, narrow at `start` from the origin and round at `end`."""
    return (
        f"M0 {-start} C{half * 0.3} {-(start + end) / 2} {half * 2.2} {-end} 0 {-end}"
        f" C{-half * 2.2} {-end} {-half * 0.3} {-(start + end) / 2} 0 {-start} Z"
    )


def rosette(pen: Pen, radius: float, colours: tuple[str, str], count: int = 16) -> None:
    for n in range(count):
        with pen.at(turn=360 * n / count):
            pen.fill(petal(radius * 0.16, radius, radius * 2.3 / count), colours[n % 2])
    pen.fill(disc(0, 0, radius * 0.13), colours[0])


def palmette(pen: Pen, height: float, colour: str, heart: str) -> None:
    """A fan of leaves over two scrolls, growing up from the origin."""
    with pen.at(scale=height / 100):
        for n in range(-4, 5):
            with pen.at(0, -14, turn=21 * n):
                pen.fill(petal(12, 86 - 8.5 * abs(n), 10.5 - 0.8 * abs(n)), colour)
        pen.fill(disc(0, -15, 9), heart)
        for flip in (False, True):
            with pen.at(flip=flip):
                pen.line("M0 16 C2 0 12 -6 23 -5 C40 -3 40 20 25 20 C14 20 14 6 24 7", colour, 4.5)


def waves(pen: Pen, left: float, y: float, count: int, length: float, colour: str) -> None:
    """Breakers running to the right, standing on the line `y`."""
    for n in range(count):
        with pen.at(left + n * length, y, scale=length / 100):
            pen.fill(
                "M-12 3 C22 -2 20 -66 62 -66 C90 -66 98 -34 77 -27 C66 -24 59 -33 65 -41"
                " C46 -42 44 -2 98 0 L98 6 L-12 6 Z",
                colour,
            )
