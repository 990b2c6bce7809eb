"""A notice, a question or the offer of a language, on one half. What does not fit takes turns."""

from __future__ import annotations

from functools import partial

from obolos.model.languages import LANGUAGES
from obolos.model.views import Bid, LanguageOffer, Notice
from obolos.rules import ROUNDS
from obolos.screens.bid import draw_beneath_a_fault
from obolos.screens.canvas import Canvas, beside, block, outline
from obolos.screens.large_print import LINE_MS, PITCH, fits_at_once, large_frames
from obolos.screens.layout import FOOT, HALF, WHOLE, WIDTH
from obolos.screens.lettering import BIG, ICONS, SMALL, TEXT, Font
from obolos.screens.pieces import CARDS, COINS, draw_card, draw_coin
from obolos.screens.row import draw_large_row, draw_row
from obolos.screens.showing import Frame, Showing
from obolos.words import play as words
from obolos.words.breaks import filled
from obolos.words.language import language_of
from obolos.words.messages import buttons
from obolos.words.wording import GLOBE, NoticeWords, notice_words, sentences

BESIDE_BIG = CARDS[14].width + 4
BAR = block(WIDTH - 24, 5, (1,))
ONE_LINE_MS = 1500  # where a single line of large print takes turns
_APART = "  "


def draw_notice(canvas: Canvas, notice: Notice, showing: Showing) -> None:
    said = notice_words(showing.language, notice)
    paragraphs = [said.headline, said.advice, *said.hints]
    paragraphs += ["{}/{}".format(*notice.progress)] if notice.progress else []
    left = 0 if notice.big is None else BESIDE_BIG
    only_words = notice.yes is None and not _about_the_row(notice)
    has_room = canvas.height == WHOLE and only_words and fits_at_once(canvas, paragraphs, left)
    if notice.bid:
        with canvas.centred_half() as half:
            _fault(half, paragraphs, notice.bid, showing)
    elif showing.large or has_room:
        _large(canvas, notice, paragraphs, showing)
    else:
        with canvas.centred_half() as half:
            if notice.yes is None:
                _ordinary(half, notice, said, showing)
            else:
                _question(half, notice, said, showing)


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
    SMALL.centre(canvas, _APART.join(hints), y)


def _hint_frames(hints: tuple[str, ...], x: int = 0) -> list[Frame]:
    lines = filled((hint + _APART for hint in hints), lambda line: SMALL.fits(line, WIDTH - x))
    return [partial(SMALL.centre, text=line, y=FOOT, x=x) for line in lines]


def _about_the_row(notice: Notice) -> bool:
    """A row that is being dealt or corrected must be seen, even in large print."""
    row = notice.row
    return row is not None and (row.current is None or len(row.slots) < ROUNDS)


