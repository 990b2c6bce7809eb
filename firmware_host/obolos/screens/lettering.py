"""The pixel fonts, and text set in them.

A glyph wider than 4 may have a `-tight` twin, used only in a line that would not fit otherwise.
"""

from __future__ import annotations

import re
from functools import cached_property
from unicodedata import category, normalize

from obolos.screens.canvas import Canvas, Sprite, block, outline
from obolos.screens.glyphs import accented, borrowed, drawn
from obolos.words.breaks import filled, wrap

_ALIKE = str.maketrans("\u00a0\u202f\u3000\u2018’“”„", '   \'\'"""')
_NUMBER_ASKED = re.compile(r"(?<=\d)(?=\?)")  # close together, 7? reads as ??


class Font:
    """A pixel font. `rise` counts the rows above its capitals that accents and Japanese use."""

    def __init__(self, name: str, *borrows: str, rise: int = 0, capitals: bool = False) -> None:
        self.name, self.rise = name, rise
        self._borrows, self._capitals = borrows, capitals
        self._found: dict[str, Sprite | None] = {}

    @cached_property
    def glyphs(self) -> dict[str, Sprite]:
        """The glyphs that were drawn for this font, without the borrowed ones."""
        if not self._capitals:
            return drawn(self.name)
        own = drawn(self.name).items()
        return {key: it._replace(rows=(*[0] * self.rise, *it.rows, 0)) for key, it in own}

    @cached_property
    def height(self) -> int:
        return self.glyphs["2"].height

    def set(self, canvas: Canvas, text: str, room: int | None = None) -> Sprite:
        """A line of text, no wider than `room`. Clipping is reported to the canvas."""
        room = canvas.width if room is None else room
        glyphs = [self.glyph(canvas, letter) for letter in self._letters(text)]
        if _width(glyphs) > room:
            glyphs = self._tightened(glyphs)
        if _width(glyphs) > room:
            canvas.complain(f"{text!r} is clipped: it needs {_width(glyphs)} pixels of {room}")
            del glyphs[room:]
            while glyphs and _width(glyphs) > room:
                glyphs.pop()
        rows = [0] * self.height
        for glyph in glyphs:
            advance = glyph.width + 1
            rows = [row << advance | ink for row, ink in zip(rows, glyph.rows, strict=True)]
        return Sprite(_width(glyphs), tuple(rows), repr(text))

    def glyph(self, canvas: Canvas, name: str) -> Sprite:
        if glyph := self._find(name):
            return glyph
        canvas.complain(f"there is no glyph for {name!r}")
        return self._unknown

    def fits(self, text: str, room: int) -> bool:
        glyphs = [self._find(letter) or self._unknown for letter in self._letters(text)]
        return _width(self._tightened(glyphs)) <= room

    def wrap(self, text: str, room: int) -> list[str]:
        return wrap(text, lambda line: self.fits(line, room)) or [""]

    def with_long_words_split(self, text: str, room: int) -> str:
        """The text with a space put into each word that no line could hold."""
        for word in self.wrap(text, room):
            if not self.fits(word, room):
                text = text.replace(word, " ".join(filled(word, lambda it: self.fits(it, room))))
        return text

    def left(self, canvas: Canvas, text: str, x: int, y: int, room: int | None = None) -> None:
        """`y` is the top of the capitals."""
        canvas.put(self.set(canvas, text, room or canvas.width - x), x, y - self.rise)

    def right(self, canvas: Canvas, text: str, end: int, y: int, room: int | None = None) -> None:
        """Text that stops just short of column `end`."""
        line = self.set(canvas, text, room or end)
        canvas.put(line, end - line.width, y - self.rise)

    def centre(self, canvas: Canvas, text: str, y: int, x: int = 0, room: int = 0) -> None:
        room = room or canvas.width - x
        line = self.set(canvas, text, room)
        canvas.put(line, x + (room - line.width) // 2, y - self.rise)

    def _letters(self, text: str) -> list[str]:
        text = _NUMBER_ASKED.sub(" ", text.upper() if self._capitals else text).translate(_ALIKE)
        return [each for each in normalize("NFC", text) if category(each) not in ("Mn", "Cf")]

    def _find(self, name: str) -> Sprite | None:
        if glyph := self.glyphs.get(name):
            return glyph
        if name not in self._found and self._borrows:
            self._found[name] = self._look_up(name)
        return self._found.get(name)

    def _look_up(self, letter: str) -> Sprite | None:
        lent = (borrowed(name, letter, self.height) for name in self._borrows)
        glyph = accented(letter, self.glyphs) or next(filter(None, lent), None)
        plainer = normalize("NFKD", letter)[0]  # drops a rare accent, or widens half-width kana
        return glyph or (self._find(plainer) if plainer != letter else None)

    @property
    def _unknown(self) -> Sprite:
        return self.glyphs.get("unknown") or outline(block(self.height // 2, self.height))

    def _tightened(self, glyphs: list[Sprite]) -> list[Sprite]:
        return [self.glyphs.get(f"{glyph.name}-tight", glyph) for glyph in glyphs]


def _width(glyphs: list[Sprite]) -> int:
    return max(0, sum(glyph.width + 1 for glyph in glyphs) - 1)


TEXT = Font("text", "fixed-8", "misaki-8")
SMALL = Font("small", "fixed-8", "misaki-8", rise=2, capitals=True)
BIG = Font("big", "fixed-14", "mplus-14", rise=2)
NUMERALS = {height: Font(f"numerals-{height}") for height in (14, 20, 32)}
ROW = Font("row")
ICONS = drawn("icons")
