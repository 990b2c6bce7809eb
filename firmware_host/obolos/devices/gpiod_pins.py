"""A pin factory for gpiozero, on libgpiod. Nothing in it wakes while the pins are steady."""

from __future__ import annotations

import errno
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import gpiod
from gpiod.line import Bias, Direction, Edge, Value
from gpiozero import PinFixedPull, PinInvalidEdges, PinSetInput
from gpiozero.pins.local import LocalPiFactory
from gpiozero.pins.pi import PiPin

from obolos.devices.edges import Edges
from obolos.devices.header_chip import CONSUMER
from obolos.devices.wave import Wave

_FUNCTIONS = {"input": Direction.INPUT, "output": Direction.OUTPUT}
_PULLS = {"up": Bias.PULL_UP, "down": Bias.PULL_DOWN, "floating": Bias.DISABLED}


class GpiodPin(PiPin):  # type: ignore[misc]
    """Holds its line from its making to its closing. Ticks are the kernel's time of the edge."""

    def __init__(self, factory: GpiodFactory, info: Any) -> None:
        super().__init__(factory, info)
        self._settings = gpiod.LineSettings(direction=Direction.INPUT)
        try:
            self._request = factory.chip.request_lines({self._number: self._settings}, CONSUMER)
        except OSError as error:
            if error.errno == errno.EBUSY:
                holder = factory.chip.get_line_info(self._number).consumer or "a driver"
                error.strerror = f"it is busy, held by {holder}"
            raise
        self._function, self._pull = "input", ""
        self._hertz: float | None = None
        self._duty = 0.0
        self._wave: Wave | None = None

    def close(self) -> None:
        if self._request:
            try:
                self.when_changed = self.frequency = None
            finally:
                self._request.release()
                del self.factory.pins[self.info]

    def output_with_state(self, state: float) -> None:
        """In one step, or a pin that starts high would dip."""
        self._configure(direction=Direction.OUTPUT, output_value=Value(bool(state)))
        self._function, self._duty = "output", state

    def _get_function(self) -> str:
        return self._function

    def _set_function(self, value: str) -> None:
        self._configure(direction=_FUNCTIONS[value], output_value=Value.INACTIVE)
        self._function, self._duty = value, 0

    def _get_pull(self) -> str:
        return self._pull

    def _set_pull(self, value: str) -> None:
        if self.info.pull not in (value, ""):
            raise PinFixedPull(f"{self!r} has a pull-{self.info.pull} resistor on the board")
        self._configure(bias=_PULLS[value])
        self._pull = value

    def _get_state(self) -> float:
        if self._function == "output":
            return self._duty
        return self._request.get_value(self._number) is Value.ACTIVE

    def _set_state(self, value: float) -> None:
        if self._function != "output":
            raise PinSetInput(f"{self!r} is an input")
        if value != self._duty:
            self._drive(self._hertz, value)

    def _get_frequency(self) -> float | None:
        return self._hertz

    def _set_frequency(self, value: float | None) -> None:
        if value != self._hertz:
            self._drive(value, self._duty if value else 0)

    def _get_edges(self) -> str:
        return "both"

    def _set_edges(self, value: str) -> None:
        if value != "both":
            raise PinInvalidEdges("it takes both edges to tell a spike from a change")

    def _enable_event_detect(self) -> None:
        self._configure(edge_detection=Edge.BOTH)
        self.factory.edges.watch(self._request, bool(self.state), self._call_when_changed)

    def _disable_event_detect(self) -> None:
        self.factory.edges.forget(self._request)
        self._configure(edge_detection=Edge.NONE)

    def _configure(self, **changes: Any) -> None:
        settings = replace(self._settings, **changes)
        self._request.reconfigure_lines({self._number: settings})
        self._settings = settings

    def _drive(self, hertz: float | None, duty: float) -> None:
        if self._wave is not None:
            self._wave.stop()
        self._hertz, self._duty, self._wave = hertz, duty, None
        if hertz and 0 < duty < 1:
            self._wave = Wave(self._write, hertz, duty)
        else:
            self._write(bool(duty))

    def _write(self, high: bool) -> None:
        self._request.set_value(self._number, Value(high))


class GpiodFactory(LocalPiFactory):  # type: ignore[misc]
    """Takes over the chip, and closes it with itself."""

    kernel_edges = True  # none is lost, and ticks are seconds on the monotonic clock

    def __init__(self, chip: gpiod.Chip) -> None:
        super().__init__()
        self.pins: dict[Any, GpiodPin] = {}  # gpiozero's are shared, and closed, by all factories
        self.pin_class = GpiodPin
        self.chip, self.edges = chip, Edges()

    def close(self) -> None:
        with ExitStack() as stack:  # all of them, even if one fails
            stack.callback(self.chip.close)
            stack.callback(self.edges.close)
            for pin in self.pins.values():
                stack.callback(pin.close)
