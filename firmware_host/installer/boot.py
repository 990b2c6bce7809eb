"""Edits to the boot files, made in a `Partition`'s memory. Each can be undone."""

from __future__ import annotations

import re
from collections.abc import Iterable

from installer.machine import Stop
from obolos.config import Config
from obolos.config.clashes import Clash, clashes
from obolos.pi.boards import Board
from obolos.pi.config_txt import CONFIG_TXT, ConfigTxt, parameters
from obolos.pi.core_clock import core_mhz
from obolos.pi.models import MODELS, Model
from obolos.pi.partition import Partition

_BEGIN = "# obolos begin: its installer rewrites these lines"
_END = "# obolos end"
_OFF = "#obolos-off# "
_INSTEAD = "# obolos: the next line stands in for the one after it"
_BLOCK = re.compile(rf"^{_BEGIN}\r?\n.*?^{_END}\r?$\n?", re.MULTILINE | re.DOTALL)
_USUAL = {"[all]", *(line for model in MODELS.values() for line in model.boot_lines)}
_STAND_IN = re.compile(rf"^{_INSTEAD}\r?\n.*\n(?={_OFF})", re.MULTILINE)


def configure(partition: Partition, board: Board, model: Model, config: Config) -> list[str]:
    """Put in our block and turn off what clashes. Returns what the owner should know."""
    turn_on(partition, ConfigTxt(partition, board).files)
    notes = _move_out_the_owners_lines(partition)
    before = _lines_in_block(partition)
    lines = _our_lines(ConfigTxt(partition, board), model)
    _put_block(partition, lines)
    notes += [
        f"Replaced {line} in {CONFIG_TXT}. A line of your own goes below our block."
        for line in before
        if line not in (*lines, *_USUAL)
    ]

    boot = ConfigTxt(partition, board)
    notes += [
        f"Left {later}, which undoes {ours}." for ours in lines if (later := boot.against(ours))
    ]
    # One at a time: with a line gone, an earlier one may hold, or a dtparam go to another overlay.
    while found := list(clashes(boot, config)):
        first = found[0]
        _turn_off(boot, [clash for clash in found if clash.line == first.line])
        what = f"{first.line.key}={first.parameter or first.line.value}"
        notes.append(f"Turned off {what} in {first.line.file}: it {first.why}.")
        boot = ConfigTxt(partition, board)
    return notes


def reach_the_panel(partition: Partition) -> None:
    """Turn I²C on ahead of the first boot, when the model is not yet known, to show progress."""
    if not _BLOCK.search(_whole(partition.read(CONFIG_TXT))):
        first, *others = (model.boot_lines for model in MODELS.values())
        _put_block(partition, [line for line in first if all(line in each for each in others)])


def unconfigure(partition: Partition) -> list[str]:
    notes = _move_out_the_owners_lines(partition)
    text = _whole(partition.read(CONFIG_TXT))
    # Lines that were added below our block were written for every model, and must stay so.
    partition.edits[CONFIG_TXT] = _BLOCK.sub(
        lambda block: "[all]" + _newline(text) if text[block.end() :].strip() else "", text
    )
    return notes


def turn_on(partition: Partition, files: Iterable[str]) -> None:
    for name in files:
        if _OFF in (text := partition.read(name)):
            partition.edits[name] = _STAND_IN.sub("", text).replace(_OFF, "")


def _lines_in_block(partition: Partition) -> list[str]:
    block = _BLOCK.search(_whole(partition.read(CONFIG_TXT)))
    return [line.strip() for line in block[0].split("\n")[1:] if line.strip()][:-1] if block else []


def _move_out_the_owners_lines(partition: Partition) -> list[str]:
    """Lines that were added or edited inside our block go just below it, where they hold."""
    lines = _lines_in_block(partition)
    ours, theirs, filtered = list[str](), list[str](), False
    for line in lines:
        if not filtered and (line in _USUAL or line.startswith("core_freq_min=")):
            ours.append(line)
        elif line not in _USUAL or line == "[all]":
            theirs.append(line)
            filtered = line != "[all]" if line.startswith("[") else filtered
    if not theirs:
        return []
    text = partition.read(CONFIG_TXT)
    moved = _newline(text).join([_BEGIN, *ours, _END, *theirs, *["[all]"] * filtered, ""])
    partition.edits[CONFIG_TXT] = _BLOCK.sub(lambda _: moved, text)
    return [f"Moved your line {line} out of our block in {CONFIG_TXT}." for line in theirs]


def _put_block(partition: Partition, lines: list[str]) -> None:
    text = _whole(partition.read(CONFIG_TXT))
    newline = _newline(text)
    # [all], because the lines above may be for one model only.
    block = newline.join([_BEGIN, "[all]", *lines, _END, ""])
    if _BLOCK.search(text):
        partition.edits[CONFIG_TXT] = _BLOCK.sub(block, text)
    else:
        partition.edits[CONFIG_TXT] = text + ("" if text.endswith("\n") else newline) + block


def _our_lines(boot: ConfigTxt, model: Model) -> list[str]:
    """The model's, with the core held no faster than it runs, and no slower than it was."""
    lines = []
    for line in model.boot_lines:
        key, _, value = line.partition("=")
        if key == "core_freq_min" and (clock := core_mhz(boot)):
            idle, busy = clock
            line = f"{key}={max(idle, min(int(value), busy))}"
        lines.append(line)
    return lines


def _turn_off(boot: ConfigTxt, found: list[Clash]) -> None:
    line = found[0].line
    if line.key == "dtparam":
        unwanted = {clash.parameter for clash in found}
        kept = [word for word in line.value.split(",") if parameters(word).keys() - unwanted]
        instead = f"dtparam={','.join(kept)}" if kept else None
    else:
        # Its dtparam lines would pass to the overlay above, unless an empty dtoverlay= intervenes.
        at = [overlay.line for overlay in boot.overlays].index(line)
        below = boot.overlays[at].below | boot.overlays[at].doubtful
        strays = [name for name in below if not name.startswith("i2c_arm")]
        instead = "dtoverlay=" if at and strays else None
    text = boot.partition.read(line.file)
    rows = text.split("\n")
    stand_in = _newline(text).join([_INSTEAD, instead, ""]) if instead else ""
    rows[line.number - 1] = stand_in + _OFF + rows[line.number - 1]
    boot.partition.edits[line.file] = "\n".join(rows)


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


def _whole(text: str) -> str:
    if not text.count(_BEGIN) == text.count(_END) == len(_BLOCK.findall(text)):
        raise Stop(
            f'{CONFIG_TXT} has only part of the block from "{_BEGIN}" to "{_END}". '
            "Delete what is left of it and run the installer again."
        )
    return text
