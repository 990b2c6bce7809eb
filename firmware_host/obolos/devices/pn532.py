"""One PN532 on a serial port. Every use of the internals of nfcpy's driver is in this file.

nfcpy's own way in takes only names in /dev, runs a shell on them and leaves the chip at 921600
baud, and its own poll asks for one tag. So we give its chipset driver a port of our own.
"""

from __future__ import annotations

import errno
import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Self

from obolos.devices.errors import (
    NoSuchPort,
    PortForbidden,
    PortHeld,
    ReaderError,
    ReaderGarbled,
    ReaderSilent,
)
from obolos.devices.nfcpy import pn532
from obolos.devices.port import GLANCE, Nap, Port
from obolos.devices.targets import MAX_TARGETS, parse_targets
from obolos.devices.wires import BAUD
from obolos.model.tags import Uid
from obolos.system.serial_ports import PORT_ERRORS, why_not_opened

OTHER_BAUDS = (921600, 460800, 230400)  # where nfcpy's stock driver may have left the chip
PATIENCE = 0.25  # seconds for a command and its reply; a healthy chip needs a tenth of it
FIRST_PATIENCE = 1.5  # a Pi's USB can hold the first bytes back for a second
# Seconds by which a chip should have answered: an empty list, a tag, the field off, a setting.
# An unhurried call sleeps so long, or longer once a poll's commands have proved slower.
NAP_EMPTY, NAP_TAG, NAP_FIELD_OFF, NAP_SETTING = 0.0115, 0.0235, 0.008, 0.004
PAGE, READ_SIZE = 4, 16  # bytes of a tag's memory: a page, and what one READ gives
READS_IN_A_TURN = 4  # enough for a name of 34 bytes, in about the time of two polls

_OPENING_ERRORS: tuple[type[Exception], ...] = (ValueError, *PORT_ERRORS)
_WAKE_UP = b"\x55\x55" + bytes(14)
_IN_LIST_PASSIVE_TARGET, _TYPE_A = 0x4A, 0x00
_IN_DATA_EXCHANGE, _FIRST_TARGET, _READ, _OK = 0x40, 0x01, 0x30, b"\x00"
_CASCADE = b"\x88"  # before a UID of seven bytes

# Outside the tree of loggers, so that no setting can turn it on.
_NO_LOG = logging.Logger("nfcpy", logging.CRITICAL + 1)
_NO_LOG.disabled = True


class _Chipset(pn532.Chipset):  # type: ignore[misc]
    line_tested = False

    def diagnose(self, test: str) -> bool:
        """The echo test takes 48 ms: once for each opening is enough."""
        self.line_tested = self.line_tested or super().diagnose(test)
        return self.line_tested


