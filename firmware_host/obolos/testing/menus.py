"""Finding an item of the menu by its label.

Choosing an item may change the game, so the search works the buttons of a twin: a table that has
the same memory and saves nothing. The player then walks only the way that was found.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from obolos.charon.stock import fair_deals
from obolos.model.events import Button, ReaderFault, Tick
from obolos.model.facts import Memory
from obolos.model.hand import HOLD, TAP
from obolos.model.messages import Message
from obolos.model.seats import Seat
from obolos.model.views import Menu
from obolos.table.state import Fittings
from obolos.table.table import Table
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
    table = Table(twin.memory, twin.fittings, rng=Random(0), fair_stock=fair_deals(), language="en")
    for seat in twin.dead_readers:
        table.handle(ReaderFault(seat))
    now = 0.0

    def press(*lengths: float) -> Menu | None:
        nonlocal now
        for seconds in lengths:
            table.handle(Button(twin.seat, True, at=now))
            table.handle(Button(twin.seat, False, at=now + seconds * 1000))
            now += (seconds + TAP) * 1000
        picture = table.handle(Tick(at=now)).view.picture
        return picture if isinstance(picture, Menu) else None

    menu = press(HOLD)
    for item in way:
        assert menu
        menu = press(*[TAP] * ((menu.items.index(item) - menu.cursor) % len(menu.items)), HOLD)
    return menu
