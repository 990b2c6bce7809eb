"""An idle table dims, goes dark and polls slowly, and anything that a player does wakes it."""

from functools import partial

from tests.support.usual import sit_down

MINUTE = 60


def test_it_dims_and_darkens_and_a_lid_a_button_or_a_tag_wakes_it():
    table = sit_down(wires=True, grace_ms=0)
    panel = table.stage.rig.panel
    assert table.picture().getbbox()
    bright = panel.contrast
    table.stage.leap(2 * MINUTE)
    table.until(lambda: panel.contrast < bright / 4)

    for player in table.players:
        for move in player.taps, player.shuts, player.opens, partial(player.lays, player.coin(4)):
            table.stage.leap(10 * MINUTE)
            table.until(lambda: not panel.lit)
            move()
            table.until(lambda: panel.lit and panel.contrast == bright)
    table.bid(4, 4)
