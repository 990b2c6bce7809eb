"""Where a letter's picture comes from: our own drawings, an accent on one, or a borrowed font.

A .txt file in fonts/ is one line about the font, then blocks of glyphs drawn in `#` and `.` under
their names. A .hex file has a line for each character, in order: its code, then its rows.
"""

from __future__ import annotations

from bisect import bisect_left
from functools import cache
from pathlib import Path
from unicodedata import normalize

from obolos.screens.canvas import Sprite

FOLDER = Path(__file__).with_name("fonts")

_BITS = str.maketrans("#.", "10")
_ABOVE = {
    "\u0300": "grave",
    "\u0301": "acute",
    "\u0302": "circumflex",
    "\u0303": "tilde",
    "\u0304": "macron",
    "\u0306": "breve",
    "\u0307": "dot",
    "\u0308": "diaeresis",
    "\u0309": "dot",  # at this size a hook looks like a dot
    "\u030a": "ring",
    "\u030b": "double-acute",
    "\u030c": "caron",
}
_BELOW = {"\u0323": 0b010, "\u0326": 0b010, "\u0327": 0b110, "\u0328": 0b001}
_BODY = 5  # the rows of a letter that has an accent above it


@cache
def drawn(name: str) -> dict[str, Sprite]:
    source = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    glyphs = {}
    for group in source.split("\n\n")[1:]:
        names, *lines = group.splitlines()
        drawings = zip(*(line.translate(_BITS).split() for line in lines), strict=True)
        for key, rows in zip(names.split(), drawings, strict=True):
            sprite = Sprite(len(rows[0]), tuple(int(row, 2) for row in rows), key)
            glyphs[" " if key == "space" else key] = sprite
    return glyphs


def borrowed(name: str, letter: str, height: int) -> Sprite | None:
    """Found by bisection on the disk, so that thousands of kanji cost no memory."""
    wanted = f"{ord(letter):04X} ".encode()
    with (FOLDER / f"{name}.hex").open("rb") as file:
        size = len(file.readline())

        def line(number: int) -> bytes:
            file.seek(number * size)
            return file.readline()

        found = line(bisect_left(range(file.seek(0, 2) // size), wanted, key=line))
    if not found.startswith(wanted):
        return None
    digits = found.removeprefix(wanted).strip()
    each = len(digits) // height
    rows = tuple(int(digits[at : at + each], 16) for at in range(0, len(digits), each))
    return Sprite(max(row.bit_length() for row in rows), rows, letter)


def accented(letter: str, font: dict[str, Sprite]) -> Sprite | None:
    """A Latin letter in 8 rows. Under an accent there is room only for a small capital."""
    base, *marks = list(normalize("NFD", letter))
    if not (marks and base.isascii() and base in font):
        return None
    width, rows, _ = font[base]
    if above := next((_ABOVE[mark] for mark in marks if mark in _ABOVE), None):
        if base.isupper():
            width, body, _ = drawn("small")[base]
            rows = (0, 0, *body, 0)
        elif any(rows[:2]) and base not in "ij":  # an ascender leaves no room
            return None
        accent = drawn("accents")[above]
        if width < accent.width:
            rows = tuple(row << (accent.width - width) // 2 for row in rows)
            width = accent.width
        rows = (*accent.rows, *rows[-_BODY - 1 :])
    if below := next((_BELOW[mark] for mark in marks if mark in _BELOW), 0):
        tail = below & (1 << width) - 1 or 1
        # A small capital may stand on the half's last row, so it is lifted.
        rows = (*rows[1:-1], tail, 0) if not rows[0] and base.isupper() else (*rows[:-1], tail)
    return Sprite(width, rows, letter)
