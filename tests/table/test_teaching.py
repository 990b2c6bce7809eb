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
from obolos.words.messages import marks
from tests.support.evening import (
    GOLD_BIDS,
    LESSON,
    LOPSIDED,
    SILVER_BIDS,
    VERDICT,
    Evening,
    uid,
)


def test_a_new_table_deals_fair_rows_and_a_stored_setting_is_kept():
    evening = Evening(deal=None)
    assert evening.sitting.dealt is Dealt.FAIR
    evening.gold.chooses("Settings", "Fair deals: on", "Close")
    evening.power_up()
    evening.gold.chooses("Deal again")
    assert evening.sitting.dealt is Dealt.SHUFFLED
    evening.ask(settings.Setting("fair_deals", on=True))
    assert evening.sitting.dealt is Dealt.FAIR


def test_a_lopsided_row_of_real_cards_is_named_and_can_be_evened(evening, gold, silver, me, them):
    evening.deal_tagged(LOPSIDED)
    assert gold.reads == "THE ROW FAVOURS YOU / To even it, turn 2, 6"
    assert silver.reads.startswith("THE ROW FAVOURS THEM")
    me.chooses("Even the row")
    them.taps()
    assert abs(guessed_margin(evening.game.deal)) <= EVEN
    assert isinstance(me.sees, Bid)


def test_a_page_can_even_the_row_too(evening):
    evening.deal_tagged(LOPSIDED)
    evening.ask(repairs.Even())
    assert evening.game.deal == evened(LOPSIDED) != LOPSIDED


def test_bidding_on_declines_the_offer(evening, me, them):
    evening.deal_tagged(LOPSIDED)
    me.drops(me.coin(4))
    assert isinstance(them.sees, Bid)
    evening.bid(4, 7)
    assert (evening.game.deal, evening.rounds_played) == (LOPSIDED, 1)


def test_no_offer_is_made_for_an_even_row_a_row_asked_for_or_a_mirror(evening, gold):
    assert isinstance(Evening(deal=str(LOPSIDED)).gold.sees, Bid)
    evening.deal_tagged(evened(LOPSIDED))
    assert isinstance(gold.sees, Bid)
    evening.deal_tagged(LOPSIDED)
    evening.start_from(13)
    evening.ask(games.Mirror())
    assert isinstance(gold.sees, Bid) and evening.sitting.real_cards


def test_the_score_takes_turns_with_each_players_own_lessons(evening, gold, silver):
    evening.play(12)
    assert not evening.asked(AskReview)
    evening.bid(10, 8)
    evening.wait(4000)
    assert evening.asked(AskReview) == [AskReview(evening.game)]
    evening.send(events.Reviewed(evening.game, VERDICT))
    assert isinstance(gold.sees, End)
    evening.wait(5000)
    assert gold.sees == ReviewSummary(Colour.GOLD, 0.75, 6.5, 0)
    assert silver.sees == ReviewSummary(Colour.SILVER, 0.25, 0, 6.5)
    evening.wait(6000)
    assert gold.sees == LESSON and isinstance(silver.sees, End)
    evening.wait(6000)
    assert isinstance(gold.sees, End)


def test_a_game_is_reviewed_once_even_if_the_rematch_does_not_wait(evening, me):
    evening.play()
    game = evening.game
    me.taps()
    assert evening.asked(AskReview) == [AskReview(game)]
    for _ in range(2):
        evening.send(events.Reviewed(game, VERDICT))
    assert [save.facts for save in evening.saves if save.why is Why.GIVEN_AWAY] == [
        (GivenAway(game, 6.5, 0),)
    ]


