"""SIGKILL at random moments: nothing shown is lost, and nothing is counted twice.

Each step of a career has one gesture, and takes the memory from `before` to `after`. A kill must
leave one or the other, and `after` if its screen had reached the glass.
"""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

import pytest

from obolos.emulator.pieces import BLANKS, PRINTED
from obolos.model.events import Button, Read, Tick
from obolos.model.facts import Draft, Memory, Setup
from obolos.model.seats import SEATS
from obolos.model.sitting import Dealt
from obolos.model.tags import Enrolment
from obolos.rules import ROUNDS, Deal
from obolos.table.button import HOLD_MS
from obolos.table.state import Fittings
from obolos.table.table import Table
from tests.support.players import Players, after, first_game, hand, pixels, result_screen
from tests.support.soak import TIMEOUT, WHOLE
from tests.support.stand import Stand
from tests.support.waiting import side_by_side

NEAR, FAR = SEATS
# The chance of a kill at each step, so that the four kinds get about equal shares.
RISK = {"enrolment": 0.3, "dealing": 0.6, "bidding": 0.45, "undo": 1}
CARDS = {tag.value: tag.uid for tag in PRINTED.cards}


class Step(NamedTuple):
    kind: str
    gesture: Callable[[], None]
    after: Memory
    screen: bytes


def virtual(memory):
    """The table on virtual time, only to tell what its prompts and menus look like."""
    return Table(memory, Fittings(), rng=Random(0), fair_stock=())


def screen_at_start(memory):
    return pixels(virtual(memory).handle(Tick()).view.picture)


class Career:
    """From blank tags on, through deals, bids and undos, at a table that keeps being killed."""

    def __init__(self, stand, memory, seed):
        self.stand, self.memory = stand, memory
        self.players = Players(stand, memory.sitting, seed)
        self.luck = self.players.luck
        self.lately_shown = set()
        self.outcomes = Counter()

    @property
    def stored(self):
        """Less the evening: with no date to go by, a restart between games begins a new one."""
        return replace(self.stand.stored, stored_evening=None, stored_seating=None)

    def next_step(self, kind=None):
        memory, sitting = self.memory, self.memory.sitting
        self.players.clear_up()
        if memory.draft.setup in (Setup.COINS, Setup.CARDS):
            return self.enrol()
        if memory.draft.cards or sitting.over or sitting.untouched:
            return self.deal()
        if sitting.begun and (kind == "undo" if kind else self.luck.random() < 0.3):
            return self.undo()
        return self.bid()

    def showing(self, kind, seat, uid, *facts):
        if uid in self.lately_shown:
            self.players.let_the_table_notice()
        self.lately_shown.add(uid)
        memory = self.memory
        for fact in facts:
            memory = memory.with_fact(fact)
        pocket = self.stand.rig.pockets[seat]
        return Step(kind, lambda: pocket.drop(uid), memory, screen_at_start(memory))

    def enrol(self):
        draft = self.memory.draft
        if draft == Draft(Setup.CARDS, uids=tuple(card.uid for card in PRINTED.cards)):
            twin = virtual(self.memory)  # It starts the game, and then says that this is no coin.
            for at in range(0, 300, 50):
                view = twin.handle(Read(NEAR, (BLANKS[0],) if at else (), at, at=at)).view
            step = self.showing("enrolment", NEAR, BLANKS[0], Draft())
            return step._replace(screen=pixels(view.picture))
        draft = Draft(Setup.CARDS) if len(draft.uids) == len(PRINTED.coins) else draft
        coins = draft.setup is Setup.COINS
        tags = PRINTED.coins if coins else PRINTED.cards
        uid = tags[len(draft.uids)].uid
        facts = [replace(draft, uids=(*draft.uids, uid))]
        if uid == tags[-1].uid:
            facts.append(Enrolment(tags) if coins else PRINTED)
        return self.showing("enrolment", self.luck.choice(SEATS), uid, *facts)

    def deal(self):
        sitting, row = self.memory.sitting, self.memory.draft.cards
        dealt = {card.value for card in row}
        card = next(card for card in Deal.shuffled(self.luck) if card.value not in dealt)
        facts = [Draft(Setup.TAGGED_DEAL, cards=(*row, card))]
        if len(row) + 1 == ROUNDS:
            game = sitting.followed_by(Deal((*row, card)), Dealt.TAGGED)
            facts = [replace(game, real_cards=True), Draft()]
        return self.showing("dealing", sitting.seat(card.faces), CARDS[card.value], *facts)

    def bid(self):
        sitting = self.memory.sitting
        bids = {seat: self.luck.choice(hand(sitting, seat)) for seat in SEATS}
        played = after(sitting, bids)
        stored = self.memory.with_fact(played)

        def gesture():
            for seat, coin in bids.items():
                self.players.bid(seat, coin)

        return Step("bidding", gesture, stored, result_screen(played))

    def undo(self):
        rig, twin = self.stand.rig, virtual(self.memory)

        def screen_after(seat, at, held):
            twin.handle(Button(seat, True, at=at))
            twin.handle(Button(seat, False, at=at + held))
            return pixels(twin.handle(Tick(at=at + held + 50)).view.picture)

        for at, what in [(0, "the menu"), (2000, "the question")]:
            rig.press(NEAR)
            self.players.see(screen_after(NEAR, at, 1100), what)
            rig.release(NEAR)
            time.sleep(0.05)
        self.players.tap(FAR)
        self.players.see(screen_after(FAR, 4000, 50), "the answer Yes")
        rig.press(FAR)
        time.sleep(self.luck.uniform(0.9, 1) * HOLD_MS / 1000)  # Kills fall on both sides of it.

        def hold_on():
            threading.Timer(0.5, rig.release, [FAR]).start()

        undone = self.memory.with_fact(self.memory.sitting.undone())
        return Step("undo", hold_on, undone, screen_after(FAR, 5000, 1100))

    def take(self, step):
        step.gesture()
        self.players.see(step.screen, f"a step of {step.kind}")
        self.memory = step.after
        assert self.stored == self.memory

    def die_during(self, step):
        stand, since = self.stand, len(self.stand.frames)
        step.gesture()
        if self.luck.random() < 0.25:
            self.players.see(step.screen, f"a step of {step.kind}")
        else:  # a save comes within one idle poll, or a lid's or a button's settling
            time.sleep(
                self.luck.uniform(0, 0.09 if step.kind in ("enrolment", "dealing") else 0.05)
            )
        stand.kill()

        stored, shown = self.stored, stand.shown(step.screen, since)
        assert stored in ([step.after] if shown else [self.memory, step.after])
        outcome = "shown" if shown else "not stored" if stored == self.memory else "stored"
        self.outcomes[step.kind, outcome] += 1
        self.memory = stored
        if not (step.kind == "bidding" and stored.sitting.begun):
            self.players.clear_up()  # but coins stay under their lids, to tempt a second count

    def come_back(self):
        self.lately_shown.clear()
        self.players.sit_down()
        self.players.see(screen_at_start(self.memory), "the same place again")
        self.players.wait_for_polls(3)
        assert self.stored == self.memory

    def live(self, kills, kind=None):
        self.come_back()
        while self.outcomes.total() < kills:
            step = self.next_step(kind)
            if kind or self.luck.random() < RISK[step.kind]:
                self.die_during(step)
                self.come_back()
            else:
                self.take(step)
        assert "Traceback" not in self.stand.log
        return self.outcomes


