import re
from gettext import NullTranslations

import pytest

from obolos.reports.columns import wrapped
from obolos.reports.review_text import as_text
from obolos.rules import Colour
from obolos.words.language import ENGLISH, PSEUDO, Language
from obolos.words.width import width

SIDES = [None, *Colour]


def tenths(text):
    return [round(10 * float(each)) for each in re.findall(r"([-+]?[\d.]+)%", text)]


@pytest.mark.parametrize("side", SIDES)
def test_the_parts_add_up_as_printed_and_none_passes_a_hundred_percent(reviews, made_up, side):
    assert max(found.mistakes(colour) for found in reviews for colour in Colour) > 1
    for found in (*reviews, made_up(slips=[Colour.SILVER])):
        text = as_text(found, ENGLISH, side=side)
        assert max(map(abs, tenths(text))) <= 1000
        assert ("Mistakes and luck" in text) == ("are shown together" in text)
        *_, parts, rounds, _ = text.split("\n\n")
        *parts, outcome = tenths(parts)
        won = 1 - found.outcome if side is Colour.SILVER else found.outcome
        assert sum(parts) == outcome == 1000 * won
        chance = parts[0]
        for line in rounds.splitlines()[2:]:
            *moves, after = tenths(line)
            assert chance + sum(moves) == after
            chance = after
        assert chance == outcome


@pytest.mark.parametrize("side", Colour)
def test_a_readers_own_mistake_counts_down(made_up, side):
    text = as_text(made_up(slips=[side]), ENGLISH, side=side)
    assert re.search(r"Your mistakes +-25.0%\n +Their mistakes +0.0%", text)


@pytest.mark.parametrize("side", SIDES)
def test_english_is_ascii_and_fits_any_terminal(reviews, side):
    names = dict.fromkeys(Colour, "Penelope")
    for found in reviews:
        text = as_text(found, ENGLISH, side=side, names=names, progress=[12.5] * 99)
        assert text.isascii()
        assert max(map(len, text.splitlines())) < 80


def test_nothing_has_no_sign(reviews):
    found = next(it for it in reviews if any(each.points == 0 for each in it.game.rounds))
    assert not re.search(r"[-+]0(\.0)?(?![.\d])", as_text(found, ENGLISH))


class Wide(NullTranslations):
    def pgettext(self, context, message):
        return "ラウンドe\u0301"


@pytest.mark.parametrize("language", [PSEUDO, Language("ja", Wide())], ids=lambda it: it.code)
def test_columns_line_up_as_a_terminal_shows_them(reviews, language):
    paragraphs = [each.splitlines() for each in as_text(reviews[0], language).split("\n\n")]
    for rows in (paragraphs[-5][1:], paragraphs[-3][1:], paragraphs[-2][1:]):
        assert len(rows) > 2
        assert len(set(map(width, rows))) == 1


class Commas(NullTranslations):
    def gettext(self, message):
        return message.replace("{number}%", "{number}\xa0%")

    def pgettext(self, context, message):
        return "," if context == "decimal mark" else message


def test_every_figure_has_the_languages_decimal_mark_and_per_cent_sign(reviews, made_up):
    for found in (*reviews, made_up(slips=Colour, odds={3: 0.999, 9: 0.001})):
        text = as_text(found, Language("de", Commas()), progress=[1.5, 2.5])
        assert not re.search(r"\d\.\d|\d%", text)
        assert re.search(r"\d,\d %", text)
    assert "3 (>99 %)" in text


def test_width_counts_places_and_not_letters():
    assert [width(each) for each in ("Gold", "ゴールド", "e\u0301", "é")] == [4, 8, 1, 1]


def test_lines_break_at_spaces_and_between_japanese_letters():
    assert wrapped("one two a\xa0coin", 12, "1. ") == ["1. one two", "   a\xa0coin"]
    assert wrapped("won by round 12", 13) == ["won by", "round 12"]
    assert wrapped("金の勝ち。銀は10点", 8) == ["金の勝", "ち。銀", "は10点"]
