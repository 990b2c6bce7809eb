"""One OLED on an I²C bus. Every use of luma's internals is in this file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from PIL import Image, ImageChops

from obolos.devices.errors import BusForbidden, NoSuchBus, PanelError, PanelSilent
from obolos.devices.reset_pin import ResetPin
from obolos.system.imports import put_off

# These are for luma's own drawing and fonts, which we do not use.
with put_off("PIL.ImageDraw", "PIL._imagingft", "cbor2"):
    import luma.core.device
    import luma.oled.device
    from luma.core import error as luma_error
    from luma.core.interface.serial import i2c

SIZE = (128, 64)
PAGES = 8  # bands of the picture, each one byte high

_OFF, _ON, _NOTHING = 0xAE, 0xAF, 0xE3
_COLUMNS, _PAGES = 0x21, 0x22  # an SSD's window
_PAGE, _COLUMN_HIGH, _MARGIN = 0xB0, 0x10, 2  # an SH1106's place; its memory is 4 columns too wide
_STATUS_OFF = 0x40
_UNDRIVEN = 0xFF  # what is read when nothing pulls the line down


class _Box(NamedTuple):
    """Pages from `top` to `bottom`, and columns from `first` to just before `end`."""

    top: int
    bottom: int
    first: int
    end: int

    @property
    def cost(self) -> int:
        """In bytes on the bus. Aiming, and starting two transfers, take as long as about 30."""
        return (self.bottom - self.top + 1) * (self.end - self.first) + 30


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


def _pages(image: Image.Image) -> list[bytes]:
    """As a panel stores a picture: a byte for each column of a page, the top pixel in bit 0."""
    by_column = image.transpose(Image.Transpose.TRANSPOSE).tobytes("raw", "1;R")
    return [by_column[page::PAGES] for page in range(PAGES)]


class Oled:
    """Blocking calls that raise only kinds of `PanelError`."""

    def __init__(self, driver: str, bus: int, address: int, reset: int | None = None) -> None:
        if driver not in DRIVERS:
            raise PanelError(f"there is no driver {driver!r}: use one of {', '.join(DRIVERS)}")
        self._driver, self._bus, self._address = driver, bus, address
        self._reset_pin = None if reset is None else ResetPin(reset)
        self._link: Any = None
        tape = _Tape()
        self._luma = DRIVERS[driver](tape, width=SIZE[0], height=SIZE[1])
        # Without its leading "off", the set-up can be repeated on a lit panel unseen.
        self._setup = tape.commands[0][1:]

    @property
    def is_open(self) -> bool:
        return self._link is not None

    def open(self) -> None:
        """Take the bus, and turn the panel off."""
        self._let_bus_go()
        path = f"/dev/i2c-{self._bus}"
        try:
            self._link = self._luma._serial_interface = i2c(port=self._bus, address=self._address)
        except luma_error.DevicePermissionError:
            raise BusForbidden(f"no permission to open {path}: join the group i2c") from None
        except (luma_error.Error, OSError):
            raise NoSuchBus(f"there is no I²C bus {path}") from None
        self.reset()  # some boards acknowledge nothing before it
        self.switch(on=False)

    def reset(self) -> None:
        """Pulse RES, where it is wired. That darkens the panel, and undoes its set-up."""
        if self._reset_pin is not None:
            try:
                self._reset_pin.pulse()
            except PanelError:
                self._let_bus_go()
                raise

    def set_up(self) -> None:
        """What a panel needs after a reset, a loss of power, or noise. It does not blink."""
        self._command(*self._setup)

    def draw(self, image: Image.Image) -> None:
        """luma's own way loops over every pixel in Python, which is slow on a small Pi."""
        self._send(image, [_Box(page, page, 0, SIZE[0]) for page in range(PAGES)])

    def draw_changes(self, image: Image.Image, shown: Image.Image) -> None:
        """Send each page from its first change to its last."""
        boxes = [
            _Box(page, page, len(changed) - len(changed.lstrip(b"\x00")), end)
            for page, changed in enumerate(_pages(ImageChops.logical_xor(image, shown)))
            if (end := len(changed.rstrip(b"\x00")))
        ]
        self._send(image, boxes)

    def contrast(self, level: int) -> None:
        with self._talking():
            self._luma.contrast(level)

    def switch(self, *, on: bool) -> None:
        self._command(_ON if on else _OFF)

    def says_lit(self) -> bool | None:
        """What the status byte says; None for a panel that is there but cannot be read."""
        try:
            status = self._link._bus.read_byte_data(self._address, 0x00)
        except Exception:  # reading is outside what the data sheets promise for I²C
            self._command(_NOTHING)  # which fails if the panel has gone
            return None
        return None if status == _UNDRIVEN else not status & _STATUS_OFF

    def close(self) -> None:
        """Let the bus and the reset pin go."""
        self._let_bus_go()
        if self._reset_pin is not None:
            self._reset_pin.close()

    def _let_bus_go(self) -> None:
        link, self._link = self._link, None
        if link is not None:
            with suppress(OSError):
                link.cleanup()

    def _send(self, image: Image.Image, boxes: list[_Box]) -> None:
        """These parts of the picture, or one box around them all, if that is quicker."""
        pages = _pages(image)
        if boxes and self._driver != "sh1106":  # which takes one page at a time
            first, end = min(box.first for box in boxes), max(box.end for box in boxes)
            around = _Box(boxes[0].top, boxes[-1].bottom, first, end)
            boxes = [around] if around.cost <= sum(box.cost for box in boxes) else boxes
        for box in boxes:
            self._aim(box)
            with self._talking():
                inside = (page[box.first : box.end] for page in pages[box.top : box.bottom + 1])
                self._luma.data(list(b"".join(inside)))

    def _aim(self, box: _Box) -> None:
        if self._driver == "sh1106":
            high, low = divmod(box.first + _MARGIN, 16)
            self._command(_PAGE | box.top, low, _COLUMN_HIGH | high)
        else:
            self._command(_COLUMNS, box.first, box.end - 1, _PAGES, box.top, box.bottom)

    def _command(self, *codes: int) -> None:
        with self._talking():
            self._luma.command(*codes)

    @contextmanager
    def _talking(self) -> Iterator[None]:
        try:
            yield
        except (luma_error.Error, OSError):
            self._let_bus_go()
            where = f"address 0x{self._address:02X} on I²C bus {self._bus}"
            raise PanelSilent(f"no screen answers at {where}") from None