class Reader:
    """Blocking calls that each end in good time, and raise only kinds of `ReaderError`.

    >>> with Reader("/dev/ttyAMA0") as reader:
    ...     reader.firmware, reader.poll()
    ('PN532 v1.6', ('04A1B2C3D4E580',))
    """

    def __init__(self, path: str, give_up: threading.Event | None = None) -> None:
        self.path = path
        self.firmware = ""  # known once open
        self._give_up = give_up or threading.Event()
        self._port: Port | None = None
        self._chipset: Any = None
        self.nfcpy: Any = None  # its own driver for the chip, while that is open
        self._had_tag = False
        self._list_naps = {False: Nap(NAP_EMPTY), True: Nap(NAP_TAG)}  # by whether there is a tag
        self._field_off_nap = Nap(NAP_FIELD_OFF)

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_open(self) -> bool:
        return self._port is not None

    def open(self) -> None:
        """Take the port, wake the chip and set it up, with its field off."""
        self.close()
        try:
            self._port = Port(self.path, self._give_up)
        except _OPENING_ERRORS as error:
            raise self._refusal(error) from None
        self._chipset = _Chipset(self._port, _NO_LOG)
        try:
            self._wake()
            self.refresh()
            with self._talking():
                chip, version, revision, _ = self._chipset.get_firmware_version()
        except BaseException:
            self.close()
            raise
        self.firmware = f"PN5{chip:02X} v{version}.{revision}"

    def refresh(self, *, hurry: bool = True) -> None:
        """Set the chip up again. One that has gone blind says "no tag" until this is done."""
        with self._talking(nap=0 if hurry else NAP_SETTING):
            self._chipset.sam_configuration("normal")
            self.nfcpy = pn532.Device(self._chipset, _NO_LOG)

    def poll(
        self, tell: Callable[[tuple[Uid, ...]], None] = lambda uids: None, *, hurry: bool = True
    ) -> tuple[Uid, ...]:
        """The tags in the field, two at most. The field is off again afterwards.

        `tell` is given them sooner, while the field is still on. Without `hurry` a poll takes a
        few milliseconds longer, and wakes its thread half as often.
        """
        nap = self._list_naps[self._had_tag]
        with self._field_on(hurry):
            with self._talking(nap=0 if hurry else nap.seconds) as port:
                request = bytes([MAX_TARGETS, _TYPE_A])
                reply = self._chipset.command(_IN_LIST_PASSIVE_TARGET, request, PATIENCE)
            uids = parse_targets(bytes(reply))
            if not hurry and self._had_tag == bool(uids):
                nap.learn(port.waited)
            self._had_tag = bool(uids)
            tell(uids)
        return uids

    def read_pages(self, uid: Uid, page: int) -> bytes:
        """Some of a Type 2 tag's memory, from this page on. The field is off again afterwards.

        It gives less, or nothing, at the memory's end, or if the tag leaves or is of another kind.
        """
        memory, number = b"", bytes.fromhex(uid)
        if len(number) != 7:
            return memory
        with self._field_on(), self._talking():
            request = bytes([1, _TYPE_A]) + _CASCADE + number
            reply = self._chipset.command(_IN_LIST_PASSIVE_TARGET, request, PATIENCE)
            if parse_targets(bytes(reply)) != (uid,):
                return memory
            for first in range(page, 0x100, READ_SIZE // PAGE)[:READS_IN_A_TURN]:
                request = bytes([_FIRST_TARGET, _READ, first])
                reply = self._chipset.command(_IN_DATA_EXCHANGE, request, PATIENCE)
                if reply[:1] != _OK or len(reply) != 1 + READ_SIZE:
                    break
                memory += reply[1:]
        return memory

    def close(self) -> None:
        """Leaves the chip awake and at 115200 baud, ready for whoever comes next."""
        if self._port is not None:
            self._port.close()
        self._port = self._chipset = self.nfcpy = None

    def _wake(self) -> None:
        with suppress(ReaderSilent, ReaderGarbled):  # a sleeping chip may lose the first frame
            return self._greet(2 * GLANCE)
        with suppress(ReaderSilent, ReaderGarbled):
            self._greet(FIRST_PATIENCE)
            time.sleep(GLANCE)  # that may have been a late reply, with the second behind it
            return None
        for baud in OTHER_BAUDS:
            with suppress(ReaderSilent, ReaderGarbled), self._talking(GLANCE, _WAKE_UP) as port:
                port.tty.baudrate = baud
                self._chipset.set_serial_baudrate(BAUD)
                time.sleep(GLANCE)  # the closing ACK must leave at the old rate
                break
        return self._greet(2 * GLANCE)

    def _greet(self, patience: float) -> None:
        with self._talking(patience, _WAKE_UP) as port:
            port.tty.baudrate = BAUD
            self._chipset.sam_configuration("normal")

    @contextmanager
    def _field_on(self, hurry: bool = True) -> Iterator[None]:
        """A search for tags turns the field on, and leaves it so."""
        if self._give_up.is_set():  # the other reader may have given up with its field still on
            raise ReaderError(f"{self.path} is being closed")
        try:
            yield
            with self._talking(nap=0 if hurry else self._field_off_nap.seconds) as port:
                self.nfcpy.mute()
            if not hurry:
                self._field_off_nap.learn(port.waited)
        except ReaderError:
            with suppress(ReaderError), self._talking(GLANCE):
                self.nfcpy.mute()  # a chip that cannot be heard may still hear
            raise

    @contextmanager
    def _talking(
        self, patience: float | None = None, preamble: bytes = b"", nap: float = 0
    ) -> Iterator[Port]:
        if (port := self._port) is None:
            raise ReaderError(f"{self.path} is not open")
        port.patience, port.preamble, port.nap = patience or PATIENCE, preamble, nap
        try:
            yield port
        except Exception:  # nfcpy meets a bad frame with anything from IndexError to its own
            if port.lost:
                raise NoSuchPort(f"{self.path} has been unplugged") from None
            if port.heard:
                raise ReaderGarbled(f"the replies on {self.path} are garbled") from None
            raise ReaderSilent(f"no PN532 answers on {self.path}") from None

    def _refusal(self, error: Exception) -> ReaderError:
        match why_not_opened(error):
            case errno.EACCES:
                return PortForbidden(f"no permission to open {self.path}: join the group dialout")
            case errno.EPERM:  # the unit's DevicePolicy
                remedy = f"add DeviceAllow={self.path} to its unit"
                return PortForbidden(f"the service may not open {self.path}: {remedy}")
            case errno.EAGAIN | errno.EBUSY:
                return PortHeld(f"{self.path} is held by another program")
            case errno.ENOENT | errno.ENODEV | errno.ENXIO:
                return NoSuchPort(f"there is no port {self.path}")
        return NoSuchPort(f"{self.path} is not a working serial port")
