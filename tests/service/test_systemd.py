"""What the service tells systemd, heard on a socket of the test's own."""

import os
import socket
import threading
from contextlib import contextmanager, suppress
from unittest.mock import patch

import pytest

from obolos.devices.pn532 import Reader
from obolos.store.journal import Store
from obolos.system import workers
from obolos.system.systemd import Systemd
from tests.support.usual import sit_down, usual_table
from tests.support.waiting import until


class Manager:
    def __init__(self, listener):
        self._listener = listener
        self.lines = []

    def hears(self, line):
        """Wait for this line, from now on."""
        self.drain()
        self.has_heard(line, since=len(self.lines))

    def has_heard(self, line, since=0):
        until(lambda: line in self.drain()[since:], line)

    def drain(self):
        with suppress(BlockingIOError):
            while True:
                self.lines += self._listener.recv(4096, socket.MSG_DONTWAIT).decode().split("\n")
        return self.lines

    def hears_no_pings(self):
        """For ten of their periods."""
        pings = self.drain().count("WATCHDOG=1")
        threading.Event().wait(0.5)
        return self.drain().count("WATCHDOG=1") == pings


@pytest.fixture
def systemd(monkeypatch):
    name = f"obolos-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    monkeypatch.setenv("WATCHDOG_USEC", "100000")
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(f"\0{name}")
        yield Manager(listener)


@contextmanager
def hanging(monkeypatch, owner, method):
    freed, real = threading.Event(), getattr(owner, method)
    monkeypatch.setattr(owner, method, lambda *args, **named: freed.wait() and real(*args, **named))
    try:
        yield
    finally:
        freed.set()


def test_ready_status_and_stopping(systemd):
    with usual_table(wires=True) as table:
        systemd.has_heard("READY=1")
        assert "STATUS=Game 1 is in round 1 of 13: Gold 0, Silver 0" in systemd.lines
        table.bid(4, 7)
        systemd.has_heard("STATUS=Game 1 is in round 2 of 13: Gold 0, Silver 6")
        systemd.drain()
    systemd.has_heard("STOPPING=1")


def test_a_status_that_met_a_full_queue_is_sent_again(systemd):
    notifier = Systemd()
    with patch.object(socket.socket, "sendto", side_effect=BlockingIOError):
        notifier.status("up")
    notifier.status("up")
    notifier.status("up")
    assert systemd.drain() == ["STATUS=up", "READY=1"]


def test_an_unplugged_device_is_named_and_the_watchdog_is_still_fed(systemd):
    table = sit_down(wires=True)
    table.cut_power()
    table.faults.set("unplugged", True, table.silver.seat)
    systemd.drain().clear()
    table.restart()
    systemd.has_heard(
        "STATUS=Game 1 is in round 1 of 13: Gold 0, Silver 0; the silver reader is offline"
    )
    assert "READY=1" in systemd.lines
    systemd.hears("WATCHDOG=1")


@pytest.mark.parametrize(("owner", "method"), [(Reader, "poll"), (Store, "tend")])
def test_pings_stop_while_a_device_thread_or_the_loop_is_stuck(systemd, monkeypatch, owner, method):
    with usual_table(wires=True):
        systemd.hears("WATCHDOG=1")
        monkeypatch.setattr(workers, "STUCK_AFTER", 1.5)
        with hanging(monkeypatch, owner, method):
            until(systemd.hears_no_pings, "silence")
        systemd.hears("WATCHDOG=1")
