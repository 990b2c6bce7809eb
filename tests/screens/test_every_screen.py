"""Walks every screen that the buttons and a few tags reach, and holds each to the same rules.

Screens that differ only in their numbers count as one. A new menu item or question is covered
without a word added here.
"""

import re
from dataclasses import replace
from functools import cache
from random import Random
from typing import NamedTuple

import pytest

from obolos.emulator.pieces import PRINTED
from obolos.model import events
from obolos.model.effects import ReadName
from obolos.model.evening import Seating
from obolos.model.facts import Draft, Memory, Setup
from obolos.model.languages import LANGUAGES
from obolos.model.players import Roster
from obolos.model.seats import SEATS, BySeat, Seat
from obolos.model.settings import Settings
from obolos.model.sitting import Dealt, Level, Played, Sitting, Solo
from obolos.model.upkeep import Ailment, BackedUp, Checked, SwitchingOff, Upkeep, Written
from obolos.model.views import Bid, End, Menu, Notice, OneWay, Page, TwoWay
from obolos.rules import Colour, Deal, Game
from obolos.table.state import Fittings
from obolos.table.table import Table
from obolos.words.captions import caption
from obolos.words.language import language_of
from obolos.words.messages import book, machine, menus
from tests.screens.extremes import misfits
from tests.support.usual import ABOUT, ARIADNE, BIDS, DEAL, LOPSIDED, ORPHEUS, SPARE, uid
from tests.words.declared import SAYS

NEAR, FAR = SEATS
TAP, NEARLY, HOLD, PAST_THE_HIGHEST = 90, 800, 1100, 1100 + 12 * 700
# Their lists offer values, not actions.
VALUES = {menus.to_card, menus.to_coin, menus.to_round, menus.to_player, menus.to_language}
VALUES |= {book.to_nobody}
ANSWERS = {
    Upkeep.ABOUT: ABOUT,
    Upkeep.CHECK: Checked(tuple(Ailment), Written.CARD),
    Upkeep.BACK_UP: BackedUp(Written.CARD),
    Upkeep.SWITCH_OFF: SwitchingOff(Written.CARD, computer=True),
}


def after(rounds, **fields):
    sitting = Sitting(1, Game(Deal.parse(DEAL)), **fields)
    for bids in BIDS[:rounds]:
        sitting = sitting.after(*bids, Played())
    return sitting


def stored(sitting, **facts):
    return Memory(PRINTED, sitting=sitting, **facts)


NAMED = {
    "roster": Roster((ARIADNE, ORPHEUS), 2),
    "stored_seating": Seating(BySeat(1, 2)),
}
ENDED = after(13, player_ids=BySeat(1, 2), dealt=Dealt.ENTERED, real_cards=True)
OWN_ROW = replace(ENDED.followed_by(LOPSIDED, Dealt.TAGGED), real_cards=True)
STARTS = {  # what is stored, and whether Gold's reader is dead
    "first bid": (stored(after(0), settings=Settings(scoreboard=True)), False),
    "under way": (stored(after(5)), False),
    "game over": (stored(ENDED, **NAMED), False),
    "own row": (stored(OWN_ROW, **NAMED), False),
    "own row, dead reader": (stored(OWN_ROW, **NAMED), True),
    "dead reader": (stored(after(5)), True),
    "solo": (stored(after(5, solo=Solo(FAR, Level.EASY))), False),
    "practice": (stored(ENDED, practice=ENDED.to_practise(4, Colour.GOLD, NEAR, Level.EASY)), True),
    "first boot": (Memory(), False),
    "last coin": (Memory(draft=Draft(Setup.COINS, uids=tuple(PRINTED.by_uid)[:25])), False),
}


