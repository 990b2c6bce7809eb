import threading
import time
from contextlib import closing, contextmanager
from functools import partial
from types import SimpleNamespace

import pytest

from obolos.config import load_config
from obolos.devices.errors import ReaderSilent
from obolos.model.seats import SEATS
from obolos.model.upkeep import (
    About,
    Ailment,
    BackedUp,
    Checked,
    PowerDipped,
    RestoreFailed,
    SwitchingOff,
    Upkeep,
    WentBack,
    Written,
)
from obolos.pi.power import Supply
from obolos.service import upkeep as worker
from obolos.service.devices import Devices
from obolos.store.backup import take
from obolos.store.history import stored_games
from obolos.store.journal import Store
from obolos.upkeep import power_watch
from obolos.upkeep.doctor.findings import READERS
from tests.support.root_unit import ADDRESS
from tests.support.stored import evening, games_after, keep, obolos
from tests.support.usual import TAGS, usual_table
from tests.support.waiting import Inbox, until

SAVES = evening(1)


@pytest.fixture(autouse=True)
def short_goodbye(monkeypatch):
    monkeypatch.setattr(worker, "GOODBYE_SHOWS", 0.2)


@contextmanager
def upkeep_of(rig, data, devices=None, scoreboard=None):
    config, inbox = load_config(rig.config_path), Inbox()
    devices = devices or Devices(config, lambda _: None, data)
    upkeep = worker.UpkeepWorker(config, data, devices, inbox, lambda: inbox("stop"), scoreboard)

    def tell(request, trouble=None):
        upkeep.handle(request, SimpleNamespace(trouble=trouble, backup=lambda: partial(take, data)))

    def ask(request, answer):
        since = len(inbox)
        tell(request)
        return inbox.next(answer, since=since)[0]

    with closing(upkeep):
        yield SimpleNamespace(ask=ask, tell=tell, inbox=inbox, upkeep=upkeep)


def upkeep_of_beside(table):
    return upkeep_of(table.stage.rig, table.data, table.stage.service.devices)


def games_in(backup, tmp_path):
    obolos("restore", backup, "--data", tmp_path / "restored")
    return stored_games(tmp_path / "restored")


def test_about_and_the_scoreboard(installed, rig, data):
    keep(data, SAVES)
    with upkeep_of(rig, data) as table:
        about = table.ask(Upkeep.ABOUT, About)
        assert about.version in obolos("--version").output and about.free_bytes > 0
        assert (about.games, about.address, about.scoreboard) == (2, ADDRESS, None)
        table.upkeep.scoreboard(True)
        assert table.ask(Upkeep.ABOUT, About).scoreboard == f"http://{ADDRESS}:8014/"
        table.upkeep.scoreboard(False)
        assert table.ask(Upkeep.ABOUT, About).scoreboard is None


def test_a_scoreboard_of_the_callers_own_never_holds_up_the_loop(rig, data):
    free, switched = threading.Event(), []
    own = SimpleNamespace(
        switch=lambda on: switched.append(free.wait(40) and on), url=lambda: "url"
    )
    with upkeep_of(rig, data, scoreboard=own) as table:
        table.upkeep.scoreboard(True)
        table.tell(Upkeep.BACK_UP)
        assert not switched
        free.set()
        assert table.ask(Upkeep.ABOUT, About).scoreboard == "url" and switched == [True]


def test_switching_off_backs_up_says_goodbye_and_then_powers_off(installed, rig, data, tmp_path):
    with Store(data) as store, upkeep_of(rig, data) as table:
        store.save(SAVES)
        began = time.monotonic()
        assert table.ask(Upkeep.SWITCH_OFF, SwitchingOff) == SwitchingOff(Written.CARD, True)
        assert games_in(installed.card / "backups/backup-0001.gz", tmp_path) == games_after(SAVES)
        until(lambda: any("poweroff" in line for line in installed.told))
        assert time.monotonic() - began >= worker.GOODBYE_SHOWS
        table.ask(Upkeep.ABOUT, About)
        assert "stop" not in table.inbox  # or systemd would start the table again


def test_a_pi_that_will_not_power_off_takes_its_promise_back(installed, rig, data):
    keep(data, SAVES)
    installed.write("bin/refuse", "")
    with upkeep_of(rig, data) as table:
        table.tell(Upkeep.SWITCH_OFF)
        until(lambda: "stop" in table.inbox)
    assert [off.computer for off in table.inbox.of(SwitchingOff)] == [True, False]


