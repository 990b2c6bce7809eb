"""The result of a round: both coins, who takes the card, what it adds, and both scores."""

from __future__ import annotations

from obolos.model.views import Reveal
from obolos.screens.canvas import Canvas, Sprite, beside, block, pointer
from obolos.screens.layout import FOOT, HALF, WHOLE, WIDTH
from obolos.screens.lettering import BIG, SMALL, TEXT
from obolos.screens.pieces import COINS, draw_coin, numeral, on_a_tie, owned, score
from obolos.screens.showing import Showing
from obolos.words import play as words
from obolos.words.language import number

TAKER = block(46, HALF, (1,))
FLASH_MS, FLASH_TURNS = 250, 4  # two flashes; more than three a second could cause a seizure


def draw_reveal(canvas: Canvas, reveal: Reveal, showing: Showing) -> None:
    alone = canvas.height == WHOLE
    height = 32 if alone else 20
    coin = COINS[height]
    draw_coin(canvas, reveal.coins.you, height, 0, lit=reveal.you_take)
    draw_coin(canvas, reveal.coins.them, height, coin.width + 1, lit=not reveal.you_take)
    taker = _taker(canvas.blank(TAKER.width, HALF), reveal, showing, alone)
    lit = taker._replace(rows=tuple(a ^ b for a, b in zip(TAKER.rows, taker.rows, strict=True)))
    flashed = showing.in_turn((taker, lit), FLASH_MS, FLASH_TURNS)
    canvas.put(flashed, 2 * coin.width + 2, (coin.height - HALF) // 2)
    for yours, points in zip((True, False), reveal.score, strict=True):
        if alone:  # under each coin
            total = owned(score(canvas, points, 14), yours=yours, width=9)
            canvas.middle(total, 0 if yours else coin.width + 1, WHOLE - 14, coin.width, 14)
        else:
            total = owned(score(canvas, points, 10), yours=yours)
            canvas.put(total, WIDTH - total.width, HALF - 11 if yours else 1)


def _taker(canvas: Canvas, reveal: Reveal, showing: Showing, alone: bool) -> Sprite:
    _, yours, room = showing.language.gettext, reveal.you_take, canvas.width - 2
    arrow = on_a_tie(faces_you=yours) if reveal.tie else pointer(15, at_you=yours)
    adds = beside(arrow, numeral(canvas, number(reveal.points, plus=True), 10), gap=2)
    if showing.large:
        name = _((words.SIDES_WITH_CHARON if alone else words.SIDES)[not yours]).upper()
        if BIG.fits(name, room):
            BIG.centre(canvas, name, 2)
            canvas.middle(adds, 0, 15, canvas.width, 12)
        else:
            canvas.middle(adds, 0, 0, canvas.width, HALF)
    else:
        takes = words.CHARON_TAKES if alone and not yours else words.TAKES[yours]
        TEXT.centre(canvas, _(takes), 1, 1, room)
        canvas.middle(adds, 0, 10, canvas.width, 10)
        SMALL.centre(canvas, f"{reveal.card}−{reveal.captured}", FOOT - 1)
    return canvas.sprite()
