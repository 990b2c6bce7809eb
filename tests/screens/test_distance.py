"""What can be read from a chair: the height of each numeral, and how the screen moves."""

from dataclasses import replace
from math import inf

import pytest

from obolos.model.languages import LANGUAGES
from obolos.model.views import Bid, Light, Pair, Slot, TwoWay, View
from obolos.screens import Projector
from obolos.screens.canvas import Canvas
from obolos.screens.lettering import BIG, ROW, SMALL, TEXT, Font
from obolos.words.wording import GLOBE
from tests.support.samples import QUIET, notice, pixels, reveal, row
from tests.support.usual import hand, sit_down

BID = Bid(row(0, Slot(8, True)), False, False, Pair(8, 8))
RESULT = reveal(row(0, Slot(13, True)), (8, 8), Pair(8, 8))
NAMES = [
    *("Þórdís Ærøskøbing", "Żółć Łęśna", "Dvořák Ďuriš", "Çağrı Şenöz", "Nguyễn Thị Đào"),  # noqa: RUF001
    *(
        "Ἀριάδνη",
        "Ορφέας Ώρα",
        "Щедрость Ёжик",
        "Ґєїі Љубица",
        "おるふぇうす",
        "アリアドネー",
        "ｶﾛﾝ",
    ),
]


def height_of_change(one, other, **how):
    """How many rows differ: the height of a numeral that alone has changed."""
    first, second = pixels(one, **how), pixels(other, **how)
    return sum(first[at : at + 16] != second[at : at + 16] for at in range(0, len(first), 16))


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("alone", [False, True])
def test_the_numerals_are_tall_enough(large, alone):
    how = {"large": large, "alone": alone}
    for coins in Pair(1, 8), Pair(8, 1):
        assert height_of_change(RESULT, replace(RESULT, coins=coins), **how) >= 20
    for score in Pair(1, 8), Pair(8, 1):
        assert height_of_change(RESULT, replace(RESULT, score=score), **how) >= 10  # after a tie
        assert height_of_change(BID, replace(BID, score=score), **how) >= 10
    first, *rest = BID.row.slots
    other = replace(BID, row=replace(BID.row, slots=(first._replace(value=7), *rest)))
    in_the_row = 0 if large else ROW.height
    assert height_of_change(BID, other, **how) - in_the_row >= 14


@pytest.mark.parametrize("solo", [False, True])
def test_in_large_print_an_ordinary_game_has_no_small_letters(solo, monkeypatch):
    table = sit_down()
    for player in table.players:
        player.chooses("Large print", "Close")
    if solo:
        table.gold.chooses("Charon: easy")
    table.trace.clear()
    for coin in sorted(hand(table.gold)):
        if solo:
            table.charon_bids(coin)
        else:
            table.silver.bids(coin)
        table.gold.puts_in(table.silver.coin(10) if solo else "04FFFFFFFFFFFF")  # a mistake
        table.gold.bids(coin)
        table.wait(0.45)
        table.clear_up()
    assert table.game.finished
    fonts, glyph = set(), Font.glyph
    monkeypatch.setattr(Font, "glyph", lambda font, *it: fonts.add(font) or glyph(font, *it))
    for view in {each[1] for each in table.trace if isinstance(each[1], View)}:
        Projector(strict=True).image(view)
    assert BIG in fonts and not fonts & {SMALL, TEXT, ROW}


def frames(view, until_ms):
    projector = Projector(strict=True)
    shown = {0: projector.image(view).tobytes()}
    while (now := projector.due) <= until_ms:
        shown[now] = projector.image(view, now).tobytes()
    return shown


def test_a_result_flashes_twice_and_rests_on_its_first_frame():
    shown = frames(View(TwoWay(RESULT, QUIET)), 60_000)
    assert list(shown) == [0, 250, 500, 750, 1000]
    assert shown[0] == shown[500] == shown[1000] != shown[250] == shown[750]


def test_one_players_move_does_not_restart_the_others_half():
    projector = Projector()
    projector.image(View(TwoWay(RESULT, RESULT)), 0)
    projector.image(View(TwoWay(RESULT, BID)), 2000)
    assert projector.due == inf


def test_long_large_print_takes_turns_but_not_on_a_dark_screen():
    table = sit_down()
    table.gold.chooses("Large print", "Close")
    table.gold.chooses("Switch off")
    shown = list(frames(table.view, 4000).values())
    assert len(shown) == len(set(shown)) == 3
    assert len(frames(replace(table.view, light=Light.OFF), 4000)) == 1


def test_a_question_mark_stands_apart_from_a_number():
    assert pixels(notice("TURN 7?", "")) == pixels(notice("TURN 7 ?", ""))


@pytest.mark.parametrize("font", [TEXT, BIG], ids=["text", "big"])
def test_names_in_latin_greek_cyrillic_and_kana_have_their_letters(font):
    canvas = Canvas(256, 16, strict=True)
    for name in [*NAMES, *LANGUAGES.values(), GLOBE]:
        assert any(font.set(canvas, name).rows)


@pytest.mark.parametrize("font", [TEXT, BIG], ids=["text", "big"])
def test_japanese_full_stops_and_small_kana_stand_on_the_line(font):
    for small in "。、っャ":
        rows = font.glyph(Canvas(16, 16, strict=True), small).rows
        assert not any(rows[: font.rise + 1]) and any(rows[font.height * 3 // 4 :])


@pytest.mark.parametrize("font", [SMALL, TEXT, BIG], ids=["small", "text", "big"])
def test_each_accent_of_our_languages_can_be_told_apart(font):
    letters = "AÀÁÂÄĄCÇĆEÈÉÊËĘIÌÍÎÏLŁNÑŃOÒÓÔÖSŚUÙÚÛÜZŹŻ"
    canvas = Canvas(16, 16, strict=True)
    for case in letters, letters.lower() + "ß":
        assert len({font.set(canvas, letter)[:2] for letter in case}) == len(case)
