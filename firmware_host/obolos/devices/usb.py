"""The USB serial ports that are plugged in. Listing them opens none."""

from __future__ import annotations

from dataclasses import dataclass

from serial.tools import list_ports

# The serial chips of ready-made PN532 readers. Arduinos and 3D printers have the same ones.
CHIPS = {"1A86:7523": "CH340", "10C4:EA60": "CP210x", "0403:6001": "FT232", "067B:2303": "PL2303"}


@dataclass(frozen=True)
class Adapter:
    """A port that is not on USB has only its device."""

    device: str  # its name, which may change whenever it is plugged in
    usb_id: str = ""
    serial: str = ""
    socket: str = ""

    def __str__(self) -> str:
        return f"{self.device} ({CHIPS.get(self.usb_id, self.usb_id)})"


def plugged_in() -> list[Adapter]:
    """By socket. On macOS, two drivers may each give a port for one adapter: it is listed once."""
    try:
        ports = sorted(list_ports.comports(), key=lambda port: port.device)
    except (TypeError, OSError):  # Linux: one was pulled out just as it was being looked at.
        return []
    adapters = (
        Adapter(
            it.device,
            f"{it.vid:04X}:{it.pid:04X}",
            it.serial_number or "",
            it.location or it.device,
        )
        for it in ports
        if it.vid is not None and it.pid is not None
    )
    return [it for _, it in sorted({it.socket: it for it in adapters}.items())]
