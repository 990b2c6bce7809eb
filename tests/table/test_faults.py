"""Failing devices and pulled plugs, as the table hears of them."""

import pytest

from obolos.model import events
from obolos.model.effects import Sound
from obolos.model.events import Unsaved
from obolos.model.requests import Who
from obolos.model.seats import Seat
from obolos.model.sitting import Mark
from obolos.model.tags import Enrolment
from obolos.model.views import Bid, End, Glow, Reveal
from obolos.table.actions import tags
from obolos.words.captions import caption
from obolos.words.language import ENGLISH
from obolos.words.wording import label
from tests.support.evening import COINS_AND_CARDS, DEAL, SPARE, Evening, uid

OTHER_DEAL = "2G 3S 4G 5S 6G 7S 8G 9S 10G 11S 12G 13S 14G"


def test_a_dead_reader_is_named_and_its_coin_seals_again_after(evening, gold, silver):
    gold.bids(4)
    gold.reader_works = False
    silver.bids(7)
    evening.wait(3000)
    assert evening.rounds_played == 0
    assert (gold.reads[:11], silver.reads[:12]) == ("YOUR READER", "THEIR READER")
    assert gold.glow is Glow.READER_FAULT
    assert evening.heard().count(Sound.READER_FAULT) == 1
    assert evening.table.troubles() == ["the gold reader is offline"]
    gold.reader_works = True
    evening.wait(600)
    assert evening.game.bids == ((4, 7),)


def test_a_hiccup_is_not_announced(evening, gold):
    evening.send(events.ReaderFault(Seat.NEAR))
    evening.wait(2000)
    assert isinstance(gold.sees, Bid)
    assert evening.heard() == []


def test_a_fault_is_not_an_empty_pocket(evening, gold):
    evening.bid(4, 7)
    gold.opens()
    gold.reader_works = False
    evening.wait(2000)
    gold.reader_works = True
    evening.wait(1000)
    assert isinstance(gold.sees, Reveal)


def test_a_dead_screen_is_named_by_lights_and_sound_and_nothing_resolves(evening, gold, silver):
    gold.chooses("Settings", "Sound", "Close")
    evening.send(events.ScreenHealth(False))
    evening.bid(4, 7)
    gold.holds()
    assert evening.rounds_played == 0
    assert caption(evening.view, gold.seat).headline == "The screen is offline."
    assert gold.glow is silver.glow is Glow.SCREEN_FAULT
    assert evening.heard() == [Sound.SCREEN_FAULT] * 2
    evening.send(events.ScreenHealth(True))
    assert isinstance(gold.sees, Reveal)


def test_dead_pins_are_named(evening, gold):
    evening.send(events.PinsHealth(False))
    assert gold.reads.startswith("LIDS AND BUTTONS OFFLINE")


@pytest.mark.parametrize(
    ("cause", "words"),
    [(Unsaved.FULL, "full"), (Unsaved.READ_ONLY, "read-only"), (Unsaved.FAILING, "failing")],
)
def test_play_goes_on_while_nothing_can_be_saved_and_the_mark_says_why(evening, cause, words):
    evening.send(events.StoreHealth(cause))
    marks = []
    for _ in range(5):
        marks.append(label(ENGLISH, evening.view.mark))
        evening.wait(2000)
    assert marks[0] == marks[4] == "not saving" and words in marks[1]
    assert marks[2:4] == ["keep power on", "menu: check"]
    evening.play(2)
    assert evening.rounds_played == 2
    assert caption(evening.view, Seat.NEAR).detail.endswith(f"is {words}: keep the power on.")
    evening.send(events.StoreHealth(None))
    assert evening.view.saving and evening.view.mark is None


def test_a_reader_unplugged_after_a_game_leaves_the_score_and_a_tap_names_it(evening, me, them):
    evening.start_from(13)
    me.reader_works = False
    evening.wait(1000)
    assert isinstance(me.sees, End)
    me.taps()
    them.taps()
    assert (me.reads[:11], them.reads[:12]) == ("YOUR READER", "THEIR READER")


def test_a_store_that_turns_up_late_gives_back_its_game():
    before = Evening()
    before.start_from(5)
    evening = Evening(Enrolment(), deal=None)
    evening.stored = before.stored
    evening.send(events.Recalled(before.stored))
    assert evening.gold.sees.coins == (10, 10)
    evening.play(1)
    assert (evening.sitting.number, evening.rounds_played) == (1, 6)


def test_restored_storage_is_announced_until_somebody_plays(evening, gold):
    evening.send(events.Restored())
    evening.wait(30_000)
    assert gold.reads.startswith("STORAGE WAS DAMAGED")
    gold.bids(4)
    assert isinstance(gold.sees, Bid)


def test_an_imported_enrolment_takes_effect_at_once(evening, gold):
    evening.ask(tags.ImportTags(COINS_AND_CARDS.retagged(uid("gold", 4), SPARE)), who=Who.COMMAND)
    gold.puts_in(SPARE)
    assert gold.sees.you_sealed


def test_a_restart_shows_the_last_result_then_how_to_start_anew(evening, gold):
    evening.play(5)
    evening.power_up()
    assert gold.sees.coins == (10, 10)
    evening.wait(3000)
    assert gold.reads == "GAME GOES ON: ROUND 6 / New game? Hold for menu"
    evening.play(8)
    assert isinstance(gold.sees, End)


def test_a_game_left_for_hours_shows_how_to_start_anew(evening, gold):
    evening.play(5)
    evening.skip(minutes=600)
    gold.taps()
    assert gold.reads.startswith("GAME GOES ON: ROUND 6")


def test_a_coin_sealed_before_the_cut_needs_its_lid_opened_again(evening, gold, silver):
    evening.play(1)
    gold.bids(10)
    evening.power_up()
    silver.bids(3)
    evening.wait(7000)
    assert evening.rounds_played == 1
    assert gold.reads == "NOT SEALED / Open your lid, shut it"
    gold.opens()
    gold.shuts(then_ms=500)
    assert evening.game.bids[1] == (10, 3)


def test_a_round_shown_before_the_cut_is_not_counted_again(evening):
    evening.bid(10, 10)
    evening.power_up()
    for player in evening.players:
        player.opens()
        player.shuts()
    evening.wait(2000)
    assert evening.rounds_played == 1


def test_a_restart_never_reshuffles():
    evening = Evening(deal=None)
    row = evening.game.deal
    evening.power_up()
    assert evening.game.deal == row


def test_a_row_asked_for_waits_for_the_unfinished_game(evening, gold):
    evening.play(3)
    evening.power_up(deal=OTHER_DEAL)
    assert str(evening.game.deal) == DEAL
    evening.play(10)
    gold.taps()
    assert str(evening.game.deal) == OTHER_DEAL


def test_a_row_asked_for_replaces_an_untouched_shuffle():
    evening = Evening(deal=None)
    evening.power_up(deal=OTHER_DEAL)
    assert (evening.sitting.number, str(evening.game.deal)) == (1, OTHER_DEAL)


def test_a_restart_with_the_same_flags_does_not_deal_the_row_twice(evening, gold):
    evening.play(3)
    evening.power_up(deal=DEAL)
    evening.play(10)
    gold.taps()
    assert str(evening.game.deal) != DEAL


def test_a_cut_between_abandoning_and_dealing_deals(evening):
    evening.play(3)
    evening.stored = evening.stored.with_fact(evening.sitting.marked(Mark.ABANDONED))
    evening.power_up()
    assert (evening.sitting.number, evening.rounds_played) == (2, 0)
