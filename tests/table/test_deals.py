from obolos.model.effects import Sound
from obolos.model.sitting import Dealt
from obolos.model.views import Bid, End, UnspentCoins
from obolos.rules import Colour
from tests.support.evening import DEAL, FAIR_STOCK, SPARE, Evening, uid
from tests.support.evening import LOPSIDED as ROW


def dealt_so_far(player):
    return [(slot.value, slot.faces_you) for slot in player.sees.row.slots]


def test_one_tap_of_each_card_gives_value_order_and_facing(evening, gold):
    gold.shuts()
    evening.deal_tagged(ROW)
    assert (evening.game.deal, evening.sitting.number) == (ROW, 1)
    assert Sound.MISTAKE not in evening.heard()
    evening.bid(5, 5)
    assert gold.sees.score == (2, 0)


def test_the_latest_card_turns_on_the_other_pocket_and_other_repeats_are_refused(evening, gold):
    evening.deal_tagged(ROW.cards[:3])
    gold.shows(uid("card", 5))
    gold.shows(uid("card", 5))
    assert dealt_so_far(gold) == [(7, True), (3, True), (5, True)]
    gold.shows(uid("card", 7))
    assert gold.reads.startswith("CARD 7 IS IN THE ROW")
    gold.shows(SPARE)
    assert gold.reads.startswith("NOT A GAME CARD")
    assert len(evening.stored.draft.cards) == 3


def test_the_thirteenth_card_can_be_turned_too(evening, gold):
    evening.deal_tagged(ROW)
    gold.shows(uid("card", 10))
    assert evening.game.deal == ROW.turned(12)


def test_a_tap_takes_the_thirteenth_card_off_too_until_a_coin_is_laid(evening, me, them):
    evening.deal_tagged(ROW)
    me.taps()
    assert evening.stored.draft.cards == ROW.cards[:12]
    evening.deal_tagged(ROW.turned(12).cards[12:])
    assert evening.game.deal == ROW.turned(12)
    them.bids(7)
    me.taps()
    assert isinstance(me.sees, UnspentCoins)


def test_a_tagged_deal_survives_a_power_cut(evening):
    evening.deal_tagged(ROW.cards[:6])
    evening.power_up()
    evening.deal_tagged(ROW.cards[6:])
    assert evening.game.deal == ROW


def test_a_tap_takes_a_card_back_and_a_hold_keeps_the_old_row(evening, gold):
    evening.deal_tagged(ROW.cards[:2])
    gold.taps()
    assert dealt_so_far(gold) == [(7, True)]
    gold.holds()
    assert isinstance(gold.sees, Bid)
    assert str(evening.game.deal) == DEAL


def test_a_card_after_the_game_deals_the_next_but_only_a_whole_row_ends_the_last(evening, gold):
    evening.play()
    evening.deal_tagged(ROW.cards[:1])
    gold.taps()
    assert isinstance(gold.sees, End)
    evening.deal_tagged(ROW)
    assert (evening.sitting.number, evening.game.deal) == (2, ROW)


def test_a_coin_sealed_for_the_old_row_is_not_bid_on_the_new(evening, gold, silver):
    silver.bids(7)
    gold.chooses("Deal again")
    gold.bids(4)
    evening.wait(1000)
    assert evening.rounds_played == 0
    assert silver.reads.startswith("NOT SEALED")


def test_plain_cards_are_entered_with_the_buttons(evening, gold, silver):
    gold.chooses("Enter plain cards")
    for place, card in enumerate(ROW):
        while gold.sees.big != card.value:
            (gold if card.value < 9 else silver).taps()
        (gold if card.faces is Colour.GOLD else silver).holds()
        if place == 5:
            evening.power_up()
    assert evening.game.deal == ROW


def test_entering_plain_cards_can_step_back_and_stop(evening, gold, silver):
    gold.chooses("Enter plain cards")
    gold.holds()
    silver.holds()
    assert dealt_so_far(gold) == [(2, True), (3, False)]
    silver.taps()
    assert gold.reads.startswith("TAKE THE LAST CARD OFF?")
    gold.holds()
    assert dealt_so_far(gold) == [(2, True)]
    silver.taps(2)
    gold.holds()
    assert isinstance(gold.sees, Bid)
    assert str(evening.game.deal) == DEAL


def test_a_mirror_rematch_turns_every_card_and_adds_the_two_games_up(evening, gold):
    evening.play()
    first = evening.game
    gold.chooses("Mirror rematch")
    assert evening.game.deal == first.deal.mirrored()
    for gold_coin, silver_coin in first.bids:
        evening.bid(silver_coin, gold_coin)
    evening.clear_up()
    assert gold.sees.both_legs == (29, 29)
    assert gold.sees.wins == (1, 1)


def test_a_new_match_starts_the_tally_afresh(evening, gold):
    evening.play()
    gold.chooses("New match", "Two players")
    evening.play()
    assert evening.sitting.number == 2
    assert sum(gold.sees.wins) == 1


def test_fair_deals_come_at_once_and_do_not_repeat_across_restarts():
    evening = Evening(deal=None)
    rows = []
    for _ in FAIR_STOCK:
        assert evening.sitting.dealt is Dealt.FAIR
        rows.append(evening.game.deal)
        evening.power_up()
        evening.gold.chooses("Deal again")
    assert set(rows) == set(FAIR_STOCK)
