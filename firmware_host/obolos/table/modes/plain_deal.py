"""Entering a row of plain cards, with one press for each.

The player whom the card faces holds their button while the unused values run, and lets go at the
right one. The way out comes after the highest. Tagged cards may be touched to a pocket instead.
"""

from dataclasses import replace

from obolos.model.facts import Draft, Setup, Why
from obolos.model.seats import Seat
from obolos.model.views import Half, Notice, TwoWay
from obolos.rules import CARDS, Card
from obolos.table import seat_view
from obolos.table.modes.dealing import Dealing, cards_among, lay_out
from obolos.table.secrecy import Arrival
from obolos.table.state import TableState
from obolos.words.messages import dealing

VALUE_MS = 700  # long enough to see a value and let go


class PlainDeal(Dealing):
    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self._holder: Seat | None = None
        self._held_at = state.clock.now

    @property
    def readers(self) -> tuple[Seat, ...]:
        return ()

    @property
    def _unused(self) -> list[int]:
        return sorted(set(CARDS) - {card.value for card in self.cards})

    @property
    def _running(self) -> int | None:
        """The value that is up, or None for the way out."""
        wheel, clock = [*self._unused, None], self.state.clock
        turn = int((clock.now - self._held_at) // VALUE_MS)
        turn += clock.reached(self._held_at + (turn + 1) * VALUE_MS)
        return wheel[turn % len(wheel)]

    def tap(self, seat: Seat) -> None:
        if self._holder is None:
            draft = replace(self.state.memory.draft, cards=self.cards[:-1])
            self.state.save(Why.DRAFT, draft if self.cards else Draft())

    def hold(self, seat: Seat) -> None:
        self.state.announcer.hush(seat)
        if len(self._unused) == 1:
            self._enter(seat, self._unused[0])
        elif self._holder in (None, seat):
            self._holder, self._held_at = seat, self.state.clock.now

    def let_go(self, seat: Seat) -> None:
        if seat is not self._holder:
            return
        self._holder = None
        if not self.state.screen_works:  # nothing is taken unseen
            return
        if value := self._running:
            self._enter(seat, value)
        else:
            self.ask_to_stop(seat)

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        state, cards = self.state, cards_among(self.state, seat, tags)
        if len(cards) == 1 and state.memory.draft == Draft(Setup.PLAIN_DEAL):
            lay_out(state, seat, Setup.TAGGED_DEAL, tuple(cards))
        elif cards:
            super().arrive(seat, tags)

    def _enter(self, seat: Seat, value: int) -> None:
        self.lay(seat, *self.cards, Card(value, self.state.sitting.colour(seat)))

    def picture(self) -> TwoWay:
        return seat_view.two_way(self._half)

    def _half(self, seat: Seat) -> Half:
        row = self.row(seat)
        if self._holder:
            value = self._running
            return Notice(dealing.running() if value else dealing.run_out(), big=value, row=row)
        if len(self._unused) == 1:
            return Notice(dealing.last_card(), big=self._unused[0], row=row)
        if self.cards:
            return Notice(dealing.next_card(place=len(self.cards) + 1), row=row)
        sitting = self.state.sitting
        tables_row = not (sitting.begun or sitting.players_row)
        return Notice(dealing.first_card(tables_row=tables_row), row=row)