def _large(canvas: Canvas, notice: Notice, paragraphs: list[str], showing: Showing) -> None:
    left = 0 if notice.big is None else BESIDE_BIG
    height = canvas.height - (0 if notice.yes is None else PITCH)

    def with_the_rest(text: Frame, canvas: Canvas) -> None:
        text(canvas)
        _big(canvas, notice, canvas.height // 2)
        if notice.yes is not None:
            _answers(canvas, BIG, notice.yes, showing, height)

    texts = large_frames(paragraphs, WIDTH - left, left, 0, height)
    frames: list[Frame] = [partial(with_the_rest, text) for text in texts]
    if notice.row and _about_the_row(notice) and notice.row.slots and notice.big is None:
        frames.append(partial(draw_large_row, row=notice.row))
    showing.draw_in_turn(canvas, frames, max(ONE_LINE_MS, LINE_MS * (height // PITCH)))


def _fault(canvas: Canvas, paragraphs: list[str], bid: Bid, showing: Showing) -> None:
    draw_beneath_a_fault(canvas, bid, showing)
    if showing.large:
        showing.draw_in_turn(canvas, large_frames(paragraphs, WIDTH, 0, 0, PITCH), ONE_LINE_MS)
        return
    headline, *rest = paragraphs
    frames: list[Frame] = [partial(_banner, text=headline, y=0, height=9)]
    lines = (line for each in rest for line in TEXT.wrap(each, WIDTH))
    frames += [partial(TEXT.centre, text=line, y=1) for line in lines]
    frames += [] if bid.row_on_table else [partial(draw_row, row=bid.row)]
    showing.draw_in_turn(canvas, frames)


def _question(canvas: Canvas, notice: Notice, said: NoticeWords, showing: Showing) -> None:
    if notice.row:
        draw_row(canvas, notice.row)
        lines = [partial(TEXT.centre, text=it, y=10) for it in (said.headline, said.advice)]
        showing.draw_in_turn(canvas, lines)
    else:
        TEXT.centre(canvas, said.headline, 0)
        TEXT.centre(canvas, said.advice, 9)
    width = _answers(canvas, TEXT, bool(notice.yes), showing, HALF - 9)
    showing.draw_in_turn(canvas, _hint_frames(said.hints, width + 2))


def _answers(canvas: Canvas, font: Font, yes: bool, showing: Showing, y: int) -> int:
    """No and Yes, with the cursor lit as in a menu. Gives the column at which they end."""
    margin, height = (4, PITCH) if font is BIG else (2, 9)
    labels = {
        it: font.set(canvas, showing.language.gettext(word)) for it, word in words.ANSWERS.items()
    }
    width = sum(label.width + 2 * margin for label in labels.values())
    x = (WIDTH - width) // 2 if font is BIG else 0
    for answer, label in labels.items():
        top = y + height - label.height
        if answer is yes:
            canvas.put(block(label.width + 2 * margin, height, (1,)), x, y)
            canvas.cut(label, x + margin, top)
        else:
            canvas.put(label, x + margin, top)
        x += label.width + 2 * margin
    return x


def _ordinary(canvas: Canvas, notice: Notice, said: NoticeWords, showing: Showing) -> None:
    headline, advice, hints = said
    left = 0 if notice.big is None else BESIDE_BIG
    write = partial(TEXT.left, x=left) if left else TEXT.centre
    lines = [advice] if notice.row or notice.progress else TEXT.wrap(advice, WIDTH - left)
    if len(lines) > 2:
        canvas.complain(f"{advice!r} is clipped: it needs {len(lines)} lines of 2")
    roomy = len(lines) == 1 and not (notice.row or notice.progress or hints)
    if notice.row:
        draw_row(canvas, notice.row)
    top = 11 if notice.row else 5 if roomy and left else 0
    _big(canvas, notice, top + (10 if notice.coin and not top else 9))
    if notice.row or left:
        write(canvas, headline, y=top)
        tops = top + 9, top + 18
    else:
        _banner(canvas, headline, 2 if roomy else 0)
        tops = (17, 17) if roomy else (12, 20)
    # The last line of the half is shared by the end of the advice, the bar and the hints.
    foot: list[Frame] = [
        partial(write, text=line, y=y) for line, y in zip(lines, tops, strict=False)
    ]
    if not notice.row:
        foot.pop(0)(canvas)
    if notice.progress:
        foot.append(partial(_bar, done=notice.progress[0], total=notice.progress[1]))
    if foot := foot + _hint_frames(hints, left if notice.row else 0):
        showing.draw_in_turn(canvas, foot)


def _big(canvas: Canvas, notice: Notice, middle: int) -> None:
    if notice.big is not None and notice.coin:
        draw_coin(canvas, notice.big, 14, 0, middle - COINS[14].height // 2, lit=False)
    elif notice.big is not None:
        draw_card(canvas, notice.big, 14, 0, middle - CARDS[14].height // 2, lit=False)


def _banner(canvas: Canvas, text: str, y: int, height: int = 11) -> None:
    line = TEXT.set(canvas, text, WIDTH - 4)
    canvas.put(block(WIDTH, height, (1,)), 0, y)
    canvas.cut(line, (WIDTH - line.width) // 2, y + (height - 7) // 2)


def _bar(canvas: Canvas, done: int, total: int) -> None:
    SMALL.right(canvas, f"{done}/{total}", WIDTH, FOOT)
    length = BAR.width
    to_do = length - length * min(max(done, 0), total) // total if total > 0 else length
    rows = zip(BAR.rows, outline(BAR).rows, strict=True)
    bar = tuple(row >> to_do << to_do | edge for row, edge in rows)
    canvas.put(BAR._replace(rows=bar), 0, FOOT)
