"""A question that one player's tap settles."""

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
        judge: Seat,
        question: Callable[[Seat], Notice],
        agreed: Callable[[], Aside | None],
    ) -> None:
        super().__init__(state)
        self._judge = judge
        self._question = question
        self._agreed = agreed

    def tap(self, seat: Seat) -> None:
        self.leave(self._agreed() if seat is self._judge else None)

    def hold(self, seat: Seat) -> None:
        self.leave()

    def picture(self) -> TwoWay:
        bidding = self.state.memory.in_play
        if bidding and self._judge in bidding.players:
            return seat_view.for_players(bidding, self._half)
        return seat_view.two_way(self._half)

    def _half(self, seat: Seat) -> Half:
        hint = buttons.you_agree if seat is self._judge else buttons.they_agree
        return replace(self._question(seat), hint=hint())

    def glow(self, seat: Seat) -> Glow:
        return Glow.YOUR_TURN if seat is self._judge else Glow.OFF
