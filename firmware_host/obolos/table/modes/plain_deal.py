"""Entering a row of plain cards with the two buttons."""

from obolos.model.facts import Draft, Setup, Why
from obolos.model.messages import Say
from obolos.model.seats import Seat
from obolos.model.views import Half, Notice, TwoWay
from obolos.rules import CARDS, Card
from obolos.table import seat_view
from obolos.table.modes.dealing import lay_out
from obolos.table.modes.mode import Mode
from obolos.table.state import TableState
from obolos.words.messages import dealing


class PlainDeal(Mode):
    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self._turns = 0

    @property
    def readers(self) -> tuple[Seat, ...]:
        return ()

    @property
    def _choice(self) -> int | Say[[]]:
        """A wheel of the unused values, with the ways out between the highest and the lowest."""
        row = self.state.memory.draft.cards
        used = {card.value for card in row}
        wheel: list[int | Say[[]]] = [value for value in CARDS if value not in used]
        wheel += [dealing.pick_stop, dealing.pick_back] if row else [dealing.pick_stop]
        return wheel[self._turns % len(wheel)]

    def tap(self, seat: Seat) -> None:
        self._turns += 1 if seat is self.state.sitting.gold_seat else -1

    def hold(self, seat: Seat) -> None:
        state, row, choice = self.state, self.state.memory.draft.cards, self._choice
        self._turns = 0
        if isinstance(choice, int):
            lay_out(state, Setup.PLAIN_DEAL, (*row, Card(choice, state.sitting.colour(seat))))
        elif choice is dealing.pick_back:
            state.save(Why.DRAFT, Draft(Setup.PLAIN_DEAL, cards=row[:-1]))
        else:
            state.save(Why.DRAFT, Draft())

    def picture(self) -> TwoWay:
        return seat_view.two_way(self._half)

    def _half(self, seat: Seat) -> Half:
        sitting, cards, choice = self.state.sitting, self.state.memory.draft.cards, self._choice
        row = seat_view.row_so_far(sitting, seat, cards)
        if isinstance(choice, Say):
            return Notice(choice(), row=row)
        say = dealing.pick_higher if seat is sitting.gold_seat else dealing.pick_lower
        return Notice(say(), big=choice, row=row)
