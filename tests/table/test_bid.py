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
from tests.support.evening import GOLD_BIDS, SILVER_BIDS, Evening


def test_a_whole_game_needs_no_button(evening, gold, silver):
    evening.play()
    assert evening.game.bids == tuple(zip(GOLD_BIDS, SILVER_BIDS, strict=True))
    assert gold.sees == End(Outcome.WON, Pair(41, 63), Pair(33, 42), Pair(8, 21), wins=Pair(1, 0))
    assert silver.sees.wins == Pair(0, 1)
    assert (gold.glow, silver.glow) == (Glow.WINS, Glow.OFF)
    assert evening.heard()[-4:] == [Sound.SILVER_TAKES, Sound.SEALED, Sound.SEALED, Sound.END]


def test_each_taker_has_a_tune(evening):
    evening.play(2)
    assert evening.heard()[2::3] == [Sound.SILVER_TAKES, Sound.RESULT]


def test_the_row_is_stored_and_shown_before_the_first_bid(evening, gold, silver):
    assert [slot.value for slot in gold.sees.row.slots] == [c.value for c in evening.game.deal]
    assert (gold.sees.row.slots[0].faces_you, silver.sees.row.slots[0].faces_you) == (False, True)
    assert (gold.sees.row.from_left, silver.sees.row.from_left) == (True, False)


def test_a_seal_shows_on_both_halves(evening, gold, silver):
    gold.bids(4)
    assert (gold.sees.you_sealed, gold.sees.them_sealed) == (True, False)
    assert (silver.sees.you_sealed, silver.sees.them_sealed) == (False, True)
    assert (gold.glow, silver.glow) == (Glow.SEALED, Glow.OFF)
    assert evening.heard() == [Sound.SEALED]


def test_a_seal_takes_30_ms_and_two_reads_begun_after_the_lid_shut(evening, gold):
    coin = gold.coin(4)
    gold.drops(coin)

    def read(began, at):
        evening.now = shut + at
        evening.send(events.Read(Seat.NEAR, (coin,), shut + began))
        return gold.sees.you_sealed

    shut = evening.now
    gold.shuts(then_ms=0)
    assert [read(-1, 40), read(40, 45), read(45, 50)] == [False, False, True]
    gold.opens()
    shut = evening.now
    gold.shuts(then_ms=0)
    assert [read(0, 5), read(5, 10), read(24, 29), read(29, 30)] == [False, False, False, True]


def test_presence_alone_never_reveals(evening, gold, silver):
    gold.drops(gold.coin(4))
    silver.drops(silver.coin(7))
    evening.wait(5000)
    assert evening.rounds_played == 0


def test_players_may_change_their_minds_within_the_grace(evening, gold, silver):
    gold.bids(4)
    silver.bids(7)
    evening.wait(300)
    gold.opens()
    evening.wait(1000)
    assert evening.rounds_played == 0
    gold.bids(9)
    evening.wait(450)
    assert evening.game.bids == ((9, 7),)
    assert Sound.MISTAKE not in evening.heard()


def test_the_round_is_saved_then_shown_to_both_in_one_frame(evening):
    evening.trace.clear()
    evening.bid(4, 7)
    things = [entry[1] for entry in evening.trace]
    saved = next(n for n, thing in enumerate(things) if isinstance(thing, Save))
    shown = next(
        n
        for n, thing in enumerate(things)
        if isinstance(thing, View) and Reveal in map(type, (thing.picture.near, thing.picture.far))
    )
    assert saved < shown
    assert (things[shown].picture.near.coins, things[shown].picture.far.coins) == ((4, 7), (7, 4))
    assert things[shown].glows == (Glow.OFF, Glow.TAKES)


def test_each_half_keeps_the_result_until_its_own_pocket_is_cleared(evening, gold, silver):
    evening.bid(4, 7)
    gold.opens()
    evening.wait(3000)
    assert isinstance(gold.sees, Reveal)
    gold.tags.clear()
    evening.wait(200)
    assert isinstance(gold.sees, Reveal)
    evening.wait(200)
    assert isinstance(gold.sees, Bid)
    assert isinstance(silver.sees, Reveal)


