import logging
import threading
import time
from itertools import pairwise
from types import SimpleNamespace

import pytest
from PIL import Image

from obolos.config import load_config
from obolos.devices import health
from obolos.devices import readers as module
from obolos.devices.readers import Readers
from obolos.emulator.hardware.faults import CATALOGUE, Part
from obolos.emulator.hardware.rig import Rig
from obolos.model.events import Read, ReaderFault
from obolos.model.seats import SEATS, Seat
from obolos.model.views import Glow, Light
from obolos.service.devices import Devices
from obolos.system import workers
from obolos.system.clock import now
from obolos.table.antenna import GONE_MISSES, GONE_MS
from tests.support.waiting import COIN, OTHER_COIN, Inbox, descriptors, running, side_by_side, until

NEAR, FAR = SEATS
HARMLESS = {
    "split-replies",
    "padded-replies",
    "stalled",
    "missed-reads",
    "resting-tag",
    "crosstalk",
}
UNSEEN = {"clone", "blind"}  # the chip answers as if its pocket were empty
READER_FAULTS = [name for name, fault in CATALOGUE.items() if fault.part is Part.READER]


def strike(rig, inbox, name):
    """Until it tells: on a busy machine, a chance reopening can undo a fault before it is felt."""
    since = len(inbox)

    def felt():
        polls = rig.chips[FAR].polls
        rig.faults.set(name, True, NEAR)
        until(lambda: rig.chips[FAR].polls > polls + 1)
        if name in UNSEEN:
            return inbox.of(Read, since, seat=NEAR, uids=())
        return inbox.of(ReaderFault, since, seat=NEAR)

    if name in HARMLESS:
        rig.faults.set(name, True, NEAR)
    else:
        until(felt)


def test_each_poll_is_posted_with_its_times(rig, inbox):
    rig.pockets[FAR].drop(COIN)
    start = now()
    with running(Readers(rig.ports, inbox)):
        read = inbox.next(Read, seat=FAR)[0]
        assert inbox.next(Read, seat=NEAR)[0].uids == ()
    assert read.uids == (COIN,)
    assert start < read.began < read.at < now()


def test_the_fields_are_never_on_together_and_take_fair_turns(tmp_path, inbox):
    with Rig(tmp_path, paced=True) as rig, running(Readers(rig.ports, inbox)) as readers:
        rig.faults.set("crosstalk", True)
        rig.pockets[NEAR].drop(COIN)
        readers.watch(frozenset(SEATS))
        inbox.next(Read, seat=FAR)
        since = len(inbox)
        inbox.next(Read, 60, seat=NEAR)
        assert len(inbox.of(Read, since, seat=FAR)) > 30
    assert rig.overlaps == 0
    assert not inbox.of(Read, seat=FAR, uids=(COIN,))


def test_a_field_left_on_by_a_killed_service_is_off_before_the_first_poll(rig, inbox, monkeypatch):
    monkeypatch.setattr(module, "HEAD_START", 10_000)
    rig.faults.set("late-ack", True, FAR)
    rig.chips[FAR].field = True
    with running(Readers(rig.ports, inbox)):
        inbox.next(Read, seat=NEAR)
    assert rig.overlaps == 0


def test_a_watched_pocket_is_polled_at_once_and_alone(rig, inbox, monkeypatch):
    monkeypatch.setattr(module, "EMPTY_PACE", 3_600_000)
    with running(Readers(rig.ports, inbox)) as readers:
        for seat in SEATS:
            inbox.next(Read, since=0, seat=seat)
        readers.watch(frozenset({FAR}))
        inbox.next(Read, 10, seat=FAR)
    assert len(inbox.of(Read, seat=NEAR)) == 1


@pytest.mark.parametrize("seat", SEATS)
def test_a_newly_watched_pocket_has_the_field_to_itself(rig, inbox, monkeypatch, seat):
    monkeypatch.setattr(module, "EMPTY_PACE", 1)
    monkeypatch.setattr(module, "RIGHT_OF_WAY", 3_600_000)
    with running(Readers(rig.ports, inbox)) as readers:
        inbox.next(Read, 2, seat=seat.other)
        readers.watch(frozenset({seat}))
        since = len(inbox)
        inbox.next(Read, 20, seat=seat)
    assert len(inbox.of(Read, since, seat=seat.other)) <= 1  # it may have been under way


