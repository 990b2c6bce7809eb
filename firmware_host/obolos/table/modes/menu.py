"""A list that faces one player: a tap moves on, a hold selects."""

from collections.abc import Callable
from typing import NamedTuple

from obolos.model.messages import Message
from obolos.model.seats import Seat
from obolos.model.views import Menu
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import buttons, menus

IDLE_MS = 10_000


class Item(NamedTuple):
    label: Message
    select: Callable[[], Aside | None]  # gives what to show next; None is the game
    stays: bool = False  # the menu stays open, to show what has changed


class Choosing(Aside):
    idle_ms = IDLE_MS
    plays_on = True

    def __init__(
        self,
        state: TableState,
        seat: Seat,
        title: Message,
        items: list[Item] | Callable[[], list[Item]],
        cursor: int = 0,
    ) -> None:
        super().__init__(state)
        self._seat = seat
        self.seats = (seat,)
        self._title = title
        self._listing = items if callable(items) else lambda: items
        self._items = self._listed()
        self._cursor = cursor

    def _listed(self) -> list[Item]:
        return [*self._listing(), Item(menus.to_close(), lambda: None)]

    def tap(self, seat: Seat) -> None:
        if seat is self._seat:
            self._cursor = (self._cursor + 1) % len(self._items)

    def hold(self, seat: Seat) -> None:
        if seat is not self._seat:
            return
        item = self._items[self._cursor]
        if (following := item.select()) or not item.stays:
            self.leave(following)
        else:
            from_the_end, self._items = len(self._items) - self._cursor, self._listed()
            self._cursor = max(0, len(self._items) - from_the_end)

    def picture(self) -> Menu:
        labels = tuple(item.label for item in self._items)
        return Menu(self._seat, self._title, labels, self._cursor, buttons.menu_hint())
