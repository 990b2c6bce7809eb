from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from obolos.model.messages import Message
from obolos.model.seats import Seat
from obolos.table.choices import change_reading, change_settings
from obolos.table.modes.menu import Choosing, Item
from obolos.table.state import TableState
from obolos.words.messages import menus


def settings_menu(state: TableState, seat: Seat, cursor: int = 0) -> Choosing:
    now, sitting = state.memory.settings, state.memory.sitting
    large = state.reading(seat).large_print

    def setting(**to: Any) -> Callable[[], None]:
        return partial(change_settings, state, replace(now, **to))

    def switch(act: Callable[[], None], cursor: int) -> Choosing:
        act()
        return settings_menu(state, seat, cursor)

    switches: dict[Message, Callable[[], None]] = {
        menus.to_large_print(on=large): partial(change_reading, state, seat, large_print=not large),
        menus.to_sound(on=now.sound): setting(sound=not now.sound),
        menus.to_fair_deals(on=now.fair_deals): setting(fair_deals=not now.fair_deals),
    }
    if sitting and sitting.solo:
        switches[menus.to_tutor(on=now.tutor)] = setting(tutor=not now.tutor)
    if state.fittings.lids:
        switches[menus.to_lids(on=now.lids)] = setting(lids=not now.lids)
    items = [Item(say, partial(switch, act, n)) for n, (say, act) in enumerate(switches.items())]
    return Choosing(state, seat, menus.settings_menu(), items, cursor)
