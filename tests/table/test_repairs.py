"""The menu, and all that it can put right."""

import pytest

from obolos.model.facts import Why
from obolos.model.requests import Who
from obolos.model.seats import Seat
from obolos.model.sitting import Level
from obolos.model.views import Bid, End, Glow, Reveal, Rounds
from obolos.rules import Deal
from obolos.table.actions.games import NewMatch
from obolos.table.actions.repairs import Undo
from obolos.words.messages import game, refusals
from obolos.words.messages.rule_book import RULES
from tests.support.usual import DEAL, PHONE, SPARE, reads, uid


def test_the_menu_faces_the_holder_and_leaves_after_ten_idle_seconds(table, gold, silver):
    silver.holds()
    gold.taps()
    assert (silver.sees.facing, silver.sees.cursor) == (Seat.FAR, 0)
    table.wait(8)
    silver.taps()
    table.wait(9)
    assert silver.sees.cursor == 1
    table.wait(1.1)
    assert isinstance(silver.sees, Bid)


def test_undo_names_the_coins_and_waits_for_both_pockets_to_clear(table, gold, silver):
    table.bid(4, 7)
    table.undo()
    assert table.rounds_played == 0
    assert (gold.sees.big, silver.sees.big) == (4, 7)
    gold.clears()
    gold.seals(4)
    silver.opens()
    silver.pocket.shut()
    table.wait(2)
    assert table.rounds_played == 0
    table.clear_up()
    assert reads(gold) == "TAKE BACK THIS COIN / Card 10 goes back"
    table.bid(4, 2)
    assert table.game.bids == ((4, 2),)


@pytest.mark.parametrize("item", ["Undo", "Abandon"])
def test_only_the_other_players_yes_agrees(table, gold, silver, item):
    table.play(2)
    before = table.sitting
    for answer in (lambda: (gold.taps(), gold.holds()), silver.holds, lambda: table.wait(10.1)):
        gold.chooses(item)
        assert silver.glow is Glow.YOUR_TURN
        answer()
        assert isinstance(gold.sees, Bid)
    assert table.sitting == before


def test_a_question_lapses_when_a_round_is_played(table, gold, silver):
    table.play(1)
    gold.chooses("Undo")
    table.bid(10, 3)
    silver.taps()
    assert table.rounds_played == 2


def test_undo_works_again_and_again_after_the_final_score(table, gold):
    table.start_from(13)
    for _ in range(3):
        table.undo()
    assert table.rounds_played == 10
    table.play(3)
    assert gold.sees.wins == (1, 0)
    assert [save.why for save in table.saves].count(Why.UNDO) == 3


def test_a_turned_card_previews_the_scores_then_replays_the_bids(table, gold, silver):
    table.play(6)
    assert gold.sees.score == (8, 15)
    gold.chooses("Turn a card", "Card 7")
    assert reads(gold) == "TURN THE 7 AROUND? / Leaves you 11, them 12"
    assert reads(silver) == "TURN THE 7 AROUND? / Leaves you 12, them 11"
    silver.agrees()
    assert gold.sees.score == (11, 12)
    assert table.game.deal == Deal.parse(DEAL).turned(4)


def test_two_cards_can_be_swapped(table, gold, silver):
    table.play(6)
    silver.chooses("Swap two", "Card 14", "Card 4")
    gold.agrees()
    assert table.game.deal == Deal.parse(DEAL).swapped(1, 12)
    assert gold.sees.score == (-2, 15)


def test_an_abandoned_game_is_kept_and_counts_for_nobody(table, gold, silver):
    table.play(2)
    gold.chooses("Abandon")
    silver.agrees()
    (abandoned,) = (save.facts[0] for save in table.saves if save.why is Why.ABANDON)
    assert abandoned.abandoned and len(abandoned.game.bids) == 2
    table.start_from(12)
    table.play(1)
    assert (table.sitting.number, sum(gold.sees.wins)) == (2, 1)


def test_a_spare_replaces_a_lost_coin_and_the_old_tag_is_revoked(table, me, them):
    me.chooses("Replace a coin", f"{me.colour.title()} 6")
    me.shows(PHONE)
    assert reads(me).startswith("NOT A GAME TAG")
    for piece in uid(them.colour, 2), uid(me.colour, 2), uid("card", 2):
        me.shows(piece)
        assert reads(me).startswith("THAT TAG IS IN USE")
    me.shows(SPARE)
    me.puts_in(uid(me.colour, 6))
    assert reads(me).startswith("NOT A GAME COIN")
    me.clears()
    table.bid(6, 6)
    assert getattr(table.sitting.played[0], me.colour) == SPARE


