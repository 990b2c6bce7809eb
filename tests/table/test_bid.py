import pytest

from obolos.model import events
from obolos.model.effects import Save, Sound
from obolos.model.seats import Seat
from obolos.model.views import (
    Bid,
    End,
    Glow,
    Light,
    Outcome,
    Pair,
    Reveal,
    Rounds,
    UnspentCoins,
    View,
)
from tests.support.usual import GOLD_BIDS, SILVER_BIDS, reads, sit_down


def test_a_whole_game_needs_no_button(table, gold, silver):
    table.play()
    assert table.game.bids == tuple(zip(GOLD_BIDS, SILVER_BIDS, strict=True))
    assert gold.sees == End(Outcome.WON, Pair(41, 63), Pair(33, 42), Pair(8, 21), wins=Pair(1, 0))
    assert silver.sees.wins == Pair(0, 1)
    assert (gold.glow, silver.glow) == (Glow.WINS, Glow.OFF)
    assert table.heard()[-4:] == [Sound.SILVER_TAKES, Sound.SEALED, Sound.SEALED, Sound.END]


def test_each_taker_has_a_tune(table):
    table.play(2)
    assert table.heard()[2::3] == [Sound.SILVER_TAKES, Sound.RESULT]


def test_the_row_is_stored_and_shown_before_the_first_bid(table, gold, silver):
    assert [slot.value for slot in gold.sees.row.slots] == [c.value for c in table.game.deal]
    assert (gold.sees.row.slots[0].faces_you, silver.sees.row.slots[0].faces_you) == (False, True)
    assert (gold.sees.row.from_left, silver.sees.row.from_left) == (True, False)


def test_a_seal_shows_on_both_halves(table, gold, silver):
    gold.bids(4)
    assert (gold.sees.you_sealed, gold.sees.them_sealed) == (True, False)
    assert (silver.sees.you_sealed, silver.sees.them_sealed) == (False, True)
    assert (gold.glow, silver.glow) == (Glow.SEALED, Glow.OFF)
    assert table.heard() == [Sound.SEALED]


def test_a_seal_takes_30_ms_and_two_reads_begun_after_the_lid_shut(table, gold):
    coin, clock = gold.coin(4), table.stage.clock
    gold.lays(coin)
    gold.pocket.clear()  # the reader misses it, but for the reads that follow

    def read(began, at):
        clock.ms = shut + at
        table.post(events.Read(Seat.NEAR, (coin,), shut + began))
        return gold.sees.you_sealed

    shut = clock.ms
    gold.pocket.shut()
    table.wait(0)
    assert [read(-1, 40), read(40, 45), read(45, 50)] == [False, False, True]
    gold.opens()
    shut = clock.ms
    gold.pocket.shut()
    table.wait(0)
    assert [read(0, 5), read(5, 10), read(24, 29), read(29, 30)] == [False, False, False, True]


def test_presence_alone_never_reveals(table, gold, silver):
    gold.lays(gold.coin(4))
    silver.lays(silver.coin(7))
    table.wait(5)
    assert table.rounds_played == 0


def test_players_may_change_their_minds_within_the_grace(table, gold, silver):
    gold.bids(4)
    silver.seals(7)
    table.wait(0.3)
    gold.opens()
    table.wait(1)
    assert table.rounds_played == 0
    gold.bids(9)
    table.wait(0.45)
    assert table.game.bids == ((9, 7),)
    assert Sound.MISTAKE not in table.heard()


def test_the_round_is_saved_then_shown_to_both_in_one_frame(table):
    table.trace.clear()
    table.bid(4, 7)
    things = [entry[1] for entry in table.trace]
    saved = next(n for n, thing in enumerate(things) if isinstance(thing, Save))
    shown = next(
        n
        for n, thing in enumerate(things)
        if isinstance(thing, View) and Reveal in map(type, (thing.picture.near, thing.picture.far))
    )
    assert saved < shown
    assert (things[shown].picture.near.coins, things[shown].picture.far.coins) == ((4, 7), (7, 4))
    assert things[shown].glows == (Glow.OFF, Glow.TAKES)


def test_each_half_keeps_the_result_until_its_own_pocket_is_cleared(table, gold, silver):
    table.bid(4, 7)
    gold.opens()
    table.wait(3)
    assert isinstance(gold.sees, Reveal)
    gold.pocket.clear()
    table.wait(0.2)
    assert isinstance(gold.sees, Reveal)
    table.wait(0.2)
    assert isinstance(gold.sees, Bid)
    assert isinstance(silver.sees, Reveal)


