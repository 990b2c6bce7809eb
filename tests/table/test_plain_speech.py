"""The first screen teaches in passing, and a fault leaves the game in sight."""

import re

import pytest

from obolos.model.messages import Role
from obolos.model.players import Player, Roster
from obolos.model.upkeep import SwitchingOff, Upkeep, Written
from obolos.model.views import Bid, Light, Menu, UnspentCoins
from obolos.screens.canvas import Canvas
from obolos.screens.lettering import BIG, TEXT
from obolos.screens.notice import draw_notice
from obolos.screens.showing import Showing
from obolos.words.language import ENGLISH, offered
from obolos.words.names import has_glyph, on_screen
from obolos.words.wording import sentences
from tests.support.usual import ARIADNE, ORPHEUS, PHONE, SPARE, reads, sit_down, uid
from tests.words.declared import every

NEAR_HALF = (0, 36, 128, 64)


def halves_seen(table, seconds):
    """Gold's pixels, a few times a second."""
    seen = []
    for _ in range(4 * seconds):
        seen.append(table.picture().crop(NEAR_HALF).tobytes())
        table.wait(0.25)
    return seen


@pytest.mark.parametrize("lids", [True, False])
def test_the_first_screen_teaches_in_turns_until_somebody_bids(lids):
    table = sit_down(lids=lids)
    how = "and shut the lid" if lids else "face down, and tap"
    for words in "LAY YOUR CARDS", "YOUR OWN ROW", "PUT A COIN IN", how, "button: menu":
        assert words in table.gold.text and words in table.silver.text
    assert len(set(halves_seen(table, 13))) == 5
    table.silver.bids(7)
    assert len(set(halves_seen(table, 13))) == 1


@pytest.mark.parametrize("large", [False, True])
def test_names_show_on_both_halves_until_the_first_result(table, gold, silver, large):
    table.enrols(ARIADNE, ORPHEUS)
    if large:
        gold.chooses("Large print")
    assert gold.sees.names is None
    gold.shows(ARIADNE.token)
    table.wait(9)
    assert "You: Ariadne Them: unnamed" in gold.text and "Them: Ariadne" in silver.text
    gold.bids(4)
    assert len(set(halves_seen(table, 8))) == 2
    silver.bids(7)
    table.clear_up()
    assert "Ariadne" not in gold.text + silver.text
    table.play()
    table.wait(3)
    gold.taps()
    assert "You: Ariadne" in gold.text


@pytest.mark.parametrize(
    "names",
    [
        ("민준", "서연"),
        ("สมชาย", "สมหญิง"),
        ("علي", "عمر"),
        ("Penelope Petrou", "Penelope Pappas"),
    ],
)
def test_names_that_would_look_alike_get_a_number(names):
    roster = Roster(tuple(Player(n, name) for n, name in enumerate((*names, "Ίρις", "花子"), 1)))
    shown = [on_screen(player, roster) for player in roster.players]
    assert [name[-2:] for name in shown] == ["#1", "#2", "ις", "花子"]
    for font in TEXT, BIG:
        assert len({font.set(Canvas(128, 16, strict=False), it).rows for it in shown}) == 4


def test_a_letter_that_earns_no_number_can_be_drawn():
    for letter in filter(str.isalpha, map(chr, [*range(0x500), *range(0x3040, 0x5000)])):
        for font in (TEXT, BIG) if has_glyph(letter) else ():
            font.glyph(Canvas(16, 16, strict=True), letter)


def test_a_dead_reader_leaves_the_card_and_the_scores_in_sight(table, me, them):
    table.play(5)
    under_the_row = (0, 48, 128, 64)
    before = table.picture().crop(under_the_row)
    table.faults.set("unplugged", True, me.seat)
    for _ in range(5):
        table.wait(2)
        assert table.picture().crop(under_the_row) == before
    assert reads(me).startswith("YOUR READER IS OFFLINE") and "Bid for the 5" in them.text


def test_an_undo_names_the_coins_with_a_dead_reader(table, gold, silver, me):
    table.play(2)
    table.faults.set("unplugged", True, me.seat)
    table.wait(1)
    table.undo()
    assert reads(me).startswith("TAKE BACK THIS COIN")
    assert [(it.sees.big, it.sees.coin) for it in (gold, silver)] == [(10, True), (3, True)]
    table.wait(9)
    assert reads(me).startswith("YOUR READER IS OFFLINE")


