"""A column that numbers the rounds gives the order; else the file does, unless it was sorted."""

from contextlib import suppress

import pytest

from obolos.files.errors import BadFile
from obolos.files.records import read_record, write_record
from obolos.rules import Deal, Game
from tests.support.stored import RECORDS, obolos

HEADER, *ROWS = (RECORDS / "clean.csv").read_text().split()
GAME = read_record((RECORDS / "clean.csv").read_bytes())
ROUNDS = list(range(1, 14))
AS_PLAYED = list(range(13))
BY_CARD = sorted(AS_PLAYED, key=lambda index: GAME.deal[index].value)
JUMBLED = [index * 5 % 13 for index in AS_PLAYED]
BY_GOLD = sorted(AS_PLAYED, key=lambda index: GAME.bids[index][0])
TIMES = [f"19:{number:02}" for number in ROUNDS]
SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def read(order, *columns, **options):
    """Each column is a title and a cell for each round; the rows then stand in this order."""
    lines = [",".join([*(title for title, _ in columns), HEADER])]
    lines += [",".join([*(str(cells[n]) for _, cells in columns), ROWS[n]]) for n in order]
    return read_record("\n".join(lines), **options)


def but(number, cell):
    return [cell if each == number else each for each in ROUNDS]


@pytest.mark.parametrize("title", ["#", "No.", "Nr", "", "Round no.", "Turn", "Bidding order"])
@pytest.mark.parametrize(
    "cells",
    [
        *(
            [form.format(number) for number in ROUNDS]
            for form in ("{}", "R{}", "Round {}", "{}.", "#{}", "({})", "{:02}", "{}.0", "{}/13")
        ),
        [f"{number}{SUFFIXES.get(number, 'th')}" for number in ROUNDS],
        ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII"],
    ],
    ids=lambda cells: str(cells[0]),
)
def test_numbered_rounds_set_the_order(title, cells):
    assert read(BY_CARD, (title, cells)) == read(AS_PLAYED, (title, cells)) == GAME


@pytest.mark.parametrize("title", ["Round", "#", ""])
@pytest.mark.parametrize("typed", ["", "?", 33, 5, 0])
def test_a_slip_is_refused_in_a_sorted_sheet_and_harmless_in_one_as_played(title, typed):
    for number in {1, 8, 13}:
        column = title, but(number, typed)
        with pytest.raises(BadFile, match=rf"line .*No row has round {number}$"):
            read(BY_CARD, column)
        assert read(AS_PLAYED, column) == GAME


@pytest.mark.parametrize("typed", ["", 33, 12])
def test_a_sheet_that_was_sorted_by_its_mistyped_rounds_is_refused(typed):
    cells = but(8, typed)
    with pytest.raises(BadFile, match="No row has round 8"):
        read(sorted(AS_PLAYED, key=lambda index: cells[index] or 99), ("Round", cells))


def test_a_13_that_was_typed_as_0_and_sorted_to_the_top_is_refused_where_the_order_matters():
    order, column = [12, *range(12)], ("Round", but(13, 0))
    with pytest.raises(BadFile, match="line 2: the round is 0, which may be a mistyped 13"):
        read(order, column, order_matters=True)
    assert read(order, column).result == GAME.result
    assert read(AS_PLAYED, ("", AS_PLAYED), order_matters=True) == GAME


@pytest.mark.parametrize(
    "column",
    [
        ("#", but(13, 0)),
        ("Round", [3] * 13),
        ("Round", AS_PLAYED),
        ("", AS_PLAYED),
        ("Round", range(10, 140, 10)),
        ("Round", "abcdefghijklm"),
        ("Round", [1, 2, 3, 4, 5] + [""] * 8),
        ("Round", [f"day {number // 5}" for number in ROUNDS]),
        ("Round score", JUMBLED),
        ("Cards left", AS_PLAYED[::-1]),
        ("Rank", [card.value - 1 for card in GAME.deal]),
        ("", [card.value for card in GAME.deal]),
        ("", [each.captured for each in GAME.rounds]),
        ("Leto", [each.points for each in GAME.rounds]),
        ("Thought", [f"0:{number * 7 % 60:02}" for number in ROUNDS]),
    ],
    ids=str,
)
def test_other_columns_leave_the_order_alone(column):
    assert read(AS_PLAYED, column) == GAME


