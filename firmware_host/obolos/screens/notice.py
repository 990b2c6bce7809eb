"""A notice, or the offer of a language, on one half."""

from __future__ import annotations

from obolos.model.languages import LANGUAGES
from obolos.model.views import LanguageOffer, Notice
from obolos.rules import ROUNDS
from obolos.screens.canvas import Canvas, beside, block, outline, trimmed
from obolos.screens.large_print import draw_large, fits_at_once
from obolos.screens.layout import FOOT, WHOLE, WIDTH
from obolos.screens.lettering import BIG, ICONS, SMALL, TEXT
from obolos.screens.pieces import CARDS, draw_card
from obolos.screens.row import draw_row
from obolos.screens.showing import Showing
from obolos.words.language import language_of
from obolos.words.messages import buttons
from obolos.words.wording import GLOBE, NoticeWords, notice_words, sentences

BESIDE_BIG = CARDS[14].width + 4
BAR = block(WIDTH - 24, 5, (1,))


def draw_notice(canvas: Canvas, notice: Notice, showing: Showing) -> None:
    said = notice_words(showing.language, notice)
    paragraphs = [said.headline, said.advice, *said.hints]
    paragraphs += ["{}/{}".format(*notice.progress)] if notice.progress else []
    left = 0 if notice.big is None else BESIDE_BIG
    has_room = canvas.height == WHOLE and fits_at_once(canvas, paragraphs, left)
    if (showing.large or has_room) and not _about_the_row(notice):
        if notice.big is not None:
            draw_card(canvas, notice.big, 14, 0, (canvas.height - 16) // 2, lit=False)
        draw_large(canvas, showing, paragraphs, left)
    else:
        with canvas.centred_half() as half:
            _ordinary(half, notice, said, showing)


def draw_language_offer(canvas: Canvas, offer: LanguageOffer, showing: Showing) -> None:
    """Icons explain the button to any reader: a tap shows the next name, and a hold takes it."""
    codes = list(LANGUAGES)
    following = LANGUAGES[codes[(codes.index(offer.language) + 1) % len(codes)]]
    BIG.left(canvas, GLOBE, 0, 2)
    BIG.left(canvas, LANGUAGES[offer.language], 16, 2)
    canvas.put(beside(ICONS["tap"], TEXT.set(canvas, following), gap=3), 74, 1)
    canvas.put(beside(ICONS["hold"], ICONS["tick"], gap=3), 74, 11)
    for place, code in enumerate(codes):
        spot = block(4, 4, (1,)) if code == offer.language else block(2, 2)
        canvas.middle(spot, 16 + 6 * place, 15, 4, 4)
    draw_hints(canvas, sentences(language_of(offer.language), buttons.menu_hint()), FOOT)


def draw_hints(canvas: Canvas, hints: tuple[str, ...], y: int) -> None:
    SMALL.centre(canvas, _joined(hints), y)


def _joined(hints: tuple[str, ...]) -> str:
    return "  ".join(hints)


def _about_the_row(notice: Notice) -> bool:
    """A row that is being dealt or corrected must stay in view, even in large print."""
    row = notice.row
    return row is not None and (row.current is None or len(row.slots) < ROUNDS)


def _ordinary(canvas: Canvas, notice: Notice, said: NoticeWords, showing: Showing) -> None:
    headline, advice, hints = said
    if notice.row:
        draw_row(canvas, notice.row)
    alone = not (notice.row or notice.progress or hints)
    room = WIDTH if notice.big is None else WIDTH - BESIDE_BIG
    lines = TEXT.wrap(advice, room) if alone else [advice]
    if len(lines) > 2:
        canvas.complain(f"{advice!r} is clipped: it needs {len(lines)} lines of 2")
    roomy = alone and len(lines) == 1
    if notice.big is not None:
        top = 11 if notice.row else 5 if roomy else 0
        draw_card(canvas, notice.big, 14, 0, top + 1, lit=False)
        for place, line in enumerate((headline, *lines[:2])):
            TEXT.left(canvas, line, BESIDE_BIG, top + 9 * place)
    elif notice.row and hints:
        _four_lines(canvas, said, showing)
        return
    elif notice.row:
        TEXT.centre(canvas, headline, 11)
        TEXT.centre(canvas, advice, 20)
    else:
        _banner(canvas, headline, 2 if roomy else 0)
        tops = (17,) if roomy else (12, 20) if alone else (12,)
        for line, y in zip(lines, tops, strict=False):
            TEXT.centre(canvas, line, y)
    if notice.progress:
        _bar(canvas, *notice.progress)
    draw_hints(canvas, hints, FOOT)


def _four_lines(canvas: Canvas, said: NoticeWords, showing: Showing) -> None:
    """The advice and the hints take turns if accents or Japanese make them too tall for both."""
    small = [trimmed(SMALL.set(canvas, text)) for text in (said.advice, _joined(said.hints))]
    if all(line.height <= 5 for line in small):
        TEXT.centre(canvas, said.headline, 9)
        for line, y in zip(small, (17, FOOT), strict=True):
            canvas.middle(line, 0, y, WIDTH, 5)
    else:
        TEXT.centre(canvas, said.headline, 11)
        canvas.middle(showing.in_turn(small), 0, 20, WIDTH, 8)


def _banner(canvas: Canvas, text: str, y: int) -> None:
    line = TEXT.set(canvas, text, WIDTH - 4)
    canvas.put(block(WIDTH, 11, (1,)), 0, y)
    canvas.cut(line, (WIDTH - line.width) // 2, y + 2)


def _bar(canvas: Canvas, done: int, total: int) -> None:
    SMALL.right(canvas, f"{done}/{total}", WIDTH, FOOT)
    length = BAR.width
    to_do = length - length * min(max(done, 0), total) // total if total > 0 else length
    rows = zip(BAR.rows, outline(BAR).rows, strict=True)
    bar = tuple(row >> to_do << to_do | edge for row, edge in rows)
    canvas.put(BAR._replace(rows=bar), 0, FOOT)
