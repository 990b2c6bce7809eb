"""How a picture is put together, and what becomes of one that does not fit."""

from dataclasses import replace
from typing import get_args

import pytest
from PIL import ImageChops

from obolos.model.seats import Seat
from obolos.model.views import Bid, Half, OneWay, Pair, Row, Slot, TwoWay
from obolos.rules import ROUNDS
from obolos.screens import Misfit
from obolos.screens.canvas import Canvas, block
from obolos.screens.lettering import BIG, NUMERALS, ROW, TEXT
from obolos.screens.picture import HALVES
from obolos.words.messages import marks
from tests.support.samples import (
    NEAR_HALF,
    QUIET,
    SLOTS,
    draw,
    end,
    menu,
    notice,
    page,
    pixels,
    row,
)

BID = Bid(row(3), True, False, Pair(-4, 12))
ITEMS = tuple(f"Item {n}" for n in range(12))
MENU = menu(items=ITEMS)
MARK = marks.not_saving()
GAP = (0, 28, 128, 36)


def test_a_picture_is_what_the_panel_takes():
    image = draw(TwoWay(BID, BID))
    assert (image.mode, image.size) == ("1", (128, 64))


def test_every_kind_of_half_is_drawn():
    assert set(HALVES) == set(get_args(Half))


def test_the_near_half_is_upright_at_the_bottom_and_the_far_one_turned():
    image = draw(TwoWay(notice("", "", progress=(13, 13)), BID))
    assert image.crop((1, 59, 103, 64)).getextrema() == (255, 255)
    assert image.rotate(180).crop(NEAR_HALF).tobytes() == pixels(BID)


def test_a_menu_faces_its_reader():
    assert draw(replace(MENU, facing=Seat.FAR)) == draw(MENU).rotate(180)


@pytest.mark.parametrize("place", range(ROUNDS))
def test_a_card_stands_in_the_same_column_for_both(place):
    def half(from_left, faces_you):
        slots = list(SLOTS)
        slots[place] = slots[place]._replace(faces_you=faces_you)
        return notice("", "", row=Row(tuple(slots), None, from_left))

    lit, unlit = (draw(TwoWay(half(True, faces), half(False, faces))) for faces in (True, False))
    turned = ImageChops.logical_xor(lit, unlit)
    far, near = turned.crop((0, 0, 128, 32)).getbbox(), turned.crop((0, 32, 128, 64)).getbbox()
    assert far[::2] == near[::2]


def test_a_card_that_is_gone_shows_its_taker():
    yours, theirs = (Row((Slot(9, True, took),), None, True) for took in (True, False))
    assert pixels(notice("", "", row=yours)) != pixels(notice("", "", row=theirs))


@pytest.mark.parametrize("font", [ROW, BIG, *NUMERALS.values()], ids=lambda font: font.name)
def test_a_six_turned_round_is_no_nine(font):
    six = font.glyphs["6"]
    canvas = Canvas(six.width, six.height, strict=True)
    canvas.put(six, 0, 0)
    canvas.turn()
    differing = (a ^ b for a, b in zip(canvas.rows, font.glyphs["9"].rows, strict=True))
    assert sum(bits.bit_count() for bits in differing) >= 4


def test_not_saving_is_written_in_the_gap_and_hides_nothing():
    picture = TwoWay(BID, end(Pair(52, 52), Pair(48, 46), Pair(1, 0)))
    plain, marked = draw(picture), draw(picture, mark=MARK, strict=True)
    assert plain.crop(GAP).getbbox() is None
    assert marked.crop(GAP).getbbox() is not None
    assert marked.crop(GAP) == marked.crop(GAP).rotate(180)  # for both to read
    marked.paste(0, GAP)
    assert marked == plain


@pytest.mark.parametrize("mark", [None, MARK])
@pytest.mark.parametrize("cursor", range(len(ITEMS)))
def test_a_menu_scrolls_to_its_cursor_and_the_next_item(cursor, mark):
    for place in range(cursor, min(cursor + 2, len(ITEMS))):
        other = menu(items=(*ITEMS[:place], "Changed", *ITEMS[place + 1 :]), cursor=cursor)
        assert draw(other, mark=mark) != draw(replace(MENU, cursor=cursor), mark=mark)


def test_not_saving_leaves_every_line_of_a_page():
    texts = ["AAAAA", "BAAAA", "ABAAA", "AABAA", "AAABA", "AAAAB"]
    pages = [page(" ".join(letter * 20 for letter in text)) for text in texts]
    assert len({draw(each, mark=MARK, strict=True).tobytes() for each in pages}) == 6
    assert draw(pages[0], mark=MARK) != draw(pages[0])


def test_lines_are_wrapped_at_spaces_to_the_room():
    assert TEXT.wrap("ab ab ab", 22) == ["ab ab", "ab"]
    assert TEXT.wrap("ab ab ab", 8) == ["ab", "ab", "ab"]


@pytest.mark.parametrize("big", [None, 10])
def test_long_advice_runs_to_a_second_line(big):
    advice = "H" * 18 + " " + "H" * 17
    assert pixels(notice("", advice + "H", big=big)) != pixels(notice("", advice + "E", big=big))


def test_wide_letters_tighten_only_when_they_must():
    canvas = Canvas(128, 8, strict=True)
    assert TEXT.set(canvas, "MW", room=11).width == 11
    assert TEXT.set(canvas, "MW", room=10).width == 9


@pytest.mark.parametrize(
    ("half", "problem"),
    [
        (notice("Caf☕", ""), "no glyph for '☕'"),
        (notice("", "two\nlines"), "no glyph"),
        (notice("H" * 26, ""), "clipped"),
        (notice("", "H" * 5000), "clipped"),
        (notice("", "H" * 21, big=10), "clipped"),
        (notice("", "", hint="H" * 26), "clipped"),
        (notice("", "", big=-1), "no glyph"),
        (notice("", "", big=1000), "runs into other ink|clipped"),
        (notice("", "", row=Row(SLOTS * 2, 0, True)), "clipped"),
        (notice("", "", row=Row(SLOTS, 13, True)), "no place 13"),
        (Bid(row(None), False, False, Pair(0, 0)), "no current card"),
        (replace(BID, score=Pair(0, -(10**6))), "runs into other ink|clipped"),
        (menu(title="H" * 22), "clipped"),
        (menu(items=["H" * 25]), "clipped"),
        (page(" ".join(letter * 20 for letter in "ABCDEF")), "6 lines of 5"),
        (notice("", "Many words " * 6), "3 lines of 2"),
        (notice("", "Many words " * 3, row=row()), "clipped"),
    ],
)
def test_a_misfit_raises_only_when_strict(half, problem):
    picture = half if isinstance(half, OneWay) else TwoWay(half, QUIET)
    with pytest.raises(Misfit, match=problem):
        draw(picture, strict=True)
    assert draw(picture).getbbox()


@pytest.mark.parametrize(("x", "y"), [(-1, 0), (5, 0), (0, -1), (0, 5)])
def test_a_strict_canvas_guards_each_edge(x, y):
    with pytest.raises(Misfit, match="clipped"):
        Canvas(8, 8, strict=True).put(block(4, 4), x, y)


def test_a_strict_canvas_keeps_dark_text_on_its_background():
    canvas = Canvas(8, 8, strict=True)
    canvas.put(block(4, 4), 0, 0)
    with pytest.raises(Misfit, match="background"):
        canvas.cut(block(2, 2), 2, 1)
