"""The 40-pin header, and the pins of each UART and I²C bus. Pins are BCM numbers."""

from __future__ import annotations

import os
from pathlib import Path

from obolos.pi.boards import Processor, identify

# Two pins to a row, as on the board: HEADER[1] is "3V3".
_ROWS = """
    3V3 5V   GPIO2 5V   GPIO3 GND   GPIO4 GPIO14   GND GPIO15
    GPIO17 GPIO18   GPIO27 GND   GPIO22 GPIO23   3V3 GPIO24   GPIO10 GND
    GPIO9 GPIO25   GPIO11 GPIO8   GND GPIO7   GPIO0 GPIO1   GPIO5 GND
    GPIO6 GPIO12   GPIO13 GND   GPIO19 GPIO16   GPIO26 GPIO20   GND GPIO21
"""
HEADER = dict(enumerate(_ROWS.split(), start=1))
GPIOS = range(28)
# The header's chip on a Pi 5, a Pi 4, and those before. Its number changes between kernels.
GPIO_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
I2C_BUSES = {0: (0, 1), 1: (2, 3)}  # SDA and SCL

# TX and RX. A Pi 4 and a Pi 5 number their extra UARTs differently.
_FIRST_UART = {"ttyAMA0": (14, 15), "ttyS0": (14, 15), "serial0": (14, 15)}
_EXTRA_UARTS = {
    Processor.PI4: {"ttyAMA2": (0, 1), "ttyAMA3": (4, 5), "ttyAMA4": (8, 9), "ttyAMA5": (12, 13)},
    Processor.PI5: {"ttyAMA1": (0, 1), "ttyAMA2": (4, 5), "ttyAMA3": (8, 9), "ttyAMA4": (12, 13)},
}
# A config may be checked on a laptop. There, a port is taken to be wired as in wiring/.
_ELSEWHERE = _EXTRA_UARTS[Processor.PI4] | {"ttyAMA2": _EXTRA_UARTS[Processor.PI5]["ttyAMA2"]}


def header_pin(gpio: int) -> int:
    return next(number for number, name in HEADER.items() if name == f"GPIO{gpio}")


def uart_pins(port: str, board_name: str) -> tuple[int, int] | None:
    """The Pi's TX and RX pins behind this port, or None if it is not on the header."""
    board = identify(board_name)
    extra = _EXTRA_UARTS.get(board.chip, _ELSEWHERE) if board else _ELSEWHERE
    return (_FIRST_UART | extra).get(Path(os.path.realpath(port)).name)
