import errno
import os
import random
import resource
import time

import pytest

from obolos.devices import pn532, port
from obolos.devices.errors import (
    NoSuchPort,
    PortForbidden,
    PortHeld,
    ReaderError,
    ReaderGarbled,
    ReaderSilent,
)
from obolos.devices.pn532 import Reader
from obolos.emulator.hardware import frames
from obolos.emulator.hardware.rig import Rig
from obolos.model.seats import Seat
from obolos.system import jacks
from tests.support.waiting import COIN, OTHER_COIN, descriptors, until

NEAR = Seat.NEAR


def wake_ups():
    return resource.getrusage(resource.RUSAGE_THREAD).ru_nvcsw


@pytest.fixture
def reader(rig):
    reader = Reader(str(rig.ports[NEAR]))
    yield reader
    reader.close()


def test_it_lists_up_to_two_tags_and_leaves_the_field_off(rig, reader):
    reader.open()
    assert reader.firmware == "PN532 v1.6"
    assert reader.poll() == ()
    for count, uid in enumerate([COIN, "08123456", OTHER_COIN], 1):
        rig.pockets[NEAR].drop(uid)
        assert reader.poll() == (COIN, "08123456")[:count]
        assert not rig.chips[NEAR].field
    assert rig.chips[NEAR].baud == 115200


def test_any_path_will_do(rig, tmp_path):
    path = tmp_path / "by-path; it's $(odd) ü"
    path.symlink_to(rig.ports[NEAR])
    with Reader(str(path)) as reader:
        assert reader.poll() == ()


@pytest.mark.parametrize(
    ("fault", "error"),
    [
        ("unplugged", NoSuchPort),
        ("port-held", PortHeld),
        ("silent", ReaderSilent),
        ("bad-checksums", ReaderGarbled),
    ],
)
def test_a_failed_opening_names_its_cause_and_keeps_nothing(rig, reader, fault, error, monkeypatch):
    monkeypatch.setattr(pn532, "FIRST_PATIENCE", 0.2)
    rig.faults.set(fault, True, NEAR)
    before = descriptors()
    with pytest.raises(error, match="gold-reader"):
        reader.open()
    assert descriptors() == before


def test_a_file_that_is_no_port(rig):
    with pytest.raises(NoSuchPort, match="not a working serial port"):
        Reader(str(rig.config_path)).open()


@pytest.mark.parametrize(
    ("code", "remedy"),
    [(errno.EACCES, "group dialout"), (errno.EPERM, "DeviceAllow=.*gold-reader")],
)
def test_no_permission(reader, monkeypatch, code, remedy):
    def refuse(*_):  # file modes would not stop root
        raise PermissionError(code, os.strerror(code))

    with monkeypatch.context() as patch, pytest.raises(PortForbidden, match=remedy):
        patch.setattr(os, "open", refuse)
        reader.open()


def test_a_second_reader_is_refused_and_the_first_is_unharmed(reader):
    reader.open()
    with pytest.raises(PortHeld):
        Reader(reader.path).open()
    assert reader.poll() == ()


def test_unplugged_between_polls(rig, reader):
    reader.open()
    rig.faults.set("unplugged", True, NEAR)
    with pytest.raises(NoSuchPort, match="unplugged"):
        reader.poll()


def test_polling_a_closed_reader_is_a_named_error(reader):
    with pytest.raises(ReaderError, match="not open"):
        reader.poll()


def test_a_poll_that_fails_still_turns_the_field_off(rig, reader):
    reader.open()
    rig.faults.set("lost-replies", True, NEAR)
    with pytest.raises(ReaderGarbled):
        reader.poll()
    assert (rig.chips[NEAR].polls, rig.chips[NEAR].field) == (1, False)


def test_the_tags_are_told_before_the_field_goes_off(rig, reader):
    told = []
    rig.pockets[NEAR].drop(COIN)
    reader.open()
    reader.poll(lambda uids: told.append((uids, rig.chips[NEAR].field)))
    assert (told, rig.chips[NEAR].field) == ([((COIN,), True)], False)


