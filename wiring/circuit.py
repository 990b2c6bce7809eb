"""Every part and wire of a table, as plain data. An end of a wire is written PART:PIN."""

from __future__ import annotations

from dataclasses import dataclass

from obolos.pi.models import Model, ReaderPort
from obolos.pi.pins import header_pin
from wiring.choices import BUZZER, CONTROLS, RESET, SCL, SDA, SIDES


@dataclass(frozen=True)
class Part:
    kind: str
    pins: tuple[str, ...] = ()  # none for a resistor, which is drawn in line
    note: str | None = None


@dataclass(frozen=True)
class Wire:
    start: str
    end: str
    colour: str


def _parts() -> dict[str, Part]:
    parts = {
        "REGULATOR": Part("5 V to 3.3 V, 600 mA or more", ("VIN", "GND", "VOUT")),
        "DISPLAY": Part(
            '2.42" SSD1309 OLED, set for I²C',
            ("VCC", "SDA", "SCL", "GND", "CS", "DC", "RES"),
            "Also marked DIN (SDA), CLK (SCL), RST (RES)",
        ),
        "USB": Part("The Pi's USB socket"),
        "ADAPTER": Part("USB serial adapter", ("USB", "TXD", "RXD", "GND"), "3.3 V logic"),
        "R_BASE": Part("1 kΩ"),
        "TRANSISTOR": Part("NPN, 2N2222 or BC337", ("base", "emitter", "collector")),
        "BUZZER": Part("Passive buzzer", ("minus", "plus")),
        "DIODE": Part("1N4148", ("anode", "cathode"), "The band marks the cathode"),
    }
    # Power faces the regulator, which is drawn between the two.
    reader_pins = {"GOLD": ("RXD", "TXD", "GND", "VCC"), "SILVER": ("GND", "VCC", "RXD", "TXD")}
    for side in map(str.upper, SIDES):
        parts |= {
            f"{side}_READER": Part("PN532", reader_pins[side], "Both DIP switches off (UART)"),
            f"{side}_LID": Part("Reed switch, closed when shut", ("a", "b")),
            f"{side}_BUTTON": Part("Push button", ("a", "b")),
            f"R_{side}": Part("470 Ω"),
            f"{side}_LED": Part("LED", ("anode", "cathode"), "The long leg is the anode"),
        }
    return parts


PARTS = _parts()

# The header has just enough grounds for every switch and LED to get its own.
_GROUNDS = {"gold": (14, 20, 34), "silver": (25, 30, 39)}


def wires(model: Model) -> list[Wire]:
    """Graphviz stacks separate circuits from the bottom up, so the readers come last."""
    return [
        *_buzzer(),
        *_controls("silver"),
        *_controls("gold"),
        *_display(),
        *_signals("GOLD_READER", model.ports["gold"]),
        *_power(),
        *_signals("SILVER_READER", model.ports["silver"]),
    ]


def _gpio(number: int) -> str:
    return f"PI:{header_pin(number)}"


def _signals(reader: str, port: ReaderPort) -> list[Wire]:
    if port.pins:
        tx, rx = map(_gpio, port.pins)
        return [Wire(tx, f"{reader}:RXD", "green"), Wire(rx, f"{reader}:TXD", "white")]
    return [
        Wire("USB", "ADAPTER:USB", "grey"),
        Wire("ADAPTER:TXD", f"{reader}:RXD", "green"),
        Wire("ADAPTER:RXD", f"{reader}:TXD", "white"),
        Wire("ADAPTER:GND", f"{reader}:GND", "black"),
    ]


def _power() -> list[Wire]:
    feed = [Wire("PI:4", "REGULATOR:VIN", "red"), Wire("PI:6", "REGULATOR:GND", "black")]
    for reader in ("GOLD_READER", "SILVER_READER"):
        feed.append(Wire("REGULATOR:GND", f"{reader}:GND", "black"))
        feed.append(Wire("REGULATOR:VOUT", f"{reader}:VCC", "orange"))
    return feed


def _buzzer() -> list[Wire]:
    return [
        Wire(_gpio(BUZZER), "R_BASE", "violet"),
        Wire("R_BASE", "TRANSISTOR:base", "violet"),
        Wire("PI:6", "TRANSISTOR:emitter", "black"),
        Wire("TRANSISTOR:collector", "BUZZER:minus", "brown"),
        Wire("PI:17", "BUZZER:plus", "orange"),
        Wire("BUZZER:minus", "DIODE:anode", "brown"),
        Wire("BUZZER:plus", "DIODE:cathode", "orange"),
    ]


def _display() -> list[Wire]:
    return [
        Wire("PI:1", "DISPLAY:VCC", "orange"),
        Wire(_gpio(SDA), "DISPLAY:SDA", "blue"),
        Wire(_gpio(SCL), "DISPLAY:SCL", "yellow"),
        # In I²C mode DC is the address's last bit: low gives 0x3C.
        *(Wire("PI:9", f"DISPLAY:{pin}", "black") for pin in ("GND", "CS", "DC")),
        Wire(_gpio(RESET), "DISPLAY:RES", "white"),
    ]


def _controls(side: str) -> list[Wire]:
    pins, name = CONTROLS[side], side.upper()
    lid_ground, button_ground, led_ground = (f"PI:{number}" for number in _GROUNDS[side])
    return [
        Wire(_gpio(pins["lid"]), f"{name}_LID:a", "blue"),
        Wire(lid_ground, f"{name}_LID:b", "black"),
        Wire(_gpio(pins["button"]), f"{name}_BUTTON:a", "yellow"),
        Wire(button_ground, f"{name}_BUTTON:b", "black"),
        Wire(_gpio(pins["led"]), f"R_{name}", "violet"),
        Wire(f"R_{name}", f"{name}_LED:anode", "violet"),
        Wire(led_ground, f"{name}_LED:cathode", "black"),
    ]
