"""The halves that a tap turns to: the row, unspent coins, the rounds, the review, the tutor."""

from __future__ import annotations

from obolos.model.lessons import Lesson
from obolos.model.views import Cards, Hint, Judged, ReviewSummary, Rounds, UnspentCoins
from obolos.rules import COINS, ROUNDS
from obolos.screens import row as rows
from obolos.screens.canvas import Canvas, block, dots, pointer
from obolos.screens.large_print import draw_large, fits_at_once
from obolos.screens.layout import WHOLE, WIDTH
from obolos.screens.lettering import ROW, SMALL, TEXT
from obolos.screens.pieces import numeral
from obolos.screens.showing import Showing
from obolos.words import play as words
from obolos.words.wording import lesson_words

THEM, YOU = 11, 20
NAME_ROOM = 27


def draw_cards(canvas: Canvas, cards: Cards, showing: Showing) -> None:
    rows.draw_large_row(canvas, cards.row)


def draw_hands(canvas: Canvas, hands: UnspentCoins, showing: Showing) -> None:
    """Each coin keeps its place, so that a gap shows what is spent."""
    if showing.large or canvas.height == WHOLE:
        _large_hands(canvas, hands, showing)
        return
    _ = showing.language.gettext
    SMALL.centre(canvas, _(words.COINS_LEFT), 2)
    canvas.put(dots(WIDTH), 0, 9)
    for name, hand, y in zip(words.SIDES, (hands.yours, hands.theirs), (YOU, THEM), strict=True):
        SMALL.left(canvas, _(name), 0, y + 2, NAME_ROOM)
        x = NAME_ROOM + 2
        for place, value in enumerate(COINS):
            glyph = ROW.glyph(canvas, str(value))
            if COINS[:place].count(value) < hand.count(value):
                canvas.put(glyph, x, y + 1)
            else:
                canvas.put(block(1, 1), x + glyph.width // 2, y + 4)
            x += glyph.width + 3


def _large_hands(canvas: Canvas, hands: UnspentCoins, showing: Showing) -> None:
    """There is no room for five tens, so they are written as a count, such as 3×10."""
    top = canvas.height - 2 * (pitch := canvas.height // 7 + 10)
    if top:
        draw_large(canvas, showing, [showing.language.gettext(words.COINS_LEFT).upper()], height=14)
    for yours, hand in (False, hands.theirs), (True, hands.yours):
        y = top + pitch * yours + 2
        canvas.middle(pointer(9, at_you=yours), 0, y, 9, 10)
        for place, value in enumerate(sorted(set(COINS))):
            text = f"{hand.count(value)}×{value}" if COINS.count(value) > 1 else str(value)
            coin = numeral(canvas, text, 10) if value in hand else block(2, 2)
            x, width = (13 + 10 * place, 6) if COINS.count(value) == 1 else (WIDTH - 28, 28)
            canvas.middle(coin, x, y, width, 10)


def draw_rounds(canvas: Canvas, rounds: Rounds, showing: Showing) -> None:
    """The two coins stand under each card, and the taker's is underlined."""
    with canvas.centred_half() as half:
        row, places = rounds.row, rows.columns(rounds.row)
        rows.draw_cards(half, row, all_values=True)
        for slot, coins, column in zip(row.slots, rounds.coins, places, strict=False):
            you_took = slot.you_took
            for coin, took, y in (coins.them, not you_took, THEM - 1), (coins.you, you_took, YOU):
                glyph = ROW.glyph(half, str(coin))
                half.put(glyph, column.centre(glyph.width), y)
                if took:
                    half.put(block(6, 1), column.centre(6), y + glyph.height + 1)
        if len(rounds.coins) <= ROUNDS - 3:  # the names need three columns
            for name, y in zip(words.SIDES, (YOU + 1, THEM), strict=True):
                line = SMALL.set(half, showing.language.gettext(name), NAME_ROOM)
                half.put(line, WIDTH - line.width if row.from_left else 0, y - SMALL.rise)


def draw_review(canvas: Canvas, review: ReviewSummary, showing: Showing) -> None:
    _ = showing.language.gettext
    _paragraphs(
        canvas,
        showing,
        _(words.DEAL_GAVE[review.colour], chance=review.your_chance),
        _(words.GAVE_AWAY[True], points=review.your_points),
        _(words.GAVE_AWAY[False], points=review.their_points),
    )


def draw_lesson(canvas: Canvas, lesson: Lesson, showing: Showing) -> None:
    _paragraphs(canvas, showing, *lesson_words(showing.language, lesson))


def draw_judged(canvas: Canvas, judged: Judged, showing: Showing) -> None:
    if judged.lesson:
        draw_lesson(canvas, judged.lesson, showing)
    else:
        _ = showing.language.gettext
        _paragraphs(canvas, showing, _(words.GOOD_BID, coin=judged.coin), _(words.GAVE_NOTHING))


def draw_hint(canvas: Canvas, hint: Hint, showing: Showing) -> None:
    """The likeliest coins, each over how often it is bid. Only solo play has a tutor."""
    language = showing.language
    draw_large(canvas, showing, [language.gettext(words.HINT, card=hint.card)], height=14)
    likeliest = sorted(sorted(hint.odds, key=lambda odds: -odds[1])[:4])
    pitch = WIDTH // len(likeliest)
    for place, (coin, often) in enumerate(likeliest):
        canvas.middle(numeral(canvas, str(coin), 20), pitch * place, 18, pitch, 20)
        canvas.middle(numeral(canvas, f"{often:.0%}", 10), pitch * place, 43, pitch, 10)


def _paragraphs(canvas: Canvas, showing: Showing, head: str, *paragraphs: str) -> None:
    everything = (head, *paragraphs)
    if showing.large or (canvas.height == WHOLE and fits_at_once(canvas, everything)):
        draw_large(canvas, showing, everything)
        return
    lines = [line for each in paragraphs for line in TEXT.wrap(each, WIDTH)]
    if len(lines) > 2:
        canvas.complain(f"{' '.join(paragraphs)!r} is clipped: it needs {len(lines)} lines of 2")
    with canvas.centred_half() as half:
        TEXT.left(half, head, 0, 0)
        half.put(dots(WIDTH), 0, 9)
        for line, y in zip(lines, (THEM, YOU), strict=False):
            TEXT.left(half, line, 0, y)
