import atexit
import errno
import random
import threading

import pytest
import smbus2
from PIL import Image, ImageChops

from obolos.devices import panel as module
from obolos.devices.errors import BusForbidden, NoResetPin, NoSuchBus, PanelError, PanelSilent
from obolos.devices.panel import CONTRAST, Panel, probe
from obolos.emulator.hardware.rig import RESET, Rig
from obolos.model.events import ScreenHealth
from obolos.model.views import Light
from tests.support.waiting import running, until

FRAME = 1024


def noise(seed):
    return Image.frombytes("1", (128, 64), random.Random(seed).randbytes(FRAME))


def shows(rig, image):
    until(lambda: rig.panel.picture().tobytes() == image.tobytes(), "the picture")


def health(inbox):
    return [event.ok for event in inbox.of(ScreenHealth)]


def some_checks_pass(rig, monkeypatch):
    reads, read = [], rig.bus.read
    monkeypatch.setattr(rig.bus, "read", lambda address: reads.append(address) or read(address))
    until(lambda: len(reads) > 5)


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(module, "CHECK_EVERY", 0.01)
    monkeypatch.setattr(module, "DARK_CHECK_EVERY", 0.01)
    monkeypatch.setattr(module, "MEND_EVERY", 3600)


@pytest.fixture
def exit_hooks(monkeypatch):
    hooks = []
    monkeypatch.setattr(atexit, "register", hooks.append)
    return hooks


@pytest.fixture(params=["ssd1306", "ssd1309", "sh1106"])
def rig(request, tmp_path):
    with Rig(tmp_path, driver=request.param) as rig:
        yield rig


@pytest.fixture
def panel(rig, inbox):
    with running(Panel(rig.panel.driver, 1, 0x3C, inbox)) as panel:
        panel.show(noise(0), Light.BRIGHT)
        shows(rig, noise(0))
        yield panel


def test_bright_dim_off_on_and_dark_at_the_end(rig, panel, inbox):
    bright = rig.panel.contrast
    panel.show(noise(1), Light.DIM)
    shows(rig, noise(1))
    assert rig.panel.contrast < bright / 4
    panel.show(noise(1), Light.OFF)
    until(lambda: not rig.panel.lit)
    panel.show(noise(2), Light.BRIGHT)
    shows(rig, noise(2))
    assert rig.panel.contrast == bright
    panel.stop()
    assert not rig.panel.lit
    assert health(inbox) == [True]


def test_an_unchanged_picture_is_not_sent_again(rig, panel, monkeypatch):
    panel.show(noise(0), Light.BRIGHT)
    panel.show(noise(0), Light.DIM)
    some_checks_pass(rig, monkeypatch)
    assert (rig.panel.bytes_drawn, rig.panel.contrast) == (FRAME, CONTRAST[Light.DIM])


def test_only_what_changed_is_sent(rig, panel):
    image, luck = noise(0), random.Random(1)
    for x, y in [
        (0, 0),
        (127, 63),
        (13, 7),
        (14, 8),
        *((luck.randrange(128), y) for y in range(64)),
    ]:
        image, before = image.copy(), rig.panel.bytes_drawn
        image.putpixel((x, y), 0 if image.getpixel((x, y)) else 255)
        panel.show(image, Light.BRIGHT)
        shows(rig, image)
        assert rig.panel.bytes_drawn == before + 1


def test_changes_go_as_one_box_unless_they_lie_far_apart(rig, panel):
    image = noise(0)
    for boxes, sent in ([(20, 8, 60, 40)], 4 * 40), ([(0, 0, 2, 8), (120, 56, 122, 64)], 2 * 2):
        image, before = image.copy(), rig.panel.bytes_drawn
        for box in boxes:
            image.paste(ImageChops.invert(image.crop(box)), box)
        panel.show(image, Light.BRIGHT)
        shows(rig, image)
        assert rig.panel.bytes_drawn == before + sent


def test_a_held_bus_blocks_nobody_and_the_latest_frame_wins(rig, panel, monkeypatch):
    go, write = threading.Event(), rig.bus.write
    monkeypatch.setattr(rig.bus, "write", lambda *message: go.wait() and write(*message))
    for seed in range(1, 20):
        panel.show(noise(seed), Light.BRIGHT)
    monkeypatch.setattr("obolos.system.workers.STUCK_AFTER", 0.05)
    until(panel.stuck)
    go.set()
    shows(rig, noise(19))
    assert rig.panel.bytes_drawn <= 3 * FRAME


def test_unplugging_is_noticed_under_a_still_picture(rig, panel, inbox, exit_hooks):
    for times in (1, 2):
        rig.faults.set("screen-unplugged", True)
        inbox.next(ScreenHealth, times, since=0, ok=False)
        assert not panel.stuck()
        rig.faults.set("screen-unplugged", False)
        shows(rig, noise(0))
        inbox.next(ScreenHealth, times + 1, since=0, ok=True)
    assert health(inbox) == [True, False, True, False, True]
    assert not exit_hooks


def test_making_a_panel_leaves_no_atexit_hook(rig, inbox, exit_hooks):
    Panel(rig.panel.driver, 1, 0x3C, inbox)
    assert not exit_hooks


