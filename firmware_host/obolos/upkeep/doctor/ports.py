"""The readers' serial ports. These checks open none, so they can run beside the service."""

from __future__ import annotations

import re
from pathlib import Path
from string import digits

from obolos.config import USB, Config
from obolos.devices import usb
from obolos.pi import cmdline
from obolos.pi.boards import Processor
from obolos.pi.models import USB_PORT
from obolos.pi.partition import MOUNT
from obolos.pi.paths import TABLE_UNIT, UNITS
from obolos.pi.pins import uart_pins
from obolos.system.serial_ports import SOCKET, Hindrance, hindrance
from obolos.upkeep.doctor.findings import Finding, failed, ok, warning
from obolos.upkeep.doctor.host import Host
from obolos.upkeep.doctor.pi import to_boot_with

UNIT = f"{UNITS}/{TABLE_UNIT}"


def serial_console(host: Host, config: Config) -> Finding:
    """A console talks over the reader, and a login prompt swallows its replies."""
    subject = "serial console"
    ports = {host.port(pocket.reader) for pocket in config.pockets.values()}
    if "ttyAMA0" in ports and host.boot.chip is not Processor.PI5:
        ports |= {"serial0", "ttyS0"}  # whichever UART it is now, it has the same two pins
    boot = host.boot
    for file in boot.cmdline_files:
        if taken := sorted(ports & cmdline.consoles(boot.partition.read(file))):
            return failed(
                subject,
                f"{MOUNT}/{file} puts a console on {taken[0]}, where a reader is",
                host.install_or(f" delete console={taken[0]},… from that file and reboot"),
            )
    if now := sorted(ports & cmdline.consoles(host.read("/proc/cmdline"))):
        text = f"the running kernel has a console on {now[0]}, where a reader is"
        reboot = host.remedy("Reboot", "Switch off and on")
        return failed(subject, text, f"{reboot}. If it is still there: {host.install}.")
    for unit in (f"serial-getty@{port}.service" for port in sorted(ports)):
        if host.path(f"{UNITS}/getty.target.wants/{unit}").is_symlink():
            text = f"{unit} offers a login where a reader is"
            remedy = f"Run `sudo systemctl disable --now {unit}`."
            return failed(subject, text, host.remedy(remedy, f"{host.install}."))
    return ok(subject, "none on a reader's port")


def port(host: Host, side: str, reader: str) -> Finding:
    subject, name = f"{side} port", host.port(reader)
    pins = uart_pins(reader, host.model) if host.is_pi else None
    if reader == USB and (likely := [str(it) for it in usb.plugged_in() if it.usb_id in usb.CHIPS]):
        return ok(subject, f"one of {', '.join(likely)}")
    if reader == USB:
        return failed(subject, "no USB reader is plugged in", _to_get_adapter(host, side))
    if not (host.has(reader) or reader.startswith(SOCKET)):
        return failed(subject, f"there is no {reader}", _to_get_port(host, side, reader))
    if pins and name == "ttyAMA0" and host.port("/dev/serial0") == "ttyS0":
        text = f"{reader} belongs to Bluetooth, and is not on the header"
        return failed(subject, text, to_boot_with(host, "dtoverlay=disable-bt"))
    if _unit_forbids(host, reader):
        return failed(
            subject,
            f"the service's unit does not let it open {reader}",
            host.remedy(
                f"Run `sudo systemctl edit obolos`, and put DeviceAllow={reader} under [Service].",
                host.editing("Move the reader to the header's UART or to a USB adapter."),
            ),
        )
    latency = host.read(f"/sys/bus/usb-serial/devices/{name}/latency_timer").strip()
    if latency.isdecimal() and int(latency) > 1:
        text = f"its FT232 adapter holds each reply back for {latency} ms, where 1 would do"
        return warning(subject, text, f"{host.install}.")
    if host.is_pi and (name == "ttyS0" or Path(reader).name == "serial0"):
        return warning(
            subject,
            f"{reader} is a poor choice: ttyS0 drifts with the core clock, and serial0 can be "
            "ttyS0 or a Pi 5's debug socket",
            host.editing(f'Set {side}.reader to "/dev/ttyAMA0".'),
        )
    if re.fullmatch(r"tty(USB|ACM)\d+", Path(reader).name):
        return warning(
            subject,
            f"{reader} can come back under another number",
            host.editing(f"Set {side}.reader to its name in /dev/obolos or /dev/serial/by-path."),
        )
    if reader == USB_PORT and len(adapters := _adapters(host)) > 1:
        return warning(
            subject,
            f"{reader} could be any of {len(adapters)} USB adapters",
            host.editing(f"Set {side}.reader to one of {', '.join(adapters)}."),
        )
    return ok(subject, reader + (f", TX on GPIO {pins[0]} and RX on {pins[1]}" if pins else ""))


def _unit_forbids(host: Host, reader: str) -> bool:
    drop_ins = (f"{UNIT}.d/{file.name}" for file in host.path(f"{UNIT}.d").glob("*.conf"))
    unit = "\n".join(map(host.read, [UNIT, *drop_ins]))
    allowed = set(re.findall(r"^DeviceAllow=(\S+)", unit, re.MULTILINE))
    name = host.port(reader)
    return bool(allowed) and not allowed & {reader, f"/dev/{name}", f"char-{name.rstrip(digits)}"}


def _adapters(host: Host) -> list[str]:
    return sorted(f"/dev/obolos/{link.name}" for link in host.path("/dev/obolos").glob("usb-*"))


def _to_get_port(host: Host, side: str, reader: str) -> str:
    uart = re.fullmatch(r"/dev/ttyAMA(\d)", reader)
    if uart and host.is_pi:
        if host.boot.chip is Processor.PI5:
            return to_boot_with(host, f"dtoverlay=uart{uart[1]}-pi5")
        if uart[1] == "0":
            return to_boot_with(host, "dtoverlay=disable-bt")
        if host.boot.chip is Processor.PI4:
            return to_boot_with(host, f"dtoverlay=uart{uart[1]}")
        usb = f'{side}.reader = "{USB_PORT}"'
        return host.editing(f"This Pi has one good UART. Use a USB adapter: {usb}.")
    if uart:
        return f"That is a port of a Raspberry Pi. Run this on one, or correct {side}.reader."
    if adapters := _adapters(host):
        return host.editing(
            f"Plug its adapter in, or set {side}.reader to {' or '.join(adapters)}."
        )
    if reader.startswith("/dev/obolos/") and any(host.path("/dev").glob("ttyUSB*")):
        return f"An adapter is plugged in, but udev has not named it. {host.install}."
    return _to_get_adapter(host, side)


def _to_get_adapter(host: Host, side: str) -> str:
    if hindrance(host.root) is Hindrance.BRLTTY:
        return (
            "Plug the reader's USB adapter in. If it is in, brltty has taken it for a braille "
            "display: "
        ) + host.remedy(
            "unless you use one, run `sudo apt-get remove brltty` and plug it in again.",
            "back up, and flash the card with Raspberry Pi OS Lite, which has no brltty.",
        )
    return host.editing(
        f"Plug the reader's USB adapter in, or correct {side}.reader in the config."
    )
