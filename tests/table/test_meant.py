"""The table takes only what was meant, and nothing unseen."""

from itertools import permutations

import pytest

from obolos.model import events
from obolos.model.effects import Sound
from obolos.model.facts import Setup
from obolos.model.views import Bid, End, Glow, Menu, Reveal
from obolos.rules import Deal
from obolos.testing import StepFailed
from obolos.words.messages import game
from tests.support.usual import DEAL, SPARE, TAGS, reads, sit_down, uid


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_read_of_two_tags_never_seals(table, me, them, order):
    table.start_from(3)
    tags = [uid(me.colour, 2), me.coin(5), me.coin(9)]
    them.bids(10)
    me.puts_in(*(tags[place] for place in order))
    table.wait(2)
    assert table.rounds_played == 3
    assert reads(me).endswith("Leave only one")


def test_a_spent_coin_beside_the_bid_is_named_and_the_bid_seals_once_it_is_moved(table, me, them):
    table.start_from(3)
    them.bids(10)
    me.puts_in(uid(me.colour, 2), me.coin(5))
    assert reads(me) == "A SPENT COIN IS TOO NEAR / Move it. Leave only one"
    me.pocket.take(uid(me.colour, 2))
    table.wait(1)
    assert me.sees.coins == (5, 10)


@pytest.mark.parametrize("after_ms", [0, 250, 390])
@pytest.mark.parametrize("who", ["gold", "silver"])
def test_without_lids_a_coin_lifted_within_the_grace_is_taken_back(who, after_ms):
    table = sit_down(lids=())
    table.gold.bids(4)
    table.silver.seals(7)
    sealed_at = max(time for time, effect, *_ in table.trace if effect is Sound.SEALED)
    table.wait((max(0, sealed_at + after_ms - table.stage.clock.ms)) / 1000)
    getattr(table, who).pocket.clear()
    table.wait(2)
    assert table.rounds_played == 0


@pytest.mark.parametrize("ms", [0.1, 3, 9])
def test_a_spike_on_a_shut_lid_is_no_opening(table, me, them, ms):
    me.bids(4)
    table.heard()
    table.trace.clear()
    me.pocket.open()
    table.wait(ms / 1000)
    me.shuts()
    assert table.trace == []
    them.seals(7)
    table.restart()
    for player in table.players:
        player.pocket.open()
        table.wait(ms / 1000)
        player.shuts()
    table.wait(1)
    assert table.rounds_played == 0


def test_a_spike_does_not_wake_the_screen(table, me):
    me.shuts()
    table.wait(11 * 60)
    dark = table.view
    me.pocket.open()
    table.wait(0.001)
    me.shuts()
    assert table.view == dark


def test_a_lid_that_opens_as_the_grace_ends_takes_the_bid_back(table, me, them):
    me.bids(4)
    them.seals(7)
    sealed_at = max(time for time, effect in table.trace if effect is Sound.SEALED)
    table.wait((sealed_at + 395 - table.stage.clock.ms) / 1000)
    me.pocket.open()
    table.wait(1)
    assert table.rounds_played == 0


def test_an_opening_that_is_heard_late_is_still_an_opening(table, me):
    me.bids(4)
    table.restart()
    table.stage.clock.ms -= 200
    me.pocket.open()
    table.stage.clock.ms += 200
    me.shuts()
    assert me.glow is Glow.SEALED


def test_a_result_is_held_for_a_second_and_a_half_however_quick_the_players(table, me):
    table.bid(4, 7)
    me.opens()
    me.pocket.clear()
    table.wait(1.3)
    assert isinstance(me.sees, Reveal)
    table.wait(0.15)
    assert isinstance(me.sees, Bid)


@pytest.mark.parametrize("played", [0, 12])
def test_a_result_that_is_slow_to_store_is_still_seen(table, me, played):
    table.start_from(played)

    def meanwhile():
        table.wait(0.2)
        assert me.sees.message == game.locked()
        table.clear_up()
        me.taps()
        table.wait(3)

    table.while_storing(meanwhile)
    table.bid(10, 8)
    table.wait(1.45)
    assert me.sees.coins in ((10, 8), (8, 10))
    table.wait(0.1)
    assert isinstance(me.sees, End if played else Bid)


