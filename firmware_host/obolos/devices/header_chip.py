"""The kernel's chip for the header's pins. This loads quickly, since it needs only libgpiod."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing, suppress

import gpiod
from gpiod.line import Bias, Direction

from obolos.pi.pins import GPIO_CHIPS

CONSUMER = "obolos"  # as `gpioinfo` shows it


def open_chip() -> gpiod.Chip | None:
    for number in range(64):
        with suppress(OSError):
            chip = gpiod.Chip(f"/dev/gpiochip{number}")
            if chip.get_info().label in GPIO_CHIPS:
                return chip
            chip.close()
    return None


def release(pins: Iterable[int]) -> None:
    """Makes each an input that is pulled low, as at power-up. One that is in use is left alone."""
    if (chip := open_chip()) is None:
        return
    resting = gpiod.LineSettings(direction=Direction.INPUT, bias=Bias.PULL_DOWN)
    with closing(chip):
        for pin in pins:
            with suppress(OSError):
                chip.request_lines({pin: resting}, CONSUMER).release()
