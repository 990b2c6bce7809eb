"""How many presses the usual tasks take, of both players together. `pytest -s` prints them."""

import pytest

from obolos.model.upkeep import Upkeep
from tests.support.usual import ARIADNE, LOPSIDED, sit_down

MOMENTS = {"first bid": 0, "mid-game": 5, "game over": 13, "dead reader": 5, "own row": 0}


def undo(table):
    table.undo()
    assert table.rounds_played in (4, 12)


def turn_a_card(table):
    """The first in the list, so that no tap picks it."""
    deal = table.game.deal
    table.gold.chooses("Turn a card", f"Card {deal[0].value}")
    table.silver.agrees()
    assert table.game.deal == deal.turned(0)


def large_print(table):
    table.gold.chooses("Large print")
    assert table.view.readings[0].large_print and not table.gold.offers


def switch_off(table):
    table.gold.chooses("Switch off")
    table.gold.agrees()
    assert table.asked(Upkeep) == [Upkeep.SWITCH_OFF]


def back_up(table):
    table.gold.chooses("Back up")
    assert table.asked(Upkeep) == [Upkeep.BACK_UP]


def check_the_table(table):
    table.gold.chooses("Check the table")
    assert table.asked(Upkeep) == [Upkeep.CHECK]


def plain_cards(table):
    table.gold.chooses("Enter plain cards")
    table.deal_plain(LOPSIDED)
    assert table.game.deal == LOPSIDED


@pytest.mark.parametrize(
    ("task", "most", "moments"),
    [
        (undo, 4, ["mid-game", "game over", "dead reader"]),
        (turn_a_card, 8, MOMENTS),
        (large_print, 7, MOMENTS),
        (switch_off, 7, MOMENTS),
        (back_up, 9, ["first bid", "game over", "own row"]),
        (check_the_table, 9, MOMENTS),
        (plain_cards, 3 + 13, ["first bid"]),
    ],
)
def test_a_task_takes_few_presses(task, most, moments, monkeypatch):
    counts = {}
    for moment in moments:
        table = sit_down(withheld=(Upkeep,))
        table.enrols(ARIADNE)
        table.start_from(MOMENTS[moment])
        if moment == "own row":
            table.deal_tagged(LOPSIDED)
        table.faults.set("unplugged", moment == "dead reader", table.gold.seat)
        table.wait(1)
        moves, move = [], table.stage.move_button
        monkeypatch.setattr(
            table.stage,
            "move_button",
            lambda seat, down, moves=moves, move=move: (moves.append(down), move(seat, down)),
        )
        task(table)
        counts[moment] = sum(moves)
    print(f"\n{task.__name__}: {counts}")
    assert 0 < max(counts.values()) <= most
