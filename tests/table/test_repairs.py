"""The menu, and all that it can put right."""

import pytest

from obolos.model.facts import Why
from obolos.model.seats import Seat
from obolos.model.views import Bid, End, Glow, Reveal, Rounds
from obolos.rules import Deal
from obolos.words.messages.rule_book import RULES
from tests.support.evening import DEAL, PHONE, SPARE, uid


def test_the_menu_faces_the_holder_and_leaves_after_ten_idle_seconds(evening, gold, silver):
    silver.holds()
    gold.taps()
    assert (silver.sees.facing, silver.sees.cursor) == (Seat.FAR, 0)
    evening.wait(8000)
    silver.taps()
    evening.wait(9000)
    assert silver.sees.cursor == 1
    evening.wait(1100)
    assert isinstance(silver.sees, Bid)


def test_undo_names_the_coins_and_waits_for_both_pockets_to_clear(evening, gold, silver):
    evening.bid(4, 7)
    evening.undo()
    assert evening.rounds_played == 0
    assert (gold.sees.big, silver.sees.big) == (4, 7)
    gold.empties()
    gold.bids(4)
    silver.opens()
    silver.shuts(then_ms=2000)
    assert evening.rounds_played == 0
    evening.clear_up()
    assert gold.reads == "TAKE BACK THIS COIN / Card 10 goes back"
    evening.bid(4, 2)
    assert evening.game.bids == ((4, 2),)


@pytest.mark.parametrize("item", ["Undo", "Abandon"])
def test_only_the_other_players_tap_agrees(evening, gold, silver, item):
    evening.play(2)
    before = evening.sitting
    for answer in (gold.taps, silver.holds, lambda: evening.wait(10_100)):
        gold.chooses(item)
        assert silver.glow is Glow.YOUR_TURN
        answer()
        assert isinstance(gold.sees, Bid)
    assert evening.sitting == before


def test_a_question_lapses_when_a_round_is_played(evening, gold, silver):
    evening.play(1)
    gold.chooses("Undo")
    evening.bid(10, 3)
    silver.taps()
    assert evening.rounds_played == 2


def test_undo_works_again_and_again_after_the_final_score(evening, gold):
    evening.play()
    for _ in range(3):
        evening.undo()
    assert evening.rounds_played == 10
    evening.play(3)
    assert gold.sees.wins == (1, 0)
    assert [save.why for save in evening.saves].count(Why.UNDO) == 3


def test_a_turned_card_previews_the_scores_then_replays_the_bids(evening, gold, silver):
    evening.play(6)
    assert gold.sees.score == (8, 15)
    gold.chooses("Correct the deal", "Turn a card", "Card 7")
    assert gold.reads == "TURN THE 7 AROUND? / Leaves you 11, them 12"
    assert silver.reads == "TURN THE 7 AROUND? / Leaves you 12, them 11"
    silver.taps()
    assert gold.sees.score == (11, 12)
    assert evening.game.deal == Deal.parse(DEAL).turned(4)


def test_two_cards_can_be_swapped(evening, gold, silver):
    evening.play(6)
    silver.chooses("Correct the deal", "Swap two", "Card 14", "Card 4")
    gold.taps()
    assert evening.game.deal == Deal.parse(DEAL).swapped(1, 12)
    assert gold.sees.score == (-2, 15)


def test_an_abandoned_game_is_kept_and_counts_for_nobody(evening, gold, silver):
    evening.play(2)
    gold.chooses("Abandon")
    silver.taps()
    (abandoned,) = (save.facts[0] for save in evening.saves if save.why is Why.ABANDON)
    assert abandoned.abandoned and len(abandoned.game.bids) == 2
    evening.play()
    assert (evening.sitting.number, sum(gold.sees.wins)) == (2, 1)


