"""Entering one round's bids with the buttons, for when a coin or a reader is missing."""

from obolos.model.seats import SEATS, Seat
from obolos.model.views import Glow, Half, Notice, TwoWay
from obolos.table import seat_view
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import game

REVEAL_MS = 5000


class OpenBids(Aside):
    idle_ms = 60_000

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self._turns = dict.fromkeys(state.in_play.players, 0)
        self._entered: dict[Seat, int] = {}

    def _choice(self, seat: Seat) -> int | None:
        """A wheel of the values in hand, then None for the way out."""
        bidding = self.state.in_play
        wheel = [*sorted(set(bidding.hands[bidding.colour(seat)])), None]
        return wheel[self._turns[seat] % len(wheel)]

    def tap(self, seat: Seat) -> None:
        if seat in self._entered:
            del self._entered[seat]
        elif seat in self._turns:
            self._turns[seat] += 1

    def hold(self, seat: Seat) -> None:
        if seat in self._turns and (value := self._choice(seat)):
            self._entered[seat] = value
        else:
            self.leave()

    def step(self) -> None:
        state = self.state
        entered = len(self._entered) == len(self._turns)
        if entered and state.resolve_open(self._entered, self.touched_at):
            for seat in SEATS:
                state.announcer.say(seat, seat_view.reveal(state.in_play, seat), each_ms=REVEAL_MS)
            self.leave()

    def picture(self) -> TwoWay:
        return seat_view.for_players(self.state.in_play, self._half)

    def _half(self, seat: Seat) -> Half:
        if (value := self._choice(seat)) is None:
            return Notice(game.stop_bids())
        say = game.bid_entered if seat in self._entered else game.enter_bid
        return Notice(say(), big=value, coin=True)

    def glow(self, seat: Seat) -> Glow:
        return Glow.SEALED if seat in self._entered else Glow.OFF
