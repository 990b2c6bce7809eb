"""Our pin factory, over a fake of the kernel's side of libgpiod. `make test-boot` has the real."""

import errno
import os
import select
import threading
import time
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace

import gpiod
import pytest
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import Device, InputDevice, OutputDevice

from obolos.devices import wave
from obolos.devices.claimed_pins import ClaimedPins
from obolos.devices.errors import NoGpio, PinUnavailable
from obolos.devices.gpiochip import claim, pin_factory
from obolos.devices.pins import Pins, probe
from obolos.emulator.hardware.rig import BUTTONS, BUZZER, LEDS, LIDS
from obolos.model.effects import Sound
from obolos.model.events import Button, Lid, PinsHealth
from obolos.model.seats import SEATS
from obolos.model.views import Glow
from obolos.upkeep.release_pins import release_outputs
from tests.support.fake_pi import CHECKOUT
from tests.support.waiting import descriptors, running, until

NEAR, FAR = SEATS
WIRING = (LIDS, BUTTONS, LEDS, BUZZER)
SPARE = 25


class Kernel:
    def __init__(self):
        self.labels = {"/dev/gpiochip0": "pinctrl-bcm2711"}
        self.open, self.used, self.lines = [], set(), {}
        self.grounded, self.written = set(), []
        self.misreads = []  # what the next reads of a line meet, in place of its level
        self.gone = False

    def chip(self, path):
        if path not in self.labels:
            raise FileNotFoundError(errno.ENOENT, "No such file or directory")
        self.open.append(path)
        return SimpleNamespace(
            get_info=lambda: SimpleNamespace(label=self.labels[path]),
            request_lines=lambda config, consumer: self.used.add(path) or Request(self, config),
            get_line_info=lambda pin: SimpleNamespace(consumer="lamp-daemon"),
            close=lambda: self.open.remove(path),
        )

    def move(self, pin, *edges):
        """Each edge is whether the switch closed, and when. All are queued before any is read."""
        (self.grounded.add if edges[-1][0] else self.grounded.discard)(pin)
        line, kinds = self.lines[pin], gpiod.EdgeEvent.Type
        assert line.settings.edge_detection is Edge.BOTH
        line.events += [
            gpiod.EdgeEvent(
                (kinds.FALLING_EDGE if closed else kinds.RISING_EDGE).value, at * 1e9, pin, 0, 0
            )
            for closed, at in edges
        ]
        os.eventfd_write(line.fd, len(edges))

    def levels(self, pin):
        return [high for each, high in self.written if each == pin]

    def check(self):
        if self.gone:
            raise OSError(errno.ENODEV, "No such device")


class Request:
    def __init__(self, kernel, config):
        (self.pin,) = config
        if self.pin in kernel.lines:
            raise OSError(errno.EBUSY, "Device or resource busy")
        kernel.check()
        self.kernel, self.events, self.fd = kernel, [], os.eventfd(0, os.EFD_SEMAPHORE)
        kernel.lines[self.pin] = self
        self.reconfigure_lines(config)

    def __bool__(self):
        return self.kernel.lines.get(self.pin) is self

    def reconfigure_lines(self, config):
        self.kernel.check()
        self.settings = config[self.pin]
        if self.settings.direction is Direction.OUTPUT:
            self.set_value(self.pin, self.settings.output_value)

    def get_value(self, pin):
        self.kernel.check()
        if self.kernel.misreads:
            return Value(self.kernel.misreads.pop(0))
        return Value(self.settings.bias is Bias.PULL_UP and pin not in self.kernel.grounded)

    def set_value(self, pin, value):
        self.kernel.check()
        assert self.settings.direction is Direction.OUTPUT
        self.kernel.written.append((pin, value is Value.ACTIVE))

    def wait_edge_events(self, timeout):
        return bool(select.select([self.fd], [], [], timeout)[0])

    def read_edge_events(self):
        self.kernel.check()
        os.eventfd_read(self.fd)
        return [self.events.pop(0)]

    def release(self):
        del self.kernel.lines[self.pin]
        os.close(self.fd)


