"""The config file: which port and pin each part is on. Every refusal names its key and remedy."""

from __future__ import annotations

import json
import os
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

from obolos.model.seats import SEATS, Seat
from obolos.rules import ObolosError
from obolos.system.text import LIMIT, decode

INSTALLED_CONFIG = Path("/etc/obolos/config.toml")
MODEL_FILE = Path("/proc/device-tree/model")
DRIVERS = ("ssd1309", "ssd1306", "sh1106")
DEFAULT_GRACE_MS = 400

_POCKET_KEYS = ("reader", "lid", "button", "led")
_KEYS = {
    **{seat.section: _POCKET_KEYS for seat in SEATS},
    "display": ("driver", "i2c_bus", "address", "reset"),
    "table": ("buzzer", "grace_ms"),
}

# BCM pins as (TX, RX) and (SDA, SCL). A Pi 4 and a Pi 5 number their extra UARTs differently;
# on any other machine a name means what it means in wiring/.
_FIRST_UART = {"ttyAMA0": (14, 15), "ttyS0": (14, 15), "serial0": (14, 15)}
_PI4_UARTS = {"ttyAMA2": (0, 1), "ttyAMA3": (4, 5), "ttyAMA4": (8, 9), "ttyAMA5": (12, 13)}
_PI5_UARTS = {"ttyAMA1": (0, 1), "ttyAMA2": (4, 5), "ttyAMA3": (8, 9), "ttyAMA4": (12, 13)}
_WIRED_UARTS = {"ttyAMA2": _PI5_UARTS["ttyAMA2"], "ttyAMA3": _PI4_UARTS["ttyAMA3"]}
_I2C_BUSES = {0: (0, 1), 1: (2, 3)}

# A comment, a string of each of TOML's four kinds (closed or not), or any other character.
_TOKEN = re.compile(
    r"#[^\n]*"
    r'|"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]|\\.)*+"?'
    r"|'[^'\n]*'?"
    r"|\S",
    re.DOTALL,
)
_MOST_MARKS = 200  # of . = , [ and {: the fullest config has under 50
_MOST_TEXT = 16_000  # characters, less comments and spaces


class BadConfig(ObolosError):
    """The config cannot be used as it stands."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return f"{self.cause}. {self.remedy}"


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
        config = _build(_read(path))
        _check_readers(config)
        _check_pins(config, read_model() if model is None else model)
    except BadConfig as error:
        raise BadConfig(f"{path}: {error.cause}", error.remedy) from error
    return config


def read_model(file: Path = MODEL_FILE) -> str:
    """The board's own name, such as "Raspberry Pi 4 Model B Rev 1.5"; empty on a laptop."""
    try:
        return file.read_text(errors="replace").strip("\0\n ")
    except OSError:
        return ""


def uart_pins(reader: str, model: str) -> tuple[int, int] | None:
    """The Pi's TX and RX pins behind this port, or None if it is not on the header."""
    if any(name in model for name in ("Pi 5", "Compute Module 5")):
        extra = _PI5_UARTS
    elif any(name in model for name in ("Pi 4", "Compute Module 4")):
        extra = _PI4_UARTS
    else:
        extra = _PI4_UARTS | _WIRED_UARTS
    return (_FIRST_UART | extra).get(Path(os.path.realpath(reader)).name)


