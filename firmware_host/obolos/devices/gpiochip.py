"""Which of gpiozero's pin factories to use, on which GPIO chip, and how to claim a pin there."""

from __future__ import annotations

import os
import threading
from contextlib import ExitStack
from typing import Any

from gpiozero import Device

from obolos.devices.errors import NoGpio, PinUnavailable

_NO_CHIP = (
    "no Raspberry Pi GPIO chip can be opened: on a Pi, join the group gpio;"
    " elsewhere, set GPIOZERO_PIN_FACTORY=mock"
)
_choosing = threading.Lock()


def pin_factory(cleanup: ExitStack) -> Any:
    """The one already set, else the one GPIOZERO_PIN_FACTORY names, else ours on libgpiod."""
    name = os.environ.get("GPIOZERO_PIN_FACTORY", "").lower() or "gpiod"
    try:
        with _choosing:
            if Device.pin_factory is not None or name != "gpiod":
                Device.ensure_pin_factory()
                return Device.pin_factory
            factory = _gpiod_factory()
    except NoGpio:
        raise
    except Exception as error:  # each library has errors of its own
        raise NoGpio(f"the pin library {name} does not start: {error}") from None
    cleanup.callback(factory.close)
    return factory


def claim(cleanup: ExitStack, kind: type, pin: int, part: str, factory: Any, **options: Any) -> Any:
    """One of gpiozero's devices, which `cleanup` closes. A failure names the pin and the part."""
    try:
        # Ask for the bare pin first: a device that fails to get it keeps it reserved until the
        # garbage collector comes by, and every retry meanwhile is refused.
        factory.pin(pin)
        device = kind(pin, pin_factory=factory, **options)
    except Exception as error:  # each library has errors of its own
        raise PinUnavailable(f"GPIO {pin}, for {part}, cannot be claimed: {error}") from error
    cleanup.callback(device.close)
    return device


def _gpiod_factory() -> Any:
    from obolos.devices.gpiod_pins import GpiodFactory  # there is no libgpiod but on Linux
    from obolos.devices.header_chip import open_chip

    if (chip := open_chip()) is None:
        raise NoGpio(_NO_CHIP)
    return GpiodFactory(chip)
