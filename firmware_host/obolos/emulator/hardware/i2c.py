"""An I²C bus with one panel on it, and a stand-in for `smbus2.SMBus` that leads there."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Protocol

from obolos.emulator.hardware.pace import Pace
from obolos.system.process import with_fcntl

with with_fcntl():
    import smbus2

if TYPE_CHECKING:
    from obolos.emulator.hardware.faults import Faults
    from obolos.emulator.hardware.oled import EmulatedOled

BUS, ADDRESS = 1, 0x3C
HERTZ = 400_000
_BITS = 9  # in a byte, with its acknowledgement
_NO_ANSWER = vars(errno).setdefault("EREMOTEIO", 121)  # luma asks for it, and only Linux has it
_DATA = 0x40  # in a message's first byte: pixels follow
# Noise that a panel takes for commands: another start line and offset; both remaps off.
_NOISE = {"screen-shifted": (0x4B, 0xD3, 0x09), "screen-flipped": (0xA0, 0xC0)}


class Wires(Protocol):
    def write(self, address: int, message: bytes) -> None: ...
    def read(self, address: int) -> int: ...


class Bus:
    def __init__(self, panel: EmulatedOled, faults: Faults, paced: bool) -> None:
        self._panel, self._faults, self._paced = panel, faults, paced
        faults.when("screen-unplugged", None, panel.power_up)
        faults.when("screen-reset", None, panel.power_up)
        for name, commands in _NOISE.items():
            faults.when(name, None, partial(panel.receive, bytes([0x00, *commands])))

    def write(self, address: int, message: bytes) -> None:
        self._call(address, len(message))
        if self._faults.is_on("screen-errors") and message[0] & _DATA:
            self._panel.receive(message[: len(message) // 2])
            raise _no_answer()
        self._panel.receive(message)

    def read(self, address: int) -> int:
        self._call(address, 1)
        if self._faults.is_on("screen-unreadable"):
            return 0xFF  # nothing pulls the line down
        return self._panel.status()

    def _call(self, address: int, count: int) -> None:
        slow = self._faults.is_on("screen-slow")
        if self._paced or slow:
            Pace().spend((1 + count) * _BITS / HERTZ * (10 if slow else 1))
        if address != ADDRESS or self._faults.is_on("screen-unplugged"):
            raise _no_answer()


def _no_answer() -> OSError:
    return OSError(_NO_ANSWER, "Remote I/O error")


class SMBus:
    """The calls that luma and the panel's driver make."""

    def __init__(self, wires: Wires, bus: int) -> None:
        if bus != BUS:
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), f"/dev/i2c-{bus}")
        self._wires: Wires | None = wires

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        if len(data) > 32:
            raise ValueError("an SMBus block holds 32 bytes at most")
        self._open().write(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages: smbus2.i2c_msg) -> None:
        for message in messages:
            self._open().write(message.addr, bytes(message))

    def read_byte_data(self, address: int, register: int) -> int:
        self._open().write(address, bytes([register]))
        return self._open().read(address)

    def close(self) -> None:
        self._wires = None

    def _open(self) -> Wires:
        if self._wires is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return self._wires


@contextmanager
def installed(wires: Wires) -> Iterator[None]:
    """Meanwhile, `smbus2.SMBus` in this process leads to these wires."""
    real = smbus2.SMBus
    vars(smbus2)["SMBus"] = partial(SMBus, wires)
    try:
        yield
    finally:
        vars(smbus2)["SMBus"] = real