class Sitter:
    """The state machine alone: it is played again from the start for every move that is tried."""

    def __init__(self, start, moves=()):
        memory, self.dead = STARTS[start]
        self.table = Table(memory, Fittings(), rng=Random(0), fair_stock=[Deal.parse(DEAL)])
        self.now = 0
        for ms in 0, 1000, 40_000:
            self.wait(ms)
        for move in moves:
            self.make(*move)

    def send(self, event):
        response = self.table.handle(replace(event, at=self.now))
        self.view = response.view
        for effect in response.effects:
            if isinstance(effect, Upkeep):
                self.send(ANSWERS[effect])
            elif isinstance(effect, ReadName):
                self.send(events.NameRead(effect.uid, None))
        if response.meanwhile:
            self.send(events.Shown())

    def wait(self, ms):
        self.now += ms
        self.send(events.ReaderFault(NEAR) if self.dead else events.Read(NEAR, (), self.now))
        self.send(events.Read(FAR, (), self.now))

    def make(self, seat, what, times=1):
        """A press of so many milliseconds, or a tag laid down and lifted."""
        if isinstance(what, str):
            self.send(events.Read(seat, (what,), self.now))
            for _ in range(10):
                self.now += 40
                self.send(events.Read(seat, (), self.now))
            return self
        for _ in range(times):
            self.table.handle(events.Button(seat, True, at=self.now))
            self.now += what
            self.send(events.Button(seat, False))
            self.now += 60
        self.send(events.Tick())
        return self

    @property
    def picture(self):
        return self.view.picture

    @property
    def halves(self):
        picture = self.picture
        return (picture.near, picture.far) if isinstance(picture, TwoWay) else (picture,)

    @property
    def judge(self):
        asked = (seat for seat, it in zip(SEATS, self.halves, strict=False) if is_question(it))
        return next(asked, None)

    @property
    def kind(self):
        return tuple(map(kind_of, self.halves))

    @property
    def effort(self):
        """What no slip may lose."""
        memory = self.table.memory
        sitting = memory.sitting
        row = sitting and (sitting.players_row or sitting.begun) and sitting.game
        return row, memory.enrolment, memory.roster


def is_question(half):
    return isinstance(half, Notice) and half.yes is not None


def kind_of(half):
    match half:
        case Notice():
            step = dict(half.message.blanks).get("step")
            return half.message.say, half.hint, half.yes, bool(half.row), bool(half.bid), step
        case Menu():
            return half.title.say, tuple(dict.fromkeys(item.say for item in half.items))
        case Page():
            return half.text
    return type(half)


class Screen(NamedTuple):
    start: str
    moves: tuple
    sitter: Sitter
    leads_to: set

    def again(self):
        return Sitter(self.start, self.moves)


def moves_at(sitter):
    """Each is a list of presses or tags."""
    picture = sitter.picture
    if isinstance(picture, Menu):
        places = {item.say: place for place, item in enumerate(picture.items)}.values()
        taps = ((place - picture.cursor) % len(picture.items) for place in places)
        return [((picture.facing, TAP, count), (picture.facing, HOLD)) for count in taps]
    if not isinstance(picture, TwoWay):
        return [((picture.facing, ms),) for ms in (TAP, HOLD)]
    if judge := sitter.judge:
        return [((judge, TAP),), ((judge, HOLD),), ((judge.other, HOLD),)]
    tags = () if sitter.dead else (SPARE, uid("card", 9), uid("gold", 10))
    moves = [((NEAR, what),) for what in (TAP, HOLD, PAST_THE_HIGHEST, *tags)]
    return [*moves, ((FAR, HOLD),) if isinstance(picture.far, Notice) else ((FAR, TAP),)]


@cache
def screens():
    found = {}
    for start in STARTS:
        first = Screen(start, (), Sitter(start), set())
        found[start, first.sitter.kind] = first
        queue = [first]
        for screen in queue:
            for moves in moves_at(screen.sitter):
                sitter = Sitter(start, screen.moves + moves)
                # The menu of each start is walked anew, since its items may lead elsewhere.
                picture = sitter.picture
                is_top = isinstance(picture, Menu) and not screen.moves
                key = (start if is_top else None, sitter.kind)
                screen.leads_to.add(key)
                if key not in found:
                    found[key] = Screen(start, screen.moves + moves, sitter, set())
                    queue.append(found[key])
    return found


def each(wanted=lambda sitter: True):
    return [screen for screen in screens().values() if wanted(screen.sitter)]


def is_menu(sitter):
    return isinstance(sitter.picture, Menu)