def test_no_ten_is_revoked_by_a_guess(table, me):
    enrolment = table.stored.enrolment
    me.chooses("Replace a coin", f"{me.colour.title()} 10")
    me.shows(uid(me.colour, 10, 4))
    me.holds()
    assert reads(me).startswith("ARE 4 TENS LOST?")
    me.holds()
    me.shows(SPARE)
    assert table.stored.enrolment == enrolment
    me.shows(uid(me.colour, 10, 0))
    me.shows(uid(me.colour, 10, 2))
    me.holds()
    me.agrees()
    me.shows(SPARE)
    me.shows(table.token())
    revoked = enrolment.by_uid.keys() - table.stored.enrolment.by_uid.keys()
    assert revoked == {uid(me.colour, 10, 1), uid(me.colour, 10, 3)}


def test_a_coin_that_is_not_read_twice_points_to_the_ways_round_it(table, me):
    told = []
    for _ in range(2):
        me.puts_in()
        table.wait(2.1)
        told.append(reads(me))
    assert told == [
        "NO COIN READ / Lay it flat in the pocket",
        "STILL NO COIN READ / Bid openly, or replace it",
    ]
    me.chooses("Put right")
    assert {"Enter bids openly", "Replace a coin"} <= set(me.offers)


def test_the_check_names_a_full_disk_in_the_players_language_and_keeps_the_details(table, gold):
    table.disk_full = True
    gold.chooses("Deutsch")
    gold.chooses("Check the table")
    table.until(lambda: "PRÜFUNG" in gold.text.upper() or "GEPRÜFT" in gold.text.upper())
    pages = []
    while not isinstance(gold.sees, Bid):
        pages.append(gold.text)
        gold.taps()
    assert "SPEICHER IST VOLL" in " ".join(pages) and "NICHT GEPRÜFT" in pages[-1]
    assert not re.search("/|store|saving", " ".join(pages))
    report = (table.data / "reports" / "check.txt").read_text(encoding="utf-8")
    assert "not saving" in report and "not checked" in report and "works" not in report


def test_the_goodbye_does_not_say_to_keep_the_power_on():
    table = sit_down(withheld=(Upkeep,))
    table.disk_full = True
    table.gold.chooses("Sound: on", "Switch off")
    table.gold.agrees()
    assert table.view.mark
    table.post(SwitchingOff(Written.NOWHERE, computer=True))
    assert table.view.mark is None and "power on" not in table.gold.text


def test_in_large_print_a_refusal_stays_until_all_of_it_has_been_shown(table, gold):
    gold.chooses("Large print", "Deutsch")
    gold.shows(table.card(9))
    gold.lays(PHONE)
    refusal, showing = gold.sees, Showing(offered()[1], large=True)
    draw_notice(Canvas(128, 28, strict=True), refusal, showing)
    assert showing.whole_at > 3000
    table.wait(showing.whole_at / 1000 - 0.2)
    assert gold.sees == refusal


def test_in_large_print_no_number_has_a_line_to_itself():
    for language in offered():
        for text in {it for message in every(Role.NOTICE) for it in sentences(language, message)}:
            lines = BIG.wrap(text, 128)
            assert not any(re.fullmatch(r"\W*\d[\W\d]*", line) for line in lines[1:]), lines


def test_tap_is_only_ever_said_of_the_button():
    on_the_screen = every(*(role for role in Role if role is not Role.REFUSAL))
    said = {line for message in on_the_screen for line in sentences(ENGLISH, message)}
    of_a_piece = r"\btap (it|each|a|the|your) (?!button)"
    assert not [line for line in said if re.search(of_a_piece, line, re.IGNORECASE)]


def test_a_hold_on_a_dim_screen_opens_the_menu_and_other_waking_presses_do_nothing(table, me):
    for minutes, press, then in (3, me.taps, Bid), (11, me.holds, Bid), (3, me.holds, Menu):
        table.wait(minutes * 60)
        press()
        assert isinstance(me.sees, then) and table.view.light is Light.BRIGHT


@pytest.mark.parametrize(("seconds", "then"), [(0.5, UnspentCoins), (0.7, Bid), (0.95, Bid)])
def test_a_press_that_is_nearly_a_hold_is_no_tap(gold, seconds, then):
    gold.presses(seconds)
    assert isinstance(gold.sees, then)
