"""Rounds that wait for the disk are in the table's own backups, and are rescued when it stops."""

import logging
import signal
import tempfile

import pytest

from obolos.emulator.disk import enrol
from obolos.service.loop import Service
from obolos.store.database import Database
from obolos.store.errors import DiskFull
from obolos.store.history import stored_games
from tests.support.stored import game, obolos
from tests.support.usual import BIDS, usual_table


@pytest.fixture
def table():
    """The disk has been full since the first of three rounds."""
    with usual_table() as table:
        for gold, silver in BIDS[:3]:
            table.gold.bids(gold)
            table.silver.bids(silver)
            table.disk_full = True
        yield table


def bids_in(backup, tmp_path):
    obolos("restore", backup, "--data", tmp_path / "restored")
    return stored_games(tmp_path / "restored")[-1].game.bids


def test_switching_off_backs_them_up(table, tmp_path):
    table.gold.chooses("Switch off")
    table.gold.agrees()
    assert bids_in(table.data / "backups/backup-0001.gz", tmp_path) == BIDS[:3]


@pytest.mark.parametrize("kept", ["backups/backup-0001.gz", "obolos-rescued-*.gz"])
def test_a_stop_rescues_them_and_says_where(table, tmp_path, monkeypatch, caplog, kept):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    if elsewhere := "rescued" in kept:
        (table.data / "backups").touch()
    service = table.stage.service
    service.stop()
    service.run()
    [backup] = (tmp_path if elsewhere else table.data).glob(kept)
    assert bids_in(backup, tmp_path) == BIDS[:3] and not service.lost_rounds
    assert "not saved: 2" in caplog.text and str(backup.parent) in caplog.text


def test_with_nowhere_to_write_the_log_and_the_exit_status_tell_of_the_loss(
    rig, data, monkeypatch, caplog
):
    def full(*_):
        raise DiskFull("the disk is full")

    def play_a_round(service):
        monkeypatch.setattr(Database, "append", full)
        service._store.save(game(1, rounds=1))
        signal.raise_signal(signal.SIGTERM)

    enrol(data)
    (data / "backups").touch()
    monkeypatch.setattr(tempfile, "tempdir", str(data / "backups"))
    monkeypatch.setattr(Service, "step", play_a_round)
    monkeypatch.setattr(logging, "basicConfig", lambda **_: None)
    handlers = {each: signal.getsignal(each) for each in (signal.SIGTERM, signal.SIGINT)}
    try:
        assert obolos("run", "--config", rig.config_path, "--data", data).exit_code == 1
    finally:
        for each, handler in handlers.items():
            signal.signal(each, handler)
    assert "are lost: 1 (the disk is full)" in caplog.text
