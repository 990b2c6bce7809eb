"""Two tables that differ only in one hidden coin look the same to its opponent until the reveal.

The menu's items are found by walking it, so a new mode is covered without a word added here.
"""

from dataclasses import replace
from functools import cache
from itertools import takewhile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from obolos.model.effects import HurryCharon, Save
from obolos.model.facts import Setup, Why
from obolos.model.seats import BySeat
from obolos.model.upkeep import Upkeep
from obolos.model.views import Menu
from obolos.testing.menus import Twin, menu_at
from tests.support.soak import WHOLE
from tests.support.usual import ARIADNE, LOPSIDED, PHONE, SPARE, opened, reads, sit_down, uid

HIDDEN = (5, 8)  # neither is bid in the first rounds of the usual game
BUILDS = {"lids": {}, "button": {"lids": False}, "time": {"seal": "time"}}
STARTS = ("first bid", "under way", "rematch", "own row")


class Spying:
    """One player has a hidden coin, and the other tries to find out which."""

    def __init__(self, value, colour, build, start):
        self.table = table = sit_down(**BUILDS[build], withheld=(Upkeep, HurryCharon))
        self.hider, self.build = getattr(table, colour), build
        self.spy, self.coin = self.hider.other, uid(colour, value)
        table.start_from({"first bid": 0, "under way": 2, "rematch": 13}.get(start, 0))
        if start == "own row":
            table.enrols(ARIADNE)
            row = replace(table.sitting.corrected(LOPSIDED), real_cards=True, player_ids=BySeat(1))
            table.store(row)
        if start == "rematch":
            self.spy.taps()
        table.trace.clear()

    def hide(self):
        if not self.hider.pocket.tags:
            self.table.faults.clear()
            self.hider.puts_in(self.coin)
            if self.build == "button":
                self.hider.taps()

    def choose(self, path):
        """Each number is a place in whatever menu is showing."""
        if not isinstance(self.spy.sees, Menu):
            self.spy.holds()
        for place in path:
            if isinstance(menu := self.spy.sees, Menu):
                self.spy.taps((place - menu.cursor) % len(menu.items))
                self.spy.holds()

    def agree(self):
        """The hider plays along, so that whatever lies behind a question is reached too."""
        for player in self.table.players:
            if getattr(player.sees, "yes", None) is False:
                player.agrees()

    def overhear(self, ms):
        own = self.spy.pocket.tags
        self.spy.pocket.tags += self.hider.pocket.tags
        self.table.wait(ms / 1000)
        self.spy.pocket.tags = own

    def blind(self, on):
        self.table.faults.set("clone", on, self.hider.seat)  # such a reader sees no coin
        self.table.wait(0.5)

    def miss(self, rate):
        self.table.stage.missed_share = rate
        self.table.faults.set("missed-reads", bool(rate))

    def lay(self, tag):
        tags = {"own": uid(self.spy.colour, 6), "card": uid("card", 2), "spare": SPARE}
        self.spy.pocket.tags = (tags.get(tag, PHONE),) if tag else ()
        self.table.wait(0.15)

    def lid(self):
        self.spy.opens() if self.spy.pocket.is_shut else self.spy.shuts()

    def press(self, ms):
        self.spy.presses(ms / 1000)

    def restart(self):
        self.table.restart()

    def wait(self, ms):
        self.table.wait(ms / 1000)

    def seen(self):
        """Views, sounds, saves, requests and the pace of the polls, each with its time."""

        def secret(entry):
            return not (isinstance(entry[1], Save) and entry[1].why is Why.ROUND)

        return list(takewhile(secret, self.table.trace))


def assert_alike(steps, *table):
    seen = []
    for value in HIDDEN:
        with opened:
            spying = Spying(value, *table)
            for name, *arguments in steps:
                getattr(spying, name)(*arguments)
        seen.append(spying.seen())
    for one, other in zip(*seen, strict=True):
        assert one == other


@cache
def ways_through_the_menu(start):
    """A path to each kind of item. Those that differ only in a number count as one."""
    with opened:
        spying = Spying(HIDDEN[0], "silver", "lids", start)
    stage = spying.table.stage
    twin = Twin(stage.memory, stage.service.devices.fittings, (), spying.spy.seat)

    def ways(way=(), path=(), above=()):
        menu = menu_at(twin, way)
        if not menu or menu.title.say in above:
            yield path
            return
        for place in {item.say: place for place, item in enumerate(menu.items)}.values():
            yield from ways((*way, menu.items[place]), (*path, place), (*above, menu.title.say))

    return list(ways())


