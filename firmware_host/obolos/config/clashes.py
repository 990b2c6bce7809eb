"""The lines of config.txt that take something which the table's config needs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from obolos.config import Config, bus_pins
from obolos.pi import overlays
from obolos.pi.config_txt import ConfigLine, ConfigTxt, Overlay
from obolos.pi.pins import I2C_BUSES, uart_pins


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
    if config.display.i2c_bus == 0:  # cameras share this bus, and many lines turn it on
        uses = {pin: use for pin, use in uses.items() if pin not in I2C_BUSES[0]}
    buses = _buses(boot, config, model)
    for overlay in boot.overlays:
        if why := _harm(overlay, boot, uses, buses) or _takes_usb(overlay, boot, config):
            yield Clash(overlay.line, why)
    board = overlays.takes(overlays.BOARD, boot.chip)
    for parameter in board.moves | board.adds:
        for value, line in boot.possible(f"dtparam={parameter}"):
            if why := _takes(board.given({parameter: value}), uses):
                yield Clash(line, why, parameter)


def _buses(boot: ConfigTxt, config: Config, model: str) -> dict[str, set[int]]:
    """The overlays that give the table its UARTs and I²C, each with those pins."""
    ports = [set(uart_pins(pocket.reader, model) or ()) for pocket in config.pockets.values()]
    uarts = {f"uart{n}": set(overlays.takes(f"uart{n}", boot.chip).pins) for n in range(6)}
    buses = {name: pins for name, pins in uarts.items() if pins and pins in ports}
    if uarts["uart1"] == uarts["uart0"]:  # the mini UART, which would take the good one's pins
        buses.pop("uart1", None)
    if config.display.i2c_bus == 1:
        buses["i2c1"] = set(I2C_BUSES[1])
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


def _takes_usb(overlay: Overlay, boot: ConfigTxt, config: Config) -> str | None:
    if overlay.name != "dwc2" or overlay.parameters.get("dr_mode") != "peripheral":
        return None
    if not boot.board or boot.board.model != "zero2w":
        return None
    ports = (pocket.reader for pocket in config.pockets.values())
    port = next((port for port in ports if not uart_pins(port, boot.board.name)), None)
    return port and f"takes the only USB port, which {port} needs"


def _takes(pins: set[int], uses: Mapping[int, str]) -> str | None:
    taken = sorted(pins & uses.keys())
    return f"takes GPIO {taken[0]}, which is {uses[taken[0]]}" if taken else None
