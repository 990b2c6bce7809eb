"""The emulated PN532, as clients other than our own driver find it."""

import os
import subprocess
import time

import pytest
import serial
from hypothesis import given
from hypothesis import strategies as st

from obolos.emulator.hardware.frames import ACK, ERROR, Listener, frame
from obolos.emulator.hardware.ntag import Stickers
from obolos.emulator.hardware.pn532 import Chip
from obolos.emulator.hardware.rig import Rig
from obolos.model.seats import SEATS
from tests.support.waiting import COIN, OTHER_COIN

NEAR, FAR = SEATS
WAKE_UP = b"\x55\x55" + bytes(14)
# Byte for byte as nfcpy's own opening sends and expects them.
SAM = bytes.fromhex("0000ff05fbd4140100001700")
SAM_DONE = bytes.fromhex("0000ff02fed5151600")
LIST, MUTE = b"\xd4\x4a\x02\x00", b"\xd4\x32\x01\x02"


class Host(serial.Serial):
    def ask(self, request):
        self.write(frame(request))
        assert self.read(6) == ACK
        head = self.read(5)
        return self.read(head[3] + 2)[2:-2]

    def count(self):
        return self.ask(LIST)[0]

    def greets(self, preamble=WAKE_UP, within=10):
        self.timeout = within
        self.write(preamble + SAM)
        return self.read(15) == ACK + SAM_DONE


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path, install=False) as rig:
        yield rig


@pytest.fixture
def host(rig):
    rig.pockets[NEAR].drop(COIN)
    with Host(str(rig.ports[NEAR]), 115200) as host:
        assert host.greets()
        yield host


@pytest.mark.needs("nfc-list")
@pytest.mark.parametrize("uids", [[], [COIN], [COIN, OTHER_COIN]], ids=len)
def test_libnfc_lists_the_tags(rig, uids):
    for uid in uids:
        rig.pockets[NEAR].drop(uid)
    device = {
        "LIBNFC_AUTO_SCAN": "false",
        "LIBNFC_DEVICE": f"pn532_uart:{rig.ports[NEAR].resolve()}",
    }
    output = subprocess.check_output(["nfc-list", "-t", "1"], env=os.environ | device, text=True)
    assert "opened" in output
    lines = [line.partition(":")[2] for line in output.splitlines() if "UID" in line]
    assert [line.replace(" ", "").upper() for line in lines] == uids


def test_a_sleeping_chip_needs_the_preamble(rig):
    with Host(str(rig.ports[NEAR]), 115200) as host:
        assert not host.greets(preamble=b"", within=0.1)
        assert host.greets()
        rig.faults.set("asleep", True, NEAR)
        assert not host.greets(within=0.1)
        assert host.greets()


def test_a_chip_at_another_rate_hears_only_that_rate(rig, host):
    rig.faults.set("fast-baud", True, NEAR)
    assert not host.greets(within=0.1)
    host.baudrate = 921600
    assert host.greets()


def test_an_unknown_command_gets_the_error_frame(host):
    host.write(frame(b"\xd4\xee"))
    assert host.read(14) == ACK + ERROR == bytes.fromhex("0000ff00ff00 0000ff01ff7f8100")


def test_a_blind_chip_sees_again_once_it_is_set_up(rig, host):
    rig.faults.set("blind", True, NEAR)
    assert [host.count(), host.count()] == [0, 0]
    assert host.greets()
    assert host.count() == 1


def test_a_resting_tag_needs_the_field_to_cycle(rig, host):
    rig.faults.set("resting-tag", True)
    assert [host.count(), host.count()] == [1, 0]
    host.ask(MUTE)
    assert host.count() == 1


def test_about_three_reads_in_ten_are_missed(rig, host):
    rig.faults.set("missed-reads", True)
    assert 180 < sum(host.count() for _ in range(300)) < 240


def test_a_clone_sees_only_short_uids(rig, host):
    rig.faults.set("clone", True)
    rig.pockets[NEAR].drop("A1B2C3D4")
    assert host.ask(LIST) == bytes.fromhex("01 01 0004 08 04 A1B2C3D4")


def test_ghosts_come_only_while_both_fields_are_on(rig, host):
    rig.faults.set("crosstalk", True)
    with Host(str(rig.ports[FAR]), 115200) as other:
        assert other.greets()
        assert (other.count(), rig.overlaps) == (0, 0)
        host.count()
        assert (other.count(), rig.overlaps) == (1, 2)


def test_a_port_comes_back_under_another_number(rig):
    before = rig.ports[NEAR].resolve()
    rig.faults.set("renumbered", True, NEAR)
    assert rig.ports[NEAR].resolve(strict=True) != before


@pytest.mark.parametrize(
    ("uids", "listing"), [([], 0.010), ([COIN], 0.022)], ids=["empty", "a tag"]
)
def test_a_paced_chip_is_never_quicker_than_a_real_one(tmp_path, uids, listing):
    with (
        Rig(tmp_path, paced=True, install=False) as rig,
        Host(str(rig.ports[NEAR]), 115200) as host,
    ):
        assert host.greets()
        for uid in uids:
            rig.pockets[NEAR].drop(uid)
        start = time.monotonic()
        for _ in range(10):
            host.count()
            host.ask(MUTE)
        assert time.monotonic() - start >= 10 * (listing + 0.007) - 0.001


@given(st.lists(st.binary(min_size=1, max_size=265), max_size=3), st.integers(1, 40))
def test_frames_are_found_however_they_are_split(messages, size):
    stream = b"".join(WAKE_UP + frame(message) + ACK for message in messages)
    listener = Listener()
    pieces = [stream[at : at + size] for at in range(0, len(stream), size)]
    heard = [found.data for piece in pieces for found in listener.feed(piece)]
    assert heard == [data for message in messages for data in (message, b"")]


def test_a_damaged_frame_is_dropped():
    damaged = SAM[:-2] + b"\x18\x00"
    assert [found.data for found in Listener().feed(damaged + SAM)] == [SAM[5:-2]]


@given(st.integers(0, 0x60), st.binary(max_size=6))
def test_any_command_gets_its_reply_or_an_error(command, data):
    reply = Chip(lambda: [COIN], Stickers().read).answer(bytes([0xD4, command]) + data)
    assert reply is None or reply[:2] == bytes([0xD5, command + 1])
