"""Puts a picture together: two halves back to back, or one for the whole screen."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from PIL import Image

from obolos.model import views
from obolos.model.lessons import Lesson
from obolos.model.messages import Message
from obolos.model.seats import Seat
from obolos.screens import overviews
from obolos.screens.bid import draw_bid
from obolos.screens.canvas import Canvas
from obolos.screens.end import draw_end
from obolos.screens.layout import HALF, HEIGHT, WHOLE, WIDTH
from obolos.screens.lettering import SMALL
from obolos.screens.link import draw_link
from obolos.screens.notice import draw_language_offer, draw_notice
from obolos.screens.one_way import draw_one_way
from obolos.screens.reveal import draw_reveal
from obolos.screens.showing import Showing
from obolos.words.messages import menus
from obolos.words.wording import label

MARK_ROOM = WIDTH // 2 - 2  # both players' marks share the gap

HALVES: dict[type[views.Half], Callable[[Canvas, Any, Showing], None]] = {
    views.Bid: draw_bid,
    views.Reveal: draw_reveal,
    views.End: draw_end,
    views.Cards: overviews.draw_cards,
    views.UnspentCoins: overviews.draw_hands,
    views.Rounds: overviews.draw_rounds,
    views.ReviewSummary: overviews.draw_review,
    Lesson: overviews.draw_lesson,
    views.Hint: overviews.draw_hint,
    views.Judged: overviews.draw_judged,
    views.Notice: draw_notice,
    views.LanguageOffer: draw_language_offer,
}


def draw(
    picture: views.Picture,
    *,
    mark: Message | None = None,
    near: Showing | None = None,
    far: Showing | None = None,
    strict: bool = False,
) -> Image.Image:
    """The display's pixels, in mode "1", upright for the near seat.

    With `strict`, a missing glyph, clipping or a collision raises `Misfit`. Without it the picture
    is drawn as well as it can be: a game must not stop for a long word.
    """
    showings = {Seat.NEAR: near or Showing(), Seat.FAR: far or Showing()}
    canvas = Canvas(WIDTH, HEIGHT, strict=strict)
    if not isinstance(picture, views.TwoWay):
        facing = picture.facing
        if isinstance(picture, views.Link):
            draw_link(canvas, picture, showings[facing].language)
        else:
            draw_one_way(canvas, picture, mark, showings[facing])
    elif solo := picture.solo:
        facing = solo.seat.other
        level = None if showings[facing].large else menus.to_charon(level=solo.level)
        _put(canvas, picture[facing], WHOLE, showings[facing])
        if above := mark or level:
            SMALL.centre(canvas, label(showings[facing].language, above), 2)
    else:
        facing = Seat.NEAR
        _half(canvas, picture.far, mark, showings[Seat.FAR])
        canvas.turn()
        _half(canvas, picture.near, mark, showings[Seat.NEAR])
    if facing is Seat.FAR:
        canvas.turn()
    return canvas.image()


def _half(canvas: Canvas, half: views.Half, mark: Message | None, showing: Showing) -> None:
    _put(canvas, half, HALF, showing)
    if mark:
        SMALL.centre(canvas, label(showing.language, mark), HALF + 2, 0, MARK_ROOM)


def _put(canvas: Canvas, half: views.Half, height: int, showing: Showing) -> None:
    own = canvas.blank(WIDTH, height)
    HALVES[type(half)](own, half, showing)
    canvas.put(own.sprite(), 0, HEIGHT - height)