def bus_pins(config: Config, model: str) -> list[tuple[int, str]]:
    """The pins that the readers and the display take, each with what it carries."""
    taken = []
    for seat, pocket in config.pockets.items():
        for pin, line in zip(uart_pins(pocket.reader, model) or (), ("TX", "RX"), strict=False):
            taken.append((pin, f"{line} of {pocket.reader} ({seat.section}.reader)"))
    bus = config.display.i2c_bus
    for pin, line in zip(_I2C_BUSES.get(bus, ()), ("SDA", "SCL"), strict=False):
        taken.append((pin, f"{line} of I²C bus {bus} (display.i2c_bus)"))
    return taken


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            raw = file.read(LIMIT + 1)
    except OSError as error:
        raise BadConfig(
            f"cannot be read ({error.strerror})",
            "Check the path; wiring/ has a config for each Pi.",
        ) from error
    if len(raw) > LIMIT:
        raise BadConfig("is over 1 MB, so it is no config", "Check the path.")
    # Text pasted from a web page has no-break spaces, which TOML refuses and nobody can see.
    text = re.sub(r"""(".*?"|'.*?')|\xa0""", lambda found: found[1] or " ", decode(raw))
    text = re.sub(r"(?m)^```(?:toml)?$", "", text)  # and from a manual, perhaps its fence
    _check_size(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise BadConfig(
            f"is not valid TOML: {error}",
            'Write each key once, as key = value, with text in "straight quotes" and numbers bare.',
        ) from error


def _check_size(text: str) -> None:
    """tomllib's memory grows with the square of a key's depth: 40 kB of a.a.a… takes 1.5 GB."""
    marks = length = 0
    for token in _TOKEN.finditer(text):
        marks += token[0] in ".=,[{"
        length += 0 if token[0].startswith("#") else len(token[0])
        if marks > _MOST_MARKS or length > _MOST_TEXT:
            line = text.count("\n", 0, token.start()) + 1
            raise BadConfig(
                f"by line {line} it is far longer or more deeply nested than any config",
                "Check the path; a config has four sections, each of a few lines of key = value.",
            )


class _Section:
    """One [section] of the file, whose values are checked as they are taken."""

    def __init__(self, name: str, document: dict[str, Any]) -> None:
        self._name = name
        self._values = document.get(name, {})
        if not isinstance(self._values, dict):
            raise BadConfig(f"{name} must be a section", f"Write [{name}] on a line of its own.")
        for key in self._values:
            if key not in _KEYS[name]:
                raise BadConfig(
                    f"{name}.{_shown(key)} is not a known key", _instead(key, _KEYS[name])
                )

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def number(self, key: str, allowed: range, wanted: str) -> int:
        value = self._take(key, wanted)
        if type(value) is not int:
            raise self._wrong(key, f"{wanted}, as a whole number without quotes")
        if value not in allowed:
            raise self._wrong(key, wanted)
        return value

    def pin(self, key: str) -> int:
        return self.number(key, range(28), "a BCM pin number from 0 to 27 (not the header's)")

    def optional_pin(self, key: str) -> int | None:
        return self.pin(key) if key in self else None

    def path(self, key: str) -> str:
        wanted = 'the path of a serial port in quotes, such as "/dev/ttyAMA0"'
        value = self._take(key, wanted)
        if not isinstance(value, str) or not value.strip() or "\0" in value:
            raise self._wrong(key, wanted)
        return value.strip()

    def choice(self, key: str, choices: tuple[str, ...]) -> str:
        wanted = f"one of {', '.join(map(json.dumps, choices))}"
        value = str(self._take(key, wanted)).strip().lower()
        if value not in choices:
            raise self._wrong(key, wanted)
        return value

    def _take(self, key: str, wanted: str) -> object:
        if key not in self:
            raise BadConfig(
                f"{self._name}.{key} is missing", f"Add it under [{self._name}]: {wanted}."
            )
        return self._values[key]

    def _wrong(self, key: str, wanted: str) -> BadConfig:
        try:
            shown = json.dumps(self._values[key], default=str, ensure_ascii=False)[:60]
        except ValueError:  # a number too long to print
            shown = "far too large"
        return BadConfig(f"{self._name}.{key} is {shown}", f"Set it to {wanted}.")


def _shown(name: str) -> str:
    """A name that we don't know, short and safe for a terminal."""
    return name[:40] if name.isprintable() else repr(name[:40])


def _instead(unknown: str, known: Iterable[str]) -> str:
    """The remedy for a name that we don't know."""
    names = list(known)
    if homes := [f"[{name}]" for name, keys in _KEYS.items() if unknown in keys]:
        return f"Move it under {' or '.join(homes)}."
    if close := get_close_matches(unknown.lower(), names, n=1):
        return f"Did you mean {close[0]}?"
    return f"Remove it, or use one of: {', '.join(names)}."


def _build(document: dict[str, Any]) -> Config:
    for name in document:
        if name not in _KEYS:
            raise BadConfig(f"{_shown(name)} is not a known section", _instead(name, _KEYS))
    sections = {name: _Section(name, document) for name in _KEYS}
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
    )


def _pocket(section: _Section) -> PocketConfig:
    return PocketConfig(
        reader=section.path("reader"),
        lid=section.optional_pin("lid"),
        button=section.pin("button"),
        led=section.optional_pin("led"),
    )


def _check_readers(config: Config) -> None:
    gold, silver = (config.pockets[seat].reader for seat in SEATS)
    if os.path.realpath(gold) == os.path.realpath(silver):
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
