"""Whom the review of a stored game is told to, and of whom."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TypedDict

from obolos.charon.findings import Review
from obolos.club.counted import CountedGame, after_mergers, rival
from obolos.model.facts import GivenAwayByGame
from obolos.model.players import NOBODY, Roster
from obolos.model.sitting import Level, Sitting
from obolos.reports.as_json import names
from obolos.rules import Colour


class Audience(TypedDict, total=False):
    """Keywords for `as_text` and `as_html`."""

    side: Colour | None
    names: dict[Colour, str | None]
    charon: Colour | None
    progress: list[float]
    unreviewed: int


def audience_of(
    sitting: Sitting,
    review: Review,
    roster: Roster,
    side: Colour | None = None,
    counted_games: Iterable[CountedGame] = (),
    points_by_game: GivenAwayByGame | None = None,
) -> Audience:
    """With no `side`, a game against Charon is told to his opponent. Games come oldest first."""
    charon = _charons_colour(sitting)
    side = side or (charon.other if charon else None)
    audience = Audience(side=side, names=names(sitting, roster), charon=charon)
    if side and points_by_game:
        ids = roster.current_ids(sitting.player_ids)
        games = after_mergers(counted_games, roster)
        earlier = _earlier_points(replace(sitting, player_ids=ids), side, games, points_by_game)
        audience["progress"] = [*(it for it in earlier if it is not None), review.points(side)]
        audience["unreviewed"] = earlier.count(None)
    return audience


def _charons_colour(sitting: Sitting) -> Colour | None:
    """If he made all of one colour's bids."""
    colours = {sitting.colour(solo.seat) if solo else None for solo in sitting.opponents}
    return colours.pop() if len(colours) == 1 else None


def _earlier_points(
    sitting: Sitting,
    side: Colour,
    counted_games: Iterable[CountedGame],
    points_by_game: GivenAwayByGame,
) -> list[float | None]:
    """None stands for a game that is not yet reviewed.

    Somebody unnamed is whoever plays Charon or, between two people, whoever has that colour.
    """
    who, solo = rival(sitting, side), isinstance(rival(sitting, side.other), Level)
    points: list[float | None] = []
    for counted in counted_games:
        if counted.number >= sitting.number:
            continue
        given = points_by_game.get(counted.key, (None, None))
        pairs = (counted.gold, counted.silver), (counted.silver, counted.gold)
        for colour, (own, other), given_away in zip(Colour, pairs, given, strict=True):
            alike = solo if isinstance(other, Level) else not solo and colour is side
            if own == who and (who != NOBODY or alike):
                points.append(given_away)
    return points
