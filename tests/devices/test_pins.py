import gc
import math

import pytest
from gpiozero import LED, Device

from obolos.devices import pins as module
from obolos.devices.errors import NoGpio, PinUnavailable
from obolos.devices.pins import Pins, probe
from obolos.devices.signals import GLOWS, TUNES, Track, glow_steps
from obolos.emulator.hardware.rig import BUTTONS, BUZZER, LEDS, LIDS
from obolos.model.effects import Sound
from obolos.model.events import Button, Lid, PinsHealth
from obolos.model.seats import SEATS
from obolos.model.views import Glow
from tests.support.waiting import running, until

NEAR, FAR = SEATS
WIRING = (LIDS, BUTTONS, LEDS, BUZZER)


@pytest.fixture
def pins(rig, inbox):
    with running(Pins(*WIRING, inbox)) as pins:
        inbox.next(PinsHealth, since=0, ok=True)
        inbox.clear()
        yield pins


def changes(rig, read):
    """The values that `read` takes from now on."""
    seen = [read()]
    rig.on_change(lambda: read() != seen[-1] and seen.append(read()))
    return seen


def test_a_lid_shut_at_boot_is_reported_before_health(rig, inbox):
    rig.pockets[FAR].shut()
    with running(Pins(*WIRING, inbox)):
        inbox.next(PinsHealth, since=0)
    assert [(lid.seat, lid.shut) for lid in inbox[:-1]] == [(NEAR, False), (FAR, True)]
    assert inbox[-1].ok


def test_edges_are_posted_raw(rig, pins, inbox):
    rig.press(FAR)
    rig.release(FAR)
    assert [(button.seat, button.down) for button in inbox] == [(FAR, True), (FAR, False)]
    rig.faults.set("bounce", True)
    rig.pockets[NEAR].shut()
    levels = [lid.shut for lid in inbox.of(Lid, seat=NEAR)]
    assert levels[:3] == [True, False, True]
    assert levels[-1]


def test_a_lost_edge_is_found(rig, pins, inbox):
    rig.faults.set("lost-edges", True)
    rig.pockets[NEAR].shut()
    inbox.next(Lid, since=0, seat=NEAR, shut=True)
    rig.faults.clear()
    rig.pockets[NEAR].open()
    assert not inbox[-1].shut


def test_lids_leds_and_buzzer_are_optional(rig, inbox):
    with running(Pins({FAR: LIDS[FAR]}, BUTTONS, {NEAR: LEDS[NEAR]}, None, inbox)) as pins:
        pins.play(Sound.END)
        for seat in SEATS:
            pins.glow(seat, Glow.SEALED)
        until(lambda: rig.led(NEAR))
        assert (rig.led(FAR), rig.tone) == (False, None)
    assert [lid.seat for lid in inbox.of(Lid)] == [FAR]


def test_sounds_play_one_after_another(rig, pins):
    heard = changes(rig, lambda: rig.tone)
    pins.play(Sound.SEALED)
    pins.play(Sound.RESULT)
    until(lambda: len(heard) == 7)
    assert heard == [None, 880, None, 659, 880, 1319, None]


def test_taking_flashes_three_times_however_often_it_is_asked_for(rig, pins):
    seen = changes(rig, lambda: rig.led(FAR))
    until(lambda: pins.glow(FAR, Glow.TAKES) or len(seen) == 7)
    assert seen == [False] + [True, False] * 3


def test_stopping_leaves_all_dark_and_quiet_and_frees_the_pins(rig, pins):
    pins.glow(NEAR, Glow.SEALED)
    pins.play(Sound.END)
    until(lambda: rig.led(NEAR) and rig.tone)
    pins.stop()
    assert (rig.led(NEAR), rig.tone) == (False, None)
    assert probe(*WIRING).can_sound


def test_pins_that_are_lost_are_taken_up_again(rig, pins, inbox, monkeypatch):
    monkeypatch.setattr(module, "RETRY_AFTER", 10)
    pins.glow(NEAR, Glow.SEALED)
    rig.faults.set("pins-held", True)
    inbox.next(PinsHealth, since=0, ok=False)
    rig.pockets[FAR].shut()
    assert not pins.stuck()
    rig.faults.clear()
    inbox.next(PinsHealth, since=0, ok=True)
    assert inbox.of(Lid, seat=FAR, shut=True)
    assert rig.led(NEAR)


def test_a_failed_claim_leaves_no_pin_reserved_until_garbage_is_collected(rig, inbox, monkeypatch):
    monkeypatch.setattr(module, "RETRY_AFTER", 10)
    rig.faults.set("pins-held", True)
    gc.disable()
    try:
        with running(Pins(*WIRING, inbox)):
            inbox.next(PinsHealth, since=0, ok=False)
            rig.faults.clear()
            inbox.next(PinsHealth, since=0, ok=True)
    finally:
        gc.enable()


def test_every_glow_and_sound_has_a_pattern_of_its_own():
    assert (set(GLOWS), len(set(GLOWS.values()))) == (set(Glow), len(Glow))
    assert (set(TUNES), len(set(TUNES.values()))) == (set(Sound), len(Sound))
    for tune in TUNES.values():
        assert sum(length for _, length in tune) < 1200
        assert tune[-1][0] == 0


@pytest.mark.parametrize("glow", Glow)
def test_only_three_glows_come_to_rest(glow):
    track, clock = Track(glow_steps(glow)), 0
    while clock < 60_000:
        assert track.advance(clock)
        clock = track.until
    assert (clock == math.inf) == (glow in (Glow.OFF, Glow.SEALED, Glow.TAKES))


def test_the_probe_reads_the_switches(rig):
    rig.pockets[NEAR].shut()
    rig.press(FAR)
    found = probe(*WIRING)
    assert (found.shut, found.down) == ({NEAR: True, FAR: False}, {NEAR: False, FAR: True})


def test_the_probe_names_a_pin_in_use_and_keeps_none(rig):
    with LED(LEDS[FAR]), pytest.raises(PinUnavailable, match="GPIO 26, for the silver LED"):
        probe(*WIRING)
    assert probe(*WIRING).can_sound


def test_plain_mock_pins_run_with_no_buzzer(inbox, monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    assert not probe(*WIRING).can_sound
    with running(Pins(*WIRING, inbox)) as pins:
        pins.play(Sound.END)
        pins.glow(NEAR, Glow.SEALED)
        until(lambda: Device.pin_factory.pin(LEDS[NEAR]).state)
        Device.pin_factory.pin(BUTTONS[FAR]).drive_low()
        assert inbox.of(Button, seat=FAR, down=True)
    assert [event.ok for event in inbox.of(PinsHealth)] == [True]


def test_an_unknown_pin_library_is_named(monkeypatch):
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "wiringpi")
    with pytest.raises(NoGpio, match="wiringpi"):
        probe(*WIRING)