def test_a_lid_that_keeps_moving_does_not_blind_the_other_pocket(rig, inbox, monkeypatch):
    monkeypatch.setattr(module, "RIGHT_OF_WAY", 400)

    def read_meanwhile():
        readers.watch(frozenset())
        readers.watch(frozenset({NEAR}))
        return len(inbox.of(Read, seat=FAR)) >= 3

    with running(Readers(rig.ports, inbox)) as readers:
        until(read_meanwhile, within=10)


def test_a_full_pocket_is_polled_less_often_than_an_empty_one(rig, inbox):
    rig.pockets[FAR].drop(COIN)
    with running(Readers(rig.ports, inbox)):
        reads = inbox.next(Read, 3, since=0, seat=FAR)
    assert all(b.began - a.began >= module.FULL_PACE for a, b in pairwise(reads))


def test_while_a_lid_is_awaited_the_field_is_left_free_for_it(rig, inbox, monkeypatch):
    monkeypatch.setattr(module, "AWAITED_PACE", 200)
    monkeypatch.setattr(module, "SEALED_PACE", 3_600_000)
    rig.pockets[FAR].drop(COIN)
    readers = Readers(rig.ports, inbox)
    readers.watch(frozenset(), awaited=NEAR)
    with running(readers):
        reads = inbox.next(Read, 3, since=0, seat=NEAR)
        assert all(b.began - a.began >= 200 for a, b in pairwise(reads))
        readers.watch(frozenset({NEAR}), awaited=NEAR)
        inbox.next(Read, 50, seat=NEAR)
        assert len(inbox.of(Read, seat=FAR)) == 1
        since = len(inbox)
        readers.watch(frozenset())  # Both are sealed, and the first is checked during the grace.
        inbox.next(Read, since=since, seat=FAR)


def test_a_pocket_that_stays_empty_is_reported_only_while_watched(rig, inbox, monkeypatch):
    monkeypatch.setattr(module, "NO_NEWS_AFTER", 0)
    with running(Readers(rig.ports, inbox)) as readers:
        until(lambda: rig.chips[NEAR].polls > 3)
        assert not inbox.of(Read)
        readers.watch(frozenset({NEAR}))
        rig.pockets[FAR].drop(COIN)
        inbox.next(Read, 3, seat=NEAR, uids=())
        inbox.next(Read, since=0, seat=FAR, uids=(COIN,))


def test_the_table_gets_its_misses_before_an_empty_pocket_is_old_news():
    assert max(GONE_MS, (GONE_MISSES + 1) * module.DARK_PACE) < module.NO_NEWS_AFTER


def test_in_the_dark_a_tag_is_still_seen_though_polls_are_few(rig, inbox):
    readers = Readers(rig.ports, inbox)
    readers.doze(True)
    with running(readers):
        reads = inbox.next(Read, 3, since=0, seat=NEAR)
        rig.pockets[NEAR].drop(COIN)
        inbox.next(Read, since=0, uids=(COIN,))
    assert all(b.began - a.began >= module.DARK_PACE for a, b in pairwise(reads))


def test_light_and_a_watch_each_end_the_slow_pace_at_once(rig, inbox, monkeypatch):
    monkeypatch.setattr(module, "DARK_PACE", 3_600_000)
    devices = Devices(load_config(rig.config_path), inbox, rig.config_path.parent)

    def show(light):
        view = SimpleNamespace(light=light, glows=(Glow.OFF, Glow.OFF))
        devices.show(view, Image.new("1", (128, 64)))

    show(Light.OFF)
    with devices:
        inbox.next(Read, since=0, seat=FAR)
        devices.readers.watch(frozenset({NEAR}))
        inbox.next(Read, 50, seat=NEAR)
        assert len(inbox.of(Read, seat=FAR)) == 1
        show(Light.DIM)
        inbox.next(Read, 2, seat=FAR)


