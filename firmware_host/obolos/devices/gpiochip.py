"""Which of gpiozero's pin factories to use, and which GPIO chip."""

from __future__ import annotations

import os
from contextlib import ExitStack
from typing import Any

from gpiozero import Device

from obolos.devices.errors import NoGpio

# The header's chip on a Pi 5, a Pi 4, and those before. Its number changes between kernels.
LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
_CHIPS = range(64)


def pin_factory(cleanup: ExitStack) -> Any:
    """The one already set, else the one GPIOZERO_PIN_FACTORY names, else lgpio's."""
    if Device.pin_factory is not None:
        return Device.pin_factory
    name = os.environ.get("GPIOZERO_PIN_FACTORY", "lgpio").lower()
    try:
        if name != "lgpio":
            Device.ensure_pin_factory()
            return Device.pin_factory
        factory = _lgpio_factory()
    except NoGpio:
        raise
    except Exception as error:  # each library has errors of its own
        raise NoGpio(f"the pin library {name} does not start: {error}") from None
    cleanup.callback(factory.close)
    return factory


def _lgpio_factory() -> Any:
    try:
        import lgpio
    except ModuleNotFoundError:
        raise NoGpio(
            "lgpio is not installed: on a Pi, install python3-lgpio;"
            " elsewhere, set GPIOZERO_PIN_FACTORY=mock"
        ) from None
    from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
    from gpiozero.pins.local import LocalPiFactory

    for chip in _CHIPS:
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            continue
        if lgpio.gpio_get_chip_info(handle)[3] in LABELS:
            # Not LGPIOFactory(chip): the gpiozero that Raspberry Pi OS ships ignores the number.
            factory = LGPIOFactory.__new__(LGPIOFactory)
            LocalPiFactory.__init__(factory)
            factory._handle, factory._chip, factory.pin_class = handle, chip, LGPIOPin
            return factory
        lgpio.gpiochip_close(handle)
    raise NoGpio("no Raspberry Pi GPIO chip can be opened: on a Pi, join the group gpio")
