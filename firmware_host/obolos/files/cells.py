"""Lines of text cut into cells, however they were parted and quoted."""

from __future__ import annotations

import csv
import re
import unicodedata
from collections.abc import Iterator
from itertools import zip_longest

from obolos.system.text import LIMIT

PUNCTUATION = (",", ";", "\t", "|")
SPACE = " "
GAP = "  "  # columns lined up with spaces, where one space may stand inside a cell

_UTFS = [f"utf-{form}" for form in ("8", "8-sig", "16", "16-le", "16-be", "32", "32-le", "32-be")]
# Each further code page makes the others more likely to be misread.
_ENCODINGS = ["ascii", *_UTFS, "cp1252", "cp1250", "cp932"]
_INVISIBLE = dict.fromkeys(map(ord, "\0\u00ad\u200b\u200e\u200f\u2060"))
_JOINERS = dict.fromkeys(map(ord, "\u200c\u200d"))
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]{0,20}m")  # copied from a terminal
_ONE_CELL = re.compile(r'"((?:[^"]|"")*+)"[,;\t]*')
_MOST_TURNED = 100  # lines and columns: the longest list that anyone would write across the page


def encoding_of(data: bytes) -> str:
    """The name of the codec that the bytes are most likely in."""
    import chardet  # it takes 32 MB, so only a command that reads a file loads it

    found = chardet.detect(data, include_encodings=_ENCODINGS, compat_names=False, max_bytes=LIMIT)
    return found["encoding"] or "utf-8"


def plain_lines(text: str, *, names: bool = False) -> list[str]:
    """Without what cannot be seen, and with full-width digits and odd spaces as plain ones.

    With `names`, a cell keeps its spelling: a ² stays one, and an emoji stays in one piece.
    """
    text = _COLOUR_CODE.sub("", text).translate(_INVISIBLE)
    if names:  # a full-width comma parts cells too, unless it may be within quotes
        return [line if '"' in line else line.replace("\uff0c", ",") for line in text.split("\n")]
    return [plain(line) for line in text.translate(_JOINERS).split("\n")]


def plain(text: str) -> str:
    """A huge text is left alone, because normalising it can take minutes."""
    return unicodedata.normalize("NFKC", text) if len(text) < 500 else text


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


def shown(cell: str, longest: int = 32) -> str:
    """A cell, safe for a terminal."""
    return repr(cell if len(cell) <= longest else f"{cell[:longest]}…") if cell else "empty"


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
