"""How the Pi is set up. These checks open no device, so they can run beside the service."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from obolos.doctor.findings import INSTALL, Finding, failed, ok, warning
from obolos.doctor.host import Host
from obolos.service.config import Config, bus_pins, uart_pins

CONFIG_TXT = "/boot/firmware/config.txt"
CMDLINE_TXT = "/boot/firmware/cmdline.txt"
GROUPS = ("dialout", "gpio", "i2c", "obolos")
FAST_I2C = 400_000


def groups(host: Host) -> Finding:
    found = {name: host.group(name) for name in GROUPS}
    if absent := [name for name, group in found.items() if group is None]:
        return failed("groups", f"there is no group {', '.join(absent)}", f"{INSTALL}.")
    if host.uid == 0:
        return ok("groups", "all there; run this without sudo to check your own")
    lacking = {name: group for name, group in found.items() if group and group[0] not in host.gids}
    if not lacking:
        return ok("groups", f"{host.user} is in {', '.join(GROUPS)}")
    if all(host.user in members for _, members in lacking.values()):
        text = f"{host.user} joined {', '.join(lacking)} after this login"
        return failed("groups", text, "Log out and in again.")
    return failed(
        "groups",
        f"{host.user} is not in {', '.join(lacking)}",
        f"Run `sudo usermod -aG {','.join(lacking)} {host.user}`, then log out and in again.",
    )


def serial_console(host: Host, config: Config) -> Finding:
    """A console talks over the reader, and a login prompt swallows its replies."""
    subject = "serial console"
    ports = {host.port(pocket.reader) for pocket in config.pockets.values()}
    if "ttyAMA0" in ports and not _is_pi5(host):
        ports |= {"serial0", "ttyS0"}  # whichever UART it is now, it has the same two pins
    now, next_boot = (
        sorted(ports.intersection(re.findall(r"\bconsole=(\w+)", host.read(name))))
        for name in ("/proc/cmdline", CMDLINE_TXT)
    )
    if next_boot:
        return failed(
            subject,
            f"{CMDLINE_TXT} puts a console on {next_boot[0]}, where a reader is",
            f"{INSTALL}; or delete console={next_boot[0]},… from that file and reboot.",
        )
    if now:
        text = f"the running kernel has a console on {now[0]}, where a reader is"
        return failed(subject, text, f"Reboot. If it is still there: {INSTALL}.")
    for unit in (f"serial-getty@{port}.service" for port in sorted(ports)):
        if host.path(f"/etc/systemd/system/getty.target.wants/{unit}").is_symlink():
            text = f"{unit} offers a login where a reader is"
            return failed(subject, text, f"Run `sudo systemctl disable --now {unit}`.")
    return ok(subject, "none on a reader's port")


def port(host: Host, side: str, reader: str) -> Finding:
    subject, name = f"{side} port", host.port(reader)
    pins = uart_pins(reader, host.model) if host.is_pi else None
    if not host.has(reader):
        return failed(subject, f"there is no {reader}", _to_get_port(host, side, reader))
    if pins and name == "ttyAMA0" and host.port("/dev/serial0") == "ttyS0":
        text = f"{reader} belongs to Bluetooth, and is not on the header"
        return failed(subject, text, _to_boot_with(host, "dtoverlay=disable-bt"))
    if host.is_pi and (name == "ttyS0" or Path(reader).name == "serial0"):
        return warning(
            subject,
            f"{reader} is a poor choice: ttyS0 drifts with the core clock, and serial0 can be "
            "ttyS0 or a Pi 5's debug socket",
            f'Set {side}.reader to "/dev/ttyAMA0".',
        )
    if re.fullmatch(r"tty(USB|ACM)\d+", Path(reader).name):
        return warning(
            subject,
            f"{reader} can come back under another number",
            f"Set {side}.reader to its name in /dev/obolos or /dev/serial/by-path.",
        )
    if reader == "/dev/obolos/usb" and len(adapters := _adapters(host)) > 1:
        return warning(
            subject,
            f"{reader} could be any of {len(adapters)} USB adapters",
            f"Set {side}.reader to one of {', '.join(adapters)}.",
        )
    return ok(subject, reader + (f", TX on GPIO {pins[0]} and RX on {pins[1]}" if pins else ""))


def one_wire(host: Host, config: Config) -> Iterator[Finding]:
    uses = dict(bus_pins(config, host.model)) | {pin: key for key, pin in config.pins().items()}
    for line in _boot_lines(host):
        if line.startswith("dtoverlay=w1-gpio"):
            pin = int(given[1]) if (given := re.search(r"gpiopin=(\d+)", line)) else 4
            if pin in uses:
                text = f"it has GPIO {pin}, which is also {uses[pin]}"
                yield failed("1-Wire", text, f"Delete {line} from {CONFIG_TXT} and reboot.")


def i2c_bus(host: Host, bus: int) -> Finding:
    subject, adapter = "I²C", f"/sys/bus/i2c/devices/i2c-{bus}"
    if not host.has(f"/dev/i2c-{bus}"):
        if host.has(adapter):
            remedy = f"{INSTALL}; or, until the next boot, run `sudo modprobe i2c-dev`."
        elif bus == 1:
            remedy = _to_boot_with(host, "dtparam=i2c_arm=on")
        else:
            remedy = "Set display.i2c_bus to 1, which is header pins 3 and 5."
        return failed(subject, f"there is no /dev/i2c-{bus}", remedy)
    hertz = int.from_bytes(host.raw(f"{adapter}/of_node/clock-frequency"))
    if hertz >= FAST_I2C:
        return ok(subject, f"bus {bus} runs at {hertz // 1000} kHz")
    speed = f"runs at {hertz // 1000} kHz" if hertz else "does not tell its speed"
    return warning(
        subject,
        f"bus {bus} {speed}; under {FAST_I2C // 1000} kHz the screen lags",
        _to_boot_with(host, f"dtparam=i2c_arm_baudrate={FAST_I2C}"),
    )


def _is_pi5(host: Host) -> bool:
    return "Pi 5" in host.model or "Module 5" in host.model


def _adapters(host: Host) -> list[str]:
    return sorted(f"/dev/obolos/{link.name}" for link in host.path("/dev/obolos").glob("usb-*"))


def _to_get_port(host: Host, side: str, reader: str) -> str:
    uart = re.fullmatch(r"/dev/ttyAMA(\d)", reader)
    if uart and host.is_pi:
        if _is_pi5(host):
            return _to_boot_with(host, f"dtoverlay=uart{uart[1]}-pi5")
        if uart[1] == "0":
            return _to_boot_with(host, "dtoverlay=disable-bt")
        if "Pi 4" in host.model or "Module 4" in host.model:
            return _to_boot_with(host, f"dtoverlay=uart{uart[1]}")
        return f'This Pi has one good UART. Use a USB adapter: {side}.reader = "/dev/obolos/usb".'
    if uart:
        return f"That is a port of a Raspberry Pi. Run this on one, or correct {side}.reader."
    if adapters := _adapters(host):
        return f"Plug its adapter in, or set {side}.reader to {' or '.join(adapters)}."
    if reader.startswith("/dev/obolos/") and any(host.path("/dev").glob("ttyUSB*")):
        return f"An adapter is plugged in, but udev has not named it. {INSTALL}."
    return f"Plug the reader's USB adapter in, or correct {side}.reader in the config."


def _boot_lines(host: Host) -> list[str]:
    """config.txt, less the sections for other models."""
    generation = next(filter(str.isdigit, host.model), "")
    family = "pi02" if "Zero 2" in host.model else f"pi{generation}"
    lines, applies = [], True
    for line in map(str.strip, host.read(CONFIG_TXT).splitlines()):
        if section := re.match(r"\[(all|none|pi\w+|cm\w+)\]", line):
            applies = section[1] in ("all", family)
        elif applies:
            lines.append(line)
    return lines


def _to_boot_with(host: Host, line: str) -> str:
    if line in _boot_lines(host):
        return f"Reboot: {CONFIG_TXT} has {line}. If that fails, look for a later line against it."
    return f"{INSTALL}; or add {line} under [all] in {CONFIG_TXT} and reboot."
