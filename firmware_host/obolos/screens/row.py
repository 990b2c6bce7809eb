"""The row of cards. Its 13 columns are symmetric, so a card has one place for both players."""

from __future__ import annotations

from obolos.rules import ROUNDS
from obolos.screens.canvas import Canvas, Sprite, block
from obolos.screens.lettering import ICONS, ROW
from obolos.table.views import Row

CELL, PITCH = 8, 10
CARD = block(CELL, CELL)
COIN = block(CELL, CELL, (1,))


def column(row: Row, place: int) -> int:
    return PITCH * (place if row.from_left else ROUNDS - 1 - place)


def draw_value(canvas: Canvas, value: int, x: int, y: int, plate: Sprite | None) -> None:
    """A value in its cell: dark on a plate, or lit."""
    glyph = ROW.glyph(canvas, str(value))
    if plate:
        canvas.plate(plate, glyph, x, y, filled=True)
    else:
        canvas.put(glyph, x + (CELL - glyph.width) // 2, y + 1)


def draw_cards(canvas: Canvas, row: Row, *, all_values: bool = False) -> None:
    """A card is inverted where Charon faces you. One that is gone points at its taker."""
    for place, slot in enumerate(row.slots):
        x = column(row, place)
        if slot.you_took is None or place == row.current or all_values:
            draw_value(canvas, slot.value, x, 0, CARD if slot.faces_you else None)
        elif slot.you_took:
            canvas.put(ICONS["yours"], x + 1, 4)
        else:
            canvas.put(ICONS["theirs"], x + 1, 1)
    for place in range(len(row.slots), ROUNDS):
        canvas.put(ICONS["blank"], column(row, place), 0)


def draw_row(canvas: Canvas, row: Row) -> None:
    """The cards, and an arrow under the current one that shows which way the row runs."""
    draw_cards(canvas, row)
    if row.current is None:
        return
    x = column(row, row.current)
    if row.current == ROUNDS - 1:
        canvas.put(ICONS["last"], x, CELL)
    elif row.from_left:
        canvas.put(ICONS["onward-right"], x, CELL)
    else:
        canvas.put(ICONS["onward-left"], x + CELL - PITCH, CELL)
