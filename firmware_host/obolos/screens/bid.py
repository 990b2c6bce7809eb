"""The card that is being bid on, who takes a tie, both seals and both scores."""

from __future__ import annotations

from functools import partial

from obolos.model.messages import Message
from obolos.model.views import Bid, Row, Slot
from obolos.screens.canvas import Canvas, Sprite, beside, pointer
from obolos.screens.large_print import PITCH, large_frames, leaves
from obolos.screens.layout import HALF, WHOLE, WIDTH
from obolos.screens.lettering import BIG, ICONS, SMALL, TEXT
from obolos.screens.pieces import CARDS, draw_card, on_a_tie, owned, score
from obolos.screens.row import draw_large_card, draw_large_row, draw_row
from obolos.screens.showing import Frame, Showing
from obolos.words import play as words
from obolos.words.messages.dealing import match_the_row
from obolos.words.wording import sentences

UNDER_ROW = 12
COLUMN, COLUMNS = 36, (54, 92)  # yours, then theirs
TIP_MS = 2500


def draw_bid(canvas: Canvas, bid: Bid, showing: Showing) -> None:
    """News and names come first, unless there is a seal to be seen."""
    if bid.row.current is None or not 0 <= bid.row.current < len(bid.row.slots):
        canvas.complain("the row has no current card")
        draw_row(canvas, bid.row)
        return

    def frames(message: Message) -> list[Frame]:
        of_the_row = message is bid.news or message.say is match_the_row
        return _tip(sentences(showing.language, message), bid.row, of_the_row, canvas, showing)

    game: list[Frame] = [partial(_card_and_scores, bid=bid, showing=showing)]
    first = [frame for each in (bid.news, bid.names) if each for frame in frames(each)]
    turns = game + first if bid.you_sealed else first + game
    for place, tip in enumerate(bid.tips):
        # Large print has no room for the row above a tip, so the card comes back between them.
        turns += (game if showing.large and place else []) + frames(tip)
    showing.draw_in_turn(canvas, turns, TIP_MS)


def draw_beneath_a_fault(canvas: Canvas, bid: Bid, showing: Showing) -> None:
    """The card and the scores, with the first line of the half left free."""
    card = bid.row.slots[bid.row.current or 0]
    if not showing.large:
        _under_the_row(canvas, bid, card, showing)
        return
    draw_large_card(canvas, card, 0, PITCH + 2)
    canvas.middle(on_a_tie(faces_you=card.faces_you), 20, PITCH + 2, 26, 12)
    for x, yours, points in zip(COLUMNS, (True, False), bid.score, strict=True):
        total = owned(score(canvas, points, 10), yours=yours, width=9)
        canvas.middle(total, x, PITCH + 2, COLUMN, 12)


def _tip(
    lines: tuple[str, ...], row: Row, of_the_row: bool, canvas: Canvas, showing: Showing
) -> list[Frame]:
    if showing.large:
        text = large_frames(lines, WIDTH, 0, 0, canvas.height)
        return [*text, partial(draw_large_row, row=row)] if of_the_row else text

    def under_the_row(canvas: Canvas) -> None:
        draw_row(canvas, row)
        room = canvas.height - UNDER_ROW
        if canvas.height == WHOLE and len(leaves(lines, WIDTH, room // PITCH)) == 1:
            large_frames(lines, WIDTH, 0, UNDER_ROW, room)[0](canvas)
            return
        for place, line in enumerate(lines):
            TEXT.centre(canvas, line, 11 + (canvas.height - HALF) // 2 + 9 * place)

    return [under_the_row]


def _card_and_scores(canvas: Canvas, bid: Bid, showing: Showing) -> None:
    card, with_row = bid.row.slots[bid.row.current or 0], not (showing.large or bid.row_on_table)
    if with_row:
        draw_row(canvas, bid.row)
    if canvas.height == WHOLE:
        _against_charon(canvas, bid, card, showing, UNDER_ROW if with_row else 0)
    elif with_row:
        _under_the_row(canvas, bid, card, showing)
    else:
        _with_no_row(canvas, bid, card, showing)


def _under_the_row(canvas: Canvas, bid: Bid, card: Slot, showing: Showing) -> None:
    _ = showing.language.gettext
    draw_card(canvas, card.value, 14, 0, UNDER_ROW, lit=card.faces_you)
    SMALL.centre(canvas, _(words.TIE), UNDER_ROW, 24, 29)
    canvas.middle(on_a_tie(faces_you=card.faces_you), 24, 19, 29, 9)
    for x, name, state in zip(COLUMNS, words.SIDES, _states(canvas, bid, 10), strict=True):
        SMALL.right(canvas, _(name), x + COLUMN, UNDER_ROW, COLUMN)
        canvas.put(state, x + COLUMN - state.width, HALF - state.height)


def _with_no_row(canvas: Canvas, bid: Bid, card: Slot, showing: Showing) -> None:
    draw_card(canvas, card.value, 20, 0, 0, lit=card.faces_you)
    equal_y, pointer_y = (5, 14) if card.faces_you else (17, 5)
    canvas.put(ICONS["equal"], 37, equal_y)
    canvas.put(pointer(17, at_you=card.faces_you), 32, pointer_y)
    names = _names(canvas, showing, words.SIDES, COLUMN)
    for x, name, state in zip(COLUMNS, names, _states(canvas, bid, 14), strict=True):
        canvas.middle(name, x, 0, COLUMN, 14)
        canvas.middle(state, x, 14, COLUMN, 14)


def _against_charon(canvas: Canvas, bid: Bid, card: Slot, showing: Showing, top: int) -> None:
    """Charon's score is on the upper line, which is nearer to his seat."""
    draw_card(canvas, card.value, 32, 0, (top + WHOLE - CARDS[32].height) // 2, lit=card.faces_you)
    left, pitch = CARDS[32].width + 4, (WHOLE - top + 4) // 3
    names = _names(canvas, showing, words.SIDES_WITH_CHARON, 46)
    for y, name, state in zip((top + pitch, top), names, _states(canvas, bid, 14), strict=True):
        canvas.middle(name, left, y, name.width, 14)
        canvas.put(state, WIDTH - state.width, y)
    font, tie = BIG if showing.large else TEXT, on_a_tie(faces_you=card.faces_you)
    word = font.set(canvas, showing.language.gettext(words.TIE).upper(), 58)
    for sprite, x in (word, left), (tie, WIDTH - tie.width):
        canvas.middle(sprite, x, WHOLE - word.height - 1, sprite.width, word.height)


def _states(canvas: Canvas, bid: Bid, height: int) -> list[Sprite]:
    """Each side's padlock and score."""
    locks = [ICONS["sealed" if it else "unsealed"] for it in (bid.you_sealed, bid.them_sealed)]
    scores = [score(canvas, points, height) for points in bid.score]
    return [
        beside(lock, points, gap=5 if points.width < 20 else 2)
        for lock, points in zip(locks, scores, strict=True)
    ]


def _names(canvas: Canvas, showing: Showing, sides: tuple[str, str], room: int) -> list[Sprite]:
    """In large print, triangles stand in for words that are too wide."""
    names = [showing.language.gettext(side).upper() for side in sides]
    if not showing.large:
        return [TEXT.set(canvas, name, room) for name in names]
    if all(BIG.fits(name, room) for name in names):
        return [BIG.set(canvas, name, room) for name in names]
    return [pointer(19, at_you=yours) for yours in (True, False)]
