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
from obolos.model.upkeep import Upkeep
from obolos.model.views import Bid, OneWay, Reveal
from obolos.table.actions import games
from tests.support.soak import WHOLE
from tests.support.usual import PHONE, SPARE, TAGS, hand, opened, sit_down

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
    table = saves_read = None

    @initialize(
        lids=st.sampled_from([SEATS, SEATS, (), SEATS[:1]]),
        grace_ms=st.sampled_from([0, 400]),
        rounds=st.sampled_from([None, 0, 0, 1, 3, 12, 13]),
    )
    def set_up(self, lids, grace_ms, rounds):
        self.table = sit_down(
            enrolled=rounds is not None, lids=lids, grace_ms=grace_ms, withheld=(Upkeep,)
        )
        self.players = self.table.players
        self.checked, self.before = 0, None
        if rounds:
            self.table.play(rounds)

    @rule(who=players, tag=tags)
    def drop(self, who, tag):
        if tag not in self.players[who].pocket.tags:
            self.players[who].lays(tag)

    @rule(who=players)
    def take_out(self, who):
        pocket = self.players[who].pocket
        pocket.tags = pocket.tags[1:]

    @rule(who=players, then_ms=st.sampled_from([0, 5, 100]))
    def move_lid(self, who, then_ms):
        player = self.players[who]
        player.pocket.open() if player.pocket.is_shut else player.pocket.shut()
        self.table.wait(then_ms / 1000 if player.pocket.is_shut else 0.02)

    @precondition(lambda self: self.table.sitting and not self.table.sitting.game.finished)
    @rule(who=st.sampled_from([(0,), (1,), (0, 1), (1, 0)]), pick=st.integers(0, 12))
    def bid(self, who, pick):
        for player in map(self.players.__getitem__, who):
            if coins := hand(player):
                player.seals(coins[pick % len(coins)])
        self.table.wait(0.45)

    @rule(who=players, ms=st.sampled_from([3, 90, 90, 1100]))
    def press(self, who, ms):
        self.players[who].presses(ms / 1000)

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
            self.players[1 - who].holds()

    @rule(ms=st.sampled_from([20, 310, 450, 2100]))
    def wait(self, ms):
        self.table.wait(ms / 1000)

    @rule(minutes=st.sampled_from([0.2, 3, 11]))
    def walk_away(self, minutes):
        self.table.wait(minutes * 60)

    @rule(who=players, ms=st.sampled_from([80, 1000]))
    def reader_fails(self, who, ms):
        self.table.faults.set("unplugged", True, self.players[who].seat)
        self.table.wait(ms / 1000)
        self.table.faults.set("unplugged", False, self.players[who].seat)

    @rule(ok=st.booleans())
    def screen(self, ok):
        self.table.faults.set("screen-unplugged", not ok)
        self.table.wait(0)

    @rule()
    def pull_the_plug(self):
        self.table.restart()

    @precondition(lambda self: self.table.asks)
    @rule()
    def charon_answers(self):
        ask = self.table.asks[-1]
        self.table.post(events.CharonBid(ask.ticket, ask.game.hand(ask.colour)[0], exact=True))

    @invariant()
    def nothing_is_shown_that_is_not_stored(self):
        if (saves := len(self.table.saves)) != self.saves_read:  # reading the store is slow
            self.saves_read, self.stored = saves, self.table.stored
        assert self.table.stage.memory == self.stored
        for player in self.players:
            if isinstance(half := player.sees, Bid | Reveal):
                score = score_by_hand(self.table.sitting)
                assert half.score == (score[player.colour], score[player.colour.other])

    @invariant()
    def each_round_is_stored_once_and_spends_fresh_coins(self):
        for save in self.table.saves[self.checked :]:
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
        self.checked = len(self.table.saves)

    def teardown(self):
        with opened:
            if self.table:
                self.get_back_to_a_game(self.table)

    def get_back_to_a_game(self, table):
        """Wherever they have got to, the players can get back to a game and play a round."""
        table.faults.clear()
        table.clear_up()
        table.wait(2.1 * 60)
        table.gold.shuts()  # wakes the screen, as the first tap would
        table.gold.opens()
        table.gold.shows(PHONE)
        self.leave_any_setup()
        table.ask(games.EndPractice())
        table.wait(2.1)
        if table.sitting.game.finished:
            table.gold.taps()
            self.leave_any_setup()
        played = table.rounds_played
        if table.sitting.solo:
            self.charon_answers()
        for player in self.players:
            if player.seat in table.sitting.players:
                player.bids(min(hand(player)))
        table.wait(0.5)
        assert table.rounds_played == played + 1

    def leave_any_setup(self):
        table, gold = self.table, self.table.gold
        for attempt in range(60):
            setup = table.stored.draft.setup
            if setup is Setup.NONE and table.sitting:
                return
            if setup is Setup.COINS and not table.sitting:
                gold.shows(f"04EE00000000{attempt:02X}")
            elif setup in (Setup.PLAIN_DEAL, Setup.ROW_AGAIN):
                gold.taps()
            elif getattr(gold.sees, "yes", None) is False:
                gold.agrees()
            else:
                gold.holds()
        pytest.fail(f"the players cannot leave {setup}")


@pytest.mark.soak
def test_any_order():
    examples = 1500 if WHOLE else 40
    run_state_machine_as_test(AnyOrder, settings=settings(max_examples=examples))
