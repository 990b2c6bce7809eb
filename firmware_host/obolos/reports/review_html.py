"""A review as HTML: for a server to put in its own page, or as a page that needs nothing else."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import ceil
from typing import NamedTuple, Unpack

from markupsafe import Markup

from obolos.charon.chances import CERTAIN
from obolos.charon.findings import Review
from obolos.reports.audience import Audience
from obolos.reports.telling import Share, Telling
from obolos.rules import Colour
from obolos.web.templates import TEMPLATES, source, style_hash
from obolos.words.breaks import joined
from obolos.words.language import Language, default_language

_STYLE = source("web/static/css/review.css")
STYLE_HASH = style_hash(_STYLE)

_LATEST_GAMES = 30
_FEWEST_PLACES = 10  # for bars in the progress chart, so that two games make no slabs


class Retry(NamedTuple):
    """Where "Try again from here" leads, for a round (from 1) and the colour to play."""

    address: Callable[[int, Colour], str]
    post: bool = False  # a form, and not a link


class Article(NamedTuple):
    """A page that holds it needs css/review.css."""

    title: str
    html: Markup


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
    retry: Retry | None = None,
    **audience: Unpack[Audience],
) -> str:
    """A page with no script, font or network."""
    language = language or default_language()
    return TEMPLATES.get_template("reports/review_alone.html").render(
        language=language, style=_STYLE, article=as_article(review, language, retry, **audience)
    )


def as_article(
    review: Review, language: Language, retry: Retry | None = None, **audience: Unpack[Audience]
) -> Article:
    telling, progress = Telling.to(audience, review, language), audience.get("progress", ())
    words, ledger = telling.words, telling.ledger
    chances = [ledger.deal, *(line.chance for line in ledger.lines)]
    html = TEMPLATES.get_template("reports/review.html").render(
        telling=telling,
        words=words,
        joined=joined,
        review=review,
        retry=retry,
        progress=_progress(progress[-_LATEST_GAMES:]) if len(progress) > 1 else None,
        unreviewed=audience.get("unreviewed", 0),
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
    return Article(words.title(telling.headline()), Markup(html))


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
