"""Coins, lids, buttons, faults, power cuts and time, thrown at the table in any order."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from obolos.model import events
from obolos.model.facts import Setup, Why
from obolos.model.seats import SEATS
from obolos.model.sitting import Bidding, Practice
from obolos.model.tags import Enrolment
from obolos.model.views import Bid, OneWay, Reveal
from obolos.table.actions import games
from tests.support.evening import COINS_AND_CARDS, PHONE, SPARE, TAGS, Evening
from tests.support.soak import WHOLE

players = st.sampled_from([0, 1])
tags = st.sampled_from([*(tag.uid for tag in TAGS), SPARE, PHONE])


def score_by_hand(sitting):
    """Worked out apart from `obolos.rules`."""
    score = {"gold": 0, "silver": 0}
    for card, (gold, silver) in zip(sitting.game.deal, sitting.game.bids, strict=False):
        taker = "gold" if gold > silver else "silver" if silver > gold else card.faces
        score[taker] += card.value - (silver if taker == "gold" else gold)
    return score


class AnyOrder(RuleBasedStateMachine):
    evening = None

    @initialize(
        lids=st.sampled_from([SEATS, SEATS, (), SEATS[:1]]),
        grace_ms=st.sampled_from([0, 400]),
        rounds=st.sampled_from([None, 0, 0, 1, 3, 12, 13]),
    )
    def set_up(self, lids, grace_ms, rounds):
        enrolment = Enrolment() if rounds is None else COINS_AND_CARDS
        self.evening = Evening(enrolment, lids=lids, grace_ms=grace_ms)
        self.players = self.evening.players
        self.checked, self.before = 0, None
        if rounds:
            self.evening.play(rounds)

    @rule(who=players, tag=tags)
    def drop(self, who, tag):
        if tag not in self.players[who].tags:
            self.players[who].drops(tag)

    @rule(who=players)
    def take_out(self, who):
        del self.players[who].tags[:1]

    @rule(who=players, then_ms=st.sampled_from([0, 5, 100]))
    def move_lid(self, who, then_ms):
        player = self.players[who]
        player.opens() if player.lid_shut else player.shuts(then_ms)

    @precondition(lambda self: self.evening.sitting and not self.evening.game.finished)
    @rule(who=st.sampled_from([(0,), (1,), (0, 1), (1, 0)]), pick=st.integers(0, 12))
    def bid(self, who, pick):
        for player in map(self.players.__getitem__, who):
            if hand := sorted(player.hand.elements()):
                player.bids(hand[pick % len(hand)])
        self.evening.wait(450)

    @rule(who=players, ms=st.sampled_from([3, 90, 90, 1100]))
    def press(self, who, ms):
        self.players[who].presses(ms)

    @rule(who=players, path=st.lists(st.integers(0, 8), min_size=1, max_size=3), nod=st.booleans())
    def work_the_menu(self, who, path, nod):
        player = self.players[who]
        player.holds()
        for taps in path:
            player.taps(taps)
            player.holds()
            if not isinstance(player.sees, OneWay):
                break
        if nod:
            self.players[1 - who].taps()

    @rule(ms=st.sampled_from([20, 310, 450, 2100]))
    def wait(self, ms):
        self.evening.wait(ms)

    @rule(minutes=st.sampled_from([0.2, 3, 11]))
    def walk_away(self, minutes):
        self.evening.skip(minutes)

    @rule(who=players, ms=st.sampled_from([80, 1000]))
    def reader_fails(self, who, ms):
        self.players[who].reader_works = False
        self.evening.wait(ms)
        self.players[who].reader_works = True

    @rule(ok=st.booleans())
    def screen(self, ok):
        self.evening.send(events.ScreenHealth(ok))

    @rule()
    def pull_the_plug(self):
        self.evening.power_up()

    @precondition(lambda self: self.evening.asks)
    @rule()
    def charon_answers(self):
        ask = self.evening.asks[-1]
        self.evening.charon_bids(ask.game.hand(ask.colour)[0])

    @invariant()
    def nothing_is_shown_that_is_not_stored(self):
        assert self.evening.table.memory == self.evening.stored
        for player in self.players:
            if isinstance(half := player.sees, Bid | Reveal):
                score = score_by_hand(self.evening.sitting)
                assert half.score == (score[player.colour], score[player.colour.other])

    @invariant()
    def each_round_is_stored_once_and_spends_fresh_coins(self):
        for save in self.evening.saves[self.checked :]:
            for sitting in (fact for fact in save.facts if isinstance(fact, Bidding)):
                uids = [uid for each in sitting.played for uid in (each.gold, each.silver) if uid]
                assert len(set(uids)) == len(uids)
                bids, before = sitting.game.bids, self.before
                if save.why is Why.ROUND:
                    assert bids[:-1] == before.game.bids
                elif save.why is Why.UNDO:
                    assert bids == before.game.bids[:-1]
                elif save.why is Why.PRACTICE:
                    assert bids == before.game.bids[: sitting.from_round - 1]
                elif save.why is Why.BACK:
                    assert isinstance(before, Practice) or (
                        sitting == before.previous and not before.begun
                    )
                elif before and before.number == sitting.number:
                    assert bids == before.game.bids
                else:
                    assert not bids and (before is None or before.over)
                self.before = sitting
        self.checked = len(self.evening.saves)

    def teardown(self):
        """Wherever they have got to, the players can get back to a game and play a round."""
        if not (evening := self.evening):
            return
        evening.send(events.ScreenHealth(True))
        evening.clear_up()
        evening.skip(minutes=2.1)
        evening.gold.shuts()  # wakes the screen, as the first tap would
        evening.gold.opens()
        evening.gold.shows(PHONE)
        self.leave_any_setup()
        evening.ask(games.EndPractice())
        evening.wait(2100)
        if evening.game.finished:
            evening.gold.taps()
        played = evening.rounds_played
        if evening.sitting.solo:
            self.charon_answers()
        for player in self.players:
            if player.seat in evening.sitting.players:
                player.bids(min(player.hand))
        evening.wait(500)
        assert evening.rounds_played == played + 1

    def leave_any_setup(self):
        evening, gold = self.evening, self.evening.gold
        for attempt in range(60):
            setup = evening.stored.draft.setup
            if setup is Setup.NONE and evening.sitting:
                return
            if setup is Setup.COINS and not evening.sitting:
                gold.shows(f"04EE00000000{attempt:02X}")
            elif setup is Setup.PLAIN_DEAL and not gold.reads.startswith("STOP"):
                gold.taps()
            else:
                gold.holds()
        pytest.fail(f"the players cannot leave {setup}")


@pytest.mark.soak
def test_any_order():
    examples = 1500 if WHOLE else 40
    run_state_machine_as_test(AnyOrder, settings=settings(max_examples=examples))