def test_a_new_coin_rearms_the_pocket_at_once(evening):
    evening.bid(4, 7)
    evening.bid(10, 3)
    assert evening.game.bids == ((4, 7), (10, 3))
    assert Sound.MISTAKE not in evening.heard()


def test_missed_reads_break_no_seal(evening, gold, silver):
    gold.bids(4)
    gold.tags.clear()
    evening.wait(5000)
    silver.bids(7)
    evening.wait(450)
    assert evening.game.bids == ((4, 7),)


@pytest.mark.parametrize("lids", [(), tuple(Seat)])
def test_a_game_with_three_reads_in_ten_missed(lids):
    evening = Evening(lids=lids)
    evening.miss_rate = 0.3
    for played, bids in enumerate(zip(GOLD_BIDS, SILVER_BIDS, strict=True), 1):
        for player, value in zip(evening.players, bids, strict=True):
            player.drops(player.coin(value))
            evening.wait(400)
            player.shuts() if lids else player.taps()
            evening.wait(1000)
        assert evening.rounds_played == played
        evening.clear_up()
    assert Sound.MISTAKE not in evening.heard()


def test_without_lids_a_tap_seals_and_lifting_unseals():
    evening = Evening(lids=())
    gold = evening.gold
    gold.drops(gold.coin(4))
    evening.wait(2000)
    assert gold.reads == "NOT SEALED / Tap your button to seal"
    gold.taps()
    assert gold.sees.you_sealed
    gold.tags.clear()
    evening.wait(200)
    assert gold.sees.you_sealed
    evening.wait(200)
    assert not gold.sees.you_sealed
    gold.drops(gold.coin(4))
    evening.wait(500)
    assert not gold.sees.you_sealed


def test_without_lids_a_tap_vouches_for_one_coin_only():
    evening = Evening(lids=())
    evening.gold.bids(4)
    evening.gold.tags[:] = [evening.gold.coin(9)]
    evening.silver.bids(7)
    evening.wait(1000)
    assert evening.rounds_played == 0


def test_taps_turn_only_my_pages_and_never_block_a_bid(evening, gold, silver):
    evening.play(1)
    gold.taps()
    assert gold.sees == UnspentCoins(
        (2, 3, 5, 6, 7, 8, 9, 10, 10, 10, 10, 10), (2, 3, 4, 5, 6, 8, 9, 10, 10, 10, 10, 10)
    )
    assert isinstance(silver.sees, Bid)
    gold.taps()
    assert isinstance(gold.sees, Rounds) and gold.sees.coins == ((4, 7),)
    evening.bid(10, 3)
    assert isinstance(gold.sees, Reveal)


def test_an_open_menu_never_blocks_a_bid(evening, gold):
    gold.holds()
    evening.bid(4, 7)
    assert isinstance(gold.sees, Reveal)


def test_the_winner_is_shown_even_if_nobody_clears_up(evening, gold):
    evening.play(12)
    evening.bid(10, 8)
    assert isinstance(gold.sees, Reveal)
    evening.wait(4000)
    assert isinstance(gold.sees, End)


def test_one_tap_rematches_once_the_pockets_are_clear(evening, gold, silver):
    evening.play(12)
    evening.bid(10, 8)
    silver.taps()
    assert silver.reads.startswith("CLEAR BOTH POCKETS")
    first = evening.game.deal
    evening.clear_up()
    silver.taps()
    assert (evening.sitting.number, evening.rounds_played) == (2, 0)
    assert evening.game.deal != first
    assert silver.sees.row.from_left, "the deal has passed to Silver"


def test_the_screen_dims_then_sleeps_and_a_waking_press_does_nothing_else(evening, gold):
    evening.skip(minutes=1.9)
    assert evening.view.light is Light.BRIGHT
    evening.skip(minutes=0.2)
    assert evening.view.light is Light.DIM
    evening.skip(minutes=8)
    assert evening.view.light is Light.OFF
    gold.holds()
    assert evening.view.light is Light.BRIGHT
    assert isinstance(gold.sees, Bid)
    gold.taps()
    assert isinstance(gold.sees, UnspentCoins)


def test_nothing_is_saved_while_idle(evening, gold):
    evening.play(2)
    gold.bids(2)
    evening.saves.clear()
    evening.wait(20_000)
    evening.skip(minutes=60)
    assert evening.saves == []
