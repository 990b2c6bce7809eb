"""The header pins that an overlay takes. wiring/overlay_pins.py finds them in the overlays."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from obolos.pi.boards import Processor
from obolos.pi.config_txt import Overlay, number

TABLE = Path(__file__).with_name("overlay_pins.json")
BOARD = "dtparam"  # the table's name for the board's own parameters

# Any overlay, a maker's own too, is believed where its line names a pin.
_NAMES_A_PIN = re.compile(r"(.*[-_])?(gpio|pin|gpiopin)")


@dataclass(frozen=True)
class Takes:
    """What one overlay takes on one processor. The last three are by parameter."""

    pins: list[int] = field(default_factory=list)  # with no parameters
    moves: dict[str, list[int]] = field(default_factory=dict)  # to the pin that it is set to
    adds: dict[str, list[int]] = field(default_factory=dict)  # when it is switched on
    drops: dict[str, list[int]] = field(default_factory=dict)  # likewise

    def given(self, parameters: Mapping[str, str]) -> set[int]:
        on = [name for name, value in parameters.items() if value != "0"]
        pins = {pin for pin in self.pins if not any(pin in self.drops.get(n, ()) for n in on)}
        pins.update(*(self.adds.get(name, ()) for name in on))
        moved = self.moves.keys() & parameters
        pins.difference_update(*(self.moves[name] for name in moved))
        return pins | _numbers(parameters, moved)


def takes(name: str, chip: Processor | None) -> Takes:
    """An unknown board is taken for a Pi 3, whose overlays most Pis have."""
    return _table(chip or Processor.PI3).get(name, Takes())


def name_on(chip: Processor | None, overlay: Overlay) -> str:
    """On a Pi 5, the firmware loads NAME-pi5 for NAME."""
    return overlay.name.removesuffix("-pi5") if chip is Processor.PI5 else overlay.name


def pins_of(overlay: Overlay, chip: Processor | None) -> set[int]:
    known, named = takes(overlay.name, chip), set(filter(_NAMES_A_PIN.fullmatch, overlay.own))
    cases = (overlay.parameters, overlay.parameters | overlay.doubtful)
    return {pin for given in cases for pin in known.given(given) | _numbers(given, named)}


def _numbers(parameters: Mapping[str, str], names: set[str]) -> set[int]:
    return {pin for name in names if (pin := number(parameters[name])) is not None}


@cache
def _table(chip: Processor) -> dict[str, Takes]:
    rows = json.loads(TABLE.read_bytes())
    return {name: Takes(**fields) for name, chips, fields in rows if chip.name in chips}
