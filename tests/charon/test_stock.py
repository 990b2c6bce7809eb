import csv

import pytest
from click.testing import CliRunner

from obolos.charon import fair_deals, solve
from obolos.charon.restock import restock
from obolos.charon.stock import STOCK
from obolos.rules import Colour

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


@pytest.mark.parametrize("place", [101, -1])
def test_a_sample_solved_again_is_fair(place):
    value = solve(fair_deals()[place]).value()
    assert value == pytest.approx(float(ROWS[place]["win_value"]), abs=1e-6)


def test_restocking_finds_the_shipped_rows(tmp_path):
    output = tmp_path / "stock.csv"
    assert CliRunner().invoke(restock, ["--count", "1", "--output", str(output)]).exit_code == 0
    assert output.read_text().splitlines() == STOCK.read_text().splitlines()[:2]
    assert list(tmp_path.iterdir()) == [output]


def test_an_interrupted_restock_leaves_the_old_stock(tmp_path, monkeypatch):
    def interrupted(deal, objective):
        raise KeyboardInterrupt

    monkeypatch.setattr("obolos.charon.restock.solve", interrupted)
    output = tmp_path / "stock.csv"
    output.write_text("old")
    assert CliRunner().invoke(restock, ["--output", str(output)]).exit_code == 1
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_place_that_cannot_be_written_is_refused_before_any_solving(tmp_path):
    result = CliRunner().invoke(restock, ["--output", str(tmp_path / "nowhere" / "stock.csv")])
    assert result.exit_code == 1
    assert "cannot write" in result.output