PRYING = [
    ("overhear", 150),
    ("blind", True),
    ("overhear", 150),
    ("blind", False),
    ("restart",),
    ("blind", True),
    ("overhear", 150),
]


@pytest.mark.parametrize(
    ("colour", "build", "start", "bids_first"),
    [
        ("silver", "lids", "own row", False),
        ("gold", "time", "rematch", True),
        ("silver", "button", "under way", True),
    ],
)
def test_no_item_of_the_menu_tells(colour, build, start, bids_first):
    ways = ways_through_the_menu(start)
    assert len(ways) > 10
    for way in ways:
        opening = [("hide",), ("choose", way)]
        opening = opening if bids_first else opening[::-1]
        assert_alike([*opening, ("agree",), ("press", 1900), *PRYING], colour, build, start)


def steps(start):
    def step(name, *choices):
        return st.tuples(st.just(name), *map(st.sampled_from, choices))

    return st.lists(
        st.one_of(
            step("choose", ways_through_the_menu(start)),
            step("overhear", [90, 150, 1000]),
            step("blind", [True, False]),
            step("miss", [0, 0.3, 0.8]),
            step("lay", [None, "own", "card", "spare", "phone"]),
            step("press", [90, 1100, 2500]),
            step("wait", [400, 2100]),
            step("agree"),
            step("lid"),
            step("restart"),
        ),
        min_size=4,
        max_size=12,
    )


@pytest.mark.soak
@settings(max_examples=3000 if WHOLE else 60)
@given(st.sampled_from(["gold", "silver"]), st.sampled_from(list(BUILDS)), st.data())
def test_no_sequence_of_the_opponents_moves_tells(colour, build, data):
    start = data.draw(st.sampled_from(STARTS))
    moves = data.draw(steps(start))
    moves.insert(data.draw(st.integers(0, 2)), ("hide",))
    assert_alike(moves + PRYING[:3], colour, build, start)


def test_enrolling_the_cards_does_not_name_a_bid_even_after_a_restart(table, me, them):
    me.chooses("Enrol the cards")
    them.seals(7)
    assert reads(me) == "THAT IS A COIN / Lay down a card"
    table.restart()
    assert reads(me) == "THAT IS A COIN / Lay down a card"


def test_identifying_does_not_name_a_bid_that_is_overheard(table, me, them):
    them.bids(7)
    me.chooses("Identify")
    table.faults.set("clone", True, them.seat)
    table.wait(0.5)
    me.pocket.tags += them.pocket.tags
    table.wait(0.15)
    assert (reads(me), me.sees.big) == ("ONE OF THEIR COINS / Ask from their side", None)


def test_unseating_the_other_player_does_not_uncover_their_coin(table, me, them):
    them.bids(7)
    me.chooses("Charon: easy")
    me.chooses("Enrol the coins")
    me.taps()
    me.holds()
    assert table.stored.draft.setup is Setup.NONE
    me.chooses("Enrol the cards")
    table.restart()
    assert reads(me) == "THAT IS A COIN / Lay down a card"


def test_enrolling_the_coins_takes_both_players_and_stores_no_bid(table, me, them):
    them.bids(7)
    me.chooses("Enrol the coins")
    them.agrees()
    assert reads(them).startswith("CLEAR BOTH POCKETS")
    assert table.stored.draft.setup is Setup.NONE
    them.clears()
    them.agrees()
    assert table.stored.draft.setup is Setup.COINS
    them.shuts()
    them.lays(them.coin(7))
    assert reads(me).startswith("THAT MAY BE A BID")
    assert table.stored.draft.uids == ()


def test_a_coin_that_waits_under_a_lid_for_the_next_game_is_not_named(table, me, them):
    table.start_from(13)
    them.puts_in(uid(them.colour, 7))
    table.faults.set("clone", True, them.seat)
    me.chooses("Identify")
    me.pocket.tags += them.pocket.tags
    table.wait(0.15)
    assert reads(me).startswith("THAT MAY BE A BID")