@pytest.mark.parametrize("unreadable", [False, True])
def test_a_panel_that_lost_power_for_an_instant_is_lit_again(rig, panel, unreadable, monkeypatch):
    if unreadable:
        rig.faults.set("screen-unreadable", True)
        monkeypatch.setattr(module, "MEND_EVERY", 0.03)
    some_checks_pass(rig, monkeypatch)
    rig.faults.set("screen-reset", True)
    shows(rig, noise(0))


def test_mending_a_sound_panel_cannot_be_seen(rig, panel, monkeypatch):
    changes = []
    some_frames = rig.panel.bytes_drawn + 3 * FRAME
    rig.on_change(lambda: changes.append(1))
    monkeypatch.setattr(module, "MEND_EVERY", 0.03)
    until(lambda: rig.panel.bytes_drawn > some_frames)
    assert not changes


@pytest.mark.parametrize("fault", ["screen-shifted", "screen-flipped"])
def test_what_noise_did_is_mended(rig, panel, fault, monkeypatch):
    rig.faults.set(fault, True)
    assert rig.panel.lit
    assert rig.panel.picture().tobytes() != noise(0).tobytes()
    monkeypatch.setattr(module, "MEND_EVERY", 0.03)
    shows(rig, noise(0))


def test_errors_in_mid_frame_are_one_fault_and_the_panel_still_goes_dark(rig, panel, inbox):
    until(lambda: inbox)
    rig.faults.set("screen-errors", True)
    panel.show(noise(1), Light.BRIGHT)
    until(lambda: rig.panel.bytes_drawn > FRAME + 200)
    inbox.next(ScreenHealth, since=0, ok=False)
    panel.stop()
    assert health(inbox) == [True, False]
    assert not rig.panel.lit


def test_it_starts_without_a_panel(rig, inbox):
    rig.faults.set("screen-unplugged", True)
    with running(Panel(rig.panel.driver, 1, 0x3C, inbox)) as panel:
        panel.show(noise(0), Light.BRIGHT)
        inbox.next(ScreenHealth, since=0, ok=False)
        rig.faults.clear()
        shows(rig, noise(0))
    assert health(inbox) == [False, True]


@pytest.fixture
def seven_pin(tmp_path):
    with Rig(tmp_path, seven_pin=True) as rig:
        yield rig


def test_a_seven_pin_panel_lights_only_with_its_reset(seven_pin):
    lit = []
    seven_pin.on_change(lambda: lit.append(seven_pin.panel.lit))
    probe("ssd1309", 1, 0x3C, noise(0))
    assert not any(lit)
    probe("ssd1309", 1, 0x3C, noise(0), reset=RESET)
    assert any(lit)
    assert not seven_pin.header.outputs


def test_a_seven_pin_panel_is_reset_whenever_it_has_lost_power(seven_pin, inbox, monkeypatch):
    rig = seven_pin
    with running(Panel("ssd1309", 1, 0x3C, inbox, RESET)) as panel:
        panel.show(noise(0), Light.BRIGHT)
        shows(rig, noise(0))
        some_checks_pass(rig, monkeypatch)
        rig.faults.set("screen-reset", True)
        shows(rig, noise(0))
        rig.faults.set("screen-unplugged", True)
        inbox.next(ScreenHealth, since=0, ok=False)
        rig.faults.clear()
        shows(rig, noise(0))
        panel.show(noise(0), Light.OFF)
        until(lambda: not rig.panel.lit)
        rig.faults.set("screen-reset", True)
        panel.show(noise(1), Light.BRIGHT)
        shows(rig, noise(1))


def test_a_reset_pin_that_is_held_is_named_and_taken_up_later(seven_pin, inbox):
    seven_pin.faults.set("pins-held", True)
    with pytest.raises(NoResetPin, match=f"display.reset.*GPIO {RESET}.*busy"):
        probe("ssd1309", 1, 0x3C, reset=RESET)
    with running(Panel("ssd1309", 1, 0x3C, inbox, RESET)) as panel:
        panel.show(noise(0), Light.BRIGHT)
        inbox.next(ScreenHealth, since=0, ok=False)
        seven_pin.faults.clear()
        shows(seven_pin, noise(0))


def test_the_probe_shows_its_picture_and_leaves_the_panel_dark(rig):
    seen = []
    rig.on_change(lambda: seen.append(rig.panel.picture().tobytes()))
    rig.faults.set("screen-slow", True)
    assert probe(rig.panel.driver, 1, 0x3C, noise(3)) > 0.2
    assert seen == [noise(3).tobytes(), bytes(FRAME)]


def test_the_probe_names_what_is_wrong(rig, monkeypatch):
    def refuse(bus):
        raise PermissionError(errno.EACCES, "Permission denied", f"/dev/i2c-{bus}")

    with pytest.raises(NoSuchBus, match="i2c-7"):
        probe(rig.panel.driver, 7, 0x3C)
    with pytest.raises(PanelSilent, match="0x3D"):
        probe(rig.panel.driver, 1, 0x3D)
    with pytest.raises(PanelError, match="no driver 'lcd'"):
        probe("lcd", 1, 0x3C)
    with monkeypatch.context() as patch, pytest.raises(BusForbidden, match="group i2c"):
        patch.setattr(smbus2, "SMBus", refuse)
        probe(rig.panel.driver, 1, 0x3C)