def words(sitter):
    return " ".join(part for seat in SEATS for part in caption(sitter.view, seat))


def test_the_walk_reaches_every_item_of_every_menu_and_every_question():
    items = {item.say for screen in each(is_menu) for item in screen.sitter.picture.items}
    declared = {say for say in SAYS if say.role is menus.to_close.role}
    assert declared - items == {menus.to_hear_the_tutor}  # which is only on the page
    assert len({it.sitter.kind for it in each(lambda sitter: sitter.judge)}) >= 2 * 12


def test_no_list_of_actions_has_more_than_seven_items():
    for screen in each(is_menu):
        *items, last = screen.sitter.picture.items
        assert last.say is menus.to_close
        assert len(items) < 7 or {item.say for item in items} <= VALUES, words(screen.sitter)


def test_in_a_menu_a_tap_only_moves_on_and_ten_idle_seconds_close_it():
    for screen in each(is_menu):
        sitter, menu = screen.again(), screen.sitter.picture
        memory, count = sitter.table.memory, len(menu.items)
        cursors = [sitter.make(menu.facing, TAP).picture.cursor for _ in range(count)]
        assert cursors == [(menu.cursor + taps) % count for taps in range(1, count + 1)]
        sitter.wait(10_000)
        assert not is_menu(sitter) and sitter.table.memory is memory


def test_a_question_opens_on_no_and_only_a_hold_on_yes_does_it():
    for screen in each(lambda sitter: sitter.judge):
        judge, sitter = screen.sitter.judge, screen.again()
        memory = sitter.table.memory
        if sitter.picture[judge].yes:
            assert screen.moves[-1] == (judge, TAP), words(sitter)
            continue
        answers = [sitter.make(judge, TAP).picture[judge].yes for _ in range(2)]
        assert answers == [True, False]
        sitter.make(judge, HOLD)
        assert sitter.judge is None and sitter.table.memory is memory, words(screen.sitter)


def test_a_press_that_is_nearly_a_hold_does_nothing_anywhere():
    for screen in each():
        sitter = screen.again()
        before = sitter.table.memory, sitter.picture
        for seat in SEATS:
            sitter.make(seat, NEARLY)
        if (sitter.table.memory, sitter.picture) != before:  # a passing message may have gone
            waited = screen.again()
            waited.wait(sitter.now - waited.now)
            assert (sitter.table.memory, sitter.picture) == (waited.table.memory, waited.picture)


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seat", Seat)
def test_holding_again_and_again_destroys_nothing(start, seat):
    sitter = Sitter(start)
    effort = sitter.effort
    for _ in range(12):
        assert sitter.make(seat, HOLD).effort == effort


def test_every_screen_has_a_way_out():
    """To the game or, at a table with no coins yet, to the menu."""
    found = screens()
    out = {key for key, it in found.items() if isinstance(it.sitter.halves[0], Bid | End | Menu)}
    out |= {key for key, it in found.items() if getattr(it.sitter.halves[0], "bid", None)}
    while more := {key for key, it in found.items() if key not in out and it.leads_to & out}:
        out |= more
    stuck = {it.sitter.halves[0].message.say for key, it in found.items() if key not in out}
    assert stuck == {machine.switching_off}


def test_every_screen_that_waits_says_which_press_leads_on_or_out():
    def notices(sitter):
        read = sitter.halves[:1] if getattr(sitter.picture, "solo", None) else sitter.halves
        return [it for it in read if isinstance(it, Notice | OneWay)]

    silent = set()
    for screen in each(notices):
        if not re.search(r"\b(tap|hold)\b", words(screen.sitter), re.IGNORECASE):
            later = screen.again()
            later.wait(9000)
            if later.picture == screen.sitter.picture:
                silent.add(getattr(notices(later)[0], "message", later.picture))
    assert {getattr(it, "say", type(it)) for it in silent} == {machine.switching_off}


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_message_is_shown_whole(code):
    new = {
        kind_of(half): screen.sitter.picture
        for screen in each(lambda sitter: not is_menu(sitter))
        for half in screen.sitter.halves
    }
    assert not misfits(language_of(code), {(picture, None) for picture in new.values()})
