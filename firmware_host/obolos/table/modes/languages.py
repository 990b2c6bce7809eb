"""Choosing the first language, in a way that needs none."""

from obolos.model.languages import LANGUAGES
from obolos.model.seats import SEATS, Seat
from obolos.model.views import LanguageOffer, TwoWay
from obolos.table import seat_view
from obolos.table.actions.settings import ChooseLanguage
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState

CODES = list(LANGUAGES)


class FirstLanguage(Aside):
    """A half whose button has not been tapped follows the other, so one person can set both."""

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self._tapped_to: dict[Seat, str] = {}

    def tap(self, seat: Seat) -> None:
        self.state.announcer.hush(*SEATS)
        self._tapped_to[seat] = CODES[(CODES.index(self._offer(seat)) + 1) % len(CODES)]

    def hold(self, seat: Seat) -> None:
        for each in SEATS:
            ChooseLanguage(self._offer(each)).choose(self.state, each)
        self.leave()

    def picture(self) -> TwoWay:
        return seat_view.two_way(lambda seat: LanguageOffer(self._offer(seat)))

    def _offer(self, seat: Seat) -> str:
        tapped_to = self._tapped_to
        return tapped_to.get(seat) or tapped_to.get(seat.other) or self.state.language(seat)
