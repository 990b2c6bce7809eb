"""The table takes only what was meant, and nothing unseen."""

from itertools import permutations

import pytest

from obolos.model import events
from obolos.model.effects import Sound
from obolos.model.facts import Setup
from obolos.model.tags import Enrolment
from obolos.model.views import Bid, End, Glow, Menu, Reveal
from obolos.rules import Deal
from obolos.words.messages import game
from tests.support.evening import DEAL, SPARE, TAGS, Evening, uid


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_read_of_two_tags_never_seals(evening, me, them, order):
    evening.start_from(3)
    tags = [uid(me.colour, 2), me.coin(5), me.coin(9)]
    them.bids(10)
    me.puts_in(*(tags[place] for place in order))
    evening.wait(2000)
    assert evening.rounds_played == 3
    assert me.reads.endswith("Leave only one")


def test_a_spent_coin_beside_the_bid_is_named_and_the_bid_seals_once_it_is_moved(evening, me, them):
    evening.start_from(3)
    them.bids(10)
    me.puts_in(uid(me.colour, 2), me.coin(5))
    assert me.reads == "A SPENT COIN IS TOO NEAR / Move it. Leave only one"
    me.tags.remove(uid(me.colour, 2))
    evening.wait(1000)
    assert me.sees.coins == (5, 10)


@pytest.mark.parametrize("after_ms", [0, 250, 390])
@pytest.mark.parametrize("who", ["gold", "silver"])
def test_without_lids_a_coin_lifted_within_the_grace_is_taken_back(who, after_ms):
    evening = Evening(lids=())
    evening.gold.bids(4)
    evening.silver.bids(7)
    sealed_at = max(time for time, effect, *_ in evening.trace if effect is Sound.SEALED)
    evening.wait(max(0, sealed_at + after_ms - evening.now))
    getattr(evening, who).tags.clear()
    evening.wait(2000)
    assert evening.rounds_played == 0


@pytest.mark.parametrize("ms", [0.1, 3, 9])
def test_a_spike_on_a_shut_lid_is_no_opening(evening, me, them, ms):
    me.bids(4)
    evening.heard()
    evening.trace.clear()
    me.opens(then_ms=ms)
    me.shuts()
    assert evening.trace == []
    them.bids(7)
    evening.power_up()
    for player in evening.players:
        player.opens(then_ms=ms)
        player.shuts()
    evening.wait(1000)
    assert evening.rounds_played == 0


def test_a_spike_does_not_wake_the_screen(evening, me):
    me.shuts()
    evening.skip(minutes=11)
    dark = evening.view
    me.opens(then_ms=1)
    me.shuts()
    assert evening.view == dark


def test_a_lid_that_opens_as_the_grace_ends_takes_the_bid_back(evening, me, them):
    me.bids(4)
    them.bids(7)
    evening.wait(325)
    me.opens(then_ms=1000)
    assert evening.rounds_played == 0


def test_an_opening_that_is_heard_late_is_still_an_opening(evening, me):
    me.bids(4)
    evening.power_up()
    evening.table.handle(events.Lid(me.seat, False, at=evening.now - 200))
    me.shuts()
    assert me.glow is Glow.SEALED


def test_a_result_is_held_for_a_second_and_a_half_however_quick_the_players(evening, me):
    evening.bid(4, 7)
    me.opens()
    me.tags.clear()
    evening.wait(1300)
    assert isinstance(me.sees, Reveal)
    evening.wait(150)
    assert isinstance(me.sees, Bid)


@pytest.mark.parametrize("played", [0, 12])
def test_a_result_that_is_slow_to_store_is_still_seen(evening, me, played):
    evening.start_from(played)
    evening.slow_disk = True
    evening.bid(10, 8)
    assert evening.meanwhile.picture[me.seat].message == game.locked()
    evening.clear_up()
    me.taps()
    evening.wait(3000)
    evening.finish_storing()
    evening.wait(1450)
    assert me.sees.coins in ((10, 8), (8, 10))
    evening.wait(100)
    assert isinstance(me.sees, End if played else Bid)


