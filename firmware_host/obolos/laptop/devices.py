"""A laptop's devices: two real readers, and what the page is to show and play."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping
from typing import Self

from PIL.Image import Image

from obolos.devices.health import Health
from obolos.devices.reader_ports import ReaderPorts
from obolos.devices.readers import Readers
from obolos.devices.signals import SOUNDS_WAITING
from obolos.model.effects import Sound
from obolos.model.events import Post
from obolos.model.seats import Seat
from obolos.model.views import Light, View
from obolos.model.wiring import SealBy
from obolos.table.state import Fittings


class LaptopDevices:
    def __init__(self, ports: ReaderPorts, post: Post, on_change: Callable[[], None]) -> None:
        self.fittings = Fittings(
            lids=(), leds=(), seal=SealBy.TIME, wired=False, learns_readers=ports.swappable
        )
        self.ports, self.readers = ports, Readers({}, post, ports)
        self.frame: tuple[View, Image]
        self.sounds: deque[Sound] = deque(maxlen=SOUNDS_WAITING)
        self._on_change = on_change
        self._page = Health("the page")
        self._page.note()

    def __enter__(self) -> Self:
        self.readers.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.readers.stop()

    def show(self, view: View, image: Image) -> None:
        self.frame = view, image
        self.readers.doze(view.light is Light.OFF)
        self._on_change()

    def play(self, sound: Sound) -> None:
        self.sounds.append(sound)
        self._on_change()

    def health(self) -> tuple[Mapping[Seat, Health], Health, Health]:
        return self.readers.health, self._page, self._page

    def stuck(self) -> bool:
        return self.readers.stuck()
