"""With `seal = "time"`, a coin seals by lying there, and a countdown follows the second."""

import pytest

from obolos.model.effects import Save, Sound
from obolos.model.facts import Why
from obolos.model.views import Glow, Notice
from obolos.testing import open_table
from tests.support.usual import DEAL, PHONE


@pytest.fixture
def table():
    with open_table(DEAL, seal="time", strict=True) as table:
        yield table


def both_lay(table, gold=4, silver=7):
    table.gold.lays(table.gold.coin(gold))
    table.silver.lays(table.silver.coin(silver))
    table.until(lambda: "REVEALING IN 3" in table.gold.text)


def test_the_countdown_is_shown_and_heard_and_takes_a_second_and_a_half(table):
    table.gold.lays(table.gold.coin(4))
    table.wait(10)
    assert table.gold.glow is Glow.SEALED and "REVEALING" not in table.gold.text
    table.silver.lays(table.silver.coin(7))
    for count in (3, 2, 1):
        table.until(lambda n=count: all(f"REVEALING IN {n}" in it.text for it in table.players))
    table.until(lambda: table.game.bids == ((4, 7),))
    trace = table.stage.trace
    beeps = [at for at, thing in trace if thing is Sound.COUNTDOWN]
    (stored,) = (at for at, it in trace if isinstance(it, Save) and it.why is Why.ROUND)
    assert [at - beeps[0] for at in beeps] == [0, 500, 1000]
    assert 1500 <= stored - beeps[0] <= 1540


@pytest.mark.parametrize("after", [0, 1.35])
def test_lifting_a_coin_calls_it_off_and_another_gets_a_whole_countdown(table, me, after):
    both_lay(table, 5, 5)
    table.wait(after)
    me.pocket.clear()
    table.wait(5)
    assert table.game.bids == () and "REVEALING" not in me.text
    me.lays(me.coin(9))
    table.wait(1.3)
    assert table.game.bids == ()
    table.until(lambda: table.game.bids)
    assert table.game.rounds[0].bid(me.colour) == 9


@pytest.mark.parametrize("beside", ["phone", "coin"])
def test_a_second_tag_calls_it_off_until_it_has_gone(table, beside):
    both_lay(table)
    table.gold.lays(tag := PHONE if beside == "phone" else table.gold.coin(2))
    table.wait(5)
    assert table.game.bids == ()
    table.gold.pocket.take(tag)
    table.until(lambda: table.game.bids == ((4, 7),))


@pytest.mark.parametrize("late", [False, True], ids=["at once", "readers plugged in later"])
def test_coins_that_lay_there_at_a_start_must_be_lifted_first(table, late):
    both_lay(table)
    table.faults.set("unplugged", late)
    table.restart()
    table.wait(2)
    table.faults.clear()
    table.gold.taps(3)
    table.wait(5)
    assert table.game.bids == () and "Lift it, lay it again" in table.silver.text
    table.gold.bids(4)
    table.silver.bids(7)
    assert table.game.bids == ((4, 7),)


def test_coins_that_lie_there_through_an_undo_are_not_played_again(table):
    table.gold.bids(4)
    table.silver.bids(7)
    table.gold.chooses("Undo last round")
    table.silver.agrees()
    table.wait(5)
    assert table.game.bids == ()


def test_a_coin_seals_again_after_a_replug_and_through_missed_reads(table):
    both_lay(table)
    table.faults.set("unplugged", True, table.gold.seat)
    table.wait(5)
    assert table.game.bids == () and isinstance(table.gold.sees, Notice)
    table.faults.clear()
    table.faults.set("missed-reads", True)
    table.until(lambda: table.game.bids == ((4, 7),))


def test_a_coin_that_was_shown_to_be_identified_is_no_bid(table):
    table.gold.chooses("Identify")
    table.gold.lays(table.gold.coin(4))
    table.gold.taps()
    table.wait(2)
    assert table.gold.glow is not Glow.SEALED


def test_against_charon_one_coin_starts_it(table):
    table.gold.chooses("New match", "Charon: easy")
    table.charon_bids(7)
    table.gold.lays(table.gold.coin(4))
    table.until(lambda: "REVEALING IN 3" in table.gold.text)
    table.until(lambda: table.game.bids == ((4, 7),))