@pytest.fixture
def kernel(monkeypatch):
    kernel = Kernel()
    monkeypatch.setattr(gpiod, "Chip", kernel.chip)
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: 0xC03111)  # a Pi 4
    monkeypatch.setattr(Device, "pin_factory", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    before = descriptors(), set(threading.enumerate())
    yield kernel
    assert (kernel.open, kernel.lines) == ([], {})
    assert descriptors() <= before[0]
    assert set(threading.enumerate()) <= before[1]


@pytest.fixture
def pins(kernel, inbox):
    """With both lids shut."""
    kernel.grounded |= set(LIDS.values())
    with running(Pins(*WIRING, inbox)) as pins:
        assert inbox.next(PinsHealth, since=0)[0].ok
        inbox.clear()
        yield pins


def threads(*names):
    return [thread for thread in threading.enumerate() if thread.name in names]


@pytest.mark.parametrize(
    ("number", "label"),
    [(0, "pinctrl-bcm2835"), (0, "pinctrl-bcm2711"), (4, "pinctrl-rp1"), (15, "pinctrl-rp1")],
)
def test_it_is_the_default_and_finds_the_chip_by_its_label(kernel, number, label):
    chip = f"/dev/gpiochip{number}"
    kernel.labels = {"/dev/gpiochip0": "gpio-brcmstb", "/dev/gpiochip4": "exp-gpio", chip: label}
    kernel.grounded |= {LIDS[FAR], BUTTONS[NEAR]}
    found = probe(*WIRING)
    assert (found.library, found.can_sound, kernel.used) == ("GpiodFactory", True, {chip})
    assert (found.shut, found.down) == ({NEAR: False, FAR: True}, {NEAR: True, FAR: False})


def test_no_other_chip_is_touched(kernel):
    kernel.labels = {"/dev/gpiochip0": "INT34C6:00"}
    with pytest.raises(NoGpio, match="group gpio"):
        probe(*WIRING)
    assert not kernel.used


def test_a_line_that_another_holds_is_named_and_can_be_had_later(kernel):
    with ExitStack() as other:
        claim(other, OutputDevice, LEDS[FAR], "a lamp", pin_factory(other))
        with pytest.raises(
            PinUnavailable, match=r"GPIO 26, for the silver LED.*held by lamp-daemon"
        ):
            probe(*WIRING)
        assert list(kernel.lines) == [LEDS[FAR]]
    assert probe(*WIRING).can_sound


def test_the_outputs_are_pulled_low_after_a_crash_but_for_one_in_use(kernel, monkeypatch):
    rested, release = {}, Request.release
    with ExitStack() as other, monkeypatch.context() as patch:
        claim(other, OutputDevice, LEDS[NEAR], "a lamp", pin_factory(other))
        patch.setattr(
            Request, "release", lambda r: rested.update({r.pin: r.settings}) or release(r)
        )
        release_outputs(CHECKOUT / "wiring/pi4/config.toml")
    assert rested.keys() == {BUZZER, LEDS[FAR]}
    assert {(s.direction, s.bias) for s in rested.values()} == {(Direction.INPUT, Bias.PULL_DOWN)}


def test_a_pin_that_starts_high_never_dips_and_outlasts_the_board(kernel):
    with ExitStack() as stack:
        claim(stack, OutputDevice, SPARE, "a reset", pin_factory(stack), initial_value=True)
        probe(*WIRING)
        assert list(kernel.lines) == [SPARE]
    assert kernel.levels(SPARE) == [True]


@pytest.mark.parametrize("seat", SEATS)
def test_edges_that_are_read_late_carry_the_kernels_times(kernel, pins, inbox, seat):
    start = time.monotonic()
    kernel.move(BUTTONS[seat], (True, start - 3), (False, start - 2.9))
    presses = inbox.next(Button, 2, since=0, seat=seat)
    assert [press.down for press in presses] == [True, False]
    assert [press.at / 1000 - start for press in presses] == pytest.approx([-3, -2.9], abs=1e-6)


@pytest.mark.parametrize("seat", SEATS)
@pytest.mark.parametrize(("length", "misnamed"), [(0.0001, False), (0.0001, True), (0.009, False)])
def test_a_spike_is_no_opening(kernel, pins, inbox, seat, length, misnamed):
    """The kernel names an edge by the level that it finds a moment later."""
    start = time.monotonic()
    kernel.move(LIDS[seat], (misnamed, start), (True, start + length), (False, start + 0.02))
    (lid,) = inbox.next(Lid, since=0)
    assert (lid.seat, lid.shut) == (seat, False)
    assert lid.at == pytest.approx((start + 0.02) * 1000, abs=1e-3)


def test_a_spike_is_no_press(kernel, pins, inbox):
    start = time.monotonic() - 1
    kernel.move(BUTTONS[NEAR], (True, start), (False, start + 0.0001), (True, start + 0.5))
    assert inbox.next(Button, since=0)[0].at == pytest.approx((start + 0.5) * 1000, abs=1e-3)


def test_a_stall_between_the_two_edges_of_a_spike_does_not_lengthen_it(kernel, pins, inbox):
    line, start = kernel.lines[LIDS[NEAR]], time.monotonic()

    def stall_once_the_queue_is_seen_empty(timeout):
        if not (waiting := Request.wait_edge_events(line, timeout)):
            del line.wait_edge_events
            kernel.move(LIDS[NEAR], (True, start + 0.2001))
            time.sleep(0.3)
            kernel.move(LIDS[NEAR], (False, start + 0.25))
        return waiting

    line.wait_edge_events = stall_once_the_queue_is_seen_empty
    kernel.move(LIDS[NEAR], (False, start + 0.2))
    assert inbox.next(Lid, since=0)[0].at == pytest.approx((start + 0.25) * 1000, abs=1e-3)


def test_a_look_that_meets_a_spike_is_not_believed(kernel, inbox):
    kernel.grounded.add(LIDS[NEAR])
    kernel.misreads = [False, True]  # the first read is the factory's own
    with running(Pins({NEAR: LIDS[NEAR]}, {}, {}, None, inbox)):
        inbox.next(PinsHealth, since=0)
    assert [lid.shut for lid in inbox.of(Lid)] == [True]


def test_edges_from_before_the_look_that_found_a_lid_shut_do_not_open_it(kernel, pins, inbox):
    start = time.monotonic()
    kernel.move(LIDS[NEAR], (False, start - 100), (True, start - 99), (False, start))
    assert inbox.next(Lid, since=0)[0].at == pytest.approx(start * 1000, abs=1e-3)


def test_edges_go_on_after_a_callback_has_raised(kernel):
    heard = []

    def hear(ticks, high):
        heard.append(high)
        raise RuntimeError

    with ExitStack() as stack:
        switch = claim(stack, InputDevice, SPARE, "a switch", pin_factory(stack), pull_up=True)
        switch.pin.when_changed = hear
        kernel.move(SPARE, (True, time.monotonic() - 2), (False, time.monotonic() - 1))
        until(lambda: heard == [False, True])


def test_a_note_is_a_wave_that_ends_low_with_its_thread(kernel):
    with closing(ClaimedPins(*WIRING)) as board:
        assert not threads("wave")
        board.sound(200)
        until(lambda: kernel.levels(BUZZER)[-4:] == [True, False] * 2)
        board.sound(0)
        assert (threads("wave"), kernel.levels(BUZZER)[-1]) == ([], False)


def test_a_note_keeps_its_pitch_though_each_sleep_is_late_and_one_stalls(kernel, monkeypatch):
    clock, rises = [0.0], []

    def sleep(seconds):
        if kernel.levels(BUZZER)[-1]:
            rises.append(clock[0])
        clock[0] += seconds + (1 if len(rises) == 10 and clock[0] < 1 else 0.0002)

    monkeypatch.setattr(wave, "time", SimpleNamespace(monotonic=lambda: clock[0], sleep=sleep))
    with closing(ClaimedPins(*WIRING)) as board:
        board.sound(880)
        until(lambda: len(rises) > 30)
    assert [rises[9] - rises[1], rises[29] - rises[11]] == pytest.approx([8 / 880, 18 / 880])


def test_closing_in_mid_note_leaves_every_output_low(kernel):
    with closing(ClaimedPins(*WIRING)) as board:
        board.leds[NEAR].on()
        board.sound(20)
        until(lambda: kernel.levels(BUZZER)[-1])
    assert [kernel.levels(pin)[-1] for pin in (BUZZER, *LEDS.values())] == [False] * 3


def test_steady_leds_and_a_finished_tune_wake_nothing(kernel, pins):
    def wake_ups():
        tasks = (Path(f"/proc/self/task/{each.native_id}") for each in threads("pins", "edges"))
        lines = (line for task in tasks for line in (task / "status").read_text().splitlines())
        return [line for line in lines if line.startswith("voluntary_ctxt_switches")]

    def sleeps_for_a_while():
        before = wake_ups()
        time.sleep(0.6)
        return len(before) == 2 and wake_ups() == before and not threads("wave")

    pins.glow(NEAR, Glow.SEALED)
    pins.play(Sound.SEALED)
    kernel.move(LIDS[NEAR], (False, time.monotonic()))
    until(lambda: True in kernel.levels(BUZZER))
    until(sleeps_for_a_while, "sleep")
    assert (kernel.levels(LEDS[NEAR])[-1], kernel.levels(BUZZER)[-1]) == (True, False)


def test_a_chip_that_goes_and_returns_is_taken_up_again(kernel, pins, inbox):
    kernel.gone = True
    kernel.move(LIDS[FAR], (False, time.monotonic()))
    pins.glow(NEAR, Glow.SEALED)
    inbox.next(PinsHealth, since=0, ok=False)
    kernel.gone = False
    inbox.next(PinsHealth, since=0, ok=True)
    assert inbox.of(Lid, seat=FAR, shut=False)
    assert kernel.levels(LEDS[NEAR])[-1]
