"""A question that the other player's tap settles. Against Charon, the asker's own tap does."""

from collections.abc import Callable
from dataclasses import replace

from obolos.model.seats import Seat
from obolos.model.views import Glow, Half, Notice, TwoWay
from obolos.table import seat_view
from obolos.table.modes.menu import IDLE_MS
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import buttons


class Confirm(Aside):
    idle_ms = IDLE_MS
    plays_on = True

    def __init__(
        self,
        state: TableState,
        asker: Seat,
        question: Callable[[Seat], Notice],
        agreed: Callable[[], Aside | None],
        judge: Seat | None = None,
    ) -> None:
        super().__init__(state)
        self._judge = judge or (asker if state.sitting.solo else asker.other)
        self._question = question
        self._agreed = agreed

    def tap(self, seat: Seat) -> None:
        self.leave(self._agreed() if seat is self._judge else None)

    def hold(self, seat: Seat) -> None:
        self.leave()

    def picture(self) -> TwoWay:
        sitting = self.state.memory.sitting
        if sitting and self._judge in sitting.players:
            return seat_view.for_players(sitting, self._half)
        return seat_view.two_way(self._half)

    def _half(self, seat: Seat) -> Half:
        hint = buttons.you_agree if seat is self._judge else buttons.they_agree
        return replace(self._question(seat), hint=hint())

    def glow(self, seat: Seat) -> Glow:
        return Glow.YOUR_TURN if seat is self._judge else Glow.OFF
