"""The committed PDFs, as a printer would draw them."""

from functools import cache
from io import BytesIO
from itertools import combinations, product

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view
from PIL import Image

from hardware.art import cardboard, cards, coins, fair_rows, sheets
from hardware.rule_of_thumb import EVEN_TOTALS, WORTH
from obolos.charon import fair_deals
from obolos.model.evenness import guessed_margin
from obolos.rules import CARDS, COINS, Card, Colour, Deal
from obolos.words.language import number
from tests.support.poppler import POPPLER, poppler, printed, squeezed
from tests.support.solids import size, solid

pytestmark = pytest.mark.needs(*POPPLER)
each_edition = pytest.mark.parametrize(
    "edition",
    list(product(sheets.PAPERS, (False, True))),
    ids=lambda edition: edition[0] + "-low-ink" * edition[1],
)

K = 5  # pixels to the mm
PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}


def pdf(edition):
    return sheets.file(edition[0], low_ink=edition[1])


@cache
def page(edition, leaf):
    pages = ("-f", str(leaf), "-l", str(leaf))
    drawn = poppler("pdftoppm", "-r", str(K * 25.4), "-gray", *pages, pdf(edition))
    return np.array(Image.open(BytesIO(drawn)), int)


def cut(edition, leaf, x, y, width, height):
    margins = np.subtract(PAPER_MM[edition[0]], sheets.BLOCK) / 2
    left, top = (np.round(margins * K) + np.round(np.multiply((x, y), K))).astype(int)
    return page(edition, leaf)[top : top + round(height * K), left : left + round(width * K)]


def card(edition, value, back=False):
    leaf, index = divmod(value - 2, 6)
    x, y = sheets.card_origin(index)
    return cut(edition, leaf + 1, x if back else x - cards.WIDTH, y, cards.WIDTH, cards.HEIGHT)


def coin(edition, index):
    x, y = sheets.coin_centre(index)
    return cut(edition, 4, x - 10, y - 10, 20, 20)


def alike(one, other):
    """To within the pixel by which two drawings of one shape may differ."""
    patches = sliding_window_view(one - other, (3, 3))
    return abs(patches.mean(axis=(2, 3))).max() < 70


@each_edition
def test_eight_pages_of_the_right_size_with_a_printable_margin(edition):
    assert b"Pages: 8" in b" ".join(poppler("pdfinfo", pdf(edition)).split())
    for leaf in range(1, 9):
        drawn = page(edition, leaf)
        assert np.divide(drawn.shape[::-1], K) == pytest.approx(PAPER_MM[edition[0]], abs=0.3)
        inked = np.argwhere(drawn < 250)
        assert min(*inked.min(axis=0), *(drawn.shape - inked.max(axis=0))) >= 8 * K


@each_edition
def test_the_scale_bar_is_50_mm(edition):
    bar = np.flatnonzero((cut(edition, 1, 0, 253, 60, 2) < 200).any(axis=0))
    assert np.ptp(bar) / K == pytest.approx(50, abs=0.5)


@each_edition
def test_the_art_is_vector_and_the_font_is_embedded(edition):
    assert b"/Subtype /Image" not in pdf(edition).read_bytes()
    fonts = poppler("pdffonts", pdf(edition)).splitlines()[2:]
    assert [row.split()[-5] for row in fonts] == [b"yes"]


@each_edition
def test_thirteen_cards_each_with_its_own_number_at_both_ends(edition):
    for end in (slice(2 * K, 11 * K), slice(51 * K, 60 * K)):
        numbers = [card(edition, value)[end, 14 * K : 30 * K] for value in CARDS]
        assert not any(alike(one, other) for one, other in combinations(numbers, 2))


@each_edition
def test_a_card_faces_the_player_at_its_unprinted_end(edition):
    for value in CARDS:
        far, faced = card(edition, value)[: 12 * K], card(edition, value)[-12 * K :]
        assert np.median(faced) == 255
        assert np.median(far) < (200 if edition[1] else 40)


