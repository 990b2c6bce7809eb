"""The four models of Pi that the table is wired for, with the ports and boot lines of each."""

from __future__ import annotations

from dataclasses import dataclass

from obolos.pi.boards import CORE_MHZ, Board, identify
from obolos.pi.pins import uart_pins

USB_PORT = "/dev/obolos/usb"  # systemd/70-obolos.rules gives an adapter this name


@dataclass(frozen=True)
class ReaderPort:
    """A reader's serial port. `pins` are the Pi's TX and RX; a USB adapter has none."""

    path: str
    pins: tuple[int, int] | None


@dataclass(frozen=True)
class Model:
    name: str  # its folder in wiring/, and the installer's --model
    title: str
    uart_lines: tuple[str, ...]
    silver: str
    gold: str = "/dev/ttyAMA0"

    @property
    def ports(self) -> dict[str, ReaderPort]:
        paths = {"gold": self.gold, "silver": self.silver}
        return {side: ReaderPort(path, uart_pins(path, self.title)) for side, path in paths.items()}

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


_FIRST_UART = ("enable_uart=1", "dtoverlay=disable-bt")  # Bluetooth has it otherwise

MODELS = {
    model.name: model
    for model in (
        Model("pi3", "Raspberry Pi 3", _FIRST_UART, USB_PORT),
        Model("pi4", "Raspberry Pi 4", (*_FIRST_UART, "dtoverlay=uart3"), "/dev/ttyAMA3"),
        Model(
            "pi5", "Raspberry Pi 5", ("dtoverlay=uart0-pi5", "dtoverlay=uart2-pi5"), "/dev/ttyAMA2"
        ),
        Model("zero2w", "Raspberry Pi Zero 2 W", _FIRST_UART, USB_PORT),
    )
}
