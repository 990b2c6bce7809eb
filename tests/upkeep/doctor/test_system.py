"""The checks of the Pi itself, on a fake system tree for each model."""

import os
import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from obolos.config import load_config
from obolos.devices import errors, usb
from obolos.devices.health import Health
from obolos.model.seats import SEATS
from obolos.pi.power import Supply
from obolos.system.lock import Lock
from obolos.upkeep.doctor import at_table
from obolos.upkeep.doctor.findings import Severity
from obolos.upkeep.doctor.host import Host
from obolos.upkeep.doctor.visit import examine
from tests.support.fake_pi import (
    BOARDS,
    CHECKOUT,
    CMDLINE_TXT,
    CONFIG_TXT,
    RULES,
    FakePi,
    needs_systemd,
)

pytestmark = needs_systemd

CONFIG = "/etc/obolos/config.toml"
DATA = "/var/lib/obolos"


def log_in(pi):
    rows = (line.split(":") for line in pi.read("/etc/group").splitlines())
    return Host(pi.root, 1000, frozenset(int(row[2]) for row in rows if "maker" in row[3]))


def complaints(pi, host=None, config=CONFIG):
    """What doctor says while the service runs, which keeps it from opening these empty files."""
    pi.path(DATA).mkdir(parents=True, exist_ok=True)
    service = Lock(pi.path(DATA))
    try:
        path = pi.path(config) if isinstance(config, str) else config
        findings = list(examine(path, Path(DATA), host or log_in(pi)))
    finally:
        service.close()
    assert {"groups", "serial console", "I²C", "data folder"} <= {f.subject for f in findings}
    return {
        f.subject: f"{f.verdict} {f.text} > {f.remedy}"
        for f in findings
        if f.verdict in (Severity.FAILED, Severity.WARNING)
    }


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    pis = {}

    def installed(model, folder):
        if model not in pis:
            pis[model] = FakePi(tmp_path_factory.mktemp(model), model)
            pis[model].install()
        pi = FakePi(folder, model)
        shutil.rmtree(folder)
        shutil.copytree(pis[model].root, folder, symlinks=True)
        return pi

    return installed


@pytest.fixture
def pi(installed, tmp_path):
    pi = installed("pi4", tmp_path)
    pi.reboot()
    return pi


@pytest.mark.parametrize(
    ("model", "gold", "silver"),
    [
        ("pi3", "dtoverlay=disable-bt", "udev has not named it"),
        ("pi4", "dtoverlay=disable-bt", "dtoverlay=uart3 "),
        ("pi5", "dtoverlay=uart0-pi5", "dtoverlay=uart2-pi5"),
        ("zero2w", "dtoverlay=disable-bt", "udev has not named it"),
    ],
)
def test_a_fresh_pi_is_told_what_its_model_lacks(tmp_path, model, gold, silver):
    said = complaints(FakePi(tmp_path, model), config=CHECKOUT / "wiring" / model / "config.toml")
    assert gold in said.pop("gold port")
    assert silver in said.pop("silver port")
    assert "dtparam=i2c_arm=on" in said.pop("I²C")
    assert "no group i2c, obolos" in said.pop("groups")
    if model != "pi5":  # whose console is on its debug socket
        assert "delete console=serial0" in said.pop("serial console")
    assert not said


@pytest.mark.parametrize("model", BOARDS)
def test_after_the_installer_only_a_reboot_is_wanted_and_then_nothing(installed, tmp_path, model):
    pi = installed(model, tmp_path)
    said = complaints(pi)
    assert "> Reboot" in said["gold port"]
    assert all("reboot" in text.lower() for text in said.values())
    pi.reboot()
    assert complaints(pi) == {}


def edit(name, old, new):
    return lambda pi: pi.write(name, pi.read(name).replace(old, new))


def remove(name):
    return lambda pi: pi.path(name).unlink()


def mount(line):
    return lambda pi: pi.append("/proc/mounts", line + " 0 0\n")


def getty(pi):
    pi.link("/etc/systemd/system/getty.target.wants/serial-getty@ttyAMA3.service", "/a/unit")


def append(lines):
    return lambda pi: pi.append(CONFIG_TXT, lines)


def other_cmdline(pi):
    append("include more.txt\n")(pi)
    pi.write("/boot/firmware/more.txt", "cmdline=other.txt\n")
    pi.write("/boot/firmware/other.txt", "console=ttyAMA3,115200 rootwait\n")


