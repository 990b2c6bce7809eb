"""Fair rows, lessons, practice and the tutor."""

from dataclasses import replace

import pytest

from obolos.model import events
from obolos.model.effects import AskReview, AskTutor
from obolos.model.evenness import EVEN, evened, guessed_margin
from obolos.model.facts import GivenAway, Why
from obolos.model.requests import Asked, Asker, Who
from obolos.model.sitting import Dealt, Level
from obolos.model.views import Bid, End, Hint, Judged, ReviewSummary, UnspentCoins
from obolos.rules import Colour
from obolos.table.actions import games, repairs, settings
from obolos.words.messages import marks, refusals
from tests.support.usual import (
    GOLD_BIDS,
    LESSON,
    LOPSIDED,
    SILVER_BIDS,
    VERDICT,
    hand,
    reads,
    sit_down,
    uid,
)


def test_a_new_table_deals_fair_rows_and_a_stored_setting_is_kept():
    table = sit_down(deal=None)
    assert table.sitting.dealt is Dealt.FAIR
    table.gold.chooses("Fair deals: on", "Close")
    table.restart()
    table.gold.chooses("Deal again")
    assert table.sitting.dealt is Dealt.SHUFFLED
    table.ask(settings.Setting("fair_deals", on=True))
    assert table.sitting.dealt is Dealt.FAIR


def test_a_lopsided_row_of_real_cards_is_named_and_can_be_evened(table, gold, silver, me, them):
    table.deal_tagged(LOPSIDED)
    assert reads(gold) == "THE ROW FAVOURS YOU / Even it? Hold. Or bid on"
    assert reads(silver).startswith("THE ROW FAVOURS THEM")
    me.chooses("Even the row")
    them.agrees()
    assert abs(guessed_margin(table.game.deal)) <= EVEN
    assert isinstance(me.sees, Bid)


def test_a_page_can_even_the_row_too(table):
    table.deal_tagged(LOPSIDED)
    table.ask(repairs.Even())
    assert table.game.deal == evened(LOPSIDED) != LOPSIDED


def test_bidding_on_declines_the_offer(table, me, them):
    table.deal_tagged(LOPSIDED)
    me.lays(me.coin(4))
    assert isinstance(them.sees, Bid)
    table.bid(4, 7)
    assert (table.game.deal, table.rounds_played) == (LOPSIDED, 1)


def test_no_offer_is_made_for_an_even_row_a_row_asked_for_or_a_mirror(table, gold):
    assert isinstance(sit_down(deal=str(LOPSIDED)).gold.sees, Bid)
    table.deal_tagged(evened(LOPSIDED))
    assert isinstance(gold.sees, Bid)
    table.deal_tagged(LOPSIDED)
    table.start_from(13)
    table.ask(games.Mirror())
    assert isinstance(gold.sees, Bid) and table.sitting.real_cards


def test_the_score_takes_turns_with_each_players_own_lessons(table, gold, silver):
    table.start_from(11)
    table.play(1)
    assert not table.asked(AskReview)
    table.bid(10, 8)
    table.wait(4)
    assert table.asked(AskReview) == [AskReview(table.game)]
    table.post(events.Reviewed(table.game, VERDICT))
    assert isinstance(gold.sees, End)
    table.wait(5)
    assert gold.sees == ReviewSummary(Colour.GOLD, 0.75, 6.5, 0)
    assert silver.sees == ReviewSummary(Colour.SILVER, 0.25, 0, 6.5)
    table.wait(6)
    assert gold.sees == LESSON and isinstance(silver.sees, End)
    table.wait(6)
    assert isinstance(gold.sees, End)
    table.wait(12)
    assert isinstance(gold.sees, ReviewSummary), "the pages come round again"
    table.wait(6)
    assert gold.sees == LESSON


def test_a_game_is_reviewed_once_even_if_the_rematch_does_not_wait(table, me):
    table.play()
    game = table.game
    me.taps()
    assert table.asked(AskReview) == [AskReview(game)]
    for _ in range(2):
        table.post(events.Reviewed(game, VERDICT))
    assert [save.facts for save in table.saves if save.why is Why.GIVEN_AWAY] == [
        (GivenAway(game, 6.5, 0),)
    ]


