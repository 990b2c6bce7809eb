"""Draws a circuit with WireViz, which needs Graphviz's `dot`."""

from __future__ import annotations

import re
from collections import defaultdict
from typing import Any

from wireviz.wireviz import parse

from obolos.pi.models import Model
from obolos.pi.pins import HEADER
from wiring.circuit import PARTS, Wire, wires

_COLOURS = {
    "black": "BK",
    "blue": "BU",
    "brown": "BN",
    "green": "GN",
    "grey": "GY",
    "orange": "OG",
    "red": "RD",
    "violet": "VT",
    "white": "WH",
    "yellow": "YE",
}
_TINTS = {"PI": "#CFE8CF", "USB": "#CFE8CF", "GOLD": "#F6DF98", "SILVER": "#D9DEE5"}


def svg(model: Model) -> str:
    harness = parse(_document(model), return_types="harness")
    harness.graph.body[:] = [re.sub(r">PI_\d+", ">PI", line) for line in harness.graph.body]
    harness.graph.attr(
        "graph",
        ranksep="0.7",
        pad="0.3",
        label=f"OBOLOS on a {model.title}. Green is the Pi; its numbers are header pins.",
        labelloc="t",
        fontsize="32",
    )
    return str(harness.graph.pipe(format="svg", encoding="utf-8"))


def _split(end: str) -> tuple[str, int | str]:
    part, _, pin = end.partition(":")
    return part, int(pin) if pin.isdigit() else pin or 1


def _document(model: Model) -> dict[str, Any]:
    """WireViz's input: one cable for each pair of parts that are joined."""
    pairs: dict[tuple[str, str], list[Wire]] = defaultdict(list)
    for wire in wires(model):
        pairs[_split(wire.start)[0], _split(wire.end)[0]].append(wire)
    connectors, cables, connections = {}, {}, []
    for number, ((left, right), strands) in enumerate(pairs.items(), start=1):
        starts = [_split(wire.start)[1] for wire in strands]
        if left == "PI":
            # One box for the whole header would tangle the wires, so each cable gets a piece.
            left = f"PI_{number}"
            pins = list(dict.fromkeys(starts))
            labels = [HEADER[int(pin)] for pin in pins]
            connectors[left] = _box(left) | {"pins": pins, "pinlabels": labels}
        else:
            connectors[left] = _part(left)
        connectors[right] = _part(right)
        cables[f"W{number}"] = {
            "colors": [_COLOURS[wire.colour] for wire in strands],
            "category": "bundle",
            "show_name": False,
            "show_wirecount": False,
        }
        connections.append(
            [
                {left: starts},
                {f"W{number}": list(range(1, len(strands) + 1))},
                {right: [_split(wire.end)[1] for wire in strands]},
            ]
        )
    return {
        "options": {"color_mode": "full"},
        "connectors": connectors,
        "cables": cables,
        "connections": connections,
    }


def _box(name: str) -> dict[str, Any]:
    tint = next((_TINTS[word] for word in name.split("_") if word in _TINTS), "#EFE9DC")
    return {"bgcolor": tint, "show_pincount": False, "show_name": True}


def _part(name: str) -> dict[str, Any]:
    part = PARTS[name]
    # Pins have names and no numbers, because their order differs from board to board.
    shape = {"pins": list(part.pins)} if part.pins else {"style": "simple"}
    return _box(name) | {"type": part.kind, "notes": part.note} | shape