@pytest.mark.parametrize("unlike_the_unit", ["OBOLOS_CARE_SOCKET", "SYSTEMD_EXEC_PID"])
def test_by_hand_only_the_table_stops_though_the_root_unit_is_there(
    installed, rig, data, tmp_path, monkeypatch, unlike_the_unit
):
    monkeypatch.setenv(unlike_the_unit, "")
    keep(data, SAVES)
    with upkeep_of(rig, data) as table:
        table.upkeep.scoreboard(True)
        assert table.ask(Upkeep.CHECK, Checked).report is Written.FOLDER
        assert table.ask(Upkeep.SWITCH_OFF, SwitchingOff) == SwitchingOff(Written.FOLDER, False)
        until(lambda: "stop" in table.inbox)
    assert installed.told == [] and not installed.card.exists()
    assert (data / "reports/check.txt").exists()
    assert games_in(data / "backups/backup-0001.gz", tmp_path) == games_after(SAVES)


def test_with_the_root_unit_gone_all_is_answered_and_the_check_says_why(
    installed, rig, data, monkeypatch
):
    monkeypatch.setenv("OBOLOS_CARE_SOCKET", installed.socket + "-gone")
    keep(data, SAVES)
    with upkeep_of(rig, data) as table:
        assert table.ask(Upkeep.ABOUT, About).games == 2
        assert table.ask(Upkeep.BACK_UP, BackedUp).backup is Written.NOWHERE
        checked = table.ask(Upkeep.CHECK, Checked)
    assert checked.report is Written.NOWHERE
    assert Ailment.BACKUP in checked.ailments


def test_the_check_tells_why_the_store_is_not_saving(rig, data):
    with upkeep_of(rig, data) as table:
        table.tell(Upkeep.CHECK, trouble="disk I/O error")
        checked = table.inbox.next(Checked, since=0)[0]
    assert checked.ailments[0] is Ailment.DISK_UNWRITABLE


def test_going_back_is_told_once(rig, data):
    data.mkdir()
    (data / "went-back").touch()
    for times in (1, 0):
        with upkeep_of(rig, data) as table:
            table.ask(Upkeep.ABOUT, About)
        assert len(table.inbox.of(WentBack)) == times


@pytest.mark.parametrize("seat", SEATS)
def test_a_check_neither_disturbs_nor_tells_a_sealed_bid(installed, seat):
    told = set()
    with usual_table(wires=True) as played, upkeep_of_beside(played) as table:
        for coin in (2, 9):
            getattr(played, seat.section).bids(coin)
            until(lambda: played.stage.rig.led(seat))
            checked = table.ask(Upkeep.CHECK, Checked)
            told.add((checked, (installed.card / "check.txt").read_text()))
            assert played.stage.rig.led(seat)
    [(checked, report)] = told
    assert checked.report is Written.CARD and f"ok    {seat.section} reader" in report
    assert not any(tag.uid in report for tag in TAGS)


@pytest.mark.parametrize("seat", SEATS)
def test_a_check_finds_a_dead_reader_while_the_service_holds_it(seat):
    with usual_table(wires=True) as played, upkeep_of_beside(played) as table:
        played.faults.set("silent", True, seat)
        health = played.stage.service.devices.readers.health[seat]
        until(lambda: isinstance(health.problem, ReaderSilent))
        ailments = table.ask(Upkeep.CHECK, Checked).ailments
    assert READERS[seat] in ailments and READERS[seat.other] not in ailments


def test_a_restore_that_failed_is_told_once(rig, data):
    data.mkdir()
    (data / "restore-failed").touch()
    for times in (1, 0):
        with upkeep_of(rig, data) as table:
            table.ask(Upkeep.ABOUT, About)
        assert len(table.inbox.of(RestoreFailed)) == times


def test_under_voltage_is_told_once_in_a_boot_and_remembered(pi, rig, data, monkeypatch):
    monkeypatch.setattr(power_watch, "LOOK_EVERY", 0.01)
    pi.write("sys/class/hwmon/hwmon1/name", "rpi_volt\n")
    alarm = pi.write("sys/class/hwmon/hwmon1/in0_lcrit_alarm", "0\n")
    (pi.root / "run/obolos").mkdir(parents=True)
    supply = Supply(pi.root)
    monkeypatch.setattr(worker, "Supply", lambda: supply)
    with upkeep_of(rig, data) as table:
        table.ask(Upkeep.ABOUT, About)
        assert not (table.inbox.of(PowerDipped) or supply.has_been_low)
        alarm.write_text("1\n")
        until(lambda: table.inbox.of(PowerDipped))
    with upkeep_of(rig, data) as restarted:
        restarted.ask(Upkeep.ABOUT, About)
    alarm.write_text("0\n")
    assert len(table.inbox.of(PowerDipped) + restarted.inbox.of(PowerDipped)) == 1
    assert supply.has_been_low