ENABLED = "/etc/systemd/system/multi-user.target.wants/obolos.service"
MISHAPS = {
    "slow bus": (edit(CONFIG_TXT, "=400000", "=100000"), "I²C", "warn", "baudrate=400000"),
    "no i2c-dev": (remove("/etc/modules-load.d/obolos.conf"), "I²C", "FAIL", "modprobe"),
    "wrong bus": (edit(CONFIG, "i2c_bus = 1", "i2c_bus = 7"), "I²C", "FAIL", "i2c_bus to 1"),
    "1-Wire": (edit(CONFIG_TXT, "vc4-kms-v3d", "w1-gpio"), "overlays", "FAIL", "delete that line"),
    "I²S": (edit(CONFIG_TXT, "#dtparam=i2c_arm", "dtparam=i2s"), "overlays", "FAIL", "delete i2s"),
    "idle clock": (edit(CONFIG_TXT, "core_freq_min", "#"), "I²C", "warn", "core_freq_min=500"),
    "slowed later": (append("dtparam=i2c_arm_baudrate=9000\n"), "I²C", "warn", "line 15), which"),
    "other cmdline": (other_cmdline, "serial console", "FAIL", "delete console=ttyAMA3"),
    "login prompt": (getty, "serial console", "FAIL", "disable --now serial-getty@ttyAMA3"),
    "serial0": (edit(CONFIG, "ttyAMA0", "serial0"), "gold port", "warn", "/dev/ttyAMA0"),
    "left a group": (edit("/etc/group", "993:maker", "993:"), "groups", "FAIL", "-aG gpio maker"),
    "disabled": (remove(ENABLED), "service", "FAIL", "enable obolos"),
    "overlay": (mount("overlayroot / overlay rw"), "data folder", "FAIL", "raspi-config"),
    "in RAM": (mount("tmpfs /var/lib tmpfs rw"), "data folder", "FAIL", "SD card"),
    "read-only": (mount("/dev/sda1 /var ext4 ro"), "data folder", "FAIL", "remount,rw /var"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_mishap_gets_one_complaint_with_its_remedy(pi, mishap):
    befall, subject, verdict, remedy = MISHAPS[mishap]
    befall(pi)
    pi.reboot()
    said = complaints(pi)
    assert list(said) == [subject]
    assert said[subject].startswith(verdict)
    assert remedy in said[subject].partition(" > ")[2]


def remedies_at_the_table(pi, problem=None, **troubles):
    health = Health("a part")
    health.note(problem)
    parts = at_table.Parts(dict.fromkeys(SEATS, health), health, health, **troubles)
    host = log_in(pi)
    findings = at_table.examine(load_config(pi.path(CONFIG), host.model), Path(DATA), parts, host)
    remedies = {each.subject: each.remedy for each in findings if each.remedy}
    assert not re.search(r"sudo|`|--data|[Rr]eboot|log (in|out)|doctor", str(remedies))
    del remedies["reads"]  # never tried at the table, so it always points to the wiring check
    return remedies


@pytest.mark.parametrize("mishap", sorted(MISHAPS.keys() - {"left a group", "disabled"}))
def test_at_the_table_a_mishaps_remedy_needs_no_login(pi, mishap):
    befall, subject, *_ = MISHAPS[mishap]
    befall(pi)
    pi.reboot()
    assert list(remedies_at_the_table(pi)) == [subject]


def test_nor_does_a_failing_parts_or_a_failing_stores(pi):
    for kind in (*errors.ReaderError.__subclasses__(), errors.PanelSilent, errors.PinUnavailable):
        assert {"display", "pins"} <= remedies_at_the_table(pi, kind("broken")).keys()
    said = remedies_at_the_table(pi, not_saving="disk I/O error", backup_failure="no room")
    assert list(said) == ["store", "backup"]


def test_data_on_a_partition_of_its_own_survives_the_overlay(pi):
    mount("overlayroot / overlay rw")(pi)
    mount(f"/dev/mmcblk0p3 {DATA} ext4 rw")(pi)
    mount("tmpfs /var/lib/obolos\\040old tmpfs rw")(pi)
    assert complaints(pi) == {}


def test_a_full_disk(pi, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    assert complaints(pi)["data folder"].startswith("FAIL /var/lib/obolos has 0 kB free")


def test_a_folder_that_the_user_may_not_write(pi, monkeypatch):
    access = os.access  # root may write anywhere, so the refusal is staged
    monkeypatch.setattr(os, "access", lambda path, mode: not mode & os.W_OK and access(path, mode))
    assert "maker cannot write" in complaints(pi)["data folder"]


def test_groups_joined_since_this_login(pi):
    assert "Log out and in" in complaints(pi, Host(pi.root, 1000, frozenset({20})))["groups"]


def test_a_pi_4s_config_on_a_zero(installed, tmp_path):
    pi = installed("zero2w", tmp_path)
    pi.reboot()
    said = complaints(pi, config=CHECKOUT / "wiring/pi4/config.toml")
    assert "Use a USB adapter" in said["silver port"]


def test_usb_names_that_can_change(installed, tmp_path):
    pi = installed("pi3", tmp_path)
    pi.reboot()
    for socket in ("1-1.2", "1-1.3"):
        pi.link(f"/dev/obolos/usb-{socket}", "../ttyUSB0")
    assert "/dev/obolos/usb-1-1.2, /dev/obolos/usb-1-1.3" in complaints(pi)["silver port"]
    edit(CONFIG, "obolos/usb", "ttyUSB0")(pi)
    assert "another number" in complaints(pi)["silver port"]


def test_readers_that_the_table_finds_on_usb(pi, monkeypatch):
    monkeypatch.setattr(usb, "plugged_in", (plugged := []).copy)
    pi.path(CONFIG).write_text(re.sub(r"/dev/ttyAMA\d", "usb", pi.read(CONFIG)))
    said = complaints(pi)
    assert list(said) == ["gold port", "silver port"]
    assert "no USB reader is plugged in" in said["gold port"]
    plugged += [usb.Adapter(f"/made-up/{n}", "1A86:7523", "", f"1-{n}") for n in (1, 2)]
    assert complaints(pi) == {}


def test_a_console_on_a_parked_line_is_none(pi):
    pi.append(CMDLINE_TXT, "console=serial0,115200 root=/dev/sda2\n")
    pi.reboot()
    assert complaints(pi) == {}


def test_plain_debian_is_not_told_to_reboot(installed, tmp_path):
    pi = installed("pi4", tmp_path)
    shutil.rmtree(pi.path("/boot/firmware/overlays"))
    said = complaints(pi)
    for subject in ("gold port", "silver port", "I²C"):
        assert "Flash the card" in said[subject]
        assert "reboot" not in said[subject].lower()


@pytest.mark.parametrize(("model", "idle"), [("pi3", 250), ("pi4", 160), ("zero2w", 250)])
def test_tells_how_slow_the_bus_is_at_idle(installed, tmp_path, model, idle):
    pi = installed(model, tmp_path)
    edit(CONFIG_TXT, "core_freq_min", "#")(pi)
    pi.reboot()
    assert f"at {idle} kHz while the Pi idles" in complaints(pi)["I²C"]
    append("force_turbo=1\n")(pi)
    assert complaints(pi) == {}


def test_an_ft232_that_holds_its_replies_back(installed, tmp_path):
    pi = installed("pi3", tmp_path)
    edit(RULES, "ftdi_sio", "another")(pi)
    pi.reboot()
    assert complaints(pi)["silver port"].startswith("warn its FT232 adapter holds each reply back")


def test_brltty_is_suspected_only_where_it_is_installed(installed, tmp_path):
    pi = installed("zero2w", tmp_path)
    pi.reboot()
    for name in ("/dev/obolos/usb", "/dev/ttyUSB0"):
        remove(name)(pi)
    assert "brltty" not in complaints(pi)["silver port"]
    pi.write("/usr/lib/udev/rules.d/85-brltty.rules", "")
    assert "apt-get remove brltty" in complaints(pi)["silver port"]


def test_a_port_that_the_unit_forbids(pi):
    pi.write("/dev/ttySC0", "")
    edit(CONFIG, "ttyAMA3", "ttySC0")(pi)
    assert "DeviceAllow=/dev/ttySC0" in complaints(pi)["silver port"]
    drop_in = "/etc/systemd/system/obolos.service.d/override.conf"
    pi.write(drop_in, "[Service]\nDeviceAllow=/dev/ttySC0\n")
    assert "silver port" not in complaints(pi)


def test_names_a_device_that_holds_a_pin_though_no_line_brought_it(pi):
    def node(path, **properties):
        for name, value in properties.items():
            words = value if isinstance(value, tuple) else None
            content = b"".join(word.to_bytes(4) for word in words) if words else f"{value}\0"
            pi.write(f"/proc/device-tree/{path}/{name}", content)

    node("__symbols__", gpio="/soc/gpio")
    node("soc/gpio", phandle=(1,), **{"#gpio-cells": (2,)})
    node("soc/expander", phandle=(2,), **{"#gpio-cells": (2,)})
    node("soc/gpio/uart3", phandle=(3,), **{"brcm,pins": (4, 5)})
    node("soc/serial@7e201600", **{"pinctrl-0": (3,)})
    node("leds/power", gpios=(2, 17, 0, 1, 21, 0))
    node("hat", status="disabled")
    node("hat/fan", compatible="gpio-fan", gpios=(2, 0, 0, 1, 18, 0))
    assert complaints(pi) == {}
    node("hat", status="okay")
    assert "fan (gpio-fan) holds GPIO 18, which is table.buzzer" in complaints(pi)["pin holders"]
    node("onewire", **{"pinctrl-0": (3,)})
    node("hat", status="disabled")
    assert "onewire holds GPIO 5, which is RX" in complaints(pi)["pin holders"]


def test_under_voltage_is_named_while_it_lasts_and_afterwards(pi):
    pi.write("/sys/class/hwmon/hwmon0/name", "cpu_thermal\n")
    pi.write("/sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    pi.write(alarm := "/sys/class/hwmon/hwmon1/in0_lcrit_alarm", "1\n")
    assert complaints(pi)["power"].startswith("FAIL under-voltage")
    pi.write(alarm, "0\n")
    assert complaints(pi) == {}
    pi.path("/run/obolos").mkdir(parents=True)
    Supply(pi.root).remember()
    assert complaints(pi)["power"].startswith("warn under-voltage")
