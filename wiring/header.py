"""Draws the 40-pin header with a model's wires on it."""

from __future__ import annotations

from xml.etree.ElementTree import Element

from obolos.pi.models import Model
from obolos.pi.pins import HEADER
from wiring import perfboard
from wiring.circuit import Wire, wires
from wiring.sketch import FAINT, add, finish, sheet, wire, write

_WIDTH, _TOP, _PITCH = 1100, 130, 32
_MIDDLE = _WIDTH / 2


def svg(model: Model) -> str:
    bottom = _TOP + _PITCH * len(HEADER) // 2
    root = sheet(_WIDTH, bottom + 40, f"The header of a {model.title}, from above")
    write(root, "↑ The SD card's end", _MIDDLE, 68, 16)
    write(root, "← The middle of the board", _MIDDLE - 60, 96, 16, "end")
    write(root, "The board's edge →", _MIDDLE + 60, 96, 16, "start")
    key = "One lead to a pin; none to a grey one. Parts in italics are on the perfboard."
    write(root, key, _MIDDLE, bottom + 16)
    plastic = {"x": _MIDDLE - 36, "y": _TOP - 20, "width": 72, "height": bottom - _TOP + 8}
    add(root, "rect", **plastic, rx=4, fill="#2b2b2b")
    for number in HEADER:
        _pin(root, number, [each for each in wires(model) if each.start == f"PI:{number}"])
    return finish(root)


def _pin(root: Element, number: int, leads: list[Wire]) -> None:
    out, anchor = (-1, "end") if number % 2 else (1, "start")
    x, y = _MIDDLE + out * _PITCH / 2, _TOP + _PITCH * ((number - 1) // 2)
    pin = add(root, "g", class_="pin")
    if leads:
        wire(pin, (x, y), (x + out * 60, y), leads[0].colour)
    pad = {"x": x - 13, "y": y - 13, "width": 26, "height": 26, "rx": 0 if number == 1 else 13}
    add(pin, "rect", **pad, fill="#f3cf6b" if leads else "#b5b5b5")
    write(pin, str(number), x, y)
    if not leads:
        write(pin, HEADER[number], x + out * 72, y, 13, anchor, fill=FAINT)
        return
    write(pin, HEADER[number], x + out * 72, y, 13, anchor)
    write(pin, leads[0].colour, x + out * 136, y, 13, anchor)
    write(pin, ", ".join(each.end for each in leads), x + out * 196, y, 14, anchor)
    if perfboard.holds(leads[0].end):
        pin[-1].set("font-style", "italic")