def test_a_coin_swapped_while_the_round_is_stored_is_not_a_bid(table, me, them):
    table.while_storing(lambda: (me.seals(9), table.wait(2)))
    table.bid(7, 7)
    them.bids(2)
    table.wait(2)
    assert table.game.bids == ((7, 7),)
    assert reads(me) == "NOT SEALED / Open your lid, shut it"


def test_a_result_waits_for_a_screen_that_failed_to_show_it(table, me):
    table.bid(4, 7)
    table.post(events.ScreenHealth(False))
    table.clear_up()
    table.wait(3)
    table.post(events.ScreenHealth(True))
    table.wait(1.4)
    assert isinstance(me.sees, Reveal)
    table.wait(0.2)
    assert isinstance(me.sees, Bid)


def test_a_tap_meant_for_something_that_has_just_timed_out_does_nothing(table, me, them):
    table.start_from(13)
    for items, tapper in (["Undo"], them), ([], me), (["See the rounds"], me):
        me.chooses(*items) if items else me.holds()
        table.wait(10.5)
        tapper.taps()
        assert table.game.finished
    table.wait(2)
    me.taps()
    assert table.sitting.number == 2


def test_a_hold_that_began_in_time_still_selects(table, me):
    me.chooses("Settings")
    table.wait(9.5)
    me.holds()
    assert table.stored.settings.reading(me.seat).large_print


def test_there_is_a_way_back_to_the_last_game_until_the_first_result(table, me, them):
    table.start_from(13)
    finished = table.sitting
    me.taps()
    me.chooses("Deal again")
    table.restart()
    me.chooses("Back to the last game")
    them.agrees()
    assert table.sitting == finished
    me.chooses("Mirror rematch")
    assert (table.sitting.number, table.game.deal) == (2, Deal.parse(DEAL).mirrored())
    table.play(1)
    with pytest.raises(StepFailed, match="no item"):
        me.chooses("Back to the last game")


def test_without_lids_the_other_players_menu_never_blocks_a_bid():
    table = sit_down(lids=())
    table.gold.holds()
    table.silver.bids(7)
    assert table.silver.glow is Glow.SEALED and isinstance(table.gold.sees, Menu)


def test_nothing_is_enrolled_or_stepped_back_behind_a_warning():
    table = sit_down(enrolled=False)
    gold, silver = table.players
    for _ in range(7):
        gold.holds()
    gold.shows(TAGS[0].uid)
    table.faults.set("unplugged", True, silver.seat)
    table.wait(1)
    gold.shows(TAGS[1].uid)
    gold.taps()
    gold.lays(TAGS[2].uid)
    table.faults.set("unplugged", False, silver.seat)
    table.wait(3)
    assert table.stored.draft.uids == (TAGS[0].uid,)
    assert reads(gold).startswith("A TAG WAS LEFT HERE") and silver.sees.big == 3


def test_no_card_is_dealt_behind_a_warning(table, me, them):
    table.faults.set("unplugged", True, them.seat)
    table.wait(1)
    me.shows(uid("card", 5))
    assert table.stored.draft.setup is Setup.NONE


def test_a_tag_left_lying_from_the_wiring_check_gets_a_hint():
    table = sit_down(enrolled=False)
    table.silver.lays(SPARE)
    for _ in range(6):
        table.gold.holds()
    table.wait(2.1)
    assert reads(table.silver).startswith("A TAG WAS LEFT HERE"), "it came before its turn"
    table.silver.clears()
    table.silver.lays(TAGS[0].uid)
    table.wait(1)
    assert reads(table.silver).startswith("ENROL GOLD COIN")
    table.wait(1.1)
    assert reads(table.silver) == "A TAG WAS LEFT HERE / Lift it off to go on"
    table.silver.clears()
    table.silver.lays(TAGS[0].uid)
    table.wait(3)
    assert table.silver.sees.big == 3


def test_the_question_of_a_swap_shows_the_new_facings(table, me, them):
    table.start_from(6)
    me.chooses("Swap two", "Card 10", "Card 14")
    for player in me, them:
        first, second = player.sees.row.slots[:2]
        assert first == (14, player.colour == "gold", None)
        assert second == (10, player.colour == "silver", None)
