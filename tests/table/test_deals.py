from obolos.charon.stock import fair_deals
from obolos.model.effects import Sound
from obolos.model.sitting import Dealt
from obolos.model.views import Bid, End, Glow, Outcome, UnspentCoins
from obolos.table.actions.games import Mirror
from obolos.table.actions.settings import Setting
from obolos.table.modes.plain_deal import VALUE_MS
from tests.support.usual import DEAL, SPARE, reads, sit_down, uid
from tests.support.usual import LOPSIDED as ROW


def dealt_so_far(player):
    return [(slot.value, slot.faces_you) for slot in player.sees.row.slots]


def test_one_touch_of_each_card_gives_value_order_and_facing(table, gold):
    gold.shuts()
    table.deal_tagged(ROW)
    assert (table.game.deal, table.sitting.number) == (ROW, 1)
    assert Sound.MISTAKE not in table.heard()
    table.bid(5, 5)
    assert gold.sees.score == (2, 0)


def test_the_latest_card_turns_on_the_other_pocket_and_other_repeats_are_refused(table, gold):
    table.deal_tagged(ROW.cards[:3])
    gold.shows(uid("card", 5))
    gold.shows(uid("card", 5))
    assert dealt_so_far(gold) == [(7, True), (3, True), (5, True)]
    gold.shows(uid("card", 7))
    assert reads(gold).startswith("CARD 7 IS IN THE ROW")
    gold.shows(SPARE)
    assert reads(gold).startswith("NOT A GAME CARD")
    assert len(table.stored.draft.cards) == 3


def test_the_thirteenth_card_can_be_turned_too(table, gold):
    table.deal_tagged(ROW)
    gold.shows(uid("card", 10))
    assert table.game.deal == ROW.turned(12)


def test_after_the_thirteenth_card_a_tap_turns_the_page_and_a_touch_turns_the_card(table, me):
    table.deal_tagged(ROW)
    me.taps()
    assert isinstance(me.sees, UnspentCoins) and table.game.deal == ROW
    table.deal_tagged(ROW.turned(12).cards[12:])
    assert table.game.deal == ROW.turned(12)


def test_a_tap_takes_a_card_back_and_a_hold_keeps_the_old_row(table, gold):
    table.deal_tagged(ROW.cards[:2])
    gold.taps()
    assert dealt_so_far(gold) == [(7, True)]
    gold.holds()
    gold.holds()
    assert dealt_so_far(gold) == [(7, True)]
    gold.holds()
    gold.agrees()
    assert isinstance(gold.sees, Bid)
    assert str(table.game.deal) == DEAL


def test_a_card_after_the_game_deals_the_next_but_only_a_whole_row_ends_the_last(table, gold):
    table.play()
    table.deal_tagged(ROW.cards[:1])
    gold.taps()
    assert isinstance(gold.sees, End)
    table.deal_tagged(ROW)
    assert (table.sitting.number, table.game.deal) == (2, ROW)


def test_a_coin_sealed_for_the_old_row_is_not_bid_on_the_new(table, gold, silver):
    silver.bids(7)
    gold.chooses("Deal again")
    gold.bids(4)
    table.wait(1)
    assert table.rounds_played == 0
    assert reads(silver).startswith("NOT SEALED")


def test_plain_cards_are_entered_with_the_buttons(table, gold, silver):
    gold.chooses("Enter plain cards")
    table.deal_plain(ROW.cards[:6])
    table.restart()
    table.deal_plain(ROW.cards[6:])
    assert table.game.deal == ROW


def test_entering_plain_cards_can_step_back_and_stop(table, gold, silver):
    gold.chooses("Enter plain cards")
    gold.holds()
    silver.holds()
    assert dealt_so_far(gold) == [(2, True), (3, False)]
    silver.taps()
    assert dealt_so_far(gold) == [(2, True)]
    gold.presses(1.1 + 12 * VALUE_MS / 1000)  # past the highest value
    gold.agrees()
    assert isinstance(gold.sees, Bid)
    assert str(table.game.deal) == DEAL


def test_a_mirror_rematch_turns_every_card_and_adds_the_two_games_up(table, gold):
    table.play()
    first = table.game
    gold.chooses("Mirror rematch")
    assert table.game.deal == first.deal.mirrored()
    for gold_coin, silver_coin in first.bids:
        table.bid(silver_coin, gold_coin)
    table.clear_up()
    assert gold.sees.both_legs == (29, 29)
    assert gold.sees.wins == (1, 1)


def test_a_mirror_rematch_ends_with_who_won_the_pair_whoever_won_its_last_game(table, gold):
    table.play()
    gold.chooses("Mirror rematch")
    table.play()
    silver = table.silver
    assert (silver.sees.outcome, silver.sees.verdict) == (Outcome.WON, Outcome.LOST)
    assert silver.text.startswith("You lose the pair, 32 to 26.\nIn this game, 11 to 18.")
    assert gold.text.startswith("You win the pair, 26 to 32.")
    assert (gold.glow, silver.glow) == (Glow.WINS, Glow.OFF)


def test_a_new_match_starts_the_tally_afresh(table, gold):
    table.play()
    gold.chooses("Two players")
    table.play()
    assert table.sitting.number == 2
    assert sum(gold.sees.wins) == 1


def test_fair_deals_come_at_once_and_do_not_repeat_across_restarts(monkeypatch):
    stock = fair_deals()[:5]
    monkeypatch.setattr("obolos.service.loop.fair_deals", lambda: stock)
    table = sit_down(deal=None)
    rows = []
    for _ in stock:
        assert table.sitting.dealt is Dealt.FAIR
        rows.append(table.game.deal)
        table.restart()
        table.gold.chooses("Deal again")
    assert set(rows) == set(stock)


def test_neither_a_mirror_nor_fair_deals_take_a_game_off_the_table():
    table = sit_down(deal=None)
    table.ask(Setting("fair_deals", on=False))
    table.gold.chooses("Deal again")
    table.play(1)
    game = table.game
    assert table.ask(Mirror())
    table.ask(Setting("fair_deals", on=True))
    assert table.game == game


def test_the_preview_of_a_correction_starts_at_the_dealers_left(gold, silver):
    gold.chooses("Turn a card", "Card 4")
    assert (gold.sees.row.from_left, silver.sees.row.from_left) == (True, False)


def test_a_tagged_card_among_plain_ones_joins_the_row(table, gold):
    gold.chooses("Enter plain cards")
    gold.holds()
    gold.shows(uid("card", 9))
    assert dealt_so_far(gold) == [(2, True), (9, True)]


def test_a_coin_shut_in_while_a_row_was_being_entered_is_no_bid(table, gold, silver):
    gold.chooses("Enter plain cards")
    silver.puts_in(silver.coin(7))
    gold.taps()
    assert not gold.sees.them_sealed


def test_a_tagged_row_can_be_dealt_again_before_the_first_bid(table, gold):
    table.deal_tagged(DEAL)
    gold.shows(uid("card", 10))
    assert dealt_so_far(gold) == [(10, True)]