def test_a_coin_swapped_while_the_round_is_stored_is_not_a_bid(evening, me, them):
    evening.slow_disk = True
    evening.bid(7, 7)
    me.bids(9)
    evening.wait(2000)
    evening.finish_storing()
    evening.slow_disk = False
    them.bids(2)
    evening.wait(2000)
    assert evening.game.bids == ((7, 7),)
    assert me.reads == "NOT SEALED / Open your lid, shut it"


def test_a_result_waits_for_a_screen_that_failed_to_show_it(evening, me):
    evening.bid(4, 7)
    evening.send(events.ScreenHealth(False))
    evening.clear_up()
    evening.wait(3000)
    evening.send(events.ScreenHealth(True))
    evening.wait(1400)
    assert isinstance(me.sees, Reveal)
    evening.wait(200)
    assert isinstance(me.sees, Bid)


def test_a_tap_meant_for_something_that_has_just_timed_out_does_nothing(evening, me, them):
    evening.start_from(13)
    for items, tapper in (["Undo"], them), ([], me), (["See the rounds"], me):
        me.chooses(*items)
        evening.wait(10_500)
        tapper.taps()
        assert evening.game.finished
    evening.wait(2000)
    me.taps()
    assert evening.sitting.number == 2


def test_a_hold_that_began_in_time_still_selects(evening, me):
    me.chooses("Settings")
    evening.wait(9500)
    me.holds()
    assert evening.stored.settings.reading(me.seat).large_print


def test_there_is_a_way_back_to_the_last_game_until_the_first_result(evening, me, them):
    evening.start_from(13)
    finished = evening.sitting
    me.taps()
    me.chooses("Deal again")
    evening.power_up()
    me.chooses("Back to the last game")
    them.taps()
    assert evening.sitting == finished
    me.chooses("Mirror rematch")
    assert (evening.sitting.number, evening.game.deal) == (2, Deal.parse(DEAL).mirrored())
    evening.play(1)
    me.holds()
    assert "Back to the last game" not in me.offers


def test_without_lids_the_other_players_menu_never_blocks_a_bid():
    evening = Evening(lids=())
    evening.gold.holds()
    evening.silver.bids(7)
    assert evening.silver.glow is Glow.SEALED and isinstance(evening.gold.sees, Menu)


def test_nothing_is_enrolled_or_stepped_back_behind_a_warning():
    evening = Evening(Enrolment())
    gold, silver = evening.players
    for _ in range(7):
        gold.holds()
    gold.shows(TAGS[0].uid)
    silver.reader_works = False
    evening.wait(1000)
    gold.shows(TAGS[1].uid)
    gold.taps()
    gold.drops(TAGS[2].uid)
    silver.reader_works = True
    evening.wait(3000)
    assert evening.stored.draft.uids == (TAGS[0].uid,)
    assert gold.reads.startswith("A TAG WAS LEFT HERE") and silver.sees.big == 3


def test_no_card_is_dealt_behind_a_warning(evening, me, them):
    them.reader_works = False
    evening.wait(1000)
    me.shows(uid("card", 5))
    assert evening.stored.draft.setup is Setup.NONE


def test_a_tag_left_lying_from_the_wiring_check_gets_a_hint():
    evening = Evening(Enrolment())
    evening.silver.drops(SPARE)
    for _ in range(6):
        evening.gold.holds()
    evening.wait(2100)
    assert evening.silver.reads.startswith("A TAG WAS LEFT HERE"), "it came before its turn"
    evening.silver.empties()
    evening.silver.drops(TAGS[0].uid)
    evening.wait(1000)
    assert evening.silver.reads.startswith("ENROL GOLD COIN")
    evening.wait(1100)
    assert evening.silver.reads == "A TAG WAS LEFT HERE / Lift it off to go on"
    evening.silver.empties()
    evening.silver.drops(TAGS[0].uid)
    evening.wait(3000)
    assert evening.silver.sees.big == 3


def test_the_question_of_a_swap_shows_the_new_facings(evening, me, them):
    evening.start_from(6)
    me.chooses("Correct the deal", "Swap two", "Card 10", "Card 14")
    for player in me, them:
        first, second = player.sees.row.slots[:2]
        assert first == (14, player.colour == "gold", None)
        assert second == (10, player.colour == "silver", None)
