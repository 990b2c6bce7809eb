"""Whichever legal coin lies in a pocket, the world sees the same things at the same moments."""

import pytest

from obolos.model.effects import HurryCharon
from tests.support.usual import PHONE, TAGS, sit_down, usual_table


def fidget(table, player, coin):
    """Seal, suffer all that can befall a seal, and look at every page."""
    player.puts_in(coin)
    if not table.stage.build.lids:
        player.taps()
    player.lays(PHONE)
    player.pocket.take(PHONE)
    table.faults.set("unplugged", True, player.seat)
    table.wait(1)
    table.faults.set("unplugged", False, player.seat)
    table.wait(2.5)
    if table.stage.build.lids:
        player.chooses("Identify")
        player.pocket.take(coin)  # a reader gone blind, then cured
        table.wait(1)
        player.lays(coin)
        player.taps()
    for each in table.players:
        each.taps(3)
        each.chooses("Replace a coin", "Close")
    table.restart()
    table.wait(6.5)


@pytest.mark.parametrize("solo", [False, True])
@pytest.mark.parametrize("build", [{}, {"lids": False}, {"seal": "time"}], ids=str)
@pytest.mark.parametrize("colour", ["gold", "silver"])
def test_views_sounds_saves_polls_and_charons_requests_are_the_same(colour, build, solo):
    traces = []
    for tag in TAGS:
        if tag.kind == colour:
            with usual_table(**build, withheld=(HurryCharon,)) as table:
                player = getattr(table, colour)
                if solo:
                    player.chooses("Charon: perfect")
                fidget(table, player, tag.uid)
            traces.append(table.trace)
    assert len(traces) == 13
    assert all(trace == traces[0] for trace in traces)


def test_charons_bid_is_as_secret():
    traces = []
    for coin in range(2, 11):
        table = sit_down()
        table.gold.chooses("Charon: easy")
        table.charon_bids(coin)
        table.gold.taps(3)
        table.silver.taps(3)
        traces.append(table.trace)
    assert table.gold.sees.them_sealed
    assert all(trace == traces[0] for trace in traces)
