"""Failing devices and pulled plugs, as the table hears of them."""

import pytest

from obolos.model import events
from obolos.model.effects import Sound
from obolos.model.events import Unsaved
from obolos.model.requests import Who
from obolos.model.seats import Seat
from obolos.model.sitting import Mark
from obolos.model.views import Bid, End, Glow, Reveal
from obolos.store.journal import Store
from obolos.table.actions import tags
from obolos.words.captions import caption
from obolos.words.language import ENGLISH
from obolos.words.wording import label
from tests.support.usual import DEAL, PRINTED, SPARE, reads, sit_down, uid

OTHER_DEAL = "2G 3S 4G 5S 6G 7S 8G 9S 10G 11S 12G 13S 14G"


def test_a_dead_reader_is_named_and_its_coin_seals_again_after(table, gold, silver):
    gold.bids(4)
    table.faults.set("unplugged", True, gold.seat)
    silver.bids(7)
    table.wait(3)
    assert table.rounds_played == 0
    assert (reads(gold)[:11], reads(silver)[:12]) == ("YOUR READER", "THEIR READER")
    assert gold.glow is Glow.READER_FAULT
    assert table.heard().count(Sound.READER_FAULT) == 1
    assert table.stage.service._table.troubles() == ["the gold reader is offline"]
    table.faults.set("unplugged", False, gold.seat)
    table.wait(0.6)
    assert table.game.bids == ((4, 7),)


def test_a_hiccup_is_not_announced(table, gold):
    table.faults.set("unplugged", True, gold.seat)
    table.wait(0.01)
    table.faults.clear()
    table.wait(2)
    assert isinstance(gold.sees, Bid)
    assert table.heard() == []


def test_a_fault_is_not_an_empty_pocket(table, gold):
    table.bid(4, 7)
    gold.opens()
    table.faults.set("unplugged", True, gold.seat)
    table.wait(2)
    table.faults.set("unplugged", False, gold.seat)
    table.wait(1)
    assert isinstance(gold.sees, Reveal)


def test_a_dead_screen_is_named_by_lights_and_sound_and_nothing_resolves(table, gold, silver):
    gold.chooses("Sound", "Close")
    table.faults.set("screen-unplugged", True)
    gold.seals(4)
    silver.seals(7)
    table.wait(0.45)
    gold.holds()
    assert table.rounds_played == 0
    assert caption(table.view, gold.seat).headline == "The screen is offline."
    assert gold.glow is silver.glow is Glow.SCREEN_FAULT
    assert table.heard() == [Sound.SCREEN_FAULT] * 2
    table.faults.clear()
    table.wait(0)
    assert isinstance(gold.sees, Reveal)


def test_dead_pins_are_named(table, gold):
    table.faults.set("pins-held", True)
    table.wait(0)
    assert reads(gold).startswith("LIDS AND BUTTONS OFFLINE")


@pytest.mark.parametrize(
    ("cause", "words"),
    [(Unsaved.FULL, "full"), (Unsaved.READ_ONLY, "read-only"), (Unsaved.FAILING, "failing")],
)
def test_play_goes_on_while_nothing_can_be_saved_and_the_mark_says_why(
    table, cause, words, monkeypatch
):
    monkeypatch.setattr(Store, "unsaved", cause)
    table.post(events.StoreHealth(cause))
    marks = []
    for _ in range(5):
        marks.append(label(ENGLISH, table.view.mark))
        table.wait(2)
    assert marks[0] == marks[4] == "not saving" and words in marks[1]
    assert marks[2:4] == ["keep power on", "menu: check"]
    table.play(2)
    assert table.rounds_played == 2
    assert caption(table.view, Seat.NEAR).detail.endswith(f"is {words}: keep the power on.")
    monkeypatch.undo()
    table.wait(1)
    assert table.view.saving and table.view.mark is None


def test_a_reader_unplugged_after_a_game_leaves_the_score_and_a_tap_names_it(table, me, them):
    table.start_from(13)
    table.faults.set("unplugged", True, me.seat)
    table.wait(1)
    assert isinstance(me.sees, End)
    me.taps()
    them.taps()
    assert (reads(me)[:11], reads(them)[:12]) == ("YOUR READER", "THEIR READER")


def test_a_store_that_turns_up_late_gives_back_its_game():
    before = sit_down()
    before.start_from(5)
    table = sit_down(enrolled=False, deal=None)
    table.post(events.Recalled(before.stored))
    assert table.gold.sees.coins == (10, 10)
    table.play(1)
    assert (table.sitting.number, table.rounds_played) == (1, 6)


def test_restored_storage_is_announced_until_somebody_plays(table, gold):
    table.post(events.Restored())
    table.wait(30)
    assert reads(gold).startswith("STORAGE WAS DAMAGED")
    gold.bids(4)
    assert isinstance(gold.sees, Bid)


def test_an_imported_enrolment_takes_effect_at_once(table, gold):
    table.ask(tags.ImportTags(PRINTED.retagged(uid("gold", 4), SPARE)), who=Who.COMMAND)
    gold.puts_in(SPARE)
    assert gold.sees.you_sealed


def test_a_restart_shows_the_last_result_then_how_to_start_anew(table, gold):
    table.play(5)
    table.restart()
    assert gold.sees.coins == (10, 10)
    table.wait(3)
    assert reads(gold) == "GAME GOES ON: ROUND 6 / New game? Hold for menu"
    table.play(8)
    assert isinstance(gold.sees, End)


def test_a_game_left_for_hours_shows_how_to_start_anew(table, gold):
    table.play(5)
    table.wait(600 * 60)
    gold.taps()
    assert reads(gold).startswith("GAME GOES ON: ROUND 6")


def test_a_coin_sealed_before_the_cut_needs_its_lid_opened_again(table, gold, silver):
    table.play(1)
    gold.bids(10)
    table.restart()
    silver.bids(3)
    table.wait(7)
    assert table.rounds_played == 1
    assert reads(gold) == "NOT SEALED / Open your lid, shut it"
    gold.opens()
    gold.pocket.shut()
    table.wait(0.5)
    assert table.game.bids[1] == (10, 3)


def test_a_round_shown_before_the_cut_is_not_counted_again(table):
    table.bid(10, 10)
    table.restart()
    for player in table.players:
        player.opens()
        player.shuts()
    table.wait(2)
    assert table.rounds_played == 1


def test_a_restart_never_reshuffles():
    table = sit_down(deal=None)
    row = table.game.deal
    table.restart()
    assert table.game.deal == row


def test_a_row_asked_for_waits_for_the_unfinished_game(table, gold):
    table.play(3)
    table.restart(deal=OTHER_DEAL)
    assert str(table.game.deal) == DEAL
    table.play(10)
    gold.taps()
    assert str(table.game.deal) == OTHER_DEAL


def test_a_row_asked_for_replaces_an_untouched_shuffle():
    table = sit_down(deal=None)
    table.restart(deal=OTHER_DEAL)
    assert (table.sitting.number, str(table.game.deal)) == (1, OTHER_DEAL)


def test_a_restart_with_the_same_flags_does_not_deal_the_row_twice(table, gold):
    table.play(3)
    table.restart(deal=DEAL)
    table.play(10)
    gold.taps()
    assert str(table.game.deal) != DEAL


def test_a_cut_between_abandoning_and_dealing_deals(table):
    table.play(3)
    table.store(table.sitting.marked(Mark.ABANDONED))
    assert (table.sitting.number, table.rounds_played) == (2, 0)
