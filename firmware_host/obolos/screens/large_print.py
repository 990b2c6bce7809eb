"""Sentences in capitals 10 pixels high. A long text is shown one leaf after another."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial

from obolos.screens.canvas import Canvas
from obolos.screens.lettering import BIG
from obolos.screens.showing import Frame, Showing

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
    height = height or canvas.height - y
    frames = large_frames(paragraphs, canvas.width - x, x, y, height)
    showing.draw_in_turn(canvas, frames, LINE_MS * (height // PITCH))


def large_frames(paragraphs: Iterable[str], width: int, x: int, y: int, height: int) -> list[Frame]:
    """One for each leaf, which stands in the middle of this box."""

    def draw_leaf(lines: list[str], canvas: Canvas) -> None:
        leaf, top = canvas.blank(width, height), (height - PITCH * len(lines)) // 2 + BIG.rise
        for place, line in enumerate(lines):
            BIG.centre(leaf, line, top + PITCH * place)
        canvas.put(leaf.sprite(), x, y)

    return [partial(draw_leaf, lines) for lines in leaves(paragraphs, width, height // PITCH)]