@pytest.mark.parametrize("at_start", [False, True], ids=["in play", "at the start"])
def test_it_recovers_from_every_fault_while_the_other_reader_reads_on(tmp_path, at_start, caplog):
    caplog.set_level(1)
    caplog.set_level(1, "nfc")

    def suffer(name):
        inbox = Inbox()
        with Rig(tmp_path / name, install=False) as rig:
            rig.pockets[NEAR].drop(COIN)
            rig.pockets[FAR].drop(OTHER_COIN)
            rig.faults.set(name, at_start, NEAR)
            with running(Readers(rig.ports, inbox)) as readers:
                if not at_start:
                    inbox.next(Read, seat=NEAR)
                if not (at_start and CATALOGUE[name].once):
                    strike(rig, inbox, name)
                inbox.next(Read, 3, seat=FAR, uids=(OTHER_COIN,))
                if name not in HARMLESS:
                    rig.faults.set(name, False, NEAR)
                inbox.next(Read, 3, seat=NEAR, uids=(COIN,))
                assert not readers.stuck()
        assert {read.uids for read in inbox.of(Read, seat=NEAR)} <= {(COIN,), ()}
        if name not in UNSEEN | {"missed-reads"}:
            assert not inbox.of(Read, uids=()), "a fault was taken for an empty pocket"

    side_by_side(suffer, READER_FAULTS)
    assert {record.name for record in caplog.records} == {"obolos.devices"}
    assert "the gold reader: no PN532 answers" in caplog.text
    assert COIN[2:10] not in caplog.text.upper().replace(" ", "")


def test_the_loss_of_both_ports_leaks_nothing(rig, inbox, monkeypatch):
    monkeypatch.setattr(module, "RETRY_AFTER", 5)
    before = descriptors(), threading.active_count()
    with running(Readers(rig.ports, inbox)):
        for _ in range(5):
            rig.faults.set("renumbered", True)
            for seat in SEATS:
                inbox.next(Read, seat=seat)
    assert (descriptors(), threading.active_count()) == before


def test_stopping_does_not_wait_for_a_silent_reader(rig, inbox, monkeypatch):
    monkeypatch.setattr("obolos.devices.pn532.FIRST_PATIENCE", 3600)
    rig.faults.set("silent", True, NEAR)
    before = descriptors()
    with running(Readers(rig.ports, inbox)):
        inbox.next(Read, 3, seat=FAR)
    assert descriptors() == before
    assert not inbox.of(ReaderFault, seat=NEAR)


def test_unplugged_is_not_stuck_but_hung_is(rig, monkeypatch):
    inbox, go = Inbox(), threading.Event()
    go.set()
    monkeypatch.setattr(workers, "STUCK_AFTER", 1.0)
    monkeypatch.setattr(module, "RETRY_AFTER", 50)
    rig.faults.set("unplugged", True)
    with running(Readers(rig.ports, lambda event: go.wait() and inbox(event))) as readers:
        inbox.next(ReaderFault, 25, seat=Seat.NEAR)
        assert not readers.stuck()
        go.clear()
        until(readers.stuck)
        go.set()
        until(lambda: not readers.stuck())


def test_a_dead_thread_is_stuck(rig):
    with running(Readers(rig.ports, lambda event: 1 / 0)) as readers:
        until(readers.stuck, within=workers.STUCK_AFTER - 1)


def test_a_flapping_part_logs_a_few_lines_and_then_how_it_ended(caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    part = health.Health("the gold reader")
    for _ in range(500):
        part.note(OSError("gone"))
        part.note()
    part.note(OSError("gone for good"))
    assert len(caplog.records) == health.LOG_LINES
    later = time.monotonic() + health.LOG_WINDOW + 1
    monkeypatch.setattr(health.time, "monotonic", lambda: later)
    for _ in range(3):
        part.note(OSError("gone for good"))
    assert caplog.messages[health.LOG_LINES :] == [
        "the gold reader: gone for good (995 changes since the last line)"
    ]
