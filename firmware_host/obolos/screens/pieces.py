"""Cards, coins and scores, in each size."""

from __future__ import annotations

from obolos.screens.canvas import Canvas, Sprite, beside, block, outline, pointer, trimmed
from obolos.screens.lettering import BIG, ICONS, NUMERALS
from obolos.words.language import number

# The shapes are keyed by the height of the numerals on them.
CARDS = {14: block(22, 16, (1,)), 20: block(28, 28, (1,)), 32: block(40, 44, (2, 1))}
COINS = {
    14: block(24, 21, (8, 5, 3, 2, 1, 1)),
    20: block(26, 28, (7, 5, 3, 2, 2, 1, 1)),
    32: block(40, 40, (10, 7, 5, 4, 3, 2, 2, 1, 1, 1)),
}


def numeral(canvas: Canvas, text: str, height: int) -> Sprite:
    """A number of the given height. The tallest digits get a wider gap between them."""
    if height not in NUMERALS:
        line = BIG.set(canvas, text)
        return line._replace(rows=line.rows[BIG.rise : BIG.rise + height])
    glyphs = (NUMERALS[height].glyph(canvas, each) for each in text)
    return beside(*glyphs, gap=2 + height // 32)


def score(canvas: Canvas, points: int, height: int) -> Sprite:
    return numeral(canvas, number(points), height)


def owned(sprite: Sprite, *, yours: bool, width: int = 5) -> Sprite:
    """The sprite, with a triangle before it that points at its owner."""
    return beside(pointer(width, at_you=yours), sprite, gap=2)


def on_a_tie(*, faces_you: bool) -> Sprite:
    return beside(ICONS["equal"], pointer(13, at_you=faces_you), gap=2)


def draw_card(canvas: Canvas, value: int, height: int, x: int, y: int, *, lit: bool) -> None:
    shape, face = CARDS[height], _face(canvas, value, height)
    if lit or shape.height > height + 2:
        canvas.plate(shape, face, x, y, filled=lit)
        return
    # The numerals would touch a whole outline, so only its sides are drawn.
    sides = 0b111 << shape.width - 3 | 0b111
    canvas.put(Sprite(shape.width, tuple(row & sides for row in outline(shape).rows)), x, y)
    canvas.middle(face, x, y, shape.width, shape.height)


def draw_coin(canvas: Canvas, value: int, height: int, x: int, y: int = 0, *, lit: bool) -> None:
    canvas.plate(COINS[height], _face(canvas, value, height), x, y, filled=lit)


def _face(canvas: Canvas, value: int, height: int) -> Sprite:
    """A dot follows 6 and 9, as it does on dice: half of the screen is always upside down."""
    face = numeral(canvas, str(value), height)
    if value not in (6, 9):
        return trimmed(face)
    size = 2 + height // 16
    dot = block(size, size)
    return beside(face, dot._replace(rows=(0,) * (height - size) + dot.rows), gap=1)
