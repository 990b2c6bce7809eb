import errno
import os
import re
import shutil
import socket
import subprocess
import sys
from types import SimpleNamespace

import pytest

from obolos.upkeep import backup_folder
from obolos.upkeep.root_requests import Request, RequestFailed
from tests.support.fake_pi import CHECKOUT, needs_systemd
from tests.support.root_unit import ADDRESS, trie
from tests.support.stored import contents

GZIP = b"\x1f\x8b"
UNITS = {file.name: file.read_text() for file in (CHECKOUT / "systemd").glob("obolos-care*")}


def numbers(pi):
    return sorted(int(file.stem[7:]) for file in pi.card.glob("backups/backup-*.gz"))


def test_the_newest_ten_backups_are_kept_and_other_files_left_alone(pi):
    mine = pi.write("boot/firmware/obolos/backups/before the club night.gz", "mine")
    for n in (*range(12), 11, 11):  # the same one again pushes none out
        pi.ask(Request.KEEP_BACKUP, GZIP + bytes([n]))
    assert numbers(pi) == [*range(3, 13)] and mine.exists()
    assert (pi.card / "backups/backup-0012.gz").read_bytes() == GZIP + bytes([11])


def test_backups_are_bounded_in_size(pi, monkeypatch):
    monkeypatch.setattr(backup_folder, "MOST_BYTES", 350)
    for n in range(5):
        pi.ask(Request.KEEP_BACKUP, GZIP + bytes([n] * 98))
    assert numbers(pi) == [3, 4, 5]


def test_on_a_full_card_the_oldest_make_room_but_never_the_newest(pi, monkeypatch):
    for n in range(4):
        pi.ask(Request.KEEP_BACKUP, GZIP + bytes([n] * 98))
    monkeypatch.setattr(
        shutil, "disk_usage", lambda _: SimpleNamespace(free=backup_folder.LEFT_FREE)
    )
    with pytest.raises(RequestFailed, match="no room"):
        pi.ask(Request.KEEP_BACKUP, GZIP + bytes(300))
    assert numbers(pi) == [1, 2, 3, 4]
    pi.ask(Request.KEEP_BACKUP, GZIP + bytes(150))
    assert numbers(pi) == [3, 4, 5]


def test_a_backup_gets_its_name_and_an_old_one_goes_only_once_it_is_synced(pi, monkeypatch):
    for n in range(10):
        pi.ask(Request.KEEP_BACKUP, GZIP + bytes([n]))
    before, at_each_sync = contents(pi.card), []

    def failing(_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(os, "fsync", failing)
    with pytest.raises(RequestFailed, match="Input/output"):
        pi.ask(Request.KEEP_BACKUP, GZIP + b"new")
    assert contents(pi.card) == before

    monkeypatch.setattr(os, "fsync", lambda _: at_each_sync.append(numbers(pi)))
    pi.ask(Request.KEEP_BACKUP, GZIP + b"new")
    named = [[*range(1, 12)]] * 2  # FAT needs both the file and its folder synced under that name
    assert at_each_sync == [[*range(1, 11)], *named, [*range(2, 12)]]


def test_a_report_is_plain_text(pi):
    pi.ask(Request.KEEP_CHECK, "I²C \x1b[2J\n".encode() + b"\xff")
    assert (pi.card / "check.txt").read_text() == "I²C ?[2J\n\ufffd"


def test_nothing_is_said_to_be_on_a_partition_that_is_not_mounted(pi):
    (pi.root / "boot/firmware/config.txt").unlink()
    with pytest.raises(RequestFailed, match="not mounted"):
        pi.ask(Request.KEEP_BACKUP, GZIP)


def test_anything_but_a_whole_request_is_refused_and_does_nothing(pi):
    before = contents(pi.root)
    for request in [
        b"",
        b"reboot 0\n",
        b"power-off\n",
        b"power-off 1\nx",
        b"scoreboard-on other.service 0\n",
        b"keep-check ../config.txt 1\nx",
        b"keep-check -1\n",
        b"keep-check 65537\n",
        b"keep-backup 32000001\n",
        b"keep-backup 9\n" + GZIP,
        b"keep-backup 4\ntext",
        b"\xff" * 1000,
    ]:
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(pi.socket)
            connection.sendall(request)
            connection.shutdown(socket.SHUT_WR)
            assert connection.recv(300).startswith(b"failed "), request
    assert contents(pi.root) == before and pi.ask(Request.ADDRESS) == ADDRESS


@pytest.mark.parametrize(
    ("own", "best"),
    [(["169.254.7.7", "10.42.0.1"], "10.42.0.1"), (["169.254.7.7"], "169.254.7.7"), ([], "")],
)
def test_the_address_with_no_default_route(pi, own, best):
    pi.write("proc/net/fib_trie", trie("127.0.0.1", *own))
    assert pi.ask(Request.ADDRESS) == best


def test_the_deadline_is_set_before_the_shutdown_and_keeps_the_screens_promise(pi):
    pi.ask(Request.POWER_OFF)
    deadline, shutdown = (line.split()[-1] for line in pi.told)
    assert shutdown == "poweroff.target"
    assert "\nSuccessAction=poweroff-immediate\n" in UNITS[deadline]
    assert int(re.search(r"sleep (\d+)", UNITS[deadline])[1]) < 15
    assert [name for name, text in UNITS.items() if "[Install]" in text] == ["obolos-care.socket"]


@needs_systemd
def test_the_units_verify_and_the_root_one_is_confined(tmp_path):
    for name, text in UNITS.items():
        (tmp_path / name).write_text(text.replace("/opt/obolos/venv/bin/python", sys.executable))

    def analyze(*arguments):
        command = ["systemd-analyze", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    verified = analyze("verify", "--recursive-errors=no", *(f"./{name}" for name in UNITS))
    assert verified.returncode == 0, verified.stderr
    report = analyze("security", "--offline=true", "./obolos-care.service").stdout
    assert float(re.search(r"Overall exposure level .*: ([\d.]+)", report)[1]) <= 2.5
    assert re.findall("ReadWritePaths=-(.*)", UNITS["obolos-care.service"]) == [
        "/boot/firmware/obolos"
    ]


def test_root_loads_no_library_and_none_of_the_store():
    code = "import sys, obolos.upkeep.root; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-I", "-c", code], text=True).split()
    assert not {"click", "PIL", "sqlite3", "gzip", "obolos.store"} & {*loaded}
