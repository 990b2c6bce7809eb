"""A stored game, and the standings, as the commands and the scoreboard give them. No UIDs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from obolos.club.standings import Rank, Tally
from obolos.model.players import Roster
from obolos.model.sitting import Level, Sitting, Solo
from obolos.rules import Colour
from obolos.system.dates import iso_date
from obolos.words.results import pair_totals

Json = dict[str, Any]


def game_json(sitting: Sitting, roster: Roster, given_away: tuple[float, float] | None) -> Json:
    def charon(solo: Solo | None) -> dict[str, str] | None:
        return {"colour": sitting.colour(solo.seat), "level": solo.level} if solo else None

    game = {"number": sitting.number, **sitting.game.to_json()}
    game |= {"abandoned": sitting.abandoned, "dealt": sitting.dealt.value}
    if sitting.solo:
        game["charon"] = charon(sitting.solo)
    if sitting.opponent_changed:
        game["opponent_changed"] = True
        game["opponents"] = [
            {"from_round": first, "charon": charon(solo)} for first, solo in spells(sitting)
        ]
    if totals := pair_totals(sitting):
        game["both_legs"] = totals
    game |= {mark.value: True for mark in sorted(sitting.marks)}
    if any((named := names(sitting, roster)).values()):
        game["players"] = named
    if sitting.evening and sitting.begun:
        game["evening"] = sitting.evening
    if date := iso_date(sitting.date):
        game["date"] = date
    if given_away:
        game["given_away"] = dict(zip(Colour, given_away, strict=True))
    elif sitting.game.finished:
        game["unreviewed"] = True
    for each, played in zip(game["rounds"], sitting.played, strict=False):
        if not played.exact:
            each["exact"] = False
    return game


def names(sitting: Sitting, roster: Roster) -> dict[Colour, str | None]:
    players = {each: roster.by_id.get(sitting.player_ids[sitting.seat(each)]) for each in Colour}
    return {colour: player.name if player else None for colour, player in players.items()}


def spells(sitting: Sitting) -> Iterator[tuple[int, Solo | None]]:
    """Each opponent in turn, and the round at which they sat down."""
    rounds = enumerate((*sitting.opponents, sitting.solo), 1)
    return (next(spell) for _, spell in groupby(rounds, key=lambda each: each[1]))


def _tally(tally: Tally) -> Json:
    return {"wins": tally.wins, "draws": tally.draws, "losses": tally.losses}


def rank_json(rank: Rank) -> Json:
    points = rank.points_per_game
    return {
        "name": rank.player.name,
        "rating": rank.rating,
        "change": round(rank.change),
        "games": rank.tally.games,
        **_tally(rank.tally),
        "given_away": None if points is None else round(points, 2),
        "unreviewed": rank.unreviewed,
        "against": [
            ({"charon": rival} if isinstance(rival, Level) else {"name": rival.name})
            | _tally(tally)
            for rival, tally in rank.against.items()
        ],
    }
