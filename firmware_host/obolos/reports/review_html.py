"""A review as one HTML page that needs nothing else: no script, font or network."""

from __future__ import annotations

from base64 import b64encode
from collections.abc import Callable, Sequence
from hashlib import sha256
from math import ceil
from pathlib import Path
from typing import NamedTuple

from obolos.charon.findings import Review
from obolos.charon.ledger import CERTAIN
from obolos.reports.telling import Names, Share, Telling
from obolos.rules import Colour
from obolos.web.templates import TEMPLATES
from obolos.words.breaks import joined
from obolos.words.language import Language, default_language

_STYLE = Path(__file__).with_name("review.css").read_text("utf-8")
# For a content security policy's style-src, in single quotes.
STYLE_HASH = f"sha256-{b64encode(sha256(_STYLE.encode()).digest()).decode()}"

_LATEST_GAMES = 30
_FEWEST_PLACES = 10  # for bars in the progress chart, so that two games make no slabs


class Retry(NamedTuple):
    """Where "Try again from here" leads, for a round (from 1) and the colour to play."""

    address: Callable[[int, Colour], str]
    post: bool = False  # a form, and not a link


class _Dot(NamedTuple):
    """Places are percentages, so the chart stretches to any width while its text keeps its size."""

    x: str
    y: str
    tooltip: str


class _Bar(NamedTuple):
    part: Share
    favours: Colour
    left: str  # a percentage, as is the width
    width: str


class _Progress(NamedTuple):
    points: Sequence[float]
    scale: int  # the points at the chart's lower edge
    step: float  # from one bar to the next, as a percentage


def as_html(
    review: Review,
    language: Language | None = None,
    *,
    side: Colour | None = None,
    names: Names | None = None,
    charon: Colour | None = None,
    retry: Retry | None = None,
    progress: Sequence[float] = (),
    unreviewed: int = 0,
) -> str:
    """`side` is the reader's colour, if any, and `charon` is the colour that he played.

    `progress` has the points that the reader gave away in each game, ending with this one.
    It leaves out so many `unreviewed` games.
    """
    language = language or default_language()
    telling = Telling(review, language, side, names, charon)
    words, ledger = telling.words, telling.ledger
    chances = [ledger.deal, *(line.chance for line in ledger.lines)]
    return TEMPLATES.get_template("reports/review.html").render(
        language=language.code,
        style=_STYLE,
        telling=telling,
        words=words,
        joined=joined,
        review=review,
        retry=retry,
        progress=_progress(progress[-_LATEST_GAMES:]) if len(progress) > 1 else None,
        unreviewed=unreviewed,
        chart_description=words.chart_description([round(each / 10) for each in chances]),
        dots=[
            _Dot(
                f"{100 * turn / len(review.rounds):.2f}",
                f"{100 * (1 - chance / CERTAIN):.1f}",
                words.chart_point(turn, chance),
            )
            for turn, chance in enumerate(chances)
        ],
        bars=_waterfall(telling.parts(), telling.up),
    )


def _progress(points: Sequence[float]) -> _Progress:
    scale = 5 * max(1, ceil(max(points) / 5))
    return _Progress(points, scale, 100 / max(_FEWEST_PLACES, len(points)))


def _waterfall(parts: list[Share], up: Colour) -> list[_Bar]:
    low = min(0, *(part.end for part in parts))
    scale = 100 / (max(CERTAIN, *(part.end for part in parts)) - low)
    return [
        _Bar(
            part,
            up if part.end > part.start else up.other,
            f"{(min(part.start, part.end) - low) * scale:.1f}",
            f"{abs(part.end - part.start) * scale:.1f}",
        )
        for part in parts
    ]