def test_a_replaced_ten_is_the_one_not_shown_and_spent_stays_spent(table, me):
    table.start_from(6)
    me.chooses("Replace a coin", f"{me.colour.title()} 10")
    me.shows(SPARE)
    assert reads(me).endswith("The spare comes last")
    for nth in range(1, 5):
        me.shows(uid(me.colour, 10, nth))
    me.shows(SPARE)
    assert uid(me.colour, 10, 0) not in table.stored.enrolment.by_uid
    me.puts_in(SPARE)
    assert reads(me).startswith("COIN ALREADY SPENT")


def test_with_several_tens_missing_an_unspent_one_is_replaced_first(table, me):
    table.start_from(6)
    me.chooses("Replace a coin", f"{me.colour.title()} 10")
    me.holds()
    me.agrees()
    me.shows(SPARE)
    me.taps()
    me.puts_in(SPARE)
    assert me.sees.you_sealed


def test_a_coin_replaced_after_a_rematch_is_spent_in_the_last_game_too(table, me):
    table.start_from(13)
    me.taps()
    me.chooses("Replace a coin", f"{me.colour.title()} 6")
    me.shows(SPARE)
    assert SPARE in table.sitting.previous.spent


def test_bids_can_be_entered_openly_even_with_a_dead_reader(table, gold, silver):
    table.faults.set("unplugged", True, gold.seat)
    table.wait(1)
    gold.chooses("Enter bids openly")
    gold.taps(2)
    gold.holds()
    silver.taps(5)
    silver.holds()
    assert table.game.bids == ((4, 7),)
    assert isinstance(gold.sees, Reveal)
    table.faults.set("unplugged", False, gold.seat)
    table.wait(1.5)
    gold.puts_in(uid("gold", 4))
    assert reads(gold).startswith("COIN ALREADY SPENT")


def test_open_bids_can_be_called_off(table, gold):
    gold.chooses("Enter bids openly")
    gold.taps(9)
    gold.holds()
    assert isinstance(gold.sees, Bid)


def test_any_tag_can_be_identified_but_only_outside_a_game(table, me, them):
    me.chooses("Identify")
    me.shows(uid(me.colour, 9))
    assert (reads(me), me.sees.big) == (f"THAT IS {me.colour.upper()} / Show another", 9)
    me.shows(SPARE)
    them.seals(7)
    assert reads(me).startswith("NOT ENROLLED")
    me.taps()
    table.clear_up()
    table.play(1)
    me.holds()
    assert "Tags and wiring" not in me.offers
    table.play()
    me.chooses("Identify")
    me.shows(uid(them.colour, 3))
    assert (reads(me), me.sees.big) == (f"THAT IS {them.colour.upper()} / Show another", 3)


def test_settings_last(table, gold):
    gold.chooses("Sound: on", "Lid switches: on", "Close")
    table.restart()
    gold.puts_in(gold.coin(4))
    assert not gold.sees.you_sealed
    gold.taps()
    assert gold.sees.you_sealed
    assert table.heard() == []


def test_the_rules_can_be_read_to_the_end(gold):
    gold.chooses("Rules")
    for page in RULES:
        assert gold.sees.text == page()
        gold.taps()
    assert isinstance(gold.sees, Bid)


def test_the_rounds_can_be_seen_after_the_game(table, gold, silver):
    table.start_from(13)
    gold.chooses("See the rounds")
    assert isinstance(gold.sees, Rounds) and len(gold.sees.coins) == 13
    assert isinstance(silver.sees, End)
    gold.taps()
    assert isinstance(gold.sees, End), "the tap closed the page, and began no rematch"


def test_there_is_nothing_to_undo_before_the_first_result(table):
    assert table.ask(Undo(), who=Who.BUTTONS) == refusals.not_now()


def test_an_open_bid_shows_its_coin_and_whether_it_is_entered(gold):
    gold.chooses("Enter bids openly")
    gold.taps(2)
    assert (gold.sees.message, gold.sees.big) == (game.enter_bid(), 4)
    gold.holds()
    assert (gold.sees.message, gold.sees.big) == (game.bid_entered(), 4)


def test_a_question_lapses_when_a_page_changes_the_game(table, gold, silver):
    table.play(1)
    gold.chooses("Undo")
    table.ask(NewMatch(Level.EASY))
    assert silver.glow is not Glow.YOUR_TURN


def test_a_dead_reader_brings_open_bids_to_the_top_of_the_menu(table, gold):
    table.faults.set("unplugged", True, gold.seat)
    table.wait(1)
    gold.holds()
    assert gold.offers[0] == "Enter bids openly"


def test_a_hold_outlasts_a_flicker_of_the_contact(table, gold):
    for down, seconds in (True, 0.5), (False, 0.003), (True, 0.6), (False, 0.1):
        table.stage.move_button(gold.seat, down)
        table.wait(seconds)
    assert "Close" in gold.offers
