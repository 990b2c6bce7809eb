"""The `obolos` command, with its pins and I²C bus leading to the stand that started it.

The readers need no such help: a pseudo-terminal can be opened from any process.
"""

from __future__ import annotations

import os
import signal
import socket
import sys
import time
from functools import partial
from types import SimpleNamespace

from obolos.cli import main
from obolos.emulator.hardware import gpio, i2c
from tests.support.line import Line


def _skip(seconds: float) -> None:
    steady = time.monotonic
    vars(time)["monotonic"] = lambda: steady() + seconds


def visit(descriptors: str, *arguments: str) -> None:
    bus, outputs, switches = (Line(socket.socket(fileno=int(n))) for n in descriptors.split(","))
    header = gpio.PinHeader()
    vars(header)["drive"] = partial(outputs.call, "drive")
    header.grounded, header.held = outputs.call("state")

    def hang_up() -> None:  # never outlive the stand
        os.kill(os.getpid(), signal.SIGKILL)

    def spike(pin: int) -> None:
        """The clock stands still meanwhile: a busy machine would stretch it into an opening."""
        steady, instant = time.monotonic, time.monotonic()
        vars(time)["monotonic"] = lambda: instant
        header.switch(pin, False)
        header.switch(pin, True)
        vars(time)["monotonic"] = steady

    switches.serve(
        hang_up,
        switch=header.switch,
        spike=spike,
        skip=_skip,
        hold=partial(setattr, header, "held"),
    )
    wires = SimpleNamespace(write=partial(bus.call, "write"), read=partial(bus.call, "read"))
    with i2c.installed(wires), gpio.installed(header):
        main(arguments, prog_name="obolos")


if __name__ == "__main__":
    visit(*sys.argv[1:])
