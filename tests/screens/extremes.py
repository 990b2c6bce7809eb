"""Every screen with the longest that can fill its blanks, and what then does not fit."""

from dataclasses import replace
from functools import cache
from itertools import product
from math import inf
from unittest.mock import patch

from obolos.model.lessons import Lesson, Reason
from obolos.model.messages import Role
from obolos.model.seats import Seat
from obolos.model.sitting import Level
from obolos.model.views import (
    Bid,
    End,
    Hint,
    Judged,
    Menu,
    Notice,
    Outcome,
    Page,
    Pair,
    Reveal,
    ReviewSummary,
    TwoWay,
    View,
)
from obolos.rules import Colour
from obolos.screens import draw
from obolos.screens.canvas import Canvas
from obolos.screens.showing import Showing
from obolos.service.upkeep import GOODBYE_SHOWS
from obolos.table.announcer import GLANCE_MS
from obolos.table.modes.booklet import Booklet
from obolos.table.modes.menu import Choosing
from obolos.table.reading_time import reading_ms
from obolos.words.captions import caption
from obolos.words.messages import buttons, machine, menus
from tests.screens import gallery
from tests.support.samples import LOWEST
from tests.words.declared import every, variants

BOTH = (True, False)
WIDEST = Pair(LOWEST, LOWEST)


def _halves(half):
    match half:
        case Notice():
            bid = half.bid and replace(half.bid, score=WIDEST)
            return [replace(half, message=it, bid=bid) for it in variants(half.message.say)]
        case Bid():
            said = [it for it in (half.news, half.names, *half.tips) if it]
            tips = tuple(each for it in said for each in variants(it.say))
            return [replace(half, score=WIDEST, news=None, names=None, tips=tips)]
        case Reveal():
            widest = replace(half, score=WIDEST, card=14, captured=10, points=12)
            return [replace(widest, you_take=yours, tie=tie) for yours, tie in product(BOTH, BOTH)]
        case End():
            widest = replace(half, score=WIDEST, wins=Pair(888, 888), rating=(2888, -40))
            alone = [replace(widest, outcome=each, both_legs=None) for each in Outcome]
            return [*alone, replace(widest, both_legs=Pair(-64, -64))]
        case Hint():
            return [replace(half, card=14)]
        case ReviewSummary():
            return [ReviewSummary(colour, 1.0, 88.8, 88.8) for colour in Colour]
        case Lesson():
            costs = (1.0, 0.0), (0.0, 28.8)
            return [Lesson(12, 14, 10, 8, *cost, reason) for cost in costs for reason in Reason]
        case Judged():
            return [Judged(10, None)]
    return [half]


def _pictures(picture):
    match picture:
        case TwoWay(solo=solo) if solo:
            return [TwoWay(half, half, solo) for half in _halves(picture[solo.seat.other])]
        case TwoWay():
            return [TwoWay(it, it) for half in (picture.near, picture.far) for it in _halves(half)]
        case Menu() | Page():
            return []  # `_declared` has them all
    return [picture]


def _declared():
    """Each message by itself. The gallery adds the rows, numbers and hints beside a notice."""
    menu = Menu(Seat.NEAR, menus.menu(), (menus.to_close(),), 0, buttons.menu_hint())
    yield from (TwoWay(Notice(each), Notice(each)) for each in every(Role.NOTICE))
    yield from (Page(Seat.NEAR, each, (10, 10), buttons.book_hint()) for each in every(Role.PAGE))
    yield from (replace(menu, title=each) for each in [*every(Role.TITLE), menus.to_languages()])
    yield from (replace(menu, items=(each,)) for each in every(Role.ITEM))
    yield from (replace(menu, hint=each) for each in every(Role.HINT))


@cache
def extremes():
    """Pictures, each with its mark."""
    views = [shot.view for shots in gallery.play_all().values() for shot in shots]
    found = {(picture, None) for view in views for picture in _pictures(view.picture)}
    alone = next(view.picture for view in views if getattr(view.picture, "solo", None))
    found |= {(replace(alone, solo=replace(alone.solo, level=each)), None) for each in Level}
    found |= {(picture, None) for picture in _declared()}
    kinds = {type(view.picture): view.picture for view in views[::-1]}
    return found | set(product((alone, kinds[TwoWay], kinds[Menu], kinds[Page]), every(Role.MARK)))


def misfits(language, pictures=None):
    """All that a strict canvas would raise, and what would go too soon, in both print sizes."""
    found = set()
    for large, size in (False, "ordinary"), (True, "large"):
        with patch.object(
            Canvas, "complain", lambda _, problem, size=size: found.add((size, problem))
        ):
            for picture, mark in extremes() if pictures is None else pictures:
                near, far = Showing(language, large), Showing(language, large, age_ms=1)
                draw(picture, mark=mark, near=near, far=far, strict=True)
                for showing, seat in zip((near, far), Seat, strict=True):
                    if showing.whole_at > (allowed := _time_allowed(picture, seat, large)):
                        words = caption(View(picture), seat, language).headline
                        found.add((size, f"{words!r} takes more than its {allowed} ms to show"))
    return [f"On the screen, in {size} print: {problem}" for size, problem in sorted(found)]


def _time_allowed(picture, seat, large):
    """The first card, and a fault above the card, stay for as long as they are true."""
    if not isinstance(picture, TwoWay):
        return (Booklet if isinstance(picture, Page) else Choosing).idle_ms
    half = picture[seat]
    if isinstance(half, Bid) or getattr(half, "bid", None):
        return inf
    if isinstance(half, Notice) and half.message.say is machine.switching_off:
        return 1000 * GOODBYE_SHOWS
    return max(GLANCE_MS, reading_ms(half, large=large))
