"""The halves of an ordinary game: the bid, the result and the end."""

from __future__ import annotations

from obolos.screens.canvas import Canvas, block
from obolos.screens.layout import PANEL, THEM, WIDTH, YOU
from obolos.screens.lettering import ICONS, LARGE, SMALL, TEXT, number
from obolos.screens.row import draw_row
from obolos.table.views import Bid, End, Pair, Reveal, Row, Slot

CARD = block(22, 16, (1,))
COIN = block(20, 16, (5, 3, 2, 1, 1))


def draw_bid(canvas: Canvas, bid: Bid) -> None:
    draw_row(canvas, bid.row)
    if card := _current(canvas, bid.row):
        canvas.plate(CARD, LARGE.set(canvas, str(card.value)), 0, PANEL, filled=card.faces_you)
        SMALL.left(canvas, "on a tie", 26, THEM + 1)
        TEXT.left(canvas, _takes(card.faces_you), 26, YOU)
    for sealed, y in (bid.them_sealed, THEM), (bid.you_sealed, YOU):
        canvas.put(ICONS["sealed" if sealed else "unsealed"], 85, y)
    _scores(canvas, bid.score)


def draw_reveal(canvas: Canvas, reveal: Reveal) -> None:
    draw_row(canvas, reveal.row)
    card = _current(canvas, reveal.row)
    if card is None:
        return
    yours, theirs = reveal.coins
    tie = yours == theirs
    you_take = card.faces_you if tie else yours > theirs
    canvas.plate(COIN, LARGE.set(canvas, str(yours)), 0, PANEL, filled=you_take)
    canvas.plate(COIN, LARGE.set(canvas, str(theirs)), 21, PANEL, filled=not you_take)
    captured = min(reveal.coins)
    TEXT.left(canvas, _takes(you_take), 44, THEM)
    TEXT.left(canvas, f"{card.value}−{captured} = {number(card.value - captured, '+')}", 44, YOU)
    if tie:
        for line, word in enumerate(("Charon", "faces", "you" if you_take else "them")):
            SMALL.right(canvas, word, WIDTH, 11 + 6 * line)
    else:
        _scores(canvas, reveal.score)


def draw_end(canvas: Canvas, end: End) -> None:
    score = Pair(end.cards.you - end.coins.you, end.cards.them - end.coins.them)
    verdict = "YOU WIN" if score.you < score.them else "THEY WIN"
    LARGE.left(canvas, "A DRAW" if score.you == score.them else verdict, 0, 0)
    SMALL.right(canvas, "tap: rematch", WIDTH, 0)
    SMALL.right(canvas, "wins", WIDTH, 7)
    if end.both_legs:
        SMALL.right(canvas, "2 games", 104, 7)
    for side, (name, y) in enumerate((("you", YOU), ("them", THEM))):
        SMALL.left(canvas, name, 0, y + 1)
        TEXT.right(canvas, f"{end.cards[side]}−{end.coins[side]} =", 55, y)
        TEXT.right(canvas, number(score[side]), 71, y)
        if end.both_legs:
            TEXT.right(canvas, number(end.both_legs[side]), 104, y)
        wins = end.wins[side]
        TEXT.right(canvas, str(wins) if wins < 10_000 else "10k+", WIDTH, y)


def _current(canvas: Canvas, row: Row) -> Slot | None:
    if row.current is not None and 0 <= row.current < len(row.slots):
        return row.slots[row.current]
    canvas.complain("the row has no current card")
    return None


def _takes(you: bool) -> str:
    return "YOU TAKE" if you else "THEY TAKE"


def _scores(canvas: Canvas, score: Pair) -> None:
    for name, points, y in ("them", score.them, THEM), ("you", score.you, YOU):
        SMALL.left(canvas, name, 95, y + 1)
        TEXT.right(canvas, number(points), WIDTH, y)
