"""The lines of config.txt that take something which the table's config needs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from obolos.config import Config, bus_pins
from obolos.pi import overlays
from obolos.pi.config_txt import ConfigLine, ConfigTxt, Overlay
from obolos.pi.pins import uart_pins


@dataclass(frozen=True)
class Clash:
    line: ConfigLine
    why: str
    parameter: str | None = None  # of a dtparam line, whose others are harmless

    def __str__(self) -> str:
        return f"{self.line} {self.why}"


def clashes(boot: ConfigTxt, config: Config) -> Iterator[Clash]:
    model = boot.board.name if boot.board else ""
    uses = dict(bus_pins(config, model)) | {pin: key for key, pin in config.pins().items()}
    buses = _buses(boot, config, model)
    for overlay in boot.overlays:
        if why := _harm(overlay, boot, uses, buses):
            yield Clash(overlay.line, why)
    for parameter in overlays.BOARD_PARAMETERS:
        for value, line in boot.possible(f"dtparam={parameter}"):
            if why := _takes(overlays.board_pins(parameter, value), uses):
                yield Clash(line, why, parameter)


def _buses(boot: ConfigTxt, config: Config, model: str) -> dict[str, set[int]]:
    """The overlays that give the table its UARTs and I²C, each with those pins."""
    ports = [set(uart_pins(pocket.reader, model) or ()) for pocket in config.pockets.values()]
    uarts = {
        name: overlays.default_pins(name, boot.chip) for name in (f"uart{n}" for n in range(6))
    }
    buses = {name: pins for name, pins in uarts.items() if pins and pins in ports}
    if uarts["uart1"] == uarts["uart0"]:  # the mini UART, which would take the good one's pins
        buses.pop("uart1", None)
    if config.display.i2c_bus == 1:
        buses["i2c1"] = overlays.default_pins("i2c1", boot.chip)
    return buses


def _harm(
    overlay: Overlay, boot: ConfigTxt, uses: Mapping[int, str], buses: Mapping[str, set[int]]
) -> str | None:
    name, pins = overlays.name_on(boot.chip, overlay), overlays.pins_of(overlay, boot.chip)
    if name in ("gpio-no-irq", "gpio-no-bank0-irq"):
        return "keeps the lids and buttons from being noticed"
    if name == "miniuart-bt" and boot.says("dtoverlay=disable-bt"):
        return "gives Bluetooth a UART, against dtoverlay=disable-bt"
    if name.startswith("midi-") and name.removeprefix("midi-") in buses:
        return "changes the speed of a reader's port"
    ours = buses.get(name, set())
    if moved := sorted(ours - pins):
        return f"moves {uses[moved[0]]} away from GPIO {moved[0]}"
    return _takes(pins - ours, uses)


def _takes(pins: set[int], uses: Mapping[int, str]) -> str | None:
    taken = sorted(pins & uses.keys())
    return f"takes GPIO {taken[0]}, which is {uses[taken[0]]}" if taken else None
