"""Games in a row between the same two."""

from __future__ import annotations

from dataclasses import dataclass

from obolos.model.players import NOBODY
from obolos.model.seats import SEATS, BySeat


@dataclass(frozen=True, slots=True)
class Match:
    wins: BySeat = BySeat()
    first_leg: BySeat | None = None  # the scores of the game that the present one mirrors
    displaced: int = NOBODY  # whose seat the other took, to change ends: they may still sit down

    def reseated(self, before: BySeat, after: BySeat) -> tuple[Match, bool]:
        """The match once the seats hold other players, and whether they have changed ends.

        It outlasts naming an unnamed seat and changing ends. Any other change starts a new one.
        """
        if before == after:
            return self, False
        was = BySeat(*(before[seat] or self.displaced for seat in SEATS))
        if any(after[seat] and after[seat] == was[seat.other] for seat in SEATS):
            was = was.swapped()
            if any(after[seat] and was[seat] not in (NOBODY, after[seat]) for seat in SEATS):
                return Match(), False
            first_leg = self.first_leg and self.first_leg.swapped()
            displaced = next((was[seat] for seat in SEATS if not after[seat]), NOBODY)
            return Match(self.wins.swapped(), first_leg, displaced), True
        same_two = all(after[seat] == was[seat] or not was[seat] for seat in SEATS)
        return Match(self.wins, self.first_leg) if same_two else Match(), False
