"""Whom the review of a stored game is told to, and of whom."""

from __future__ import annotations

from typing import TypedDict

from obolos.charon.findings import Review
from obolos.club.brief import counted, rivals
from obolos.club.game_list import GameList
from obolos.model.players import NOBODY, Roster
from obolos.model.sitting import Level, Sitting
from obolos.reports.as_json import names
from obolos.rules import Colour

_EARLIER = 29  # reviewed games, which with this one fill the longest chart


class Audience(TypedDict, total=False):
    """Keywords for `as_text` and `as_html`."""

    side: Colour | None  # the reader's colour
    names: dict[Colour, str | None]
    charon: Colour | None  # the colour that he played
    stored: Sitting | None  # for the game's number, its marks and a mirror's first leg
    progress: list[float]  # the points that the reader gave away in each game, ending with this one
    unreviewed: int  # the games that `progress` leaves out


def audience_of(
    sitting: Sitting,
    review: Review,
    roster: Roster,
    side: Colour | None,
    games: GameList,
) -> Audience:
    """With no `side`, a game against Charon is told to his opponent."""
    charon = _charons_colour(sitting)
    side = side or (charon.other if charon else None)
    audience = Audience(side=side, names=names(sitting, roster), charon=charon, stored=sitting)
    if side:
        earlier = _earlier_points(sitting, side, games, roster)
        audience["progress"] = [*(it for it in earlier if it is not None), review.points(side)]
        audience["unreviewed"] = earlier.count(None)
    return audience


def _charons_colour(sitting: Sitting) -> Colour | None:
    """If he made all of one colour's bids."""
    colours = {sitting.colour(solo.seat) if solo else None for solo in sitting.opponents}
    return colours.pop() if len(colours) == 1 else None


def _earlier_points(
    sitting: Sitting, side: Colour, games: GameList, roster: Roster
) -> list[float | None]:
    """Oldest first, as far back as a chart goes. None stands for a game that is not yet reviewed.

    Somebody unnamed is whoever plays Charon or, between two people, whoever has that colour.
    """
    who, opponent = rivals(sitting)[:: 1 if side is Colour.GOLD else -1]
    who, solo = roster.current(who) if isinstance(who, int) else who, isinstance(opponent, Level)
    points: list[float | None] = []
    reviewed = 0
    for game in counted(reversed(games.before(sitting.number).of(who, roster)), roster):
        pairs, given = (game.rivals, game.rivals[::-1]), game.given_away or (None, None)
        for colour, (own, other), given_away in zip(Colour, pairs, given, strict=True):
            alike = solo if isinstance(other, Level) else not solo and colour is side
            if own == who and (who != NOBODY or alike):
                points.append(given_away)
                reviewed += given_away is not None
        if reviewed == _EARLIER:
            break
    return points[::-1]
