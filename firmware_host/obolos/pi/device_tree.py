"""Which devices of a device tree take which pins of the header.

The running Pi's tree has every overlay in it, even one that a HAT has loaded by itself.
"""

from __future__ import annotations

import os
import re
import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from obolos.pi.pins import GPIOS

Tree = dict[str, dict[str, bytes]]  # each node's properties, by its path. The root's path is ""

_LISTS_GPIOS = re.compile(r"(.*[-_,])?(gpios?|pin)")


def running_tree(root: Path) -> Tree:
    top, tree = root / "proc/device-tree", Tree()
    for folder, _, names in os.walk(top):
        properties = tree[folder.removeprefix(str(top))] = {}
        for name in names:
            with suppress(OSError):  # only root may read a few
                properties[name] = Path(folder, name).read_bytes()
    return tree


def labelled(tree: Tree, label: str) -> str:
    """The path of the node with this label, such as "gpio"; empty if there is none."""
    return first_string(tree.get("/__symbols__", {}).get(label, b""))


def holders(tree: Tree) -> Iterator[tuple[int, str]]:
    """Each header pin that an enabled device takes, with the path of that device's node."""
    if not (header := labelled(tree, "gpio")):
        return
    handles = {cells(node["phandle"])[0]: path for path, node in tree.items() if "phandle" in node}
    off = tuple(f"{path}/" for path, node in tree.items() if not is_enabled(node))
    for path, node in tree.items():
        if f"{path}/".startswith(off) or path.startswith("/__"):
            continue
        pins = set(_lines(tree, node, header, handles))
        for group in (handles.get(handle, "") for handle in cells(node.get("pinctrl-0", b""))):
            if group.startswith(f"{header}/"):
                pins.update(_group(tree, group))
        if handles.get(next(iter(cells(node.get("interrupt-parent", b""))), 0)) == header:
            pins.update(cells(node.get("interrupts", b""))[::2])
        if "gpio-hog" in node and path.startswith(f"{header}/"):
            pins.update(cells(node.get("gpios", b""))[::2])
        yield from ((pin, path) for pin in sorted(pins) if pin in GPIOS)


def is_enabled(node: dict[str, bytes]) -> bool:
    return first_string(node.get("status", b"okay")) in ("okay", "ok")


def cells(value: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f">{len(value) // 4}I", value)


def first_string(value: bytes) -> str:
    return value.partition(b"\0")[0].decode(errors="replace")


def _lines(
    tree: Tree, node: dict[str, bytes], header: str, handles: dict[int, str]
) -> Iterator[int]:
    """A list of GPIOs has a controller for each, then as many numbers as that asks for."""
    for name, value in node.items():
        rest = cells(value) if _LISTS_GPIOS.fullmatch(name) and "gpio-hog" not in node else ()
        while len(rest) > 1:
            controller = handles.get(rest[0], "")
            if controller == header:
                yield rest[1]
            rest = rest[1 + sum(cells(tree[controller].get("#gpio-cells", b""))) :]


def _group(tree: Tree, group: str) -> Iterator[int]:
    """A Pi 5 names its pins, as "gpio4", and may spread a group over several nodes."""
    for path, node in tree.items():
        if f"{path}/".startswith(f"{group}/"):
            yield from cells(node.get("brcm,pins", b""))
            yield from map(int, re.findall(rb"gpio(\d+)\0", node.get("pins", b"")))
