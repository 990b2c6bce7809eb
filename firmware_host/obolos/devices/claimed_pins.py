"""The switches, LEDs and buzzer, claimed together and let go together."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import ExitStack, suppress
from typing import Any

from gpiozero import InputDevice, OutputDevice, PinPWMUnsupported, PWMOutputDevice

from obolos.devices.errors import PinUnavailable
from obolos.devices.gpiochip import claim, pin_factory
from obolos.model.seats import Seat

Wiring = Mapping[Seat, int]


class ClaimedPins:
    """Claims every pin, or none and raises a `PinsError`. Switches close to ground."""

    def __init__(self, lids: Wiring, buttons: Wiring, leds: Wiring, buzzer: int | None) -> None:
        self._claimed = ExitStack()
        try:
            self.factory = pin_factory(self._claimed)
            self.kernel_edges: bool = getattr(self.factory, "kernel_edges", False)
            self.lids = {seat: self._switch(pin, seat, "lid") for seat, pin in lids.items()}
            self.buttons = {s: self._switch(pin, s, "button") for s, pin in buttons.items()}
            self.leds = {seat: self._led(pin, seat) for seat, pin in leds.items()}
            self.buzzer = None if buzzer is None else self._buzzer(buzzer)
            self._claimed.callback(self.sound, 0)
            self.sound(0)
        except BaseException:
            self.close()
            raise

    def sound(self, hertz: float) -> None:
        """0 is silence."""
        if self.buzzer is None:
            return
        if hertz:
            self.buzzer.frequency, self.buzzer.value = hertz, 0.5
        else:
            self.buzzer.off()
            # Else closing it would write to the pin, and fail to free it if the chip had gone.
            self.buzzer.frequency = None

    def close(self) -> None:
        with suppress(Exception):  # the stack lets go of the rest even when one pin fails
            self._claimed.close()

    def _switch(self, pin: int, seat: Seat, kind: str) -> Any:
        part = f"the {seat.section} {kind}"
        return claim(self._claimed, InputDevice, pin, part, self.factory, pull_up=True)

    def _led(self, pin: int, seat: Seat) -> Any:
        led = claim(self._claimed, OutputDevice, pin, f"the {seat.section} LED", self.factory)
        self._claimed.callback(led.off)
        return led

    def _buzzer(self, pin: int) -> Any:
        try:
            return claim(self._claimed, PWMOutputDevice, pin, "the buzzer", self.factory)
        except PinUnavailable as error:
            if isinstance(error.__cause__, PinPWMUnsupported):
                return None
            raise
