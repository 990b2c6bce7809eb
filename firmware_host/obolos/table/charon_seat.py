"""Charon's seat in solo play.

He is asked as soon as a round begins, and is told only the rounds already shown: nothing here
can reach a pocket.
"""

from collections.abc import Callable

from obolos.model.effects import AskCharon, HurryCharon, Request
from obolos.model.events import CharonBid
from obolos.model.sitting import Bidding
from obolos.table.clock import Clock

PATIENCE_MS = 1500


class CharonSeat:
    def __init__(self, clock: Clock, ask: Callable[[Request], None]) -> None:
        self._clock = clock
        self._ask = ask
        self._ticket = 0
        self._asked_about: Bidding | None = None
        self._hurried = False
        self.bid: CharonBid | None = None

    def follow(self, bidding: Bidding) -> None:
        """A change in the game draws a new bid. After an undo the old one has been seen."""
        was = self._asked_about
        if was and bidding.game is was.game and bidding.solo == was.solo:
            return
        self._ticket += 1
        self._asked_about, self._hurried, self.bid = bidding, False, None
        if (solo := bidding.solo) and not bidding.over:
            self._ask(AskCharon(self._ticket, bidding.game, bidding.colour(solo.seat), solo.level))

    def hear(self, bid: CharonBid) -> None:
        if bid.ticket == self._ticket and self.bid is None:
            self.bid = bid

    def awaited_since(self, moment: float) -> None:
        if self.bid is None and not self._hurried and self._clock.reached(moment + PATIENCE_MS):
            self._hurried = True
            self._ask(HurryCharon(self._ticket))
