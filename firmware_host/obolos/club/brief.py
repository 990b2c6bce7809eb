"""A game, boiled down to what lists and standings need."""

from __future__ import annotations

from _blake2 import blake2b  # This is hashlib's own, without 4 MB of OpenSSL in the service.
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from obolos.model.players import NOBODY, Roster
from obolos.model.sitting import Bidding, Dealt, Level, Mark, Sitting
from obolos.rules import ROUNDS, Colour, Game, Result

Rival = int | Level  # a player's id, NOBODY among them, or Charon at a level

KEY_LENGTH = 8


class GameInBrief(NamedTuple):
    """In each pair, Gold comes first."""

    number: int
    position: int  # of the journal's entry that holds it whole
    evening: int  # 0 if that is not known
    rivals: tuple[Rival, Rival]
    scores: tuple[int, int]
    rounds: int
    counts: bool
    marks: frozenset[Mark]
    opponent_changed: bool
    dealt: Dealt
    first_leg: tuple[int, int] | None  # the scores of the game that this one mirrors
    date: int | None
    key: bytes  # All games with one deal and the same bids share a key, and so a review.
    given_away: tuple[float, float] | None  # None until it is reviewed

    @property
    def gold_result(self) -> float:
        """Of a finished game: 1, ½ or 0."""
        gold, silver = self.scores
        return 0.5 if gold == silver else float(gold < silver)

    @property
    def result(self) -> Result | None:
        results = {1: Result.GOLD, 0.5: Result.DRAW, 0: Result.SILVER}
        return results[self.gold_result] if self.rounds == ROUNDS else None

    @property
    def over(self) -> bool:
        return self.rounds == ROUNDS or Mark.ABANDONED in self.marks


def in_brief(sitting: Sitting, position: int = 0) -> GameInBrief:
    gold, silver = map(sitting.seat, Colour)
    first_leg, scores = sitting.match.first_leg, dict.fromkeys(Colour, 0)
    for each in sitting.game.rounds:  # in one pass, since an index is made of thousands
        scores[each.taker] += each.points
    return GameInBrief(
        number=sitting.number,
        position=position,
        evening=sitting.evening if sitting.begun else 0,
        rivals=rivals(sitting),
        scores=(scores[Colour.GOLD], scores[Colour.SILVER]),
        rounds=len(sitting.game.bids),
        counts=sitting.counts,
        marks=sitting.marks,
        opponent_changed=sitting.opponent_changed,
        dealt=sitting.dealt,
        first_leg=(first_leg[gold], first_leg[silver]) if first_leg else None,
        date=sitting.date,
        key=game_key(sitting.game),
        given_away=None,
    )


def game_key(game: Game) -> bytes:
    cards = [2 * card.value + (card.faces is Colour.GOLD) for card in game.deal]
    return blake2b(bytes(sum(game.bids, tuple(cards))), digest_size=KEY_LENGTH).digest()


def rivals(bidding: Bidding) -> tuple[Rival, Rival]:
    def rival(colour: Colour) -> Rival:
        seat, solo = bidding.seat(colour), bidding.solo
        if solo and solo.seat is seat:
            return solo.level
        return bidding.player_ids[seat] if isinstance(bidding, Sitting) else NOBODY

    return rival(Colour.GOLD), rival(Colour.SILVER)


def counted(games: Iterable[GameInBrief], roster: Roster) -> Iterator[GameInBrief]:
    """Those that count, with each player under their present id.

    A game between two records of one person is left out.
    """
    into = dict[Rival, Rival]((each.old, each.into) for each in roster.mergers)
    for game in games:
        gold, silver = game.rivals
        if gold in into or silver in into:
            gold, silver = into.get(gold, gold), into.get(silver, silver)
            game = game._replace(rivals=(gold, silver), counts=game.counts and gold != silver)
        if game.counts:
            yield game
