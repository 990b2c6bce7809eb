"""Nothing is clipped and nothing collides, for any legal value; and each value shows."""

from dataclasses import replace
from itertools import product

import pytest
import segno

from obolos.model.lessons import Lesson, Reason
from obolos.model.seats import Seat
from obolos.model.views import (
    Bid,
    Cards,
    Hint,
    Judged,
    Link,
    Pair,
    ReviewSummary,
    Rounds,
    Row,
    Slot,
    UnspentCoins,
)
from obolos.rules import CARDS, COINS, ROUNDS, Colour
from obolos.screens.canvas import Canvas
from obolos.screens.lettering import BIG, SMALL, TEXT
from obolos.words.messages import marks
from tests.support.samples import (
    HIGHEST,
    LOWEST,
    SLOTS,
    assert_all_fit_and_differ,
    draw,
    end,
    menu,
    notice,
    page,
    pixels,
    reveal,
    row,
)

LINE, BESIDE_BIG, ITEM = 25, 20, 23  # the limits that words/ states
BOTH = (False, True)
VALUES = sorted(set(COINS))
FACED_CARDS = [Slot(value, faces) for value in CARDS for faces in BOTH]
ALPHABET = [chr(code) for code in range(32, 127)] + ["−"]

SCORES = range(LOWEST, HIGHEST + 1)
WIDEST = Pair(LOWEST, LOWEST)
LAYOUTS = pytest.mark.parametrize(
    "layout",
    [{"large": large, "alone": alone} for large in BOTH for alone in BOTH],
    ids=["half", "whole", "large half", "large whole"],
)


def test_the_bounds_on_a_score():
    assert (LOWEST, HIGHEST) == (-32, 42)


@pytest.mark.parametrize("from_left", BOTH)
def test_any_card_in_any_place(from_left):
    assert_all_fit_and_differ(
        Bid(row(place, card, from_left), True, False, WIDEST)
        for place in range(ROUNDS)
        for card in FACED_CARDS
    )


@LAYOUTS
@pytest.mark.parametrize("on_table", BOTH)
def test_any_card_score_and_seal(layout, on_table):
    scores = [pair for points in SCORES for pair in (Pair(points, 0), Pair(0, points))]
    bids = [Bid(row(), True, False, score, on_table) for score in scores]
    bids += [Bid(row(), *seals, WIDEST, on_table) for seals in product(BOTH, BOTH)]
    assert_all_fit_and_differ(bids, **layout)
    cards = (Bid(row(0, card), True, True, WIDEST, on_table) for card in FACED_CARDS)
    assert_all_fit_and_differ(cards, **layout)


@LAYOUTS
def test_any_two_coins_any_card_and_any_score_in_a_result(layout):
    def result(card, coins, score=WIDEST):
        return reveal(row(0, card), coins, score)

    results = [result(Slot(14, True), coins) for coins in product(VALUES, VALUES)]
    results += [result(card, (10, 10)) for card in FACED_CARDS]
    results += [result(card, (2, 2)) for card in FACED_CARDS]
    results += [result(Slot(7, True), (3, 3), Pair(n, m)) for n in SCORES for m in (n, 0)]
    results += [result(Slot(7, True), (3, 3), Pair(0, n)) for n in SCORES]
    assert_all_fit_and_differ(results, **layout)


@LAYOUTS
def test_any_row_in_large_print(layout):
    assert_all_fit_and_differ(
        (Cards(row(place, card)) for place in (0, 6, 12) for card in FACED_CARDS), **layout
    )


@LAYOUTS
def test_any_end(layout):
    """Any score, from the sum with the most digits that gives it."""
    ends = [
        end(Pair(*cards), Pair(*coins), Pair(888, 888))
        for score in set(SCORES) - {4}
        for sides in (((60 + score, 60), (50, 46)), ((50, 46), (60 + score, 60)))
        for cards, coins in [zip(*sides, strict=True)]
    ]
    assert_all_fit_and_differ(ends, **layout)
    for each in ends:
        pixels(replace(each, both_legs=Pair(-64, -64)), **layout)
    pixels(end(Pair(sum(CARDS), 0), Pair(sum(COINS), 0), Pair(0, 0)), **layout)


def test_any_sum_of_two_legs_and_any_tally():
    cards, coins = Pair(20, 84), Pair(50, 44)
    legs = range(2 * LOWEST, 2 * HIGHEST + 1)
    assert_all_fit_and_differ(end(cards, coins, Pair(999, 0), Pair(n, n)) for n in legs)
    tallies = (0, 1, 9, 10, 99, 100, 999, 1000, 9999, 10**30)
    assert_all_fit_and_differ(end(cards, coins, Pair(n, n)) for n in tallies)


@LAYOUTS
def test_any_hand(layout):
    """A coin keeps its place whatever else is spent, so one at a time covers every hand."""
    hands = [COINS[:place] + COINS[place + 1 :] for place in range(ROUNDS)]
    hands += [COINS[:left] for left in range(ROUNDS + 1)]
    assert_all_fit_and_differ(
        (half for hand in hands for half in (UnspentCoins(hand, COINS), UnspentCoins(COINS, hand))),
        **layout,
    )


