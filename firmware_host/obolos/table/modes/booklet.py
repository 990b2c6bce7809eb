from obolos.model.messages import Message
from obolos.model.seats import Seat
from obolos.model.views import Page
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import buttons


class Booklet(Aside):
    """Pages that a tap turns."""

    idle_ms = 60_000  # reading takes longer than choosing
    plays_on = True

    def __init__(self, state: TableState, seat: Seat, pages: list[Message]) -> None:
        super().__init__(state)
        self.seats = (seat,)
        self._pages, self._page = pages, 0

    def tap(self, seat: Seat) -> None:
        if seat not in self.seats:
            self.seats = (seat,)  # the other player wants a look
        elif self._page + 1 < len(self._pages):
            self._page += 1
        else:
            self.leave()

    def hold(self, seat: Seat) -> None:
        self.leave()

    def picture(self) -> Page:
        position = (self._page + 1, len(self._pages))
        return Page(self.seats[0], self._pages[self._page], position, buttons.book_hint())
