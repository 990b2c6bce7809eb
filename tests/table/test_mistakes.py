"""What goes wrong with coins, tags and lids. A mistake uses up no coin, and clears itself."""

import pytest

from obolos.model import events
from obolos.model.effects import Sound
from obolos.model.seats import Seat
from obolos.model.views import Bid, Glow, Reveal, UnspentCoins
from obolos.rules import Colour
from tests.support.evening import PHONE, SPARE, uid


@pytest.mark.parametrize(
    ("tags", "notice"),
    [
        ([uid("silver", 5)], "NOT YOUR COLOUR / Bid a gold coin"),
        ([uid("silver", 7)], "NOT YOUR COLOUR / Bid a gold coin"),
        ([uid("gold", 4)], "COIN ALREADY SPENT / Bid another one"),
        ([uid("gold", 10)], "COIN ALREADY SPENT / Bid another one"),
        ([uid("gold", 5), uid("gold", 6)], "TWO COINS / Leave only one"),
        ([uid("card", 5)], "THAT IS A CARD / Bid a coin"),
        ([SPARE], "NOT A GAME COIN / Take it away"),
        ([uid("gold", 5), PHONE], "NOT A GAME COIN / Take it away"),
    ],
)
def test_a_wrong_tag_is_refused_and_the_other_seal_stands(evening, gold, silver, tags, notice):
    evening.play(3)
    silver.bids(10)
    evening.heard()
    gold.puts_in(*tags)
    evening.wait(3000)
    assert gold.reads == notice
    assert (gold.glow, silver.glow) == (Glow.MISTAKE, Glow.SEALED)
    assert evening.heard() == [Sound.MISTAKE]
    assert evening.rounds_played == 3
    gold.bids(10)
    evening.wait(800)
    assert evening.game.bids[3] == (10, 10)


def test_both_holding_the_other_colour_swaps_the_seats(evening, gold, silver):
    facings = [slot.faces_you for slot in gold.sees.row.slots]
    gold.puts_in(uid("silver", 4))
    silver.puts_in(uid("gold", 4))
    evening.wait(500)
    assert (gold.colour, silver.colour) == (Colour.SILVER, Colour.GOLD)
    assert silver.sees.score == (6, 0), "the tie went to the seat that the card faced"
    evening.clear_up()
    assert [slot.faces_you for slot in gold.sees.row.slots] == facings


def test_the_seats_do_not_swap_after_the_first_result(evening, gold, silver):
    evening.play(1)
    gold.puts_in(uid("silver", 5))
    silver.puts_in(uid("gold", 5))
    evening.wait(1000)
    assert gold.colour is Colour.GOLD
    assert silver.reads == "NOT YOUR COLOUR / Bid a silver coin"


def test_last_rounds_coin_is_asked_for_quietly(evening, gold):
    evening.bid(4, 7)
    evening.heard()
    gold.opens()
    evening.wait(1500)
    gold.shuts()
    assert gold.reads == "LAST COIN STILL INSIDE / Take it out"
    gold.empties()
    assert isinstance(gold.sees, Bid)
    gold.puts_in(uid("gold", 4))
    assert gold.reads == "LAST COIN STILL INSIDE / Take it out"
    assert evening.heard() == []


@pytest.mark.parametrize("turn_ms", [5, 40, 150])
def test_two_coins_that_answer_in_turn_never_resolve(evening, gold, silver, turn_ms):
    silver.bids(7)
    gold.shuts(then_ms=0)
    for turn in range(3000 // turn_ms):
        gold.tags[:] = [gold.coin(4 + turn % 2)]
        evening.wait(turn_ms)
    assert evening.rounds_played == 0
    assert gold.reads == "TWO COINS / Leave only one"


def test_readers_that_swap_names_are_named(evening, me, them):
    evening.play(1)
    for player in evening.players:
        evening.send(events.ReaderFault(player.seat))
    evening.wait(400)
    them.drops(me.coin(5))
    me.shuts()
    assert me.reads == them.reads == "READERS SWAPPED? / Swap their two plugs"
    me.puts_in(them.coin(5))
    them.shuts()
    assert me.reads == them.reads == "READERS SWAPPED? / Swap their two plugs"
    me.tags, them.tags = them.tags, me.tags
    evening.wait(1500)
    assert evening.game.bids[1] == (5, 5)


def test_a_lid_that_was_shut_long_before_does_not_blame_the_readers(evening, me, them):
    me.shuts(then_ms=1000)
    them.drops(me.coin(5))
    assert them.reads.startswith("NOT YOUR COLOUR")


def test_a_reopened_lid_is_told_how_to_bid(evening, me):
    me.drops(me.coin(4))
    evening.wait(3000)
    assert isinstance(me.sees, Bid)
    me.shuts()
    me.opens()
    assert me.reads == "NOT SEALED / Shut your lid to bid"
    me.empties()
    me.drops(me.coin(4))
    assert isinstance(me.sees, Bid)


def test_a_spent_coin_does_not_stand_in_for_a_sealed_one(evening, gold):
    evening.play(2)
    gold.bids(2)
    gold.tags[:] = [uid("gold", 4)]
    evening.wait(600)
    assert gold.reads.startswith("COIN ALREADY SPENT")


def test_another_tag_unseals(evening, gold, silver):
    gold.bids(4)
    gold.drops(PHONE)
    assert not silver.sees.them_sealed
    gold.tags.remove(PHONE)
    evening.wait(500)
    assert silver.sees.them_sealed


def test_a_shut_empty_pocket_stays_quiet_then_hints(evening, gold):
    gold.taps()
    gold.shuts(then_ms=1900)
    assert isinstance(gold.sees, UnspentCoins)
    evening.wait(200)
    assert gold.reads.startswith("NO COIN READ")
    assert evening.heard() == []


def test_one_tag_in_both_pockets_is_cross_talk(evening, gold, silver):
    gold.bids(4)
    silver.puts_in(silver.coin(7), gold.coin(4))
    evening.wait(1000)
    assert gold.reads == silver.reads == "BOTH READERS SEE ONE TAG / Centre it in its pocket"
    assert evening.rounds_played == 0


def test_a_coin_moved_quickly_to_the_right_pocket_is_not_cross_talk(evening, gold, silver):
    silver.drops(gold.coin(4))
    silver.tags.clear()
    gold.drops(gold.coin(4))
    assert isinstance(gold.sees, Bid)


def test_a_bouncing_lid_is_one_event(evening, gold, silver):
    silver.bids(7)
    gold.drops(gold.coin(4))
    for _ in range(5):
        gold.shuts(then_ms=12)
        gold.opens()
        evening.wait(3)
    gold.shuts(then_ms=500)
    for _ in range(5):
        gold.opens()
        gold.shuts(then_ms=4)
    gold.opens()
    evening.wait(1000)
    assert evening.rounds_played == 1
    assert evening.heard() == [Sound.SEALED, Sound.SEALED, Sound.SILVER_TAKES]
    assert isinstance(gold.sees, Reveal)


def test_a_bouncing_button_is_one_tap_and_quick_taps_are_two(evening, gold):
    for down, ms in [(1, 2), (0, 1), (1, 3), (0, 2), (1, 70), (0, 2), (1, 4), (0, 66)]:
        evening.send(events.Button(Seat.NEAR, bool(down)))
        evening.wait(ms)
    assert isinstance(gold.sees, UnspentCoins)
    gold.taps(2)  # 150 ms apart
    assert isinstance(gold.sees, Bid)


def test_a_glitch_on_a_button_is_nothing(evening, gold):
    gold.presses(ms=3)
    assert isinstance(gold.sees, Bid)
