"""One gathering, and who sits at the table in it. Both outlast a game and a match."""

from __future__ import annotations

from dataclasses import dataclass

from obolos.model.players import NOBODY
from obolos.model.seats import BySeat, Seat


@dataclass(frozen=True, slots=True)
class Evening:
    number: int = 1
    # The Unix time of its latest result or, until it has one, of its latest seating. None where
    # the system's clock could not be trusted.
    date: int | None = None
    has_results: bool = False


@dataclass(frozen=True, slots=True)
class Seating:
    """A game that is not over is theirs. One that is over keeps those who played it."""

    player_ids: BySeat = BySeat()

    def with_player(self, seat: Seat, player_id: int) -> Seating:
        """Nobody sits in both seats."""
        return Seating(self.without(player_id).player_ids.having(seat, player_id))

    def without(self, player_id: int) -> Seating:
        ids = (self.player_ids[seat] for seat in Seat)
        return Seating(BySeat(*(NOBODY if each == player_id else each for each in ids)))
