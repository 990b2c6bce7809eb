"""The two ways to move bytes on a port. Each waits so many seconds at most, and gives what it got.

An `OSError` from either means that the port has gone.
"""

import errno
import os
import select
import time

import serial

from obolos.system.serial_ports import SOCKET, has_descriptor

BAUD = 115200
_BETWEEN_LOOKS = 0.001  # seconds
_SLOWEST_WRITE = 1.0  # it counts time spent waiting for the CPU, so less gives false faults


class DescriptorWire:
    """Past pyserial, whose own reads and writes go by the clock."""

    def __init__(self, path: str) -> None:
        self.tty = serial.Serial(path, BAUD, exclusive=True)
        self._descriptor = self.tty.fileno()

    def send(self, data: bytes, seconds: float) -> int:
        if seconds:
            select.select([], [self._descriptor], [], seconds)
        try:
            return os.write(self._descriptor, data)
        except BlockingIOError:
            return 0

    def receive(self, seconds: float) -> bytes:
        if not select.select([self._descriptor], [], [], seconds)[0]:
            return b""
        try:
            data = os.read(self._descriptor, 4096)
        except BlockingIOError:
            return b""
        if not data:  # ready, yet with nothing to give
            raise OSError(errno.ENODEV, "the port has gone")
        return data


class LibraryWire:
    """Through pyserial. It never waits in a read, since changing the timeout sets the port anew."""

    def __init__(self, path: str) -> None:
        opener = serial.serial_for_url if path.startswith(SOCKET) else serial.Serial
        self.tty = opener(path, BAUD, timeout=0, write_timeout=_SLOWEST_WRITE)

    def send(self, data: bytes, seconds: float) -> int:
        try:
            return self.tty.write(data) or 0
        except serial.SerialTimeoutException:
            return len(data)  # Some may have gone, so it is not sent again. No reply will come.

    def receive(self, seconds: float) -> bytes:
        until = time.monotonic() + seconds
        while not (data := self.tty.read(4096)) and time.monotonic() < until:
            time.sleep(_BETWEEN_LOOKS)
        return data


def open_wire(path: str) -> DescriptorWire | LibraryWire:
    return DescriptorWire(path) if has_descriptor(path) else LibraryWire(path)
