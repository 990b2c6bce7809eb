"""The table never waits for the solver, slow or dead. Only real time can show that."""

import os
import signal
from dataclasses import replace

import pytest

from obolos.model.seats import Seat
from obolos.model.sitting import Level, Solo
from obolos.model.views import Reveal
from obolos.store.history import stored_game
from obolos.table.modes.play import PONDER_MS
from tests.support.slow_solver import slowed
from tests.support.usual import sit_down
from tests.support.waiting import until


@pytest.fixture
def table():
    return sit_down(wires=True, solver=True, grace_ms=0)


def test_slowed_30_times_he_still_bids_and_the_record_says_how(table):
    table.store(replace(table.sitting, solo=Solo(Seat.FAR, Level.PERFECT)))
    with slowed(table.stage.service.charon, 30):
        for coin in (2, 3, 4):
            table.gold.bids(coin)
            assert isinstance(table.gold.sees, Reveal)
    sitting = stored_game(table.data, 1)
    assert [gold for gold, _ in sitting.game.bids] == [2, 3, 4]
    assert not sitting.played[0].exact


def test_two_players_play_on_while_he_hangs_and_when_he_dies(table):
    table.bid(2, 3)
    table.stage.leap(PONDER_MS / 1000)
    solver = until(lambda: table.stage.service.charon.pid, "the solver's start")
    os.kill(solver, signal.SIGSTOP)
    table.bid(3, 4)
    os.kill(solver, signal.SIGKILL)
    table.bid(4, 5)
    assert table.game.bids == ((2, 3), (3, 4), (4, 5))
