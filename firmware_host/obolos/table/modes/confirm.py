"""A question, which is worked like a menu of No and Yes. It opens on No."""

from collections.abc import Callable
from dataclasses import replace

from obolos.model.seats import SEATS, Seat
from obolos.model.views import Glow, Half, Notice, TwoWay
from obolos.table import seat_view
from obolos.table.modes.menu import IDLE_MS
from obolos.table.modes.mode import Aside
from obolos.table.reading_time import reading_ms
from obolos.table.state import TableState
from obolos.words.messages import buttons


class Confirm(Aside):
    """The judge answers. The other player can only call the question off, with a hold."""

    plays_on = True

    def __init__(
        self,
        state: TableState,
        judge: Seat,
        question: Callable[[Seat], Notice],
        agreed: Callable[[], Aside | None],
        otherwise: Callable[[], Aside | None] = lambda: None,
    ) -> None:
        super().__init__(state)
        self._judge = judge
        self._question = question
        self._agreed, self._otherwise = agreed, otherwise
        self._yes = False
        state.announcer.hush(*SEATS)
        large = any(state.reading(seat).large_print for seat in SEATS)
        self.idle_ms = max(IDLE_MS, reading_ms(self._half(judge), large=large))

    def tap(self, seat: Seat) -> None:
        self.state.announcer.hush(seat)  # so that Yes is never chosen unseen
        if seat is self._judge:
            self._yes = not self._yes

    def hold(self, seat: Seat) -> None:
        self.leave(self._agreed() if seat is self._judge and self._yes else self._otherwise())

    def picture(self) -> TwoWay:
        bidding = self.state.memory.in_play
        if bidding and self._judge in bidding.players:
            return seat_view.for_players(bidding, self._half)
        return seat_view.two_way(self._half)

    def _half(self, seat: Seat) -> Half:
        if seat is self._judge:
            return replace(self._question(seat), hint=buttons.menu_hint(), yes=self._yes)
        return replace(self._question(seat), hint=buttons.they_answer())

    def glow(self, seat: Seat) -> Glow:
        return Glow.YOUR_TURN if seat is self._judge else Glow.OFF
