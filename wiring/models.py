"""The one source of every port and pin. The installer reads it too, so it needs no packages."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from obolos.pi.boards import CORE_MHZ, Board, identify

HERE = Path(__file__).resolve().parent
SIDES = ("gold", "silver")

# BCM numbers, the same on every model.
CONTROLS = {
    "gold": {"lid": 17, "button": 22, "led": 16},
    "silver": {"lid": 27, "button": 23, "led": 26},
}
BUZZER = 18
I2C_BUS, SDA, SCL, RESET = 1, 2, 3, 25

# The 40-pin header, two pins to a row: HEADER[1] is "3V3".
_ROWS = """
    3V3 5V   GPIO2 5V   GPIO3 GND   GPIO4 GPIO14   GND GPIO15
    GPIO17 GPIO18   GPIO27 GND   GPIO22 GPIO23   3V3 GPIO24   GPIO10 GND
    GPIO9 GPIO25   GPIO11 GPIO8   GND GPIO7   GPIO0 GPIO1   GPIO5 GND
    GPIO6 GPIO12   GPIO13 GND   GPIO19 GPIO16   GPIO26 GPIO20   GND GPIO21
"""
HEADER = dict(enumerate(_ROWS.split(), start=1))


@dataclass(frozen=True)
class Port:
    """A reader's serial port. `pins` are the Pi's TX and RX; a USB adapter has none."""

    path: str
    pins: tuple[int, int] | None


@dataclass(frozen=True)
class Model:
    name: str  # its folder, and the installer's --model
    title: str
    board: str  # a pattern for the start of /proc/device-tree/model
    uart_lines: tuple[str, ...]
    silver: Port
    gold: Port = Port("/dev/ttyAMA0", (14, 15))

    @property
    def ports(self) -> dict[str, Port]:
        return {"gold": self.gold, "silver": self.silver}

    @property
    def boot_lines(self) -> tuple[str, ...]:
        """What config.txt needs. At the usual 100 kHz a frame would take 93 ms."""
        clock = CORE_MHZ.get(self.typical.chip)
        held = [f"core_freq_min={clock[1]}"] if clock else []
        return ("dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000", *held, *self.uart_lines)

    @property
    def typical(self) -> Board:
        board = identify(self.title)
        assert board
        return board

    @property
    def folder(self) -> Path:
        return HERE / self.name


_USB = Port("/dev/obolos/usb", None)  # named by systemd/70-obolos.rules
_FIRST_UART = ("enable_uart=1", "dtoverlay=disable-bt")  # Bluetooth has it otherwise

MODELS = {
    model.name: model
    for model in (
        Model("pi3", "Raspberry Pi 3", r"Raspberry Pi 3 Model", _FIRST_UART, _USB),
        Model(
            "pi4",
            "Raspberry Pi 4",
            r"Raspberry Pi 4 Model",
            (*_FIRST_UART, "dtoverlay=uart3"),
            Port("/dev/ttyAMA3", (4, 5)),
        ),
        Model(
            "pi5",
            "Raspberry Pi 5",
            r"Raspberry Pi 5 Model",
            ("dtoverlay=uart0-pi5", "dtoverlay=uart2-pi5"),
            Port("/dev/ttyAMA2", (4, 5)),
        ),
        Model("zero2w", "Raspberry Pi Zero 2 W", r"Raspberry Pi Zero 2\b", _FIRST_UART, _USB),
    )
}
RECOMMENDED = "pi4"  # the one that the build guide follows


def recognise(board: str) -> Model | None:
    return next((model for model in MODELS.values() if re.match(model.board, board)), None)


def header_pin(gpio: int) -> int:
    return next(number for number, name in HEADER.items() if name == f"GPIO{gpio}")
