"""A finished game, boiled down to what standings need: a club's ten thousand fit in memory."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from obolos.model.facts import game_key
from obolos.model.players import NOBODY, Roster
from obolos.model.sitting import Bidding, Level, Sitting
from obolos.rules import Colour

Rival = int | Level  # a player's id, NOBODY among them, or Charon at a level


class CountedGame(NamedTuple):
    number: int
    evening: int
    gold: Rival
    silver: Rival
    gold_result: float  # 1, ½ or 0
    key: bytes  # for its grade


def as_counted(sitting: Sitting) -> CountedGame | None:
    """None for a game that does not count."""
    if not sitting.counts:
        return None
    gold, silver = (rival(sitting, colour) for colour in Colour)
    result = 0.5 if sitting.winner is None else float(sitting.winner is sitting.gold_seat)
    return CountedGame(
        sitting.number, sitting.evening, gold, silver, result, game_key(sitting.game)
    )


def rival(bidding: Bidding, colour: Colour) -> Rival:
    seat, solo = bidding.seat(colour), bidding.solo
    if solo and solo.seat is seat:
        return solo.level
    return bidding.player_ids[seat] if isinstance(bidding, Sitting) else NOBODY


def after_mergers(games: Iterable[CountedGame], roster: Roster) -> Iterable[CountedGame]:
    """With each player under their present id. A game between two records of one is left out."""
    if not (into := dict[Rival, Rival]((each.old, each.into) for each in roster.mergers)):
        return games
    merged = (
        game._replace(
            gold=into.get(game.gold, game.gold), silver=into.get(game.silver, game.silver)
        )
        for game in games
    )
    return (game for game in merged if game.gold != game.silver or game.gold == NOBODY)