@pytest.mark.parametrize("from_left", BOTH)
@pytest.mark.parametrize("descending", BOTH)
def test_any_rounds_so_far(from_left, descending):
    cards = Row(tuple(sorted(SLOTS, reverse=descending)), None, from_left)
    assert_all_fit_and_differ(
        Rounds(cards, (Pair(*coins),) * played)
        for played in range(ROUNDS + 1)
        for coins in [(10, 10), *((v, 10) for v in VALUES), *((10, v) for v in VALUES)]
    )


def test_any_review():
    assert_all_fit_and_differ(
        ReviewSummary(colour, percent / 100, percent * 0.9, percent * 0.9)
        for colour in Colour
        for percent in range(101)
    )


def test_any_lesson_and_any_word_from_the_tutor():
    for reason, coin, better in product(Reason, VALUES, (2, 10)):
        for chance, points in (1.0, 0.0), (0.0, 28.8):
            pixels(Lesson(12, 14, coin, better, chance, points, reason))
    assert_all_fit_and_differ(Judged(coin, None) for coin in VALUES)
    assert_all_fit_and_differ(
        (Hint(14, tuple((coin, 1 / count) for coin in VALUES[-count:])) for count in range(1, 10)),
        alone=True,
    )


def test_any_rating():
    ended = end(Pair(20, 84), Pair(50, 44), Pair(9999, 0))
    assert_all_fit_and_differ(replace(ended, rating=(2888, change)) for change in range(-40, 41))
    for large, alone, both in product(BOTH, BOTH, (None, Pair(-64, 84))):
        pixels(replace(ended, rating=(2888, -40), both_legs=both), large=large, alone=alone)


@pytest.mark.parametrize("url", ["http://192.0.2.1:8014/", "http://255.255.255.255:65535/"])
def test_an_address_is_drawn_as_a_whole_qr_code_with_a_margin(url):
    modules = segno.make_qr(url, error="L").matrix
    image = draw(Link(Seat.NEAR, url), strict=True)
    margin = 32 - len(modules)
    assert margin >= 4 and image.crop((0, 0, 64, margin)).getextrema() == (255, 255)
    for y, row_ in enumerate(modules):
        dark = [not image.getpixel((margin + 2 * x, margin + 2 * y)) for x in range(len(row_))]
        assert dark == list(map(bool, row_))


@pytest.mark.parametrize("descending", BOTH)
def test_any_row_being_dealt(descending):
    slots = tuple(sorted(SLOTS, reverse=descending))
    assert_all_fit_and_differ(
        notice("Next card", "Tap it", row=Row(slots[:dealt], current, from_left))
        for dealt in range(ROUNDS + 1)
        for current in range(ROUNDS)
        for from_left in BOTH
    )


def test_any_progress_and_big_number():
    assert_all_fit_and_differ(
        notice("gy" * 10, "gy" * 10, big=big, progress=(done, total))
        for big in (None, 10)
        for total in (8, 13, 26, 39)
        for done in range(total + 1)
    )
    assert_all_fit_and_differ(notice("", "", big=big) for big in CARDS)


@pytest.mark.parametrize("font", [TEXT, SMALL], ids=["text", "small"])
def test_no_character_needs_more_than_five_pixels(font):
    """So a line of any mix of characters is no wider than the lines tried below."""
    canvas = Canvas(128, 8, strict=True)
    for letter in ALPHABET:
        assert font.set(canvas, letter, room=4).width <= 4


def test_a_notice_of_any_text_at_its_limit():
    drawn = set()
    for letter in ALPHABET:
        line, short = letter * LINE, letter * BESIDE_BIG
        drawn.add(pixels(notice(line, line)))
        for extra in ({"hint": line}, {"progress": (26, 26)}, {"row": row()}):
            pixels(notice(line, line, **extra))
            pixels(notice(short, short, big=14, **extra))
        pixels(notice(line, line, line, row=row(None)))
    assert len(drawn) == len(ALPHABET) - 1  # O is drawn as 0 is


@pytest.mark.parametrize("mark", [None, marks.keep_power_on()])
def test_a_menu_or_a_page_of_any_text_at_its_limit(mark):
    drawn = set()
    for letter in set(ALPHABET) - {" "}:
        title, line = letter * BESIDE_BIG, letter * LINE
        for picture in (
            page(" ".join([line] * 5), title, line),
            menu(title, [letter * ITEM] * 99, 98, line),
        ):
            drawn.add(draw(picture, mark=mark, strict=True).tobytes())
    assert len(drawn) == 2 * (len(ALPHABET) - 1)


def test_large_print_splits_a_path_that_is_wider_than_the_page_and_loses_none_of_it():
    path = "/boot/firmware/obolos/config.toml"
    whole = draw(page(f"Edit {path}"), large=True, strict=True)
    split = BIG.with_long_words_split(path, 128)
    assert split != path and split.replace(" ", "") == path
    assert whole == draw(page(f"Edit {split}"), large=True, strict=True)
