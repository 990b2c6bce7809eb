"""A PN532's serial port, as a transport for nfcpy: whole frames, in good time, and no log."""

from __future__ import annotations

import errno
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from obolos.devices.wires import open_wire
from obolos.system.serial_ports import PORT_ERRORS

Moved = TypeVar("Moved", int, bytes)

GLANCE = 0.05  # seconds: the longest single wait
ACK = bytes.fromhex("0000FF00FF00")

_START = b"\x00\xff"
_EXTENDED = b"\xff\xff"


class Nap:
    """A sleep after a command, so as to wake once for the ACK and the reply, and not for each.

    It grows for a chip or an adapter that is slower than expected, until few replies outlast it.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds = self._least = seconds

    def learn(self, too_short: bool) -> None:
        self.seconds = max(self._least, min(GLANCE, self.seconds * (1.2 if too_short else 0.99)))


class Port:
    """Each command may be waited for with `patience`, in seconds.

    Patience is used up a glance at a time, however long the glance really took. So time in which
    this process was kept off the CPU is not held against the chip.
    """

    TYPE = "TTY"

    def __init__(self, path: str, give_up: threading.Event) -> None:
        self._wire = open_wire(path)
        self.tty = self._wire.tty
        self.patience = GLANCE
        self.preamble = b""
        self.nap = 0.0  # seconds, after each command
        self.waited = False  # for the port, since the last command and its nap
        self.heard = False  # anything but zeros, since the last command
        self.lost = False  # nfcpy hides the cause of an error, so it is noted here
        self._give_up = give_up
        self._unread = bytearray()
        self._patience_left = self._looked = 0.0

    def write(self, frame: bytes) -> None:
        is_command = frame != ACK
        if is_command:
            self.heard = self.waited = False
            self._patience_left, self._looked = self.patience, time.monotonic()
        self._unread.clear()
        whole = self.preamble + frame
        try:
            self.tty.reset_input_buffer()
            unsent = whole[self._wire.send(whole, 0) :]
        except PORT_ERRORS:
            self.lost = True
            raise
        while unsent:
            unsent = unsent[self._glance(partial(self._wire.send, unsent)) :]
        if is_command and self.nap:
            time.sleep(self.nap)

    def read(self, timeout: int) -> bytearray:
        """The next frame, with one zero on either side. On the wire there may be any number."""
        while (frame := self._next_frame()) is None:
            data = self._glance(self._wire.receive)
            self.heard |= any(data)
            self._unread += data
        return frame

    def close(self) -> None:
        with suppress(*PORT_ERRORS):
            self.tty.reset_output_buffer()  # or closing waits for bytes that cannot leave
        with suppress(OSError):
            self.tty.close()

    def _next_frame(self) -> bytearray | None:
        unread = self._unread
        del unread[: max(0, len(unread) - len(unread.lstrip(b"\x00")) - 1)]
        if len(unread) < 4:
            return None
        if not unread.startswith(_START):
            raise OSError(errno.EIO, "not a frame")
        if unread[2:4] == _EXTENDED:
            end = 8 + int.from_bytes(unread[4:6])
        else:
            end = 5 + unread[2] if unread[2] else 4  # an ACK has no data, and no checksum
        if len(unread) < end:
            return None
        frame = bytearray(b"\x00" + unread[:end] + b"\x00")
        del unread[:end]
        return frame

    def _glance(self, move: Callable[[float], Moved]) -> Moved:
        """Send or receive, waiting a little for the port if need be."""
        if self._patience_left <= 0 or self._give_up.is_set():
            raise TimeoutError(errno.ETIMEDOUT, "no reply")
        try:  # A context manager here would show in the CPU time of an idle table.
            if not (moved := move(0)):
                self.waited, moved = True, move(GLANCE)
        except PORT_ERRORS:
            self.lost = True
            raise
        looked, self._looked = self._looked, time.monotonic()
        self._patience_left -= min(self._looked - looked, GLANCE)
        return moved
