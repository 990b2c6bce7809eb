"""Each fault is named, resolves nothing, and is over within 5 s of its cause."""

import time

import pytest

from obolos.devices.signals import TUNES
from obolos.emulator.hardware.faults import CATALOGUE, Part
from obolos.emulator.pieces import PRINTED
from obolos.model.effects import Sound
from obolos.model.seats import SEATS
from obolos.model.views import Notice
from obolos.table import seat_view
from obolos.words.messages import buttons, machine
from tests.support.players import Players, bid_half, first_game, pixels
from tests.support.soak import RECOVERY, WHOLE
from tests.support.stand import Stand
from tests.support.waiting import side_by_side, until

NEAR, FAR = SEATS
# These leave their part working, so there is nothing to name.
BORNE = {
    *("split-replies", "padded-replies", "missed-reads", "resting-tag", "crosstalk"),
    *("screen-slow", "screen-unreadable", "bounce", "lost-edges"),
}
SCREEN_TUNE = [hertz or None for hertz, _ in TUNES[Sound.SCREEN_FAULT]]


def notice_of(name, victim, sitting, sealed):
    def half(seat):
        bid = bid_half(sitting, seat, sealed)
        if CATALOGUE[name].part is Part.PINS:
            return Notice(machine.pins(), bid=bid)
        whose = machine.your_reader if seat is victim else machine.their_reader
        return Notice(whose(), hint=buttons.use_open_bids(), bid=bid)

    return pixels(seat_view.two_way(half))


def wait_until_named(players, name, victim):
    stand = players.stand
    flashes = {seat: len(stand.leds[seat]) for seat in SEATS}

    def flashing(*seats):
        return all(len(stand.leds[seat]) >= flashes[seat] + 4 for seat in seats)

    if CATALOGUE[name].part is Part.SCREEN:
        until(lambda: flashing(*SEATS), "both LEDs to flash")
        until(lambda: [t.value for t in stand.tones[-6:]] == SCREEN_TUNE, "the screen's tune")
    else:
        seals = (), (NEAR,), (FAR,)
        notices = [notice_of(name, victim, players.sitting, sealed) for sealed in seals]
        players.see_one_of(notices, f"the notice of {name}")
        if CATALOGUE[name].part is Part.READER:
            until(lambda: flashing(victim), "the LED to flash")


def recover(players, bids):
    """Take the cause away, and give the seconds until the round is shown."""
    passed = time.monotonic()
    players.rig.faults.clear()
    seconds = players.see_result(bids).at - passed
    assert players.stand.stored.sitting == players.sitting
    return seconds


def play_a_round_under(players, name, victim):
    stand, faults, bids = players.stand, players.rig.faults, players.choose()
    players.clear_up()
    faults.set(name, True, victim)
    struck = time.monotonic()
    players.bid(victim.other, bids[victim.other])
    if name in BORNE or CATALOGUE[name].once:
        players.bid(victim, bids[victim])
        seconds = players.see_result(bids).at - struck
        faults.clear()
        return seconds
    if name != "clone":  # it looks like an empty pocket
        wait_until_named(players, name, victim)
    players.bid(victim, bids[victim])
    players.wait_for_polls(3, (victim.other,))
    time.sleep(0.2)  # time enough to do the wrong thing
    assert stand.stored.sitting == players.sitting
    return recover(players, bids)


@pytest.mark.soak
def test_every_fault_in_mid_game(tmp_path):
    tables = 5

    def suffer(table):
        with Stand(tmp_path / str(table), PRINTED, first_game(table), seed=table) as stand:
            players = Players(stand, first_game(table), table)
            players.sit_down()
            seconds = {}
            for number, name in enumerate(list(CATALOGUE)[table::tables]):
                try:
                    seconds[name] = play_a_round_under(players, name, SEATS[number % 2])
                except Exception as error:
                    error.add_note(f"under the fault {name}")
                    raise
            assert stand.stored.sitting == players.sitting
            assert stand.stop() == 0
            assert "Traceback" not in stand.log
            return seconds

    seconds = {
        k: v for each in side_by_side(suffer, range(tables)).values() for k, v in each.items()
    }
    assert seconds.keys() == CATALOGUE.keys()
    assert {name: wait for name, wait in seconds.items() if wait > RECOVERY} == {}
    if WHOLE:
        slowest = sorted(seconds, key=seconds.get, reverse=True)
        print("\nBack in play, s:", ", ".join(f"{name} {seconds[name]:.1f}" for name in slowest))


@pytest.mark.soak
def test_it_starts_with_any_device_missing_and_takes_it_up(tmp_path):
    def start_without(missing):
        name, victim = missing
        with Stand(tmp_path / f"{name}-{victim}", PRINTED, first_game()) as stand:
            players = Players(stand, first_game())
            stand.rig.faults.set(name, True, victim)
            stand.start()
            wait_until_named(players, name, victim)
            passed = time.monotonic()
            stand.rig.faults.clear()
            players.wait_for_every_part()
            players.play_round()
            assert time.monotonic() - passed < RECOVERY
            assert stand.stored.sitting == players.sitting

    cases = [("unplugged", NEAR), ("silent", FAR), ("screen-unplugged", None), ("pins-held", None)]
    side_by_side(start_without, cases)
