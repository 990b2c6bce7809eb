"""The halves that a tap turns to: unspent coins, the rounds so far, the review."""

from __future__ import annotations

from obolos.rules import COINS, ROUNDS
from obolos.screens.canvas import Canvas
from obolos.screens.layout import WIDTH
from obolos.screens.lettering import ICONS, ROW, SMALL, TEXT
from obolos.screens.row import CELL, COIN, column, draw_cards, draw_value
from obolos.table.views import Hands, Review, Rounds

THEM, YOU = 10, 20  # lines of cells


def draw_hands(canvas: Canvas, hands: Hands) -> None:
    """Each coin keeps its place, so that a gap shows what is spent."""
    TEXT.centre(canvas, "Coins left", 0)
    for name, hand, y in ("them", hands.theirs, THEM), ("you", hands.yours, YOU):
        SMALL.left(canvas, name, 0, y + 2)
        x = 22
        for place, value in enumerate(COINS):
            glyph = ROW.glyph(canvas, str(value))
            if COINS[:place].count(value) < hand.count(value):
                canvas.put(glyph, x, y + 1)
            else:
                canvas.put(ICONS["spent"], x + glyph.width // 2 - 1, y + 4)
            x += glyph.width + 3 + (value == 9 or value == 10)


def draw_rounds(canvas: Canvas, rounds: Rounds) -> None:
    """Under each card the two coins, the taker's inverted."""
    row = rounds.row
    draw_cards(canvas, row, all_values=True)
    for place, (slot, coins) in enumerate(zip(row.slots, rounds.coins, strict=False)):
        you_took = slot.faces_you if coins.you == coins.them else coins.you > coins.them
        draw_value(canvas, coins.them, column(row, place), THEM, None if you_took else COIN)
        draw_value(canvas, coins.you, column(row, place), YOU, COIN if you_took else None)
    played = len(rounds.coins)
    if played <= ROUNDS - 2:  # the names need two columns
        for name, y in ("them", THEM + 2), ("you", YOU + 2):
            if row.from_left:
                SMALL.left(canvas, name, column(row, played), y)
            else:
                SMALL.right(canvas, name, column(row, played) + CELL, y)


def draw_review(canvas: Canvas, review: Review) -> None:
    TEXT.left(canvas, "Your chance at the deal", 0, 0)
    TEXT.right(canvas, f"{review.your_chance:.0%}", WIDTH, 0)
    for name, slip, y in ("Their", review.their_slip, 10), ("Your", review.your_slip, 20):
        if slip is None:
            TEXT.left(canvas, f"{name} play was perfect", 0, y)
        else:
            TEXT.left(canvas, f"{name} {slip.coin} in round {slip.round}", 0, y)
            TEXT.right(canvas, f"−{slip.cost:.0%}", WIDTH, y)
