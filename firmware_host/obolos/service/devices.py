"""The table's devices as one thing: built from the config, given views, asked if they are well."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol, Self

from PIL.Image import Image

from obolos.config import Config
from obolos.devices.health import Health
from obolos.devices.panel import Panel
from obolos.devices.pins import Pins
from obolos.devices.reader_ports import ReaderPorts
from obolos.devices.readers import Readers
from obolos.model.effects import Sound
from obolos.model.events import Post
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.model.views import Light, View
from obolos.model.wiring import SealBy
from obolos.table.state import Fittings


class AnyReaders(Protocol):
    def watch(self, seats: frozenset[Seat], awaited: Seat | None) -> None:
        """Poll these pockets back to back, and the others seldom while a seat's lid is awaited."""

    def read_name(self, seat: Seat, uid: Uid) -> None:
        """One `NameRead` follows."""

    def swap(self) -> None:
        """Asked only if the fittings say that the table learns its readers."""


class AnyDevices(Protocol):
    """All that the service asks of its devices. They post events from when they are entered."""

    fittings: Fittings

    @property
    def readers(self) -> AnyReaders: ...

    def __enter__(self) -> Self: ...

    def __exit__(self, *exception: object) -> None: ...

    def show(self, view: View, image: Image) -> None: ...

    def play(self, sound: Sound) -> None: ...

    def health(self) -> tuple[Mapping[Seat, Health], Health, Health]:
        """Of the readers, the screen and the pins."""

    def stuck(self) -> bool: ...


def fittings_of(config: Config) -> Fittings:
    lids = () if config.seal is SealBy.TIME else tuple(config.wiring("lid"))
    leds = tuple(config.wiring("led"))
    return Fittings(lids, leds, config.grace_ms, config.seal, learns_readers=not config.ports)


class Devices:
    """The real ones, each on a thread of its own."""

    def __init__(self, config: Config, post: Post, data: Path) -> None:
        display = config.display
        lids, buttons, leds = config.wiring("lid"), config.wiring("button"), config.wiring("led")
        self.fittings = fittings_of(config)
        self.panel = Panel(display.driver, display.i2c_bus, display.address, post, display.reset)
        self.pins = Pins(lids, buttons, leds, config.buzzer, post)
        self.readers = Readers(config.ports, post, ReaderPorts.for_config(config, data))
        self._all = (self.panel, self.pins, self.readers)

    def __enter__(self) -> Self:
        for device in self._all:
            device.start()
        return self

    def __exit__(self, *exception: object) -> None:
        for device in self._all:
            device.stop()

    def show(self, view: View, image: Image) -> None:
        self.panel.show(image, view.light)
        self.readers.doze(view.light is Light.OFF)
        for seat, glow in zip(SEATS, view.glows, strict=True):
            self.pins.glow(seat, glow)

    def play(self, sound: Sound) -> None:
        self.pins.play(sound)

    def health(self) -> tuple[Mapping[Seat, Health], Health, Health]:
        return self.readers.health, self.panel.health, self.pins.health

    def stuck(self) -> bool:
        return any(device.stuck() for device in self._all)
