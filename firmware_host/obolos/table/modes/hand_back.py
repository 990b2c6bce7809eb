from obolos.model.seats import SEATS, Seat
from obolos.model.views import Notice, TwoWay
from obolos.rules import Round
from obolos.table import seat_view
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import game

HAND_BACK_MS = 8000


class HandBack(Aside):
    """Names the coins to hand back, and waits, so that they are not bid again by accident."""

    hold_opens_menu = True

    def __init__(self, state: TableState, undone: Round) -> None:
        super().__init__(state)
        self._undone = undone

    def step(self) -> None:
        """A dead reader would never say that its pocket is clear."""
        pockets = map(self.state.pocket, self.state.in_play.players)
        if all(pocket.empty or pocket.broken for pocket in pockets):
            for seat in SEATS:
                self.state.announcer.say(seat, self._half(seat), each_ms=HAND_BACK_MS)
            self.leave()

    def picture(self) -> TwoWay:
        return seat_view.for_players(self.state.in_play, self._half)

    def _half(self, seat: Seat) -> Notice:
        coin = self._undone.bid(self.state.in_play.colour(seat))
        return Notice(game.hand_back(card=self._undone.card.value), big=coin, coin=True)
