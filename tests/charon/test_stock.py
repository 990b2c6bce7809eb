import csv

import pytest
from click.testing import CliRunner

from obolos.charon import fair_deals
from obolos.charon.book import BOOK, read_page
from obolos.charon.restock import restock
from obolos.charon.stock import STOCK
from obolos.rules import Colour
from tests.support.positions import solved

ROWS = list(csv.DictReader(STOCK.read_text().splitlines()))


def test_no_row_or_mirror_image_comes_twice_in_two_hundred_games():
    deals = fair_deals()
    assert len(deals) >= 208
    assert len({*deals, *(deal.mirrored() for deal in deals)}) == 2 * len(deals)


def test_every_row_is_split_evenly_and_listed_as_fair():
    for deal, row in zip(fair_deals(), ROWS, strict=True):
        assert str(deal) == row["deal"]
        assert sum(card.faces == Colour.GOLD for card in deal) in (6, 7)
        assert abs(float(row["win_value"])) <= 0.1


def test_a_sample_solved_again_is_fair():
    mirrored = solved(fair_deals()[5].mirrored())  # which the book's tests need too
    assert -mirrored.value() == pytest.approx(float(ROWS[5]["win_value"]), abs=1e-6)


def test_restocking_finds_the_shipped_rows_and_their_openings(tmp_path):
    output, book = tmp_path / "stock.csv", tmp_path / "book.zip"
    flags = ["--count", "1", "--output", str(output), "--book", str(book)]
    assert CliRunner().invoke(restock, flags).exit_code == 0
    assert output.read_text().splitlines() == STOCK.read_text().splitlines()[:2]
    assert set(tmp_path.iterdir()) == {output, book}
    # Not the whole page: where several odds are perfect, another processor may find another.
    made, shipped = (read_page(fair_deals()[0], each) for each in (book, BOOK))
    for key in sorted(shipped, key=lambda key: -key.rounds_left)[:4]:
        assert made[key] == pytest.approx(shipped[key], abs=1e-6)


def test_an_interrupted_restock_leaves_the_old_stock(tmp_path, monkeypatch):
    def interrupted(deal, objective):
        raise KeyboardInterrupt

    monkeypatch.setattr("obolos.charon.restock.solve", interrupted)
    output = tmp_path / "stock.csv"
    output.write_text("old")
    assert CliRunner().invoke(restock, ["--output", str(output)]).exit_code == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_path_that_cannot_be_written_is_refused_before_any_solving(tmp_path):
    result = CliRunner().invoke(restock, ["--output", str(tmp_path / "nowhere" / "stock.csv")])
    assert result.exit_code == 1
    assert "cannot write" in result.output


def test_the_book_cannot_be_written_over_the_stock(tmp_path):
    both = str(tmp_path / "stock.csv")
    result = CliRunner().invoke(restock, ["--output", both, "--book", both])
    assert result.exit_code == 2
    assert "different files" in result.output
