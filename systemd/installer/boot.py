"""Edits to config.txt and cmdline.txt, as text in and text out. Each can be undone."""

from __future__ import annotations

import re

from installer.machine import Stop
from wiring.models import Model

CONFIG = "/boot/firmware/config.txt"
CMDLINE = "/boot/firmware/cmdline.txt"

_BEGIN = "# obolos begin: its installer rewrites these lines"
_END = "# obolos end"
_OFF = "#obolos-off# "
_BLOCK = re.compile(rf"^{_BEGIN}\r?\n.*?^{_END}\r?$\n?", re.MULTILINE | re.DOTALL)
# ttyAMA10 is the Pi 5's debug socket, which no reader uses.
_CONSOLE = re.compile(r"console=(serial[01]|ttyAMA[0-5]|ttyS0)(,\S*)?")


def configure(text: str, model: Model) -> str:
    """Put our block at the end, or where it already is, and turn off what clashes with it."""
    _check_block(text)
    newline = "\r\n" if "\r\n" in text else "\n"
    # [all], because the lines above may be for one model only.
    block = newline.join([_BEGIN, "[all]", *model.boot_lines, _END, ""])
    lines = text.replace(_OFF, "").splitlines(keepends=True)
    text = "".join(_OFF + line if _clashes(line, model) else line for line in lines)
    if _BLOCK.search(text):
        return _BLOCK.sub(block, text)
    return text + ("" if text.endswith("\n") else newline) + block


def unconfigure(text: str) -> str:
    _check_block(text)
    # Lines that were added below our block were written for every model, and must stay so.
    text = _BLOCK.sub(lambda block: "[all]\n" if text[block.end() :].strip() else "", text)
    return text.replace(_OFF, "")


def serial_consoles(cmdline: str) -> list[str]:
    return [word for word in cmdline.split() if _CONSOLE.fullmatch(word)]


def without_consoles(cmdline: str) -> str:
    if not serial_consoles(cmdline):
        return cmdline
    return " ".join(word for word in cmdline.split() if not _CONSOLE.fullmatch(word)) + "\n"


def with_consoles(cmdline: str, consoles: list[str]) -> str:
    return cmdline if serial_consoles(cmdline) else " ".join([*consoles, cmdline])


def _check_block(text: str) -> None:
    if not text.count(_BEGIN) == text.count(_END) == len(_BLOCK.findall(text)):
        raise Stop(
            f'{CONFIG} has only part of the block from "{_BEGIN}" to "{_END}". '
            "Delete what is left of it and run the installer again."
        )


def _clashes(line: str, model: Model) -> bool:
    """1-Wire on one of our pins (its default is Silver's TX), or Bluetooth moved to a UART."""
    if re.match(r"\s*dtoverlay=w1-gpio", line):
        pin = re.search(r"gpiopin=(\d+)", line)
        return (int(pin[1]) if pin else 4) in model.gpios
    return bool(re.match(r"\s*dtoverlay=(pi3-)?miniuart-bt", line))