def test_a_spare_replaces_a_lost_coin_and_the_old_tag_is_revoked(evening, me, them):
    me.chooses("Replace a coin", f"{me.colour.title()} 6")
    me.shows(PHONE)
    assert me.reads.startswith("NOT A GAME TAG")
    for piece in uid(them.colour, 2), uid(me.colour, 2), uid("card", 2):
        me.shows(piece)
        assert me.reads.startswith("THAT TAG IS IN USE")
    me.shows(SPARE)
    me.puts_in(uid(me.colour, 6))
    assert me.reads.startswith("NOT A GAME COIN")
    me.empties()
    evening.bid(6, 6)
    assert getattr(evening.sitting.played[0], me.colour) == SPARE


def test_a_replaced_ten_is_the_one_not_shown_and_spent_stays_spent(evening, me):
    evening.start_from(6)
    me.chooses("Replace a coin", f"{me.colour.title()} 10")
    me.shows(SPARE)
    assert me.reads.endswith("The spare comes last")
    for nth in range(1, 5):
        me.shows(uid(me.colour, 10, nth))
    me.shows(SPARE)
    assert uid(me.colour, 10, 0) not in evening.stored.enrolment.by_uid
    me.puts_in(SPARE)
    assert me.reads.startswith("COIN ALREADY SPENT")


def test_with_several_tens_missing_an_unspent_one_is_replaced(evening, me):
    evening.start_from(6)
    me.chooses("Replace a coin", f"{me.colour.title()} 10")
    me.holds()
    me.shows(SPARE)
    me.puts_in(SPARE)
    assert me.sees.you_sealed


def test_a_coin_replaced_after_a_rematch_is_spent_in_the_last_game_too(evening, me):
    evening.start_from(13)
    me.taps()
    me.chooses("Replace a coin", f"{me.colour.title()} 6")
    me.shows(SPARE)
    assert SPARE in evening.sitting.previous.spent


def test_bids_can_be_entered_openly_even_with_a_dead_reader(evening, gold, silver):
    gold.reader_works = False
    evening.wait(1000)
    gold.chooses("Enter bids openly")
    gold.taps(2)
    gold.holds()
    silver.taps(5)
    silver.holds()
    assert evening.game.bids == ((4, 7),)
    assert isinstance(gold.sees, Reveal)
    gold.reader_works = True
    evening.wait(1500)
    gold.puts_in(uid("gold", 4))
    assert gold.reads.startswith("COIN ALREADY SPENT")


def test_open_bids_can_be_called_off(evening, gold):
    gold.chooses("Enter bids openly")
    gold.taps(9)
    gold.holds()
    assert isinstance(gold.sees, Bid)


def test_any_tag_can_be_identified_but_only_outside_a_game(evening, me, them):
    me.chooses("Tags and wiring", "Identify")
    me.shows(uid(me.colour, 9))
    assert (me.reads, me.sees.big) == (f"THAT IS {me.colour.upper()} / Show another", 9)
    me.shows(SPARE)
    them.bids(7)
    assert me.reads.startswith("NOT ENROLLED")
    me.taps()
    evening.play(1)
    me.holds()
    assert "Tags and wiring" not in me.offers
    evening.play()
    me.chooses("Tags and wiring", "Identify")
    me.shows(uid(them.colour, 3))
    assert (me.reads, me.sees.big) == (f"THAT IS {them.colour.upper()} / Show another", 3)


def test_settings_last(evening, gold):
    gold.chooses("Settings", "Sound: on", "Lid switches: on", "Close")
    evening.power_up()
    gold.puts_in(gold.coin(4))
    assert not gold.sees.you_sealed
    gold.taps()
    assert gold.sees.you_sealed
    assert evening.heard() == []


def test_the_rules_can_be_read_to_the_end(gold):
    gold.chooses("Rules")
    for page in RULES:
        assert gold.sees.text == page()
        gold.taps()
    assert isinstance(gold.sees, Bid)


def test_the_rounds_can_be_seen_after_the_game(evening, gold, silver):
    evening.play()
    gold.chooses("See the rounds")
    assert isinstance(gold.sees, Rounds) and len(gold.sees.coins) == 13
    assert isinstance(silver.sees, End)
    gold.taps()
    assert isinstance(gold.sees, End), "the tap closed the page, and began no rematch"
