"""The checks that come before any change."""

from __future__ import annotations

import os
import re

from installer.machine import Machine, Stop
from installer.wheels import PYTHONS
from obolos.pi import cmdline
from obolos.pi.boards import Board, identify, pi_name
from obolos.pi.config_txt import CONFIG_TXT, ConfigTxt
from obolos.pi.models import MODELS, Model
from obolos.pi.partition import MOUNT

FLASH = "Flash the card with Raspberry Pi OS Lite (64-bit). Nothing was changed."


def pi(machine: Machine, assumed: str | None) -> tuple[Model, Board]:
    """What this machine is, if the table can run on it."""
    root_lasts(machine)
    model = _model(machine, assumed)
    board = _board(machine, model)
    _check_system(machine)
    _check_boot_files(ConfigTxt(machine.partition(), board), model)
    return model, board


def _model(machine: Machine, assumed: str | None) -> Model:
    if assumed:
        return MODELS[assumed]
    name = pi_name(machine.root)
    if (board := identify(name)) and board.model:
        return MODELS[board.model]
    raise Stop(
        f"This is {f'a {name}' if name else 'no Raspberry Pi'}, and the table is wired for a "
        "Pi Zero 2 W, 3, 4 or 5. Nothing was changed. If it has the same header and UARTs as "
        f"one of those, say which with --model {'|'.join(MODELS)}."
    )


def _board(machine: Machine, model: Model) -> Board:
    """A Pi 400 that is taken for a Pi 4 still obeys [pi400]."""
    real = identify(pi_name(machine.root))
    return real if real and real.chip is model.typical.chip else model.typical


def _check_system(machine: Machine) -> None:
    system = machine.read("/etc/os-release")
    found = re.search(r'^VERSION_CODENAME="?(\w+)', system, re.MULTILINE)
    release = found[1] if found else "an unknown system"
    if release not in PYTHONS:
        raise Stop(
            f"This is {release}, and the table needs Raspberry Pi OS Bookworm or Trixie. "
            "Nothing was changed."
        )
    # Not uname: the 32-bit OS, which calls itself Raspbian, boots a 64-bit kernel where it can.
    raspbian = re.search(r'^ID="?raspbian', system, re.MULTILINE)
    if raspbian or machine.read("/usr/bin/dpkg").startswith("\x7fELF\x01"):
        raise Stop(f"This is a 32-bit system, and the table's libraries need 64 bits. {FLASH}")


def _check_boot_files(boot: ConfigTxt, model: Model) -> None:
    partition, named = boot.partition, boot.cmdline_files
    kernel_line = next(filter(partition.has, named), named[0])
    config, command = partition.read(CONFIG_TXT), cmdline.first_line(partition.read(kernel_line))
    for name, text in ((CONFIG_TXT, config), (kernel_line, command)):
        if not text.strip():
            raise Stop(
                f"{MOUNT}/{name} is missing or empty where the firmware reads it. Is this "
                "Raspberry Pi OS, with its boot partition mounted? Nothing was changed."
            )
        if "\0" in text:
            raise Stop(
                f"{MOUNT}/{name} is not plain text, so the firmware cannot read it. Save it as "
                "UTF-8 or ANSI. Nothing was changed."
            )
    for line in model.boot_lines:
        if file := boot.lacks_overlay_for(line):
            raise Stop(
                f"There is no {MOUNT}/{file}, which a reader's port needs. Plain Debian has no "
                f"such overlays. {FLASH}"
            )


def root_lasts(machine: Machine) -> None:
    if re.search(r"^overlayroot / overlay ", machine.read("/proc/mounts"), re.MULTILINE):
        raise Stop(
            "The read-only overlay is on, so the next reboot would undo everything. Turn it off "
            "in raspi-config (Performance Options), reboot, and try again. Nothing was changed."
        )


def owner(machine: Machine, given: str | None) -> str | None:
    name = given or (os.environ.get("SUDO_USER") if machine.live else None)
    if name in (None, "", "root"):
        return None
    if not machine.entry("passwd", str(name)):
        raise Stop(f"There is no user {name}. Name one with --owner. Nothing was changed.")
    return name