def test_practice_replays_a_round_against_charon_and_changes_nothing(table, me, them):
    table.start_from(13)
    real = table.sitting
    me.chooses("Try again", "12:")
    assert table.sitting.game.bids == real.game.bids[:11]
    assert (table.asks[-1].colour, table.asks[-1].level) == (them.colour, Level.PERFECT)
    table.restart()
    assert table.view.mark == marks.practice()
    me.holds()
    assert me.offers[0] == "End the practice", "the real game's rounds cannot be undone"
    me.chooses("Close")
    for _ in range(2):
        table.charon_bids(min(hand(them)))
        me.bids(max(hand(me)))
        table.wait(0.45)
    me.clears()
    table.wait(4)
    assert me.sees.practice and me.sees.wins == (0, 0)
    assert table.stored.sitting == real
    assert AskReview(table.sitting.game) not in table.requests or table.sitting.game == real.game
    me.taps()
    assert table.sitting == real and table.view.mark is None


def test_the_menu_opens_at_the_round_with_the_most_to_learn(table, gold):
    table.start_from(13)
    table.post(events.Reviewed(table.game, VERDICT))
    gold.chooses("Try again")
    assert gold.offers[gold.sees.cursor] == "4: your 6 for the 13"


def test_practice_from_a_page_sets_a_game_aside_and_takes_no_cards(table, me):
    table.start_from(13)
    me.taps()
    table.play(2)
    real = table.sitting
    details = {"round": 1, "colour": "silver", "game": 1}
    table.stage.service.ask(Asked(Asker(Who.OWNER, me.seat), "practise", details))
    table.wait(0)
    assert me.colour is Colour.SILVER and table.rounds_played == 0
    me.shows(uid("card", 5))
    assert not table.stored.draft.cards
    table.ask(games.EndPractice())
    assert table.sitting == real


@pytest.fixture
def pupil(table, me):
    me.chooses("Charon: easy")
    me.chooses("Tutor: off", "Close")
    return me


def test_the_tutor_is_off_by_default_and_only_for_solo(table, me):
    me.chooses("Settings")
    assert not any("Tutor" in offer for offer in me.offers)
    table.ask(settings.Setting("tutor", on=True))
    table.play(1)
    assert not table.asked(AskTutor) and not table.sitting.tutored
    table.ask(settings.Setting("tutor", on=False))
    table.ask(games.NewMatch(Level.EASY), me.seat)
    assert not table.asked(AskTutor) and not table.sitting.tutored


def test_the_tutor_hints_on_a_tap_and_the_game_is_marked_for_good(table, pupil):
    assert not table.sitting.tutored and table.view.tutoring is None
    pupil.taps()
    assert table.sitting.tutored and table.view.mark == marks.tutored()
    assert reads(pupil).startswith("THE TUTOR IS THINKING")
    table.tutor_answers(odds=((4, 0.25), (9, 0.75)))
    assert pupil.sees == Hint(10, ((4, 0.25), (9, 0.75)))
    assert pupil.text.startswith("For the 10, perfect play bids")
    pupil.taps()
    assert isinstance(pupil.sees, UnspentCoins)
    pupil.chooses("Tutor: on", "Close")
    assert table.sitting.tutored and table.view.tutoring is None


@pytest.mark.parametrize(("coin", "lesson"), [(6, LESSON), (4, None)])
def test_the_tutor_has_a_word_once_the_result_is_cleared_away(table, pupil, coin, lesson):
    table.tutor_answers(lessons=(replace(LESSON, coin=2), LESSON))
    table.charon_bids(7)
    pupil.bids(coin)
    table.wait(0.45)
    table.wait(10)  # the word waits for a slow player
    assert pupil.sees.coins == (coin, 7)
    pupil.clears()
    assert pupil.sees == table.view.tutoring.judged == Judged(coin, lesson)
    table.wait(5)
    assert isinstance(pupil.sees, Bid)
    table.undo()
    assert table.view.tutoring is None or table.view.tutoring.judged is None


def test_a_tutored_game_does_not_count(table, pupil):
    for mine, his in zip(GOLD_BIDS, SILVER_BIDS, strict=True):
        table.tutor_answers()
        table.charon_bids(his)
        pupil.bids(mine)
        table.wait(0.45)
    assert table.game.finished and not table.sitting.counts


def test_a_guest_cannot_practise_while_two_people_are_playing(table, gold):
    table.start_from(13)
    gold.taps()
    table.play(1)
    practise = games.Practise(1, Colour.GOLD, game=1)
    assert table.ask(practise, who=Who.GUEST) == refusals.finish_first()
