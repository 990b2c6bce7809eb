"""An SSD1306, SSD1309 or SH1106 behind 128×64 glass: commands and data in, pixels out."""

from __future__ import annotations

import random
import threading
from collections.abc import Callable

from PIL import Image, ImageChops

from obolos.rules import ObolosError

WIDTH, HEIGHT, PAGES = 128, 64, 8

# How many bytes follow each command that takes any.
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SOLOMON = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2}
_ARGUMENTS = {
    "ssd1306": _SOLOMON | {0x8D: 1},
    "ssd1309": _SOLOMON | {0xFD: 1},  # it has no charge pump
    "sh1106": _SHARED | {0xAD: 1},  # it has only page addressing
}
_HORIZONTAL, _VERTICAL, _PAGED = range(3)


class UnknownController(ObolosError, ValueError):
    """A display driver that is not emulated."""


class EmulatedOled:
    """A four-pin module resets itself. A seven-pin one obeys nothing until RES has been pulsed."""

    def __init__(
        self, driver: str, changed: Callable[[], None] = lambda: None, seven_pin: bool = False
    ) -> None:
        if driver not in _ARGUMENTS:
            raise UnknownController(f"no display {driver!r}: choose from {', '.join(_ARGUMENTS)}")
        self.driver, self.seven_pin = driver, seven_pin
        self.bytes_drawn = 0
        self._columns = 132 if driver == "sh1106" else WIDTH  # the glass shows the middle 128
        self._changed = changed
        self._lock = threading.Lock()
        self._glass: tuple[object, ...] | None = None
        self._res_high = False
        self.power_up()

    @property
    def lit(self) -> bool:
        return self._on and self._pumped

    def picture(self) -> Image.Image:
        """What is on the glass, as the near seat sees it."""
        with self._lock:
            if not self.lit or self._all_on:
                return Image.new("1", (WIDTH, HEIGHT), 255 * self.lit)
            first = (self._columns - WIDTH) // 2 * PAGES
            columns = bytes(self._ram[first : first + WIDTH * PAGES])
            image = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R")
            image = image.transpose(Image.Transpose.TRANSPOSE)
            image = ImageChops.offset(image, 0, -(self._start_line + self._offset))
            # Modules are built so that both remaps together give an upright picture.
            if not self._columns_remapped:
                image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
            if not self._rows_remapped:
                image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            return ImageChops.invert(image) if self._inverse else image

    def status(self) -> int:
        return 0x00 if self._on else 0x40

    def power_up(self) -> None:
        self._obeys = not self.seven_pin
        self.reset()

    def drive_res(self, high: bool) -> None:
        """The level on a seven-pin module's RES: low holds it in reset."""
        if self.seven_pin and high != self._res_high:
            self._obeys = self._res_high = high
            self.reset()

    def reset(self) -> None:
        """Off, unconfigured, and with noise in its memory."""
        with self._lock:
            self._ram = bytearray(random.Random(0).randbytes(self._columns * PAGES))  # by column
            self.contrast = 0x7F
            self._on = self._inverse = self._all_on = False
            self._pumped = self.driver != "ssd1306"
            self._columns_remapped = self._rows_remapped = False
            self._start_line = self._offset = self._column = self._page = 0
            self._mode = _PAGED
            self._column_span, self._page_span = (0, self._columns - 1), (0, PAGES - 1)
            self._pending: list[int] = []
        self._tell()

    def receive(self, message: bytes) -> None:
        """One I²C write. A control byte says what follows: bit 6 data, bit 7 only one byte."""
        with self._lock:
            while message and self._obeys:
                control, end = message[0], 2 if message[0] & 0x80 else len(message)
                take = self._store if control & 0x40 else self._collect
                for byte in message[1:end]:
                    take(byte)
                message = message[end:]
        self._tell()

    def _tell(self) -> None:
        with self._lock:
            before, self._glass = self._glass, None
            if self.lit:
                self._glass = (
                    *(bytes(self._ram), self.contrast, self._inverse, self._all_on),
                    *(self._start_line, self._offset, self._columns_remapped, self._rows_remapped),
                )
            changed = self._glass != before
        if changed:
            self._changed()

    def _collect(self, byte: int) -> None:
        self._pending.append(byte)
        if len(self._pending) > _ARGUMENTS[self.driver].get(self._pending[0], 0):
            command, self._pending = self._pending, []
            self._obey(command)

    def _obey(self, command: list[int]) -> None:
        match command:
            case [0x81, level]:
                self.contrast = level
            case [0x8D, flags]:
                self._pumped = bool(flags & 0x04)
            case [0xD3, rows]:
                self._offset = rows % HEIGHT
            case [0x20, mode]:
                self._mode = min(mode & 3, _PAGED)
            case [0x21, first, last]:
                self._column_span = (first % WIDTH, last % WIDTH)
                self._column = first % WIDTH
            case [0x22, first, last]:
                self._page_span = (first % PAGES, last % PAGES)
                self._page = first % PAGES
            case [0xA0 | 0xA1 as code]:
                self._columns_remapped = code == 0xA1
            case [0xA4 | 0xA5 as code]:
                self._all_on = code == 0xA5
            case [0xA6 | 0xA7 as code]:
                self._inverse = code == 0xA7
            case [0xAE | 0xAF as code]:
                self._on = code == 0xAF
            case [code] if code & 0xF0 == 0xC0:
                self._rows_remapped = bool(code & 0x08)
            case [code] if code & 0xC0 == 0x40:
                self._start_line = code & 0x3F
            case [code] if self._mode == _PAGED:
                self._point(code)

    def _point(self, code: int) -> None:
        if code < 0x10:
            self._column = self._column & 0xF0 | code
        elif code < 0x20:
            self._column = self._column & 0x0F | (code & 0x0F) << 4
        elif code & 0xF8 == 0xB0:
            self._page = code & 0x07

    def _store(self, byte: int) -> None:
        self.bytes_drawn += 1
        if self._column < self._columns:
            self._ram[self._column * PAGES + self._page] = byte
        if self._mode == _HORIZONTAL:
            self._column, wrapped = _next(self._column, self._column_span)
            if wrapped:
                self._page, _ = _next(self._page, self._page_span)
        elif self._mode == _VERTICAL:
            self._page, wrapped = _next(self._page, self._page_span)
            if wrapped:
                self._column, _ = _next(self._column, self._column_span)
        elif self.driver == "sh1106":
            self._column = min(self._column + 1, self._columns)
        else:
            self._column = (self._column + 1) % WIDTH


def _next(place: int, span: tuple[int, int]) -> tuple[int, bool]:
    return (span[0], True) if place >= span[1] else (place + 1, False)
