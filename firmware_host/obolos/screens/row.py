"""The row of cards. It is laid out from its starting end, so a card has one place for both players.

Two digits get a wider card than one, which leaves the same clear space around every value.
"""

from __future__ import annotations

from typing import NamedTuple

from obolos.model.views import Row, Slot
from obolos.rules import ROUNDS
from obolos.screens.canvas import Canvas, block, pointer
from obolos.screens.layout import WIDTH
from obolos.screens.lettering import ICONS, ROW
from obolos.screens.pieces import numeral

CARD_HEIGHT = 8
NARROW, WIDE = 8, 10  # eight narrow cards and five wide ones, 1 pixel apart, fill 126
LARGE_CARD = block(17, 12)
ACROSS = 7  # large cards in a line


class CardColumn(NamedTuple):
    x: int
    width: int

    def centre(self, width: int) -> int:
        """Where something this wide starts, to stand in the middle."""
        return self.x + (self.width - width) // 2


def columns(row: Row) -> list[CardColumn]:
    """All 13, in bidding order. Cards not dealt yet share the room that is left."""
    widths = [WIDE if slot.value >= 10 else NARROW for slot in row.slots]
    for to_come in range(ROUNDS - len(widths), 0, -1):
        widths.append(max(NARROW, (WIDTH - 1 - sum(widths) - len(widths)) // to_come - 1))
    placed, start = [], 1
    for width in widths:
        placed.append(CardColumn(start if row.from_left else WIDTH - start - width, width))
        start += width + 1
    return placed


def draw_cards(canvas: Canvas, row: Row, *, all_values: bool = False) -> None:
    """A card that faces the reader is lit. A taken card becomes an arrow towards its taker."""
    places = columns(row)
    for place, (slot, column) in enumerate(zip(row.slots, places, strict=False)):
        if slot.you_took is None or place == row.current or all_values:
            value = ROW.glyph(canvas, str(slot.value))
            if slot.faces_you:
                canvas.plate(block(column.width, CARD_HEIGHT), value, column.x, 0, filled=True)
            else:
                canvas.put(value, column.centre(value.width), 1)
        else:
            taken = ICONS["yours" if slot.you_took else "theirs"]
            canvas.put(taken, column.centre(taken.width), 4 if slot.you_took else 1)
    for column in places[len(row.slots) :]:
        canvas.put(block(2, 2), column.centre(2), 3)


def draw_row(canvas: Canvas, row: Row) -> None:
    """The cards, the current one underlined."""
    draw_cards(canvas, row)
    if row.current is None:
        return
    if not 0 <= row.current < ROUNDS:
        canvas.complain(f"the row has no place {row.current}")
        return
    column = columns(row)[row.current]
    canvas.put(block(column.width, 1), column.x, CARD_HEIGHT + 1)


def draw_large_row(canvas: Canvas, row: Row) -> None:
    """The row in large print, read like text."""
    with canvas.centred_half() as half:
        for place in range(ROUNDS):
            x, y = 1 + 18 * (place % ACROSS), 1 + 14 * (place // ACROSS)
            if place < len(row.slots):
                draw_large_card(half, row.slots[place], x, y)
            else:
                half.middle(block(2, 2), x, y, LARGE_CARD.width, LARGE_CARD.height)


def draw_large_card(canvas: Canvas, slot: Slot, x: int, y: int) -> None:
    box, value = (x, y, LARGE_CARD.width, LARGE_CARD.height), numeral(canvas, str(slot.value), 10)
    if slot.you_took is not None:
        canvas.middle(pointer(9, at_you=slot.you_took), *box)
    elif slot.faces_you:
        canvas.plate(LARGE_CARD, value, x, y, filled=True)
    else:
        canvas.middle(value, *box)
