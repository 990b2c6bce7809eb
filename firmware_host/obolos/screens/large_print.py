"""Sentences in capitals 10 pixels high. A long text is shown one leaf after another."""

from __future__ import annotations

from collections.abc import Iterable

from obolos.screens.canvas import Canvas
from obolos.screens.lettering import BIG
from obolos.screens.showing import Showing

PITCH = 14
LINE_MS = 1000  # the time allowed for reading one line


def leaves(paragraphs: Iterable[str], room: int, lines: int) -> list[list[str]]:
    """Group the lines into leaves, each a screenful. Only a longer paragraph is split."""
    filled: list[list[str]] = [[]]
    for paragraph in paragraphs:
        wrapped = BIG.wrap(paragraph, room)
        for place, line in enumerate(wrapped):
            coming = len(wrapped) if place == 0 and len(wrapped) <= lines else 1
            if len(filled[-1]) + coming > lines:
                filled.append([])
            filled[-1].append(line)
    return filled


def fits_at_once(canvas: Canvas, paragraphs: Iterable[str], x: int = 0) -> bool:
    return len(leaves(paragraphs, canvas.width - x, canvas.height // PITCH)) == 1


def draw_large(
    canvas: Canvas,
    showing: Showing,
    paragraphs: Iterable[str],
    x: int = 0,
    y: int = 0,
    height: int = 0,
) -> None:
    width, height = canvas.width - x, height or canvas.height - y
    drawn = []
    for lines in leaves(paragraphs, width, height // PITCH):
        leaf, top = canvas.blank(width, height), (height - PITCH * len(lines)) // 2 + BIG.rise
        for place, line in enumerate(lines):
            BIG.centre(leaf, line, top + PITCH * place)
        drawn.append(leaf.sprite())
    canvas.put(showing.in_turn(drawn, LINE_MS * (height // PITCH)), x, y)
