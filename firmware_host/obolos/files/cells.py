"""Lines of text cut into cells, however they were parted and quoted."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest

import chardet

from obolos.system.text import LIMIT, decode

PUNCTUATION = (",", ";", "\t", "|")
SPACE = " "
GAP = "  "  # columns lined up with spaces, where one space may stand inside a cell

_UTFS = [f"utf-{form}" for form in ("8", "8-sig", "16", "16-le", "16-be", "32", "32-le", "32-be")]
# Each further code page makes the others more likely to be misread.
_ENCODINGS = ["ascii", *_UTFS, "cp1252", "cp1250", "cp932"]
_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u2060"))
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")  # copied from a terminal
_WIDE_OR_SPACE = re.compile(r"[\uff01-\uff5e]|[^\S\t\n ]")
_ONE_CELL = re.compile(r'"((?:[^"]|"")*+)"[,;\t]*')
_MOST_TURNED = 100  # lines and columns: the longest list that anyone would write across the page


def encoding_of(data: bytes) -> str:
    """The name of the codec that the bytes are most likely in."""
    found = chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False, max_bytes=LIMIT)
    return found["encoding"] or "utf-8"


def plain_lines(data: bytes, *, names: bool = False) -> list[str]:
    """With full-width digits and odd spaces as plain ones. On a huge line that takes minutes.

    With `names`, all else keeps its spelling: a ² stays one, and an emoji stays in one piece.
    """
    text = _COLOUR_CODE.sub("", decode(data, encoding_of(data))).translate(_INVISIBLE)
    if names:
        return _WIDE_OR_SPACE.sub(lambda found: _plain(found[0]), text).split("\n")
    lines = text.translate(_JOINERS).split("\n")
    return [_plain(line) if len(line) < 500 else line for line in lines]


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text)


def unwrapped(lines: list[str]) -> list[str]:
    """A CSV file that a spreadsheet opened as one column, and saved again, as it first was."""
    return [
        found[1].replace('""', '"') if (found := _ONE_CELL.fullmatch(line)) else line
        for line in lines
    ]


def turned(lines: list[str]) -> list[str]:
    """A line for each column, of a table written across the page as the cards lie."""
    lines = lines[:_MOST_TURNED]
    separator = max(PUNCTUATION, key="".join(lines).count)
    rows = [split(line, separator if separator in line else SPACE) for line in lines]
    if not any(rows) or max(map(len, rows)) > _MOST_TURNED:
        return []
    return ["\t".join(column) for column in zip_longest(*rows, fillvalue="")]


def split(line: str, separator: str) -> list[str]:
    if separator == GAP:
        return [cell.strip() for cell in re.split(r"\s{2,}", line.strip())]
    try:
        [cells] = csv.reader([_spaced(line, separator)], delimiter=separator, skipinitialspace=True)
    except csv.Error:  # a cell of absurd length
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def split_all(lines: list[str], separator: str) -> list[tuple[int, list[str]]]:
    """Each row's index in `lines`, and its cells. A cell may span lines, if the quotes all pair."""
    if separator == GAP:
        width = len(split(lines[0], GAP))
        return [(index, _lined_up(line, width)) for index, line in enumerate(lines)]
    try:
        return list(_quoted(lines, separator))
    except csv.Error:
        return [(index, split(line, separator)) for index, line in enumerate(lines)]


def shown(cell: str) -> str:
    """A cell, safe for a terminal."""
    return repr(cell if len(cell) <= 32 else f"{cell[:32]}…") if cell else "empty"


def _lined_up(line: str, width: int) -> list[str]:
    cells = split(line, GAP)
    return cells if len(cells) == width else split(line, SPACE)


def _quoted(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    prepared = (f"{_spaced(line, separator)}\n" for line in lines)
    reader = csv.reader(prepared, delimiter=separator, skipinitialspace=True, strict=True)
    read = 0
    for cells in reader:
        yield read, [cell.strip() for cell in cells]
        read = reader.line_num


def _spaced(line: str, separator: str) -> str:
    return " ".join(line.split()) if separator == SPACE else line
