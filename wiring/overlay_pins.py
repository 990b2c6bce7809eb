"""Writes the table of the pins that each overlay takes: python -m wiring.overlay_pins FOLDER

FOLDER has Raspberry Pi's device trees and overlays/, as a card's boot partition does. Each overlay
is merged into each processor's tree by `dtmerge`, alone and with each parameter that may matter.
"""

from __future__ import annotations

import json
import re
import shutil
import struct
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from obolos.pi.boards import Processor
from obolos.pi.device_tree import Tree, first_string, holders, is_enabled, labelled
from obolos.pi.overlays import BOARD, TABLE
from obolos.pi.pins import GPIOS, uart_pins

# Each processor's tree, and its name in overlay_map.dtb.
TREES = {
    Processor.PI3: ("bcm2710-rpi-3-b-plus.dtb", "bcm2835"),
    Processor.PI4: ("bcm2711-rpi-4-b.dtb", "bcm2711"),
    Processor.PI5: ("bcm2712-rpi-5-b.dtb", "bcm2712"),
}
# Many overlays turn these buses on, as the table does. They count only for their own overlays.
SHARED = {"i2c_arm": "i2c1", "uart0": "uart0"}
# What a parameter's definition holds if it sets a pin, or turns a part of the overlay on or off.
_SETS_A_PIN = re.compile(rb"gpio|pin|interrupts")
_SWITCHES = re.compile(rb"status|target|[-+=!]\d")
_BEGIN, _END, _PROPERTY, _LAST = 1, 2, 3, 9

Merge = Callable[..., set[int]]  # the pins that are taken with these parameters


def read_blob(file: Path) -> Tree:
    """A flattened device tree, as chapter 5 of the Devicetree Specification has it."""
    blob, tree, path = file.read_bytes(), Tree(), list[str]()
    at, strings = struct.unpack_from(">II", blob, 8)
    while (token := int.from_bytes(blob[at : at + 4])) != _LAST:
        at += 4
        if token == _BEGIN:
            path.append(blob[at : blob.index(0, at)].decode())
            tree["/".join(path)] = {}
            at += len(path[-1]) + 1
        elif token == _PROPERTY:
            length, offset = struct.unpack_from(">II", blob, at)
            name = blob[strings + offset : blob.index(0, strings + offset)].decode()
            tree["/".join(path)][name] = blob[at + 8 : at + 8 + length]
            at += 8 + length
        elif token == _END:
            path.pop()
        at += -at % 4
    return tree


def taken(tree: Tree, base: Tree, overlay: str) -> set[int]:
    shared = [labelled(base, bus) for bus, own in SHARED.items() if not overlay.startswith(own)]
    pins = {pin for pin, path in holders(tree) if path not in shared}
    # The firmware itself gives the first UART its pins, so a device on it names none.
    uart = labelled(base, "uart0")
    if any(path.startswith(f"{uart}/") and is_enabled(tree[path]) for path in tree.keys() - base):
        pins.update(uart_pins("ttyAMA0", "") or ())
    return pins


def row(merge: Merge, parameters: dict[str, bytes]) -> dict[str, object]:
    """The fields of `obolos.pi.overlays.Takes`, less those that are empty."""
    usual = merge()
    numbers = [name for name, meaning in parameters.items() if _SETS_A_PIN.search(meaning)]
    moves = dict(_moves(merge, numbers, usual))
    adds, drops = {}, {}
    for name, meaning in parameters.items():
        if name in moves or not (_SWITCHES.search(meaning) or name in numbers):
            continue
        pins = merge(f"{name}=on")
        if pins and pins - usual:
            adds[name] = sorted(pins - usual)
            others = [other for other in numbers if other not in moves and other != name]
            moves |= _moves(partial(merge, f"{name}=on"), others, pins)
        if usual - pins:
            drops[name] = sorted(usual - pins)
    adds, drops = (
        {n: pins for n, pins in each.items() if n not in moves} for each in (adds, drops)
    )
    fields = {"pins": sorted(usual), "moves": moves, "adds": adds, "drops": drops}
    return {name: value for name, value in fields.items() if value}


def _moves(merge: Merge, names: list[str], usual: set[int]) -> Iterator[tuple[str, list[int]]]:
    """The parameters that are a pin's number, each with the pin that is taken without it."""
    first, second, *_ = [*(pin for pin in reversed(GPIOS) if pin not in usual), None, None]
    if second is None:  # it takes the whole header
        return
    for name in names:
        if first in (pins := merge(f"{name}={first}")) and first not in merge(f"{name}={second}"):
            yield name, sorted(usual - pins)


def rows(folder: Path, chip: Processor, merged: Path) -> Iterator[tuple[str, dict[str, object]]]:
    file, platform = TREES[chip]
    base, renamed = read_blob(folder / file), read_blob(folder / "overlays/overlay_map.dtb")

    def merge(name: str, overlay: Path | str, *parameters: str) -> set[int]:
        command = ["dtmerge", folder / file, merged, overlay, *parameters]
        if subprocess.run(list(map(str, command)), capture_output=True).returncode:
            # The firmware passes over a parameter that it cannot take, or else the overlay.
            return merge(name, overlay, *parameters[:-1]) if parameters else set()
        return taken(read_blob(merged), base, name)

    yield BOARD, row(partial(merge, BOARD, "-"), base["/__overrides__"])
    names = {path.stem for path in folder.glob("overlays/*.dtbo")} | {n[1:] for n in renamed if n}
    for name in sorted(names):
        mapped = renamed.get(f"/{name}", {platform: b""})
        real = first_string(mapped.get("renamed", mapped.get(platform, b"none"))) or name
        if (overlay := folder / f"overlays/{real}.dtbo").exists():
            parameters = read_blob(overlay).get("/__overrides__", {})
            yield name, row(partial(merge, real, overlay), parameters)


def main(folder: str) -> None:
    if not shutil.which("dtmerge"):
        sys.exit("This needs dtmerge, from github.com/raspberrypi/utils.")
    chips: dict[tuple[str, str], list[str]] = {}
    with TemporaryDirectory() as scratch:
        for chip in TREES:
            for name, fields in rows(Path(folder), chip, Path(scratch, "merged.dtb")):
                if fields:
                    chips.setdefault((name, json.dumps(fields)), []).append(chip.name)
    lines = [
        json.dumps([name, " ".join(on), json.loads(fields)])
        for (name, fields), on in sorted(chips.items())
    ]
    TABLE.write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
