"""Choosing a language, in ways that need none."""

from functools import partial

from obolos.model.languages import LANGUAGES
from obolos.model.seats import SEATS, Seat
from obolos.model.views import LanguageOffer, TwoWay
from obolos.table import seat_view
from obolos.table.choices import change_reading
from obolos.table.modes.menu import Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import menus

CODES = list(LANGUAGES)


def languages_menu(state: TableState, seat: Seat) -> Choosing:
    items = [
        Item(menus.to_language(name=name), partial(change_reading, state, seat, language=code))
        for code, name in LANGUAGES.items()
    ]
    return Choosing(state, seat, menus.to_languages(), items, CODES.index(_spoken(state, seat)))


class FirstLanguage(Aside):
    """A half whose button has not been tapped follows the other, so one person can set both."""

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self._tapped_to: dict[Seat, str] = {}

    def tap(self, seat: Seat) -> None:
        self.state.announcer.hush(*SEATS)
        self._tapped_to[seat] = CODES[(CODES.index(self._offer(seat)) + 1) % len(CODES)]

    def hold(self, seat: Seat) -> None:
        change_reading(self.state, Seat.NEAR, language=self._offer(Seat.NEAR))
        change_reading(self.state, Seat.FAR, language=self._offer(Seat.FAR))
        self.leave()

    def picture(self) -> TwoWay:
        return seat_view.two_way(lambda seat: LanguageOffer(self._offer(seat)))

    def _offer(self, seat: Seat) -> str:
        tapped_to = self._tapped_to
        return tapped_to.get(seat) or tapped_to.get(seat.other) or _spoken(self.state, seat)


def _spoken(state: TableState, seat: Seat) -> str:
    language = state.reading(seat).language
    return language if language in CODES else CODES[0]
