"""Each seat's language and print size, and a menu that stays shallow."""

from dataclasses import replace

import pytest

from obolos.model import events
from obolos.model.settings import Reading
from obolos.model.views import Bid, Cards, LanguageOffer
from obolos.table.actions import settings
from obolos.words.messages import wiring
from tests.support.usual import ARIADNE, sit_down

# Lists of cards, coins, rounds, players and languages are answers to an item, and not items.


def languages(table):
    return [reading.language for reading in table.view.readings]


@pytest.fixture
def new():
    return sit_down(enrolled=False, language=None)


def test_first_boot_asks_and_one_person_can_answer_for_both(new):
    assert new.gold.sees == new.silver.sees == LanguageOffer("en")
    new.silver.taps(2)
    assert new.gold.sees == LanguageOffer("fr")
    new.silver.holds()
    new.restart()
    assert languages(new) == ["fr", "fr"] and new.gold.sees.message.say is wiring.check_button


def test_at_first_boot_each_seat_can_have_its_own(new):
    new.gold.taps()
    new.silver.taps(5)
    new.gold.holds()
    assert languages(new) == ["de", "ja"]


def test_holding_both_buttons_asks_again_before_there_is_a_menu(new):
    new.gold.taps(6)
    new.gold.holds()
    new.post(events.Button(new.silver.seat, True))
    new.gold.holds()
    new.post(events.Button(new.silver.seat, False))
    assert new.gold.sees == LanguageOffer("ja") and new.stored.draft.checks == 0
    new.gold.taps()
    new.gold.holds()
    assert languages(new) == ["en", "en"]


def test_a_table_that_has_its_coins_is_not_asked():
    assert isinstance(sit_down(language=None).gold.sees, Bid)


def test_the_flag_holds_until_somebody_chooses_another():
    table = sit_down(language="pl")
    assert languages(table) == ["pl", "pl"] and table.stored.settings.near == Reading()
    table.silver.chooses("English")
    table.restart()
    assert languages(table) == ["pl", "en"]


def test_a_suggestion_never_overrules_a_choice(table, me):
    table.post(events.LanguageSuggested(me.seat, "es"))
    assert table.view.reading(me.seat).language == "es"
    table.ask(settings.ChooseLanguage("it"), me.seat)
    table.post(events.LanguageSuggested(me.seat, "de"))
    assert table.view.reading(me.seat).language == "it"
    assert table.view.reading(me.other.seat).language == "en"


def test_a_token_brings_its_players_reading_and_takes_it_away(table, me):
    table.enrols(replace(ARIADNE, language="ja"))
    me.shows(ARIADNE.token)
    me.chooses("Large print", "Close")
    assert table.view.reading(me.seat) == Reading("ja", True)
    me.other.shows(ARIADNE.token)
    assert table.view.reading(me.other.seat) == Reading("ja", True)
    assert table.view.reading(me.seat) == Reading("en", False)


def test_a_new_player_keeps_the_language_that_they_enrolled_in(table, me):
    me.chooses("Deutsch")
    me.chooses("New player")
    me.shows(table.token("Echo"))
    me.holds()
    assert table.stored.roster.named("Echo").language == "de"


def test_in_large_print_the_row_is_a_tap_away(table, me):
    me.chooses("Large print", "Close")
    me.taps()
    me.other.taps()
    assert isinstance(me.sees, Cards) and not isinstance(me.other.sees, Cards)


def test_real_cards_give_up_the_rows_room_from_the_first_result(table):
    table.deal_tagged(table.game.deal)
    table.gold.bids(4)
    assert not table.silver.sees.row_on_table
    table.play(1)
    assert table.silver.sees.row_on_table
