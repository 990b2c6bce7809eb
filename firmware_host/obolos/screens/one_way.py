"""The whole screen for one player: a menu, or a page of text."""

from __future__ import annotations

from obolos.model.messages import Message
from obolos.model.views import Menu, Page
from obolos.screens.canvas import Canvas, block, dots
from obolos.screens.large_print import draw_large
from obolos.screens.layout import HEIGHT, WIDTH
from obolos.screens.lettering import BIG, SMALL, TEXT
from obolos.screens.notice import draw_hints
from obolos.screens.showing import Showing
from obolos.words.wording import label, sentences

RULE = 9  # under the title
BOTTOM = 56  # where the lines end
PITCH = 9
PAGE_LINES = 5


def draw_one_way(
    canvas: Canvas, picture: Menu | Page, mark: Message | None, showing: Showing
) -> None:
    """In large print, a menu shows only the item that a hold would select."""
    language = showing.language
    top = _rule(canvas, label(language, mark) if mark else None)
    if isinstance(picture, Menu):
        title, paragraphs = label(language, picture.title), [label(language, picture.chosen)]
    else:
        title, *paragraphs = sentences(language, picture.text)
    if showing.large:
        if isinstance(picture, Page):  # a word may be wider than a line
            paragraphs = [
                BIG.with_long_words_split(it.replace("\n", " "), WIDTH) for it in paragraphs
            ]
        draw_large(canvas, showing, paragraphs, y=top, height=BOTTOM - top)
    elif isinstance(picture, Menu):
        _menu(canvas, [label(language, item) for item in picture.items], picture.cursor, top)
    else:
        paragraphs = "\n".join(paragraphs).split("\n")
        _page(canvas, [line for each in paragraphs for line in TEXT.wrap(each, WIDTH)], top)
    TEXT.left(canvas, title, 0, 0, 104)
    SMALL.right(canvas, "{}/{}".format(*picture.position), WIDTH, 2)
    hints = sentences(language, picture.hint) if picture.hint else ()
    draw_hints(canvas, hints, HEIGHT - 5)
    if not canvas.rows[BOTTOM + 1]:  # tall letters in the hints leave no room for the dots
        canvas.put(dots(WIDTH), 0, BOTTOM + 1)


def _rule(canvas: Canvas, mark: str | None) -> int:
    """Draw the rule under the title, with the mark in it, and return the first free row."""
    if not mark:
        canvas.put(block(WIDTH, 1), 0, RULE)
        return RULE + 2
    line = SMALL.set(canvas, mark, WIDTH // 2)
    start = (WIDTH - line.width) // 2
    canvas.put(line, start, RULE - 1)
    bar = block(start - 4, 3)
    for x in 0, WIDTH - bar.width:
        canvas.put(bar, x, RULE + 2)
    return RULE + 7


def _page(canvas: Canvas, lines: list[str], top: int) -> None:
    if len(lines) > PAGE_LINES:
        canvas.complain(f"{' '.join(lines)!r} is clipped: it needs {len(lines)} lines of 5")
    pitch = (BOTTOM - top) // PAGE_LINES
    for place, line in enumerate(lines[:PAGE_LINES]):
        TEXT.left(canvas, line, 0, top + (pitch > 8) + pitch * place)


def _menu(canvas: Canvas, lines: list[str], cursor: int, top: int) -> None:
    """Taps only move down, so the cursor stays high enough to show what comes next."""
    shown = (BOTTOM - top) // PITCH
    first = max(0, min(cursor - shown // 2, len(lines) - shown))
    for place, line in enumerate(lines[first : first + shown]):
        y = top + PITCH * place
        text = TEXT.set(canvas, line, WIDTH - 8)
        if first + place == cursor:
            canvas.put(block(WIDTH, PITCH, (1,)), 0, y)
            canvas.cut(text, 4, y + 1)
        else:
            canvas.put(text, 4, y + 1)
