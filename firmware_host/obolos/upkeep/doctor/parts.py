"""The screen and the pins, each taken for a moment and let go."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing, suppress

from PIL import Image, ImageDraw

from obolos.config import Config, DisplayConfig
from obolos.devices import panel
from obolos.devices.errors import NoGpio, NoResetPin, PanelError, PanelSilent, PinsError
from obolos.devices.oled import SIZE, Oled
from obolos.devices.pins import probe
from obolos.upkeep.doctor.findings import INSTALL, Finding, failed, ok, warning

SHOW_FOR = 1.5  # seconds
ADDRESSES = {0x3C, 0x3D}
_PIN_HELD = "`gpioinfo` names what holds it: stop that, or move the wire to a free pin."


def display(config: DisplayConfig) -> Finding:
    try:
        took = panel.probe(
            config.driver, config.i2c_bus, config.address, _test_card(), SHOW_FOR, config.reset
        )
    except NoResetPin as error:
        return failed("display", str(error), _PIN_HELD)
    except PanelSilent as error:
        return failed("display", str(error), _to_wake(config))
    except PanelError as error:
        return failed("display", str(error), f"Check display.i2c_bus. {INSTALL}.")
    return ok(
        "display",
        f"0x{config.address:02X} took a frame in {1000 * took:.0f} ms. It showed a crossed box: "
        f"if that was not whole, the driver is not {config.driver}. If it stayed dark, "
        f"{_to_reset(config)}",
    )


def _test_card() -> Image.Image:
    """The wrong driver shifts or scrambles the picture, which cuts a line along its edges."""
    card = Image.new("1", SIZE)
    right, bottom = SIZE[0] - 1, SIZE[1] - 1
    pen = ImageDraw.Draw(card)
    pen.rectangle((0, 0, right, bottom), outline=1)
    pen.line((0, 0, right, bottom), fill=1)
    pen.line((0, bottom, right, 0), fill=1)
    return card


def _to_wake(config: DisplayConfig) -> str:
    for address in sorted(ADDRESSES - {config.address}):
        oled = Oled(config.driver, config.i2c_bus, address, config.reset)
        with suppress(PanelError), closing(oled):
            oled.open()
            return f"One answers at 0x{address:02X}: set display.address to that."
    return (
        "Check SDA (header pin 3), SCL (pin 5), power and ground. Many modules come set for SPI, "
        f"and need a bridge moved for I²C. Then {_to_reset(config)}. Some boards never "
        "acknowledge until their data out (D2) is bridged to SDA: see wiring/README.md."
    )


def _to_reset(config: DisplayConfig) -> str:
    if config.reset is None:
        return "wire a seven-pin board's RES to a pin, and name that as display.reset"
    return f"check that a seven-pin board's RES is on GPIO {config.reset}"


def pins(config: Config) -> Iterator[Finding]:
    wiring = config.wiring
    try:
        found = probe(wiring("lid"), wiring("button"), wiring("led"), config.buzzer)
    except NoGpio as error:
        yield failed("pins", str(error), f"{INSTALL}.")
        return
    except PinsError as error:
        yield failed("pins", str(error), _PIN_HELD)
        return

    lids = (f"{seat.section} lid {'shut' if shut else 'open'}" for seat, shut in found.shut.items())
    tried = config.pins().keys() - {"display.reset"}  # the display's check has that
    yield ok("pins", "; ".join([f"all {len(tried)} can be used", *lids]))
    for seat in (seat for seat, down in found.down.items() if down):
        yield failed(
            f"{seat.section} button",
            f"GPIO {config.pockets[seat].button} reads as pressed",
            "If nobody is pressing it, wire its normally open contacts, and look for a short.",
        )
    if config.buzzer is not None and not found.can_sound:
        text = f"{found.library} cannot play notes"
        yield warning("buzzer", text, "Unset GPIOZERO_PIN_FACTORY.")
