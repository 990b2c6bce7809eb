"""The emulated panel and pins, under stock luma and gpiozero, and the rig as a whole."""

import random
import re
import threading
import time
import tomllib
from pathlib import Path

import luma.oled.device
import pytest
import smbus2
from gpiozero import LED, Button, Device, TonalBuzzer
from luma.core.error import DeviceNotFoundError
from luma.core.interface.serial import i2c
from PIL import Image

from obolos.emulator.hardware.faults import CATALOGUE
from obolos.emulator.hardware.rig import BUZZER, LEDS, LIDS, Rig
from obolos.model.seats import SEATS
from obolos.rules import ObolosError
from tests.support.waiting import COIN, OTHER_COIN, descriptors

NEAR, FAR = SEATS
NOISE = Image.frombytes("1", (128, 64), random.Random(7).randbytes(1024))


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path) as rig:
        yield rig


@pytest.mark.parametrize("driver", ["ssd1306", "ssd1309", "sh1106"])
@pytest.mark.parametrize("in_blocks", [False, True])
def test_what_luma_sends_is_what_the_glass_shows(tmp_path, driver, in_blocks):
    with Rig(tmp_path, driver=driver) as rig:
        link = i2c(bus=smbus2.SMBus(1)) if in_blocks else i2c(port=1)
        device = getattr(luma.oled.device, driver)(link)
        device.display(NOISE)
        device.contrast(9)
        assert (rig.panel.picture().tobytes(), rig.panel.contrast) == (NOISE.tobytes(), 9)
        device.command(0xA0, 0xC0)
        assert rig.panel.picture().tobytes() == NOISE.rotate(180).tobytes()
        device.hide()
        assert (rig.panel.lit, rig.panel.picture().getbbox()) == (False, None)


def test_the_wrong_driver_gives_the_wrong_picture(tmp_path):
    with Rig(tmp_path, driver="sh1106") as rig:
        luma.oled.device.ssd1306(i2c(port=1)).display(NOISE)
        assert rig.panel.lit
        assert rig.panel.picture().tobytes() != NOISE.tobytes()


def test_a_replugged_panel_takes_frames_and_stays_dark(rig):
    device = luma.oled.device.ssd1309(i2c(port=1))
    rig.faults.set("screen-unplugged", True)
    with pytest.raises(DeviceNotFoundError):
        device.display(NOISE)
    rig.faults.clear()
    device.display(NOISE)
    assert not rig.panel.lit


def test_a_lid_shut_beforehand_survives_every_claim_of_its_pin(rig):
    rig.pockets[FAR].shut()
    for _ in range(2):
        with Button(LIDS[NEAR]) as near, Button(LIDS[FAR]) as far:
            assert (near.is_pressed, far.is_pressed) == (False, True)


def test_leds_and_tones_are_seen_and_announced(rig):
    seen = []
    rig.on_change(lambda: seen.append((rig.led(FAR), rig.tone)))
    with LED(LEDS[FAR]) as led, TonalBuzzer(BUZZER) as buzzer:
        led.on()
        led.on()
        buzzer.play(440.0)
        buzzer.stop()
    assert seen == [(True, None), (True, 440), (True, None), (False, None)]


def test_a_pocket_holds_each_tag_once(rig):
    pocket = rig.pockets[NEAR]
    for uid in (COIN, OTHER_COIN, COIN):
        pocket.drop(uid)
    assert pocket.tags == (COIN, OTHER_COIN)
    pocket.take(COIN)
    assert pocket.tags == (OTHER_COIN,)
    with pytest.raises(ObolosError, match="not a UID"):
        pocket.drop("04a1")


def test_a_lid_is_open_for_as_long_as_a_hand_needs_but_a_spike_is_two_bare_edges(rig):
    moves = []
    rig.pockets[NEAR].shut()
    rig.header.on_switch = lambda pin, closed, edge: moves.append((pin, closed, time.monotonic()))
    rig.pockets[NEAR].open()
    rig.pockets[NEAR].shut()
    rig.faults.set("lid-spike", True)
    assert [move[:2] for move in moves] == [(LIDS[NEAR], False), (LIDS[NEAR], True)] * 2
    assert moves[1][2] - moves[0][2] >= 0.025


@pytest.mark.parametrize("lids", [True, False])
def test_the_config_describes_the_rig(tmp_path, lids):
    with Rig(tmp_path / 'a "würfel" 🪙', lids=lids, driver="sh1106") as rig:
        config = tomllib.loads(rig.config_path.read_text(encoding="utf-8"))
        assert Path(config["silver"]["reader"]).is_char_device()
    assert config["gold"].get("lid") == (17 if lids else None)
    assert config["display"] == {"driver": "sh1106", "i2c_bus": 1, "address": 0x3C}


def test_leaving_puts_everything_back_whatever_is_broken(tmp_path):
    def state():
        return smbus2.SMBus, Device.pin_factory, descriptors(), threading.active_count()

    before = state()
    for fault in CATALOGUE:
        with Rig(tmp_path) as rig:
            LED(LEDS[NEAR]).on()
            rig.faults.set(fault, True)
        rig.faults.clear()
        assert state() == before
        assert list(tmp_path.iterdir()) == [rig.config_path]


def test_the_switchboard(rig):
    rig.faults.set("silent", True, FAR)
    rig.faults.set("bounce", True, FAR)
    rig.faults.set("blind", True)
    assert rig.faults.active == {("silent", FAR), ("bounce", None)}
    assert [rig.faults.is_on("silent", seat) for seat in (NEAR, FAR, None)] == [False, True, True]
    with pytest.raises(ObolosError, match="no fault 'gremlins'"):
        rig.faults.set("gremlins", True)


def test_the_manual_lists_every_fault():
    manual = (Path(__file__).parents[3] / "docs/faults.md").read_text(encoding="utf-8")
    names = "".join(re.findall(r"^\| (`.*?) \|", manual, re.MULTILINE))
    assert set(re.findall("`(.*?)`", names)) == set(CATALOGUE)
