"""gpiozero's real lgpio pins, over a fake of the lgpio module, for those who ask for it."""

import sys
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from gpiozero import Device

from obolos.devices.claimed_pins import ClaimedPins
from obolos.devices.errors import NoGpio
from obolos.devices.pins import Pins, probe
from obolos.emulator.hardware.rig import BUTTONS, BUZZER, LEDS, LIDS
from obolos.model.effects import Sound
from obolos.model.events import Lid, PinsHealth
from obolos.model.seats import Seat
from obolos.model.views import Glow
from tests.support.waiting import running, until

WIRING = (LIDS, BUTTONS, LEDS, BUZZER)


class FakeLgpio:
    SET_PULL_UP, SET_PULL_DOWN, SET_PULL_NONE = 32, 64, 128
    RISING_EDGE, FALLING_EDGE, BOTH_EDGES = 1, 2, 3

    class error(Exception):  # noqa: N801
        pass

    def __init__(self):
        self.labels, self.open, self.used = {}, set(), set()
        self.modes, self.levels, self.alerts, self.pwm = {}, {}, {}, []

    def gpiochip_open(self, chip):
        if chip not in self.labels:
            raise self.error("can not open gpiochip")
        self.open.add(chip)
        return chip

    def gpiochip_close(self, chip):
        self.open.remove(chip)

    def gpio_get_chip_info(self, chip):
        return [0, 54, f"gpiochip{chip}", self.labels[chip]]

    def gpio_claim_input(self, chip, pin, flags=0):
        self.used.add(chip)
        self.modes[pin] = flags

    def gpio_claim_output(self, chip, pin):
        self.modes[pin] = 2

    def gpio_claim_alert(self, chip, pin, edges, flags):
        assert (edges, flags) == (self.BOTH_EDGES, self.SET_PULL_UP)

    def gpio_free(self, chip, pin):
        del self.modes[pin]

    def gpio_get_mode(self, chip, pin):
        return self.modes[pin]

    def gpio_read(self, chip, pin):
        return self.levels.get(pin, 1)

    def gpio_write(self, chip, pin, level):
        self.levels[pin] = level

    def tx_pwm(self, chip, pin, hertz, duty):
        self.pwm.append((pin, hertz, duty))
        self.levels[pin] = True  # wherever in the wave it was

    def callback(self, chip, pin, edges, function):
        self.alerts[pin] = function
        return SimpleNamespace(cancel=lambda: self.alerts.pop(pin))


@pytest.fixture
def lgpio(monkeypatch):
    fake = FakeLgpio()
    monkeypatch.setitem(sys.modules, "lgpio", fake)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC04170)  # a Pi 5
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "lgpio")
    yield fake
    sys.modules.pop("gpiozero.pins.lgpio", None)  # it holds on to this fake


@pytest.mark.parametrize(
    ("chip", "label"),
    [(0, "pinctrl-bcm2835"), (0, "pinctrl-bcm2711"), (4, "pinctrl-rp1"), (15, "pinctrl-rp1")],
)
def test_the_chip_is_found_by_its_label(lgpio, chip, label):
    lgpio.labels = {0: "gpio-brcmstb@107d508500", 4: "raspberrypi-exp-gpio", chip: label}
    assert probe(*WIRING).library == "LGPIOFactory"
    assert (lgpio.used, lgpio.open) == ({chip}, set())


def test_no_other_chip_is_touched(lgpio):
    lgpio.labels = {0: "INT34C6:00"}
    with pytest.raises(NoGpio, match="group gpio"):
        probe(*WIRING)
    assert (lgpio.used, lgpio.open) == (set(), set())


def test_without_lgpio_there_is_no_quiet_fallback(lgpio, monkeypatch):
    monkeypatch.setitem(sys.modules, "lgpio", None)
    with pytest.raises(NoGpio, match="python3-lgpio"):
        probe(*WIRING)


def test_lgpio_starts_in_a_folder_that_cannot_be_written_to(lgpio, monkeypatch, tmp_path):
    """As the real one does, this one makes a FIFO where it is imported."""
    lgpio.labels = {0: "pinctrl-rp1"}
    monkeypatch.setitem(sys.modules, "fake_lgpio", sys.modules.pop("lgpio"))
    (tmp_path / "lgpio.py").write_text(
        "import os, sys; os.mkfifo('.lgd-nfy0'); sys.modules['lgpio'] = sys.modules['fake_lgpio']"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir("/proc")  # not even for root
    assert probe(*WIRING).library == "LGPIOFactory"
    assert Path.cwd() == Path("/proc")


def test_a_note_that_has_ended_leaves_no_wave_and_a_low_pin(lgpio):
    lgpio.labels = {0: "pinctrl-rp1"}
    with closing(ClaimedPins(*WIRING)) as board:
        assert lgpio.pwm[-1] == (BUZZER, 0, 0)
        board.sound(880)
        board.sound(0)
        assert (lgpio.pwm[-1], lgpio.levels[BUZZER]) == ((BUZZER, 0, 0), False)


def test_edges_glows_and_sounds_go_through_lgpio(lgpio, inbox):
    lgpio.labels = {0: "pinctrl-rp1"}
    with running(Pins(*WIRING, inbox)) as pins:
        assert inbox.next(PinsHealth, since=0)[0].ok
        lgpio.alerts[LIDS[Seat.FAR]](0, LIDS[Seat.FAR], 0, 123)
        assert inbox.of(Lid, seat=Seat.FAR, shut=True)
        pins.glow(Seat.NEAR, Glow.SEALED)
        pins.play(Sound.SEALED)
        until(lambda: lgpio.levels[LEDS[Seat.NEAR]] and (BUZZER, 880, 50) in lgpio.pwm)
    assert (lgpio.levels[LEDS[Seat.NEAR]], lgpio.pwm[-1]) == (False, (BUZZER, 0, 0))
    assert (lgpio.alerts, lgpio.open) == ({}, set())
