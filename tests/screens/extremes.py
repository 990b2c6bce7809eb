"""Every screen with the longest that can fill its blanks, and what then does not fit."""

from dataclasses import replace
from functools import cache
from itertools import product
from unittest.mock import patch

from obolos.model.events import Unsaved
from obolos.model.lessons import Lesson, Reason
from obolos.model.players import NAME_LIMIT
from obolos.model.sitting import Level
from obolos.model.tags import Kind
from obolos.model.upkeep import Written
from obolos.model.views import (
    Bid,
    End,
    Judged,
    Menu,
    Notice,
    Outcome,
    Page,
    Pair,
    Reveal,
    ReviewSummary,
    TwoWay,
)
from obolos.rules import Colour
from obolos.screens import draw
from obolos.screens.canvas import Canvas
from obolos.screens.showing import Showing
from obolos.table.modes.wiring import WiredPart
from tests.screens import gallery
from tests.support.samples import LOWEST

BOTH = (True, False)
WIDEST = Pair(LOWEST, LOWEST)

# Every choice of sentence, and the widest of each number. A blank that is not here keeps its value.
BLANKS = {
    **dict.fromkeys(("card", "other", "value", "place", "round", "coin"), (10,)),
    **dict.fromkeys(("yours", "computer", "online", "on", "faces_you", "saving"), BOTH),
    **dict.fromkeys(("you", "them"), (LOWEST,)),
    "colour": list(Colour),
    "kind": list(Kind),
    "level": list(Level),
    "part": [part.name.lower() for part in WiredPart],
    "cause": [cause.name for cause in Unsaved],
    "written": [place.name for place in Written],
    "name": ["W" * NAME_LIMIT, "ア" * NAME_LIMIT],
    "cards": ["12, 13, 14"],
}


def _messages(message, counts=(1, 2, 4)):
    given = dict(message.blanks)
    choices = {name: BLANKS.get(name, (value,)) for name, value in given.items()}
    choices |= {"count": counts} if "count" in given else {}
    return [message.say(**dict(zip(choices, it, strict=True))) for it in product(*choices.values())]


def _halves(half):
    match half:
        case Notice():
            return [replace(half, message=message) for message in _messages(half.message)]
        case Bid():
            return [replace(half, score=WIDEST)]
        case Reveal():
            widest = replace(half, score=WIDEST, card=14, captured=10, points=12)
            return [replace(widest, you_take=yours, tie=tie) for yours, tie in product(BOTH, BOTH)]
        case End():
            widest = replace(half, score=WIDEST, wins=Pair(888, 888), both_legs=Pair(-64, -64))
            return [replace(widest, outcome=each, rating=(2888, -40)) for each in Outcome]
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
        case Menu():
            titles = _messages(picture.title)
            items = {each for item in picture.items for each in _messages(item)}
            return [replace(picture, title=titles[-1], items=(it,), cursor=0) for it in items]
        case Page():
            texts = _messages(picture.text, counts=(1, 2, 5, 10_000))
            return [replace(picture, text=text) for text in texts]
    return [picture]


@cache
def extremes():
    """Pictures, each with its mark."""
    views = [shot.view for shots in gallery.play_all().values() for shot in shots]
    found = {(picture, None) for view in views for picture in _pictures(view.picture)}
    alone = next(view.picture for view in views if getattr(view.picture, "solo", None))
    found |= {(replace(alone, solo=replace(alone.solo, level=each)), None) for each in Level}
    marks = {each for view in views if view.mark for each in _messages(view.mark)}
    kinds = {type(view.picture): view.picture for view in views[::-1]}
    return found | set(product((alone, kinds[TwoWay], kinds[Menu], kinds[Page]), marks))


def misfits(language):
    """All that a strict canvas would raise, in both print sizes."""
    found = set()
    for large, size in (False, "ordinary"), (True, "large"):
        with patch.object(
            Canvas, "complain", lambda _, problem, size=size: found.add((size, problem))
        ):
            for picture, mark in extremes():
                draw(
                    picture, mark=mark, near=Showing(language, large), far=Showing(language, large)
                )
    return [f"On the screen, in {size} print: {problem}" for size, problem in sorted(found)]
