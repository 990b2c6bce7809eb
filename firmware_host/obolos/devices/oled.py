"""One OLED on an I²C bus. Every use of luma's internals is in this file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import luma.core.device
import luma.oled.device
from luma.core import error as luma_error
from luma.core.interface.serial import i2c
from PIL import Image

from obolos.devices.errors import BusForbidden, NoSuchBus, PanelError, PanelSilent

SIZE = (128, 64)

_OFF, _ON, _NOTHING = 0xAE, 0xAF, 0xE3
_STATUS_OFF = 0x40


class _Tape:
    """Takes the place of the bus while luma's constructor runs, and keeps its set-up commands."""

    def __init__(self) -> None:
        self.commands: list[tuple[int, ...]] = []

    def command(self, *codes: int) -> None:
        self.commands.append(codes)

    def data(self, data: list[int]) -> None:
        pass


class _Unhooked(luma.core.device.device):  # type: ignore[misc]
    """Comes between a driver and luma's base class, which leaks an atexit hook each time."""

    def __init__(self, const: object, serial_interface: object) -> None:
        self._const, self._serial_interface = const, serial_interface


DRIVERS = {
    name: type(name, (getattr(luma.oled.device, name), _Unhooked), {})
    for name in ("ssd1306", "ssd1309", "sh1106")
}


class Oled:
    """Blocking calls that raise only kinds of `PanelError`."""

    def __init__(self, driver: str, bus: int, address: int) -> None:
        if driver not in DRIVERS:
            raise PanelError(f"there is no driver {driver!r}: use one of {', '.join(DRIVERS)}")
        self._bus, self._address = bus, address
        self._link: Any = None
        tape = _Tape()
        self._device = DRIVERS[driver](tape, width=SIZE[0], height=SIZE[1])
        # Without its leading "off", the set-up can be repeated on a lit panel unseen.
        self._setup = tape.commands[0][1:]

    @property
    def is_open(self) -> bool:
        return self._link is not None

    def open(self) -> None:
        """Take the bus, and turn the panel off."""
        self.close()
        path = f"/dev/i2c-{self._bus}"
        try:
            self._link = self._device._serial_interface = i2c(port=self._bus, address=self._address)
        except luma_error.DevicePermissionError:
            raise BusForbidden(f"no permission to open {path}: join the group i2c") from None
        except (luma_error.Error, OSError):
            raise NoSuchBus(f"there is no I²C bus {path}") from None
        self.switch(on=False)

    def set_up(self) -> None:
        """What a panel needs after it has been without power."""
        self._command(*self._setup)

    def draw(self, image: Image.Image) -> None:
        with self._talking():
            self._device.display(image)

    def contrast(self, level: int) -> None:
        with self._talking():
            self._device.contrast(level)

    def switch(self, *, on: bool) -> None:
        self._command(_ON if on else _OFF)

    def says_lit(self) -> bool | None:
        """What the status byte says; None for a panel that is there but cannot be read."""
        self._command(_NOTHING)
        try:
            return not self._link._bus.read_byte_data(self._address, 0x00) & _STATUS_OFF
        except Exception:  # reading is outside what the data sheets promise for I²C
            return None

    def close(self) -> None:
        """Let the bus go. The panel stays as it is."""
        link, self._link = self._link, None
        if link is not None:
            with suppress(OSError):
                link.cleanup()

    def _command(self, *codes: int) -> None:
        with self._talking():
            self._device.command(*codes)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (luma_error.Error, OSError):
            self.close()
            where = f"address 0x{self._address:02X} on I²C bus {self._bus}"
            raise PanelSilent(f"no screen answers at {where}") from None
