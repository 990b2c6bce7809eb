"""One-bit drawing that knows when something does not fit.

A row of pixels is an int whose highest bit is the leftmost pixel. A strict canvas raises on any
ink that is clipped or runs into other ink; any other canvas draws what it can.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PIL import Image

from obolos.rules import ObolosError
from obolos.screens.layout import HALF


class Misfit(ObolosError):
    """Something cannot be drawn whole."""


class Sprite(NamedTuple):
    width: int
    rows: tuple[int, ...]
    name: str = "a shape"  # for the message of a Misfit

    @property
    def height(self) -> int:
        return len(self.rows)


def block(width: int, height: int, corner: Iterable[int] = ()) -> Sprite:
    """A filled rectangle. `corner` rounds it: how far each row is indented, outermost first."""
    rows = [(1 << width) - 1] * height
    for y, indent in enumerate(corner):
        rows[y] = rows[-1 - y] = (1 << width - 2 * indent) - 1 << indent
    return Sprite(width, tuple(rows))


def outline(shape: Sprite) -> Sprite:
    rows = (0, *shape.rows, 0)
    edges = (
        row & ~(above & below & row << 1 & row >> 1)
        for above, row, below in zip(rows, rows[1:], rows[2:], strict=False)
    )
    return Sprite(shape.width, tuple(edges))


def dots(width: int) -> Sprite:
    """A dotted rule."""
    return Sprite(width, (sum(1 << x for x in range(0, width, 2)),))


def pointer(width: int, *, at_you: bool) -> Sprite:
    """A triangle that points down at the reader, or up at the other player."""
    rows = [(1 << width - 2 * indent) - 1 << indent for indent in range((width + 1) // 2)]
    return Sprite(width, tuple(rows if at_you else reversed(rows)), "a pointer")


def trimmed(sprite: Sprite) -> Sprite:
    """The sprite without the blank rows above and below."""
    inked = [y for y, row in enumerate(sprite.rows) if row] or [0]
    return sprite._replace(rows=sprite.rows[inked[0] : inked[-1] + 1])


def beside(*sprites: Sprite, gap: int) -> Sprite:
    """Join sprites from left to right, with their middles level."""
    height = max(sprite.height for sprite in sprites)
    rows = [0] * height
    for sprite in sprites:
        rows = [row << gap + sprite.width for row in rows]
        for y, ink in enumerate(sprite.rows, (height - sprite.height + 1) // 2):
            rows[y] |= ink
    width = sum(sprite.width + gap for sprite in sprites) - gap
    return Sprite(width, tuple(rows), " ".join(sprite.name for sprite in sprites))


class Canvas:
    def __init__(self, width: int, height: int, *, strict: bool) -> None:
        self.width = width
        self.rows = [0] * height
        self.strict = strict

    @property
    def height(self) -> int:
        return len(self.rows)

    def blank(self, width: int, height: int) -> Canvas:
        """An empty canvas that is as strict as this one."""
        return Canvas(width, height, strict=self.strict)

    @contextmanager
    def centred_half(self) -> Iterator[Canvas]:
        """A half to draw on. It stands in the middle for a player who has the whole panel."""
        half = self.blank(self.width, HALF)
        yield half
        self.middle(half.sprite(), 0, 0, self.width, self.height)

    def complain(self, problem: str) -> None:
        if self.strict:
            raise Misfit(problem)

    def put(self, sprite: Sprite, x: int, y: int) -> None:
        """Light a sprite's pixels, with its top left corner at x, y."""
        for line, ink in self._place(sprite, x, y):
            if self.rows[line] & (ink | ink << 1 | ink >> 1):
                self.complain(f"{sprite.name} runs into other ink")
            self.rows[line] |= ink

    def cut(self, sprite: Sprite, x: int, y: int) -> None:
        """Darken a sprite's pixels, out of a shape already lit."""
        for line, ink in self._place(sprite, x, y):
            if ~self.rows[line] & (ink | ink << 1 | ink >> 1):
                self.complain(f"{sprite.name} runs off its background")
            self.rows[line] &= ~ink

    def plate(self, shape: Sprite, label: Sprite, x: int, y: int, *, filled: bool) -> None:
        """A label in the middle of a shape: dark on lit, or lit inside the shape's outline."""
        self.put(shape if filled else outline(shape), x, y)
        write = self.cut if filled else self.put
        write(label, x + (shape.width - label.width) // 2, y + (shape.height - label.height) // 2)

    def middle(self, sprite: Sprite, x: int, y: int, width: int, height: int) -> None:
        """Put a sprite in the middle of a box."""
        if sprite.width > width or sprite.height > height:
            self.complain(f"{sprite.name} is clipped: it needs {sprite.width} pixels of {width}")
        self.put(sprite, x + (width - sprite.width) // 2, y + (height - sprite.height) // 2)

    def turn(self) -> None:
        """Turn all that is drawn so far by 180°."""
        self.rows = [int(f"{row:0{self.width}b}"[::-1], 2) for row in reversed(self.rows)]

    def sprite(self) -> Sprite:
        return Sprite(self.width, tuple(self.rows))

    def image(self) -> Image.Image:
        pixels = b"".join(row.to_bytes(self.width // 8) for row in self.rows)
        return Image.frombytes("1", (self.width, len(self.rows)), pixels)

    def _place(self, sprite: Sprite, x: int, y: int) -> list[tuple[int, int]]:
        """Each line that the sprite has ink on, with that ink moved into place."""
        shift = self.width - x - sprite.width
        inked = [(line, row) for line, row in enumerate(sprite.rows, y) if row]
        whole = (1 << self.width) - 1
        placed = [
            (line, (row << shift if shift >= 0 else row >> -shift) & whole)
            for line, row in inked
            if 0 <= line < len(self.rows)
        ]
        if x < 0 or shift < 0 or len(placed) < len(inked):
            self.complain(f"{sprite.name} is clipped")
        return placed