def memory_for(kind, seed):
    sitting = first_game(seed)
    if kind in ("enrolment", None):
        return Memory(draft=Draft(Setup.COINS), sitting=sitting)
    for _ in range(0 if kind == "dealing" else 6):
        sitting = after(sitting, {seat: hand(sitting, seat)[0] for seat in SEATS})
    return Memory(PRINTED, sitting=sitting)


@pytest.mark.soak
@pytest.mark.timeout(TIMEOUT)
def test_kills(tmp_path):
    def career(seed, kills, kind=None):
        memory = memory_for(kind, seed)
        facts = [memory.enrolment, memory.draft, memory.sitting]
        with Stand(tmp_path / str(seed), *facts, seed=seed) as stand:
            return Career(stand, memory, seed).live(kills, kind)

    def table(number):
        if WHOLE:
            return sum((career(10 * number + n, 50) for n in range(2)), Counter())
        return career(number, 3, list(RISK)[number])

    outcomes = sum(side_by_side(table, range(10 if WHOLE else 4)).values(), Counter())
    assert {kind for kind, _ in outcomes} == set(RISK)
    print(f"\n{outcomes.total()} kills; none lost what was shown, none counted twice")
    for kind in RISK:
        counts = (f"{outcomes[kind, each]} {each}" for each in ("not stored", "stored", "shown"))
        print(f"  {kind}: {', '.join(counts)}")


def test_a_career_goes_on_from_the_last_card_to_a_bid(tmp_path):
    """Only the whole soak's careers are long enough to come here by themselves."""
    draft = Draft(Setup.CARDS, uids=tuple(card.uid for card in PRINTED.cards))
    memory = Memory(PRINTED, draft=draft, sitting=first_game(0))
    with Stand(tmp_path, PRINTED, draft, memory.sitting) as stand:
        career = Career(stand, memory, 0)
        career.come_back()
        for kind in "enrolment", *["dealing"] * ROUNDS, "bidding":
            career.take(step := career.next_step())
            assert step.kind == kind