def test_practice_replays_a_round_against_charon_and_changes_nothing(evening, me, them):
    evening.start_from(13)
    real = evening.sitting
    me.chooses("Try again", "12:")
    assert evening.game.bids == real.game.bids[:11]
    assert (evening.asks[-1].colour, evening.asks[-1].level) == (them.colour, Level.PERFECT)
    evening.power_up()
    assert evening.view.mark == marks.practice()
    me.holds()
    assert me.offers[0] == "End the practice", "the real game's rounds cannot be undone"
    me.chooses("Close")
    for _ in range(2):
        evening.charon_bids(min(them.hand))
        me.bids(max(me.hand))
        evening.wait(450)
    me.empties()
    evening.wait(4000)
    assert me.sees.practice and me.sees.wins == (0, 0)
    assert evening.stored.sitting == real
    assert AskReview(evening.game) not in evening.requests or evening.game == real.game
    me.taps()
    assert evening.sitting == real and evening.view.mark is None


def test_the_menu_opens_at_the_round_with_the_most_to_learn(evening, gold):
    evening.start_from(13)
    evening.send(events.Reviewed(evening.game, VERDICT))
    gold.chooses("Try again")
    assert gold.offers[gold.sees.cursor] == "4: your 6 for the 13"


def test_practice_from_a_page_sets_a_game_aside_and_takes_no_cards(evening, me):
    past = Evening()
    past.start_from(13)
    evening.play(2)
    real = evening.sitting
    details = {"round": 1, "colour": "silver", "game": 1}
    evening.send(Asked(Asker(Who.OWNER, me.seat), "practise", details, past_game=past.sitting))
    assert me.colour is Colour.SILVER and evening.rounds_played == 0
    me.shows(uid("card", 5))
    assert not evening.stored.draft.cards
    evening.ask(games.EndPractice())
    assert evening.sitting == real


@pytest.fixture
def pupil(evening, me):
    me.chooses("New match", "Charon: easy")
    me.chooses("Settings", "Tutor: off", "Close")
    return me


def test_the_tutor_is_off_by_default_and_only_for_solo(evening, me):
    me.chooses("Settings")
    assert not any("Tutor" in offer for offer in me.offers)
    evening.ask(settings.Setting("tutor", on=True))
    evening.play(1)
    assert not evening.asked(AskTutor) and not evening.sitting.tutored
    evening.ask(settings.Setting("tutor", on=False))
    evening.ask(games.NewMatch(Level.EASY), me.seat)
    assert not evening.asked(AskTutor) and not evening.sitting.tutored


def test_the_tutor_hints_on_a_tap_and_the_game_is_marked_for_good(evening, pupil):
    assert not evening.sitting.tutored and evening.view.tutoring is None
    pupil.taps()
    assert evening.sitting.tutored and evening.view.mark == marks.tutored()
    assert pupil.reads.startswith("THE TUTOR IS THINKING")
    evening.tutor_answers(odds=((4, 0.25), (9, 0.75)))
    assert pupil.sees == Hint(((4, 0.25), (9, 0.75)))
    pupil.taps()
    assert isinstance(pupil.sees, UnspentCoins)
    pupil.chooses("Settings", "Tutor: on", "Close")
    assert evening.sitting.tutored and evening.view.tutoring is None


@pytest.mark.parametrize(("coin", "lesson"), [(6, LESSON), (4, None)])
def test_the_tutor_has_a_word_once_the_result_is_cleared_away(evening, pupil, coin, lesson):
    evening.tutor_answers(lessons=(replace(LESSON, coin=2), LESSON))
    evening.charon_bids(7)
    pupil.bids(coin)
    evening.wait(450)
    assert pupil.sees.coins == (coin, 7)
    pupil.empties()
    assert pupil.sees == evening.view.tutoring.judged == Judged(coin, lesson)
    evening.wait(5000)
    assert isinstance(pupil.sees, Bid)
    evening.undo()
    assert evening.view.tutoring is None or evening.view.tutoring.judged is None


def test_a_tutored_game_does_not_count(evening, pupil):
    for mine, his in zip(GOLD_BIDS, SILVER_BIDS, strict=True):
        evening.tutor_answers()
        evening.charon_bids(his)
        pupil.bids(mine)
        evening.wait(450)
    assert evening.game.finished and not evening.sitting.counts
