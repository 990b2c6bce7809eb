from itertools import product
from random import Random
from zipfile import ZipFile

import pytest

from obolos.charon import Objective, fair_deals, levels, solve
from obolos.charon.book import BOOK, Key, look_up, read_page, write_page
from obolos.charon.solver.position import Position
from obolos.rules import Colour, Game
from tests.support.positions import EVEN, solved

ROW = fair_deals()[5]


@pytest.fixture(scope="module")
def mirrored():
    """The book has a page only for the row itself, so this solution had no part in it."""
    solution = solved(ROW.mirrored())
    solution.by_margin.value()
    return solution


def walk(deal, objective, colour, rng):
    """The positions of a game against one who likes 10s, to the first that is beyond the book."""
    game = Game(deal)
    while odds := look_up(objective, colour, game):
        yield game, odds
        theirs = rng.choice([*game.hand(colour.other), *game.hand(colour.other)[-1:] * 8])
        coins = {colour: levels.draw(odds, rng), colour.other: theirs}
        game = game.play(*map(coins.get, Colour))
    yield game, None


def test_every_row_of_the_stock_has_a_page_and_the_book_is_small():
    with ZipFile(BOOK) as pages:
        assert pages.namelist() == list(map(str, fair_deals()))
        assert pages.testzip() is None
    assert BOOK.stat().st_size < 2_500_000


@pytest.mark.parametrize(("objective", "colour"), [*product(Objective, Colour)])
def test_no_answer_gains_against_the_books_odds(mirrored, objective, colour):
    solution = mirrored if objective == Objective.WIN else mirrored.by_margin
    sign = 1 if (colour == Colour.GOLD) == (objective == Objective.WIN) else -1
    rng = Random(0)
    games = (walk(ROW.mirrored(), objective, colour, rng) for _ in range(8))
    held = {game: odds for each in games for game, odds in each if odds and solution.knows(game)}
    assert held
    for game, odds in held.items():
        assert sum(odds.values()) == pytest.approx(1)
        after = solution.outcomes(game)
        if colour == Colour.SILVER:
            after = {bids[::-1]: value for bids, value in after.items()}
        worst = min(
            sum(p * sign * after[coin, answer] for coin, p in odds.items())
            for answer in game.hand(colour.other)
        )
        assert worst == pytest.approx(sign * solution.value(game), abs=1e-5)


@pytest.mark.parametrize("colour", Colour)
def test_the_book_ends_only_where_little_is_left_to_solve(colour):
    rng = Random(1)
    for row in (ROW, fair_deals()[17]):  # the second takes twice the work of most
        ends = [[*walk(row, Objective.WIN, colour, rng)][-1][0] for _ in range(30)]
        hardest = max(ends, key=lambda game: Position.of(game).pairs_to_come)
        assert solve(hardest).matrices() < 200_000


def test_a_page_reads_back_as_it_was_written(tmp_path):
    page = {
        Key(True, False, 13, 255, 255, 0): {2: 1e-3, 7: 0.9, 10: 0.099},
        Key(False, True, 11, 3, 128, -24): {10: 1.0},
    }
    with ZipFile(book := tmp_path / "book.zip", "w") as pages:
        write_page(pages, EVEN, page)
    assert read_page(EVEN, book) == {key: pytest.approx(page[key], abs=1e-7) for key in page}


def test_a_row_from_elsewhere_is_not_in_the_book():
    assert look_up(Objective.WIN, Colour.GOLD, Game(EVEN)) is None


@pytest.mark.parametrize("harm", ["missing", "cut short", "a changed byte"])
def test_he_does_without_a_damaged_book(tmp_path, caplog, harm):
    whole, book = BOOK.read_bytes(), tmp_path / "book.zip"
    if harm == "cut short":
        book.write_bytes(whole[:5000])
    elif harm == "a changed byte":
        book.write_bytes(whole[:200] + bytes([whole[200] ^ 1]) + whole[201:])
    assert look_up(Objective.WIN, Colour.GOLD, Game(fair_deals()[0]), book) is None
    assert "without his opening book" in caplog.text
