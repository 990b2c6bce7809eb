"""`obolos doctor` on the emulated wires, through the real drivers."""

import re

import pytest
from click.testing import CliRunner

from obolos.cli import main
from obolos.devices.pn532 import Reader
from obolos.emulator.hardware.rig import Rig
from obolos.model.seats import Seat
from obolos.store.journal import Store
from obolos.upkeep.doctor import parts
from obolos.upkeep.doctor.host import Host

GOLD, SILVER = Seat.NEAR, Seat.FAR
COINS = {GOLD: "04A1B2C3D4E580", SILVER: "04F6E7D8C9BA80"}


@pytest.fixture
def rig(tmp_path, monkeypatch, request):
    # A laptop with one plain disk, whatever this machine is.
    laptop = tmp_path / "laptop"
    (laptop / "proc").mkdir(parents=True)
    (laptop / "proc/mounts").write_text("/dev/sda1 / ext4 rw 0 0\n")
    top = tmp_path.parents[-2]
    (laptop / top.name).symlink_to(top)
    monkeypatch.setattr(Host, "here", lambda: Host(laptop, 1000, frozenset()))
    monkeypatch.setattr(parts, "SHOW_FOR", 0)
    monkeypatch.setenv("COLUMNS", "1000")
    with Rig(tmp_path / "rig", **getattr(request, "param", {})) as rig:
        for seat, uid in COINS.items():
            rig.pockets[seat].drop(uid)
        yield rig


@pytest.fixture
def doctor(rig, tmp_path):
    def doctor():
        options = ["--config", str(rig.config_path), "--data", str(tmp_path / "data")]
        result = CliRunner().invoke(main, ["doctor", *options], catch_exceptions=False)
        found = re.findall(r"^(ok|warn|FAIL|--) +(.{16})(.*(?:\n +>.*)?)", result.output, re.M)
        report = {subject.strip(): f"{mark} {text}" for mark, subject, text in found}
        assert result.exit_code == any(mark == "FAIL" for mark, _, _ in found)
        assert all(">" in text for mark, _, text in found if mark in ("FAIL", "warn"))
        assert not any(uid in result.output.upper() for uid in COINS.values())
        return report

    return doctor


def failures(report):
    return {subject for subject, text in report.items() if text.startswith("FAIL")}


def test_a_healthy_table_passes_and_is_left_as_it_was(rig, doctor, tmp_path):
    shown = []
    rig.on_change(lambda: rig.panel.lit and shown.append(rig.panel.picture()))
    rig.pockets[GOLD].shut()
    report = doctor()
    assert not failures(report)
    for side in ("gold", "silver"):
        assert report[f"{side} reader"] == "ok PN532 v1.6"
        assert report[f"{side} reads"].startswith("ok the coin was read in 50 of 50 polls")
    assert report["cross-talk"].startswith("ok")
    assert report["pins"] == "ok all 7 can be used; gold lid shut; silver lid open"
    assert shown[-1].getbbox() == (0, 0, 128, 64)
    assert not rig.panel.lit
    assert rig.overlaps == 0
    assert not (tmp_path / "data").exists()
    with Reader(str(rig.ports[GOLD])) as reader:
        assert reader.poll() == (COINS[GOLD],)


def test_the_report_is_the_same_whichever_coin_is_sealed(rig, doctor):
    def report_with(uid):
        rig.pockets[GOLD].clear()
        rig.pockets[GOLD].drop(uid)
        return re.sub(r"\d+ ms", "", str(doctor()))

    assert report_with("04000000000002") == report_with("04999999999910")


@pytest.mark.parametrize(
    ("fault", "subject", "remedy"),
    [
        ("unplugged", "silver port", "Plug"),
        ("silent", "silver reader", "DIP switches"),
        ("bad-checksums", "silver reader", "reseat its wires"),
        ("missed-reads", "silver reads", "antenna"),
        ("screen-unplugged", "display", "never acknowledge"),
        ("pins-held", "pins", "gpioinfo"),
    ],
)
def test_a_fault_fails_its_own_check_and_no_other(rig, doctor, fault, subject, remedy):
    rig.faults.set(fault, True, SILVER)
    report = doctor()
    assert failures(report) == {subject}
    assert remedy in report[subject].partition(">")[2]
    assert report["gold reads"].startswith("ok")


def test_a_reader_that_fails_only_once_it_is_polled(rig, doctor, monkeypatch):
    poll = Reader.poll

    def poll_on_a_bad_wire(reader):
        rig.faults.set("bad-checksums", True, SILVER)
        return poll(reader)

    monkeypatch.setattr(Reader, "poll", poll_on_a_bad_wire)
    report = doctor()
    assert failures(report) == {"silver reads"}
    assert "5 of 5 polls went wrong" in report["silver reads"]


def test_a_clone_that_sees_no_sticker_is_not_passed(rig, doctor):
    rig.faults.set("clone", True, GOLD)
    report = doctor()
    assert re.match(r"(?s)warn no coin was read.*poor copy", report["gold reads"])
    assert report["cross-talk"].startswith("--")


def test_two_coins_in_a_pocket(rig, doctor):
    rig.pockets[GOLD].drop("04000000000002")
    assert doctor()["gold reads"].startswith("warn more than one tag")


def test_a_coin_that_both_readers_see(rig, doctor):
    rig.pockets[SILVER].drop(COINS[GOLD])
    assert failures(doctor()) == {"cross-talk"}


def test_a_stuck_button(rig, doctor):
    rig.press(SILVER)
    assert failures(doctor()) == {"silver button"}


def test_a_screen_at_the_other_address(rig, doctor):
    rig.config_path.write_text(rig.config_path.read_text().replace("0x3C", "0x3D"))
    assert "answers at 0x3C: set display.address" in doctor()["display"]


seven_pin = pytest.mark.parametrize("rig", [{"seven_pin": True}], indirect=True)


@seven_pin
def test_a_seven_pin_screen_lights_only_with_its_reset(rig, doctor):
    lit = []
    rig.on_change(lambda: lit.append(rig.panel.lit))
    config = rig.config_path.read_text()
    rig.config_path.write_text(config.replace("reset = 25", ""))
    assert "name that as display.reset" in doctor()["display"]
    assert not any(lit)
    rig.config_path.write_text(config)
    assert not failures(doctor())
    assert any(lit)


@seven_pin
def test_a_reset_pin_that_is_held(rig, doctor):
    rig.faults.set("pins-held", True, GOLD)
    assert re.match(r"(?s)FAIL .*GPIO 25.*> `gpioinfo`", doctor()["display"])


def test_a_bad_config(rig, doctor):
    rig.config_path.write_text(rig.config_path.read_text().replace("led = 26", "led = 16"))
    report = doctor()
    assert failures(report) == {"config"}
    assert "silver.led is GPIO 16" in report["config"]


def test_says_that_the_service_holds_the_ports_and_touches_nothing(rig, doctor, tmp_path):
    with Store(tmp_path / "data"):
        report = doctor()
    assert "the running service holds the ports" in report["parts"]
    assert not failures(report)
    assert not {"gold reader", "pins"} & report.keys()
    assert rig.panel.bytes_drawn == 0


def test_leaves_the_screen_alone_when_a_table_with_another_folder_holds_a_port(rig, doctor):
    with Reader(str(rig.ports[GOLD])):
        report = doctor()
    assert "systemctl stop obolos" in report["gold reader"]
    assert rig.panel.bytes_drawn == 0
