from dataclasses import replace

import pytest

from obolos.model.tags import BadEnrolment, Enrolment, Kind, Tag
from obolos.model.views import Bid, Glow
from obolos.testing.virtual import VirtualStage
from tests.support.usual import COINS_ONLY, PHONE, PRINTED, SPARE, TAGS, reads, sit_down

ANSWERS = {
    "BUTTONS": lambda player: player.taps(),
    "LEDS": lambda player: player.taps(),
    "LIDS": lambda player: (player.shuts(), player.opens()),
    "READERS": lambda player: player.shows(SPARE),
}


@pytest.fixture
def table():
    return sit_down(enrolled=False)


def check_wiring(table):
    for answer in ANSWERS.values():
        for player in table.players:
            answer(player)


def show(player, tags):
    for tag in tags:
        player.shows(tag.uid)


def test_from_blank_tags_to_a_game_with_a_power_cut_at_every_step(table, gold):
    for answer in ANSWERS.values():
        for player in table.players:
            answer(player)
            table.restart()
    for tag in TAGS:
        assert gold.sees.big == tag.value
        gold.shows(tag.uid)
        table.restart()
    assert table.stored.enrolment == PRINTED
    table.bid(4, 7)
    assert table.rounds_played == 1


def test_every_swapped_pair_is_caught(table, gold, silver):
    for part, answer in ANSWERS.items():
        answer(silver)
        assert reads(gold).startswith(f"{part} ARE SWAPPED")
        answer(gold)
        answer(silver)
    assert reads(gold).startswith("ENROL GOLD COIN")


def test_only_the_led_says_whose_button_to_tap(table, gold, silver):
    gold.taps()
    silver.taps()
    assert gold.sees == silver.sees
    assert (gold.glow, silver.glow) == (Glow.YOUR_TURN, Glow.OFF)


def test_parts_that_are_not_fitted_are_not_checked(monkeypatch):
    config = VirtualStage.config
    unlit = {seat: replace(pocket, led=None) for seat, pocket in config.pockets.items()}
    monkeypatch.setattr(VirtualStage, "config", replace(config, pockets=unlit))
    table = sit_down(enrolled=False, lids=())
    assert reads(table.gold) == "WIRING CHECK 1 OF 4 / Tap your button"


def test_skipping_the_lids_turns_them_off(table, gold):
    for _ in range(5):
        gold.holds()
    assert reads(gold) == "WIRING CHECK 7 OF 8 / Lay a tag in your pocket"
    assert not table.stored.settings.lids


def test_enrolment_refuses_repeats_phones_and_pairs_and_steps_back(table, gold, silver):
    check_wiring(table)
    show(gold, TAGS[:3])
    silver.shows(TAGS[1].uid)
    assert reads(silver) == "ALREADY ENROLLED / That is gold 3"
    gold.shows(PHONE)
    assert reads(gold).startswith("NOT A GAME TAG")
    gold.lays(TAGS[3].uid, TAGS[4].uid)
    assert reads(gold).startswith("TWO TAGS AT ONCE")
    gold.clears()
    gold.taps()
    assert gold.sees.big == 4
    show(silver, TAGS[2:26])
    assert table.stored.enrolment == COINS_ONLY


def test_the_cards_are_optional(table, gold):
    check_wiring(table)
    show(gold, TAGS[:26])
    assert reads(gold).startswith("CARDS TAGGED TOO?")
    gold.shows(TAGS[0].uid)
    assert reads(gold) == "THAT IS A COIN / Lay down a card"
    gold.holds()
    assert isinstance(gold.sees, Bid)


def test_enrolling_again_keeps_the_old_set_until_the_new_one_is_whole():
    table = sit_down()
    gold, new = table.gold, TAGS[:26][::-1]
    gold.chooses("Enrol the coins")
    table.silver.agrees()
    show(gold, new[:25])
    gold.holds()
    gold.agrees()
    assert table.stored.enrolment == PRINTED
    gold.chooses("Enrol the coins")
    table.silver.agrees()
    show(gold, new)
    assert [tag.uid for tag in table.stored.enrolment.coins] == [tag.uid for tag in new]
    assert table.stored.enrolment.cards == PRINTED.cards


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        (TAGS[1:], "lacks gold 2"),
        (TAGS[:-1], "lacks card 14"),
        ((*TAGS, Tag(SPARE, Kind.GOLD, 10)), "has an extra gold 10"),
        ((*TAGS[:-1], Tag(TAGS[0].uid, Kind.CARD, 14)), "stands for two pieces"),
    ],
)
def test_only_a_whole_set_is_an_enrolment(tags, cause):
    with pytest.raises(BadEnrolment, match=cause):
        Enrolment(tags)


@pytest.mark.parametrize("last", [25, 38], ids=["coin", "card"])
def test_a_wrong_last_piece_can_be_stepped_back(table, gold, last):
    check_wiring(table)
    show(gold, TAGS[:last])
    gold.shows(SPARE)
    table.restart()
    gold.taps()
    show(gold, TAGS[last:])
    assert table.stored.enrolment == PRINTED
    gold.bids(4)  # and no press is needed to begin
