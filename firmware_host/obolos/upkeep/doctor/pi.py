"""How the Pi is set up. These checks open no device, so they can run beside the service."""

from __future__ import annotations

from collections.abc import Iterator

from obolos.config import Config, bus_pins
from obolos.config.clashes import clashes
from obolos.pi import power
from obolos.pi.config_txt import CONFIG_TXT
from obolos.pi.core_clock import core_mhz
from obolos.pi.device_tree import first_string, holders, labelled, running_tree
from obolos.pi.partition import MOUNT
from obolos.upkeep.doctor.findings import INSTALL, Finding, failed, ok, warning
from obolos.upkeep.doctor.host import Host

GROUPS = ("dialout", "gpio", "i2c", "obolos")
FAST_I2C = 400_000
_CONFIG_TXT = f"{MOUNT}/{CONFIG_TXT}"
_CARD_OUT = "Switch off, put the card in a laptop"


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


def supply(host: Host) -> Iterator[Finding]:
    supply = power.Supply(host.root)
    if supply.is_low:
        yield failed("power", "under-voltage: the supply is too weak now", power.REMEDY)
    elif supply.has_been_low:
        text = "under-voltage: the supply has dipped since the Pi was switched on"
        yield warning("power", text, power.REMEDY)
    elif supply.is_watched:
        yield ok("power", "no under-voltage has been seen since the Pi was switched on")


def overlays(host: Host, config: Config) -> Iterator[Finding]:
    found = list(clashes(host.boot, config))
    for clash in found:
        what = f"{clash.parameter} from that line" if clash.parameter else "that line"
        remedy = host.install_or(f" delete {what}, in {MOUNT}, and reboot")
        yield failed("overlays", str(clash), remedy)
    if not found:
        yield ok("overlays", f"none in {CONFIG_TXT} is known to take a pin of the table's")


def pin_holders(host: Host, config: Config) -> Iterator[Finding]:
    """By the device tree that the Pi booted with, so it also finds what no list of ours knows."""
    tree = running_tree(host.root)
    if not labelled(tree, "gpio"):
        return
    buses, own = dict(bus_pins(config, host.model)), {n: key for key, n in config.pins().items()}
    remedy = host.editing(
        f"Take out the HAT, or the line of {CONFIG_TXT}, that brings that device. Or move the "
        "table's wire to a free pin."
    )
    held: dict[int, str] = {}
    for pin, path in holders(tree):
        device = path.rpartition("/")[2]
        if pin in own or (pin in buses and not device.startswith(("serial@", "i2c@"))):
            driver = first_string(tree[path].get("compatible", b""))
            held.setdefault(pin, f"{device} ({driver})" if driver else device)
    for pin, device in held.items():
        text = f"{device} holds GPIO {pin}, which is {(buses | own)[pin]}"
        yield failed("pin holders", text, remedy)
    if not held:
        yield ok("pin holders", "no other device of the Pi's holds a pin of the table's")


def i2c_bus(host: Host, bus: int) -> Finding:
    subject, adapter = "I²C", f"/sys/bus/i2c/devices/i2c-{bus}"
    if not host.has(f"/dev/i2c-{bus}"):
        if host.has(adapter):
            remedy = host.install_or(", until the next boot, run `sudo modprobe i2c-dev`")
        elif bus == 1:
            remedy = to_boot_with(host, "dtparam=i2c_arm=on")
        else:
            remedy = host.editing("Set display.i2c_bus to 1, which is header pins 3 and 5.")
        return failed(subject, f"there is no /dev/i2c-{bus}", remedy)
    hertz = int.from_bytes(host.raw(f"{adapter}/of_node/clock-frequency"))
    if hertz < FAST_I2C:
        speed = f"runs at {hertz // 1000} kHz" if hertz else "does not tell its speed"
        return warning(
            subject,
            f"bus {bus} {speed}; under {FAST_I2C // 1000} kHz the screen lags",
            to_boot_with(host, f"dtparam=i2c_arm_baudrate={FAST_I2C}"),
        )
    text = f"bus {bus} runs at {hertz // 1000} kHz"
    idle, busy = core_mhz(host.boot) or (1, 1)
    if (slowest := hertz * idle // busy) < FAST_I2C:
        text += f", but at {slowest // 1000} kHz while the Pi idles, so the screen lags"
        line = f"core_freq_min={busy}"
        remedy = host.remedy(
            f"Put {line} at the end of {_CONFIG_TXT} and reboot.",
            f"{_CARD_OUT}, and put {line} at the end of {CONFIG_TXT}.",
        )
        return warning(subject, text, remedy)
    return ok(subject, text)


def to_boot_with(host: Host, line: str) -> str:
    """The remedy where a line of config.txt has not taken effect."""
    boot = host.boot
    # A system that lacks the overlays has device trees that know no dtparam either.
    if boot.lacks_overlay_for(line) or not boot.partition.has(f"{boot.overlay_prefix}*.dtbo"):
        return (
            f"This system lacks Raspberry Pi's overlays, as plain Debian does, so {line} can do "
            "nothing. Flash the card with Raspberry Pi OS Lite (64-bit)."
        )
    if later := boot.against(line):
        return host.remedy(
            f"Delete {later}, which undoes {line}, and reboot.",
            f"{_CARD_OUT}, and delete {later}, which undoes {line}.",
        )
    if boot.says(line):
        return host.remedy(
            f"Reboot: {_CONFIG_TXT} has {line}. If that fails, `sudo vclog --msg` says why.",
            f"Switch off and on: {CONFIG_TXT} has {line}, which takes effect at a start.",
        )
    return host.install_or(f" add {line} under [all] in {_CONFIG_TXT} and reboot")
