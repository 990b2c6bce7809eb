"""A review for a terminal. Its columns widen to fit a language's words."""

from __future__ import annotations

from collections.abc import Callable
from itertools import compress
from typing import Unpack

from obolos.charon.findings import Review
from obolos.charon.ledger import LedgerLine
from obolos.reports.audience import Audience
from obolos.reports.columns import beside, column, under, wrapped
from obolos.reports.telling import Telling
from obolos.rules import Colour
from obolos.words.breaks import joined
from obolos.words.language import Language, default_language, number

_WIDTH = 78
_LATEST_GAMES = 10
_PLAIN = str.maketrans("’−\xa0·", "'- -")  # so that English is all ASCII


def as_text(review: Review, language: Language | None = None, **audience: Unpack[Audience]) -> str:
    telling = Telling.to(audience, review, language or default_language())
    words = telling.words
    progress, unreviewed = audience.get("progress", ()), audience.get("unreviewed", 0)
    opening = joined(words.opening(telling.headline()), telling.pair(), telling.favourite())
    paragraphs = [
        _prose(opening, telling.players(), telling.which_game()),
        *(_lessons(telling, colour) for colour in telling.learners),
        _prose(telling.lessons_note()),
        _prose(words.progress(progress[-_LATEST_GAMES:]), words.unreviewed(unreviewed))
        if len(progress) > 1
        else [],
        _bids(telling),
        _prose(joined(words.cards_note, words.ties_note), words.points_note),
        [words.chart_heading, *_parts(telling)],
        _chances(telling),
        _prose(words.swings_note if telling.swung_widely else "", words.explanation),
    ]
    texts = ("\n".join(map(str.rstrip, lines)) for lines in paragraphs if lines)
    return "\n\n".join(texts).translate(_PLAIN)


def _prose(*texts: str) -> list[str]:
    return [line for text in texts if text for line in wrapped(text, _WIDTH)]


def _lessons(telling: Telling, colour: Colour) -> list[str]:
    words, review = telling.words, telling.review
    lessons = [
        line
        for place, lesson in enumerate(review.lessons(colour), 1)
        for line in wrapped(joined(*telling.lesson(colour, lesson)), _WIDTH, f"  {place}. ")
    ]
    return [
        telling.player(colour) if len(telling.learners) > 1 else words.lessons_heading,
        *(lessons or [f"  {words.no_lessons}"]),
        f"  {words.points_in_all(review.points(colour))}",
    ]


def _parts(telling: Telling) -> list[str]:
    parts = telling.parts()
    names = column([part.name for part in parts], 0, "<")
    figures = column([part.figure for part in parts], 8)
    return [f"  {row}" for row in beside(names, figures)]


def _bids(telling: Telling) -> list[str]:
    words, played = telling.words, telling.review.game.rounds
    takers = beside(
        column([telling.short_name(each.taker) for each in played], 0, "<"),
        column([number(each.points, plus=True) for each in played], 3),
    )

    def points(line: LedgerLine, colour: Colour) -> str:
        return telling.points(line.round.number, colour, words.decimal)

    return beside(
        _rounds(telling),
        column(["", words.card, *(str(each.card) for each in played)], 5),
        _for_both(telling, words.bids, 5, lambda line, colour: line.round.played.bid(colour)),
        column(["", *(f" {each}" for each in (words.taken_by, *takers))], 0, "<"),
        _for_both(telling, words.better, 5, lambda line, colour: line.round.better[colour]),
        _for_both(telling, words.points, 6, points),
    )


def _chances(telling: Telling) -> list[str]:
    """Only the rounds in which something moved the chance."""
    words, lines = telling.words, telling.ledger.lines
    above, _, below = words.chance.rpartition("\n")
    over, headings, *rows = beside(
        _rounds(telling),
        _for_both(telling, words.mistakes, 8, lambda line, c: telling.change(line.mistakes[c], "")),
        column(["", words.luck, *(telling.change(line.luck, ".") for line in lines)], 8),
        column([above, below, *(words.percent(line.chance) for line in lines)], 8),
    )
    moved = list(compress(rows, (line.luck or any(line.mistakes.values()) for line in lines)))
    return [over, headings, *moved] if moved else []


def _rounds(telling: Telling) -> list[str]:
    return column(["", telling.words.round, *(str(each.number) for each in telling.review.rounds)])


def _for_both(
    telling: Telling, heading: str, least_width: int, cell: Callable[[LedgerLine, Colour], object]
) -> list[str]:
    """A column for each player, under one heading."""

    def of(colour: Colour) -> list[str]:
        cells = (str(cell(line, colour) or ".") for line in telling.ledger.lines)
        return column([telling.short_name(colour), *cells], least_width)

    return under(heading, beside(*map(of, telling.colours)))
