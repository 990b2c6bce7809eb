"""The config file's sections and keys. Every refusal names its key and remedy."""

from __future__ import annotations

import json
import tomllib
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from obolos.config.errors import BadConfig
from obolos.model.seats import SEATS
from obolos.system.text import decode

# The fullest config has under 1 kB. The cap is low because tomllib's memory grows with the square
# of a key's depth: 40 kB of a.a.a… takes 1.5 GB.
LARGEST = 8_000  # bytes

_POCKET_KEYS = ("reader", "lid", "button", "led")
_KEYS = {
    **{seat.section: _POCKET_KEYS for seat in SEATS},
    "display": ("driver", "i2c_bus", "address", "reset"),
    "table": ("buzzer", "grace_ms", "seal"),
}


def read_sections(path: Path) -> dict[str, Section]:
    """Every section that a config can have. One that the file lacks is empty."""
    document = _read(path)
    for name in document:
        if name not in _KEYS:
            raise BadConfig(f"{_shown(name)} is not a known section", _instead(name, _KEYS))
    return {name: Section(name, document) for name in _KEYS}


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST + 1)
    except OSError as error:
        raise BadConfig(
            f"cannot be read ({error.strerror})",
            "Check the path; wiring/ has a config for each Pi.",
        ) from error
    if len(data) > LARGEST:
        raise BadConfig(
            f"is over {LARGEST // 1000} kB, far more than a config needs",
            "Check the path, or shorten its comments.",
        )
    try:
        # Text pasted from a web page has no-break spaces, which TOML refuses and nobody can see.
        return tomllib.loads(decode(data).replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise BadConfig(
            f"is not valid TOML: {error}",
            'Write each key once, as key = value, with text in "straight quotes" and numbers bare.',
        ) from error


class Section:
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
        wanted = 'the path of a serial port in quotes, such as "/dev/ttyAMA0", or "usb"'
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
        except (ValueError, RecursionError):  # too many digits, or nested too deeply, to print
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
