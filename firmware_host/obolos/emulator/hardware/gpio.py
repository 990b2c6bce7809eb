"""The Pi's header with things wired to it, and gpiozero's mock pins as the way in."""

from __future__ import annotations

import errno
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPWMPin


class PinHeader:
    """The world's side of the pins. It outlasts every program that claims them."""

    def __init__(self, changed: Callable[[], None] = lambda: None) -> None:
        self.grounded: set[int] = set()  # by a closed switch
        self.outputs: dict[int, tuple[float, float | None]] = {}  # duty and hertz, where not low
        self.held = False  # by another program
        self.lock = threading.RLock()
        self.on_switch: Callable[[int, bool, bool], None] = lambda pin, closed, edge: None
        self._changed = changed

    def switch(self, pin: int, closed: bool, edge: bool = True) -> None:
        with self.lock:
            (self.grounded.add if closed else self.grounded.discard)(pin)
            self.on_switch(pin, closed, edge)

    def drive(self, pin: int, duty: float, hertz: float | None) -> None:
        before = self.outputs.get(pin)
        if duty:
            self.outputs[pin] = (duty, hertz)
        else:
            self.outputs.pop(pin, None)
        if self.outputs.get(pin) != before:
            self._changed()


class _Pin(MockPWMPin):  # type: ignore[misc]
    _state: float

    def _set_pull(self, value: str) -> None:
        with self.factory.header.lock:
            super()._set_pull(value)

    def drive_high(self) -> None:
        """gpiozero does this whenever it sets the pull-up, but a closed switch is stronger."""
        if self._number in self.factory.header.grounded:
            super().drive_low()
        else:
            super().drive_high()

    def follow(self, closed: bool, edge: bool) -> None:
        if self._function != "input":
            return
        high = not closed and self._pull == "up"
        if not edge:
            self._state = high
        elif high:
            self.drive_high()
        else:
            self.drive_low()

    def _get_state(self) -> float:
        self.factory.check_free()
        return self._state

    def _change_state(self, value: float) -> bool:
        changed: bool = super()._change_state(value)
        del self.states[:-1]  # the mock's history would grow for ever
        self._show()
        return changed

    def _set_frequency(self, value: float | None) -> None:
        super()._set_frequency(value)
        self._show()

    def _set_function(self, value: str) -> None:
        super()._set_function(value)
        self._show()

    def _show(self) -> None:
        duty = self._state if self._function == "output" else 0
        self.factory.header.drive(self._number, duty, self._frequency)


class _Factory(MockFactory):  # type: ignore[misc]
    def __init__(self, header: PinHeader) -> None:
        super().__init__(revision="c03111", pin_class=_Pin)  # a Pi 4
        self.header = header
        header.on_switch = self._follow

    def pin(self, name: int | str, *args: Any, **options: Any) -> Any:
        self.check_free()
        with self.header.lock:
            return super().pin(name, *args, **options)

    def check_free(self) -> None:
        if self.header.held:
            raise OSError(errno.EBUSY, "GPIO busy")

    def _follow(self, number: int, closed: bool, edge: bool) -> None:
        for pin in self.pins.values():
            if pin._number == number:
                pin.follow(closed, edge)


@contextmanager
def installed(header: PinHeader) -> Iterator[None]:
    """Meanwhile, gpiozero's pins in this process are those of this header."""
    before, factory = Device.pin_factory, _Factory(header)
    Device.pin_factory = factory
    try:
        yield
    finally:
        Device.pin_factory = before
        with header.lock:
            factory.close()
