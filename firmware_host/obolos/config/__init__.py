"""Which port and pin each part is on, and the checks that no two parts share one."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from obolos.config.errors import BadConfig as BadConfig
from obolos.config.sections import Section, read_sections
from obolos.model.seats import SEATS, Seat
from obolos.model.wiring import SealBy
from obolos.pi.boards import pi_name
from obolos.pi.pins import I2C_BUSES, uart_pins

DRIVERS = ("ssd1309", "ssd1306", "sh1106")
DEFAULT_GRACE_MS = 400
USB = "usb"  # in place of a reader's port: the table finds it


@dataclass(frozen=True)
class PocketConfig:
    reader: str
    lid: int | None
    button: int
    led: int | None


@dataclass(frozen=True)
class DisplayConfig:
    driver: str
    i2c_bus: int
    address: int
    reset: int | None = None


@dataclass(frozen=True)
class Config:
    pockets: Mapping[Seat, PocketConfig]
    display: DisplayConfig
    buzzer: int | None
    grace_ms: int
    seal: SealBy = SealBy.BUTTON

    @property
    def ports(self) -> dict[Seat, str]:
        """Those of the readers that the table does not have to find."""
        return {seat: it.reader for seat, it in self.pockets.items() if it.reader != USB}

    def wiring(self, part: Literal["lid", "button", "led"]) -> dict[Seat, int]:
        """That part's pin at each seat which has one."""
        pins = {seat: getattr(pocket, part) for seat, pocket in self.pockets.items()}
        return {seat: pin for seat, pin in pins.items() if pin is not None}

    def pins(self) -> dict[str, int]:
        """Every GPIO pin that is set, by its key: {"gold.lid": 17, ...}."""
        pins = {
            f"{seat.section}.{key}": getattr(pocket, key)
            for seat, pocket in self.pockets.items()
            for key in ("lid", "button", "led")
        } | {"display.reset": self.display.reset, "table.buzzer": self.buzzer}
        return {key: pin for key, pin in pins.items() if pin is not None}


def load_config(path: Path, model: str | None = None) -> Config:
    """Read and check a config, for a Pi of this model (by default, for this machine)."""
    try:
        config = _build(read_sections(path))
        _check_readers(config)
        _check_pins(config, pi_name() if model is None else model)
    except BadConfig as error:
        raise BadConfig(f"{path}: {error.cause}", error.remedy) from error
    return config


def bus_pins(config: Config, model: str) -> list[tuple[int, str]]:
    """The pins that the readers and the display take, each with what it carries."""
    taken = []
    for seat, pocket in config.pockets.items():
        for pin, line in zip(uart_pins(pocket.reader, model) or (), ("TX", "RX"), strict=False):
            taken.append((pin, f"{line} of {pocket.reader} ({seat.section}.reader)"))
    bus = config.display.i2c_bus
    for pin, line in zip(I2C_BUSES.get(bus, ()), ("SDA", "SCL"), strict=False):
        taken.append((pin, f"{line} of I²C bus {bus} (display.i2c_bus)"))
    return taken


def _build(sections: Mapping[str, Section]) -> Config:
    display, table = sections["display"], sections["table"]
    return Config(
        pockets={seat: _pocket(sections[seat.section]) for seat in SEATS},
        display=DisplayConfig(
            driver=display.choice("driver", DRIVERS),
            i2c_bus=display.number("i2c_bus", range(256), "the N of /dev/i2c-N, usually 1"),
            address=display.number(
                "address", range(0x08, 0x78), "0x3C or 0x3D (a board marked 0x78 or 0x7A)"
            ),
            reset=display.optional_pin("reset"),
        ),
        buzzer=table.optional_pin("buzzer"),
        grace_ms=(
            table.number("grace_ms", range(60_001), "a time from 0 to 60000 ms")
            if "grace_ms" in table
            else DEFAULT_GRACE_MS
        ),
        seal=SealBy(table.choice("seal", tuple(SealBy))) if "seal" in table else SealBy.BUTTON,
    )


def _pocket(section: Section) -> PocketConfig:
    reader = section.path("reader")
    return PocketConfig(
        reader=USB if reader.lower() == USB else reader,
        lid=section.optional_pin("lid"),
        button=section.pin("button"),
        led=section.optional_pin("led"),
    )


def _check_readers(config: Config) -> None:
    gold, silver = (config.pockets[seat].reader for seat in SEATS)
    if gold != USB and os.path.realpath(gold) == os.path.realpath(silver):
        raise BadConfig(
            f"gold.reader and silver.reader are the same port ({silver})",
            "Give each reader a port of its own.",
        )


def _check_pins(config: Config, model: str) -> None:
    taken = dict(bus_pins(config, model))
    pins = config.pins()
    free = [pin for pin in range(4, 28) if pin not in taken and pin not in pins.values()]
    for key, pin in pins.items():
        if pin in taken:
            raise BadConfig(
                f"{key} is GPIO {pin}, which is already {taken[pin]}",
                f"Move it to a free pin, such as {free[-1]}.",
            )
        taken[pin] = key
