"""The screen, on a thread of its own, so that a slow bus holds nothing up."""

from __future__ import annotations

import time
from contextlib import closing, suppress
from typing import NamedTuple

from PIL import Image

from obolos.devices.errors import PanelError
from obolos.devices.health import Health
from obolos.devices.oled import SIZE, Oled
from obolos.model.events import Post, ScreenHealth
from obolos.model.views import Light
from obolos.system.clock import now
from obolos.system.workers import Worker

CONTRAST = {Light.BRIGHT: 0xCF, Light.DIM: 0x08}
CHECK_EVERY = 0.5  # seconds; also between attempts to open
DARK_CHECK_EVERY = 2.0
MEND_EVERY = 3.0  # noise can shift or flip the picture, and the status byte does not show that


class _Frame(NamedTuple):
    pixels: bytes
    light: Light

    @property
    def image(self) -> Image.Image:
        return Image.frombytes("1", SIZE, self.pixels)


_DARK = _Frame(b"", Light.OFF)


class Panel:
    """Shows the latest frame, posts `ScreenHealth`, and mends what noise or a power dip did."""

    def __init__(
        self, driver: str, bus: int, address: int, post: Post, reset: int | None = None
    ) -> None:
        self._oled = Oled(driver, bus, address, reset)
        self.health = Health("the screen", lambda ok: post(ScreenHealth(ok, at=now())))
        self._thread = Worker("screen", self._step, self._darken)
        self._wanted = self._shown = _DARK
        self._tells = False  # whether its status byte has said "lit" since it was opened
        self._checked = self._mended = float("-inf")

    def start(self) -> None:
        self._thread.start()

    def show(self, image: Image.Image, light: Light) -> None:
        if (image.mode, image.size) != ("1", SIZE):
            raise ValueError(f"a frame has mode '1' and size {SIZE}")
        frame = _DARK if light is Light.OFF else _Frame(image.tobytes(), light)
        if frame != self._wanted:
            self._wanted = frame
            self._thread.rouse()

    def stop(self) -> None:
        self._thread.stop()

    def stuck(self) -> bool:
        return self._thread.stuck()

    def _step(self) -> float:
        try:
            if not self._oled.is_open:
                self._oled.open()
                self._shown, self._tells = _DARK, False
            self._update(self._wanted)
            if self._until_check() <= 0:
                self._check()
        except PanelError as problem:
            self.health.note(problem)
            return CHECK_EVERY
        self.health.note()
        return self._until_check()

    def _until_check(self) -> float:
        every = DARK_CHECK_EVERY if self._shown is _DARK else CHECK_EVERY
        return self._checked + every - time.monotonic()

    def _update(self, frame: _Frame) -> None:
        if frame == self._shown:
            return
        if frame is _DARK:
            self._oled.switch(on=False)
        elif self._shown is _DARK:
            self._light(frame)
        else:
            if frame.light is not self._shown.light:
                self._oled.contrast(CONTRAST[frame.light])
            self._oled.draw_changes(frame.image, self._shown.image)
        self._shown = frame

    def _check(self) -> None:
        """A panel that was without power for a moment takes frames as ever, and stays dark."""
        lit = self._oled.says_lit()
        self._checked = time.monotonic()
        if self._shown is _DARK:
            return
        if self._tells and lit is False:
            self._light(self._shown)
        elif self._checked - self._mended >= MEND_EVERY:
            self._mend(self._shown)

    def _light(self, frame: _Frame) -> None:
        self._oled.reset()
        self._mend(frame)

    def _mend(self, frame: _Frame) -> None:
        """Tell the panel everything again. One that knew it already shows no sign."""
        self._oled.set_up()
        self._oled.contrast(CONTRAST[frame.light])
        self._oled.draw(frame.image)
        self._oled.switch(on=True)
        self._mended = time.monotonic()
        self._tells = self._tells or self._oled.says_lit() is True

    def _darken(self) -> None:
        with closing(self._oled), suppress(PanelError):
            self._oled.open()  # afresh: a panel whose last frame failed may well be lit


def probe(
    driver: str,
    bus: int,
    address: int,
    image: Image.Image | None = None,
    seconds: float = 0,
    reset: int | None = None,
) -> float:
    """Show one frame for so long and leave the panel dark, or raise a `PanelError`.

    Gives the seconds that the frame took, which tell the speed of the bus.
    """
    with closing(Oled(driver, bus, address, reset)) as oled:
        oled.open()
        oled.set_up()
        oled.contrast(CONTRAST[Light.BRIGHT])
        began = time.monotonic()
        oled.draw(image or Image.new("1", SIZE))
        took = time.monotonic() - began
        oled.switch(on=True)
        try:
            time.sleep(seconds)
        finally:
            oled.switch(on=False)
    return took