@pytest.mark.parametrize("before", [0, 1, 2, 5, 600])
@pytest.mark.parametrize("after", [0, 1, 9])
def test_a_frame_may_have_any_number_of_zeros_around_it(rig, reader, monkeypatch, before, after):
    def padded(frame):
        return bytes(before) + frame[1:-1] + bytes(after)

    rig.pockets[NEAR].drop(COIN)
    monkeypatch.setattr(frames, "ACK", padded(frames.ACK))
    monkeypatch.setattr(frames, "frame", lambda data, frame=frames.frame: padded(frame(data)))
    reader.open()
    assert reader.poll() == (COIN,)


def test_nothing_but_zeros_is_silence(rig, reader, monkeypatch):
    reader.open()
    monkeypatch.setattr(frames, "ACK", bytes(6))
    monkeypatch.setattr(frames, "frame", lambda data: bytes(900))
    with pytest.raises(ReaderSilent):
        reader.poll()


def test_a_stall_is_not_held_against_the_chip_and_silence_still_is(rig, reader):
    rig.pockets[NEAR].drop(COIN)
    reader.open()
    rig.faults.set("split-replies", True, NEAR)
    rig.faults.set("stalled", True, NEAR)
    began = time.monotonic()
    assert reader.poll() == (COIN,)
    assert time.monotonic() - began > 2 * pn532.PATIENCE

    rig.faults.set("silent", True, NEAR)
    before = wake_ups()
    with pytest.raises(ReaderSilent):
        reader.poll()
    assert wake_ups() - before < 3 * pn532.PATIENCE / port.GLANCE


@pytest.mark.parametrize("slower", [1, 4], ids=["as expected", "at a slower chip"])
def test_an_unhurried_poll_wakes_once_for_each_of_its_two_commands(tmp_path, monkeypatch, slower):
    for nap in ("NAP_EMPTY", "NAP_FIELD_OFF"):
        monkeypatch.setattr(pn532, nap, getattr(pn532, nap) / slower)

    def poll():
        before = wake_ups()
        reader.poll(hurry=False)
        return wake_ups() - before

    with Rig(tmp_path / "paced", paced=True) as rig, Reader(str(rig.ports[NEAR])) as reader:
        until(lambda: all(poll() == 2 for _ in range(3)))  # a busy machine makes the chip late


def test_a_nap_has_a_limit_and_shrinks_again():
    nap = port.Nap(0.01)
    for too_short, end in [(True, port.GLANCE), (False, 0.01)]:
        for _ in range(200):
            nap.learn(too_short)
        assert nap.seconds == end


def test_noise_on_the_wire_never_makes_up_a_tag(rig, reader, monkeypatch):
    luck, frame = random.Random(1), frames.frame

    def mangle(data):
        reply = frame(data)
        at = luck.randrange(len(reply))
        noise = luck.randbytes(luck.choice([0, 1, 1, 1, 8]))
        return reply if luck.random() < 0.4 else reply[:at] + noise + reply[at + 1 :]

    rig.pockets[NEAR].drop(COIN)
    reader.open()
    monkeypatch.setattr(frames, "frame", mangle)
    monkeypatch.setattr(port, "GLANCE", 0.002)
    monkeypatch.setattr(pn532, "PATIENCE", 0.01)
    monkeypatch.setattr(pn532, "GLANCE", 0.002)
    outcomes = set()
    for _ in range(200):
        try:
            outcomes.add(reader.poll())
        except ReaderError as error:
            outcomes.add(type(error))
    assert outcomes - {ReaderSilent} == {(COIN,), ReaderGarbled}


def test_a_chip_behind_a_socket_is_read_and_its_faults_are_told_apart(tmp_path, monkeypatch):
    """This is how the emulator runs on Windows, and the driver then reads as it does a COM port."""
    monkeypatch.setattr(jacks, "open_jack", lambda link: jacks.SocketJack())
    with Rig(tmp_path) as rig, Reader(rig.ports[Seat.NEAR]) as reader:
        rig.pockets[Seat.NEAR].drop(uid := "04A1B2C3D4E580")
        rig.faults.set("split-replies", True)
        until(lambda: reader.poll() == (uid,))
        rig.faults.set("silent", True)
        with pytest.raises(ReaderSilent):
            reader.poll()
        rig.faults.clear()
        rig.faults.set("unplugged", True)
        with pytest.raises(NoSuchPort):
            reader.poll()
        rig.faults.clear()
        reader.open()
        assert reader.poll() == (uid,)