@pytest.mark.parametrize(
    ("order", "column"),
    [
        (JUMBLED, ("Tur", ROUNDS)),
        (JUMBLED, ("Round", range(10, 140, 10))),
        (BY_GOLD, ("Time", TIMES)),
        (BY_CARD, ("#", [1, 2, 3, 4, 5] + [""] * 8)),
        (BY_CARD, ("Notes", ROUNDS)),
        (BY_CARD, ("Rounds left", AS_PLAYED[::-1])),
        (BY_CARD, ("Time", TIMES)),
        (BY_CARD, ("Tur", range(10, 140, 10))),
        (BY_CARD, ("Round", "αβγδεζηθικλμν")),
    ],
    ids=lambda each: str(each[0]),
)
def test_a_column_that_only_might_be_the_order_is_asked_about(order, column):
    with pytest.raises(BadFile, match=f"line 1: the column '{column[0]}' may give the bidding"):
        read(order, column)


@pytest.mark.parametrize("order", [BY_CARD, BY_CARD[::-1]])
def test_a_sheet_sorted_by_card_has_a_score_but_no_order(order):
    assert read(order).result == GAME.result
    with pytest.raises(BadFile, match=r"line 1: the rows are sorted by card.*a column 'round'"):
        read(order, order_matters=True)
    assert read(order, ("Round", ROUNDS), order_matters=True) == GAME


@pytest.mark.parametrize("command", [["review"], ["solve", "--record"]])
def test_the_order_matters_to_the_solver(command):
    text = "\n".join([HEADER, *(f"{card},gold,," for card in range(2, 15))])
    assert obolos("score", "-", stdin=text).exit_code == 0
    assert "sorted by card" in obolos(*command, "-", stdin=text).output


def test_a_beginner_may_bid_upwards():
    rows = [f"{time},{ROWS[index]}" for time, index in zip(TIMES, BY_GOLD, strict=True)]
    game = read_record("\n".join([f"Time,{HEADER}", *rows]), order_matters=True)
    assert [gold for gold, _ in game.bids][:4] == [2, 3, 4, 5]


@pytest.mark.parametrize(
    "order",
    [AS_PLAYED, BY_CARD, BY_CARD[::-1], BY_GOLD, sorted(AS_PLAYED, key=ROWS.__getitem__)],
)
def test_all_that_export_writes_reads_back(order):
    game = Game(Deal(tuple(GAME.deal[index] for index in order)))
    for played, index in enumerate(order):
        for inexact in ([], range(played // 2)):
            assert read_record(write_record(game, inexact), order_matters=True) == game
        game = game.play(*GAME.bids[index])
    assert read_record(write_record(game), order_matters=True) == game


def test_of_two_numberings_the_rounds_win_or_it_is_asked():
    lines = [JUMBLED.index(index) + 1 for index in AS_PLAYED]
    assert read(JUMBLED, ("#", lines), ("Round", ROUNDS)) == GAME
    assert read(JUMBLED, ("Round", [3] * 13), ("#", ROUNDS)) == GAME
    with pytest.raises(BadFile, match="'#' and 'No' give different orders"):
        read(JUMBLED, ("#", lines), ("No", ROUNDS))


@pytest.mark.parametrize("order", [BY_CARD, BY_CARD[::-1], JUMBLED])
def test_no_single_slip_gives_another_game(order):
    for number in ROUNDS:
        for typed in range(15):
            with suppress(BadFile):
                assert read(order, ("#", but(number, typed))) == GAME
