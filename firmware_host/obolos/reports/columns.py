"""Text laid out in columns, as wide as a terminal shows it."""

from __future__ import annotations

from obolos.words.breaks import wrap
from obolos.words.width import width


def padded(text: str, room: int, align: str) -> str:
    """`align` is <, > or ^, as for `format`."""
    return f"{text:{align}{max(0, room + len(text) - width(text))}}"


def column(cells: list[str], least_width: int = 0, align: str = ">") -> list[str]:
    room = max(least_width, *map(width, cells))
    return [padded(cell, room, align) for cell in cells]


def beside(*columns: list[str]) -> list[str]:
    return [" ".join(row) for row in zip(*columns, strict=True)]


def under(heading: str, rows: list[str]) -> list[str]:
    """With a heading centred over the words of the first row."""
    return column([padded(heading, width(rows[0].lstrip()), "^"), *rows])


def wrapped(text: str, room: int, opening: str = "") -> list[str]:
    """Later lines are indented as far as `opening` reaches."""
    indent = " " * width(opening)
    lines = wrap(text, lambda line: width(indent + line) <= room)
    return [(indent if index else opening) + line for index, line in enumerate(lines)]
