"""What goes wrong with coins, tags and lids. A mistake uses up no coin, and clears itself."""

import pytest

from obolos.model import events
from obolos.model.effects import Sound
from obolos.model.seats import Seat
from obolos.model.views import Bid, Glow, Reveal, UnspentCoins
from obolos.rules import Colour
from tests.support.usual import PHONE, SPARE, reads, uid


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
def test_a_wrong_tag_is_refused_and_the_other_seal_stands(table, gold, silver, tags, notice):
    table.play(3)
    silver.bids(10)
    table.heard()
    gold.puts_in(*tags)
    table.wait(3)
    assert reads(gold) == notice
    assert (gold.glow, silver.glow) == (Glow.MISTAKE, Glow.SEALED)
    assert table.heard() == [Sound.MISTAKE]
    assert table.rounds_played == 3
    gold.bids(10)
    table.wait(0.8)
    assert table.game.bids[3] == (10, 10)


def test_both_holding_the_other_colour_swaps_the_seats(table, gold, silver):
    facings = [slot.faces_you for slot in gold.sees.row.slots]
    gold.puts_in(uid("silver", 4))
    silver.puts_in(uid("gold", 4))
    table.wait(0.5)
    assert (gold.colour, silver.colour) == (Colour.SILVER, Colour.GOLD)
    assert silver.sees.score == (6, 0), "the tie went to the seat that the card faced"
    table.clear_up()
    assert [slot.faces_you for slot in gold.sees.row.slots] == facings


def test_the_seats_do_not_swap_after_the_first_result(table, gold, silver):
    table.play(1)
    gold.puts_in(uid("silver", 5))
    silver.puts_in(uid("gold", 5))
    table.wait(1)
    assert gold.colour is Colour.GOLD
    assert reads(silver) == "NOT YOUR COLOUR / Bid a silver coin"


def test_last_rounds_coin_is_asked_for_quietly(table, gold):
    table.bid(4, 7)
    table.heard()
    gold.opens()
    table.wait(1.5)
    gold.shuts()
    assert reads(gold) == "LAST COIN STILL INSIDE / Take it out"
    gold.clears()
    assert isinstance(gold.sees, Bid)
    assert table.heard() == []
    gold.puts_in(uid("gold", 4))  # laid again, it is not still inside
    assert reads(gold) == "COIN ALREADY SPENT / Bid another one"


@pytest.mark.parametrize("turn_ms", [5, 40, 150])
def test_two_coins_that_answer_in_turn_never_resolve(table, gold, silver, turn_ms):
    silver.bids(7)
    gold.pocket.shut()
    for ms in range(0, 3000, 5):  # the quickest of readers, so that it misses no turn
        coin = gold.coin(4 + ms // turn_ms % 2)
        table.post(events.Read(gold.seat, (coin,), table.stage.clock.ms))
        table.wait(0.005)
    assert table.rounds_played == 0
    assert reads(gold) == "TWO COINS / Leave only one"


def test_readers_that_swap_names_are_named(table, me, them):
    table.play(1)
    table.faults.set("unplugged", True)
    table.wait(0.1)
    table.faults.clear()
    table.wait(0.4)
    them.lays(me.coin(5))
    me.shuts()
    assert reads(me) == reads(them) == "READERS SWAPPED? / Swap their two plugs"
    me.puts_in(them.coin(5))
    them.shuts()
    assert reads(me) == reads(them) == "READERS SWAPPED? / Swap their two plugs"
    me.pocket.tags, them.pocket.tags = them.pocket.tags, me.pocket.tags
    table.wait(1.5)
    assert table.game.bids[1] == (5, 5)


def test_a_lid_that_was_shut_long_before_does_not_blame_the_readers(table, me, them):
    me.pocket.shut()
    table.wait(1)
    them.lays(me.coin(5))
    assert reads(them).startswith("NOT YOUR COLOUR")


def test_a_reopened_lid_is_told_how_to_bid(table, me):
    me.lays(me.coin(4))
    table.wait(3)
    assert isinstance(me.sees, Bid)
    me.shuts()
    me.opens()
    assert reads(me) == "NOT SEALED / Shut your lid to bid"
    me.clears()
    me.lays(me.coin(4))
    assert isinstance(me.sees, Bid)


def test_a_spent_coin_does_not_stand_in_for_a_sealed_one(table, gold):
    table.play(2)
    gold.bids(2)
    gold.pocket.tags = (uid("gold", 4),)
    table.wait(0.6)
    assert reads(gold).startswith("COIN ALREADY SPENT")


def test_another_tag_unseals(table, gold, silver):
    gold.bids(4)
    gold.lays(PHONE)
    assert not silver.sees.them_sealed
    gold.pocket.take(PHONE)
    table.wait(0.5)
    assert silver.sees.them_sealed


def test_a_shut_empty_pocket_stays_quiet_then_hints(table, gold):
    gold.taps()
    gold.pocket.shut()
    table.wait(1.9)
    assert isinstance(gold.sees, UnspentCoins)
    table.wait(0.2)
    assert reads(gold).startswith("NO COIN READ")
    assert table.heard() == []


def test_one_tag_in_both_pockets_is_cross_talk(table, gold, silver):
    gold.bids(4)
    silver.puts_in(silver.coin(7), gold.coin(4))
    table.wait(1)
    assert reads(gold) == reads(silver) == "BOTH READERS SEE ONE TAG / Centre it in its pocket"
    assert table.rounds_played == 0


def test_a_coin_moved_quickly_to_the_right_pocket_is_not_cross_talk(table, gold, silver):
    silver.lays(gold.coin(4))
    silver.pocket.clear()
    gold.lays(gold.coin(4))
    assert isinstance(gold.sees, Bid)


def test_a_bouncing_lid_is_one_event(table, gold, silver):
    silver.bids(7)
    gold.lays(gold.coin(4))
    for _ in range(5):
        gold.pocket.shut()
        table.wait(0.012)
        gold.opens()
        table.wait(0.003)
    gold.pocket.shut()
    table.wait(0.5)
    for _ in range(5):
        gold.opens()
        gold.pocket.shut()
        table.wait(0.004)
    gold.opens()
    table.wait(1)
    assert table.rounds_played == 1
    assert table.heard() == [Sound.SEALED, Sound.SEALED, Sound.SILVER_TAKES]
    assert isinstance(gold.sees, Reveal)


def test_a_bouncing_button_is_one_tap_and_quick_taps_are_two(table, gold):
    for down, ms in [(1, 2), (0, 1), (1, 3), (0, 2), (1, 70), (0, 2), (1, 4), (0, 66)]:
        table.post(events.Button(Seat.NEAR, bool(down)))
        table.wait(ms / 1000)
    assert isinstance(gold.sees, UnspentCoins)
    gold.taps(2)  # 150 ms apart
    assert isinstance(gold.sees, Bid)


def test_a_glitch_on_a_button_is_nothing(table, gold):
    gold.presses(0.003)
    assert isinstance(gold.sees, Bid)