def test_a_new_coin_rearms_the_pocket_at_once(table):
    table.bid(4, 7)
    table.bid(10, 3)
    assert table.game.bids == ((4, 7), (10, 3))
    assert Sound.MISTAKE not in table.heard()


def test_missed_reads_break_no_seal(table, gold, silver):
    gold.bids(4)
    gold.pocket.clear()
    table.wait(5)
    silver.bids(7)
    table.wait(0.45)
    assert table.game.bids == ((4, 7),)


@pytest.mark.parametrize("lids", [(), tuple(Seat)])
def test_a_game_with_three_reads_in_ten_missed(lids):
    table = sit_down(lids=lids)
    table.miss_rate = 0.3
    for played, bids in enumerate(zip(GOLD_BIDS, SILVER_BIDS, strict=True), 1):
        for player, value in zip(table.players, bids, strict=True):
            player.lays(player.coin(value))
            table.wait(0.4)
            player.shuts() if lids else player.taps()
            table.wait(1)
        assert table.rounds_played == played
        table.clear_up()
    assert Sound.MISTAKE not in table.heard()


def test_without_lids_a_tap_seals_and_lifting_unseals():
    table = sit_down(lids=())
    gold = table.gold
    gold.lays(gold.coin(4))
    table.wait(2)
    assert reads(gold) == "NOT SEALED / Tap your button to seal"
    gold.taps()
    assert gold.sees.you_sealed
    gold.pocket.clear()
    table.wait(0.2)
    assert gold.sees.you_sealed
    table.wait(0.2)
    assert not gold.sees.you_sealed
    gold.lays(gold.coin(4))
    table.wait(0.5)
    assert not gold.sees.you_sealed


def test_without_lids_a_tap_vouches_for_one_coin_only():
    table = sit_down(lids=())
    table.gold.bids(4)
    table.gold.pocket.tags = (table.gold.coin(9),)
    table.silver.bids(7)
    table.wait(1)
    assert table.rounds_played == 0


def test_taps_turn_only_my_pages_and_never_block_a_bid(table, gold, silver):
    table.play(1)
    gold.taps()
    assert gold.sees == UnspentCoins(
        (2, 3, 5, 6, 7, 8, 9, 10, 10, 10, 10, 10), (2, 3, 4, 5, 6, 8, 9, 10, 10, 10, 10, 10)
    )
    assert isinstance(silver.sees, Bid)
    gold.taps()
    assert isinstance(gold.sees, Rounds) and gold.sees.coins == ((4, 7),)
    table.bid(10, 3)
    assert isinstance(gold.sees, Reveal)


def test_an_open_menu_never_blocks_a_bid(table, gold):
    gold.holds()
    table.bid(4, 7)
    assert isinstance(gold.sees, Reveal)


def test_the_winner_is_shown_even_if_nobody_clears_up(table, gold):
    table.start_from(12)
    table.bid(10, 8)
    assert isinstance(gold.sees, Reveal)
    table.wait(4)
    assert isinstance(gold.sees, End)


def test_one_tap_rematches_once_the_pockets_are_clear(table, gold, silver):
    table.start_from(12)
    table.bid(10, 8)
    silver.taps()
    assert reads(silver).startswith("CLEAR BOTH POCKETS")
    first = table.game.deal
    table.clear_up()
    silver.taps()
    assert (table.sitting.number, table.rounds_played) == (2, 0)
    assert table.game.deal != first
    assert silver.sees.row.from_left, "the deal has passed to Silver"


def test_the_screen_dims_then_sleeps_and_a_waking_press_does_nothing_else(table, gold):
    table.wait(1.9 * 60)
    assert table.view.light is Light.BRIGHT
    table.wait(0.2 * 60)
    assert table.view.light is Light.DIM
    table.wait(8 * 60)
    assert table.view.light is Light.OFF
    gold.holds()
    assert table.view.light is Light.BRIGHT
    assert isinstance(gold.sees, Bid)
    gold.taps()
    assert isinstance(gold.sees, UnspentCoins)


def test_nothing_is_saved_while_idle(table, gold):
    table.play(2)
    gold.bids(2)
    table.trace.clear()
    table.wait(20)
    table.wait(60 * 60)
    assert table.saves == []


def test_the_screen_and_the_lights_name_each_rounds_own_taker(table, gold, silver):
    for bids, taker in ((4, 7), silver), ((10, 3), gold):
        table.bid(*bids)
        assert (taker.sees.you_take, taker.other.sees.you_take) == (True, False)
        assert (taker.glow, taker.other.glow) == (Glow.TAKES, Glow.OFF)
