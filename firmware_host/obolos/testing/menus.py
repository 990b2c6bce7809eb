"""Finding an item of the menu by its label.

Choosing an item may change the game, so the search works the menu of a twin, which has the same
memory, and neither saves nor draws. The player then walks only the way that was found.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from obolos.charon.stock import fair_deals
from obolos.model.facts import Memory
from obolos.model.messages import Message
from obolos.model.seats import Seat
from obolos.model.views import Menu
from obolos.table.antenna import HICCUP_MS
from obolos.table.dealer import Dealer
from obolos.table.modes.main_menu import main_menu
from obolos.table.modes.mode import Aside
from obolos.table.state import Fittings, TableState
from obolos.words.language import ENGLISH, Language
from obolos.words.wording import label

Way = tuple[Message, ...]  # the items to choose in turn, from the top of the menu


class Twin(NamedTuple):
    """All that decides what a player's menu offers."""

    memory: Memory
    fittings: Fittings
    dead_readers: tuple[Seat, ...]
    seat: Seat


def item_named(menu: Menu, wanted: str, language: Language) -> Message | None:
    """By its whole label, or else by its first words, in the player's language or in English."""
    for pattern in (r"\W*{}$", r"\W*{}(?!\w)"):
        matches = re.compile(pattern.format(re.escape(wanted)), re.IGNORECASE).match
        for item in menu.items:
            if any(matches(label(each, item)) for each in {language, ENGLISH}):
                return item
    return None


def ways_to(twin: Twin, wanted: str, language: Language) -> list[Way]:
    """Those that are shortest. There is more than one if the label is not enough to tell."""
    for menus in levels(twin):
        found = ((way, item_named(menu, wanted, language)) for way, menu in menus.items())
        if ways := [(*way, item) for way, item in found if item]:
            return ways
    return []


def levels(twin: Twin) -> Iterator[dict[Way, Menu]]:
    """The top of the menu, then the menus that its items open, and so on down."""
    ways: list[Way] = [()]
    titles: set[Message] = set()
    while ways:
        opened = ((way, menu_at(twin, way)) for way in ways)
        menus = {way: menu for way, menu in opened if menu and menu.title not in titles}
        yield menus
        titles.update(menu.title for menu in menus.values())
        ways = [(*way, item) for way, menu in menus.items() for item in menu.items]


@lru_cache(4096)
def menu_at(twin: Twin, way: Way) -> Menu | None:
    state = TableState(twin.memory, twin.fittings, Dealer(Random(0), fair_deals(), None), now=0)
    for seat in twin.dead_readers:
        state.hear_fault(seat)
    state.clock.move_to(HICCUP_MS)
    mode: Aside = main_menu(state, twin.seat)
    for item in way:
        menu = mode.picture()
        assert isinstance(menu, Menu)
        for _ in range((menu.items.index(item) - menu.cursor) % len(menu.items)):
            mode.tap(twin.seat)
        mode.hold(twin.seat)
        if mode.next is None:
            return None
        mode = mode.next
    picture = mode.picture()
    return picture if isinstance(picture, Menu) else None