@each_edition
def test_card_backs_hide_the_value_and_the_facing_and_mark_the_tags_place(edition):
    first = card(edition, 2, back=True)
    assert all(alike(first, card(edition, value, back=True)) for value in CARDS)
    blurred = np.array(Image.fromarray(first.astype(np.uint8)).reduce(2 * K), int)
    assert abs(blurred - np.rot90(blurred, 2)).max() < 30
    middle = first[cards.HEIGHT * K // 2]
    assert all(middle[round((cards.WIDTH / 2 + side * 12.4) * K)] > 100 for side in (-1, 1))


@each_edition
@pytest.mark.parametrize("first", [0, 28], ids=["gold", "silver"])
def test_a_set_of_paper_coins_has_its_faces_and_identical_backs(edition, first):
    faces = [coin(edition, first + n) for n in range(len(COINS))]
    for (one, a), (other, b) in combinations(zip(faces, COINS, strict=True), 2):
        assert alike(one, other) == (a == b)
    backs = [coin(edition, first + 14 + n) for n in range(len(COINS))]
    assert backs[0].std() > 20
    assert all(alike(backs[0], back) for back in backs)


def test_the_two_sets_of_coins_differ_with_low_ink():
    assert not alike(coin(("a4", True), 14), coin(("a4", True), 42))


@pytest.mark.parametrize("paper", sheets.PAPERS)
def test_low_ink_takes_less_than_a_quarter_of_the_ink(paper):
    full, low = (
        sum((255 - page((paper, low_ink), leaf)).sum() for leaf in range(1, 9))
        for low_ink in (False, True)
    )
    assert low < full / 4


@each_edition
def test_the_rules_say_who_wins_and_whose_a_tie_is(edition):
    rules = printed(pdf(edition), 3)
    assert squeezed("THE LOWEST SCORE WINS") in rules
    assert squeezed("A card faces the player at its pale end.") in rules
    assert squeezed("A tie goes to the player whom the card faces.") in rules
    assert "Charon" not in rules


@each_edition
def test_the_printed_rows_are_fair_ones_with_the_pale_end_towards_whom_a_card_faces(edition):
    across, half = fair_rows.CARD[0], fair_rows.CARD[1] / 2
    numerals = {}
    for row, deal in enumerate(fair_deals()[: fair_rows.COUNT]):
        for place, dealt in enumerate(deal):
            x, y = fair_rows.card_corner(row, place)
            far, near = (cut(edition, 6, x + 1, y + dy + 0.6, across - 2, 5.2) for dy in (0, half))
            pale, dark = (near, far) if dealt.faces is Colour.GOLD else (far, near)
            assert np.median(pale) == 255 and dark.max() < 200, "run `make kit`"
            numerals.setdefault(dealt.value, []).append(pale)
    for value, drawn in numerals.items():
        for each in drawn[1:]:
            assert min(CARDS, key=lambda v: abs(numerals[v][0] - each).sum()) == value


@each_edition
def test_the_printed_rule_of_thumb_is_todays(edition):
    words = printed(pdf(edition), 6)
    assert "Worth" + "".join(number(WORTH[value]) for value in CARDS) in words, "run `make kit`"
    assert squeezed(f"If it is {' or '.join(map(str, EVEN_TOTALS))}, play.") in words


def test_what_the_rule_of_thumb_calls_even_is_nearly_even_by_the_tables_sum():
    rows = (tuple(map(Card, CARDS, facings)) for facings in product(Colour, repeat=len(CARDS)))
    even = [
        Deal(row)
        for row in rows
        if sum(WORTH[each.value] for each in row if each.faces is Colour.GOLD) in EVEN_TOTALS
    ]
    assert len(even) > 200
    assert np.mean([abs(guessed_margin(deal)) for deal in even]) < 1


@each_edition
def test_the_score_sheet_has_thirteen_rounds_for_each_of_four_games(edition):
    assert printed(pdf(edition), 7).count("".join(map(str, range(1, 14))) + "Totals") == 4


def test_the_mat_keeps_the_readers_places_15_cm_apart():
    down_one_side = cut(("a4", True), 8, 62, 25, 1, 212)[:, 0]
    edges = np.flatnonzero(np.diff((down_one_side < 60).astype(int)) == 1) / K
    silver, gold = edges[:2].mean(), edges[-2:].mean()
    assert gold - silver == pytest.approx(150, abs=1)


def test_paper_and_plastic_agree_on_sizes():
    assert size(solid("coin-faces").decompose()[0])[0] == pytest.approx(coins.DIAMETER, abs=0.1)
    assert size(solid("reader"))[:2] == pytest.approx(cardboard.READER, abs=0.1)
    assert 1 < cardboard.WELL - size(solid("coin-back"))[0] < 2
    assert (size(solid("screen"))[:2] < cardboard.WINDOW).all()
