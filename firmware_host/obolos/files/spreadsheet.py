"""The reader of tables as people save them.

To add a format, describe each column's words with a `Column`, and give them to `read_sheet`. It
returns every row that is not blank or a comment, and the format decides which of them are data.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeVar

from obolos.files.cells import (
    encoding_of,
    plain,
    plain_lines,
    shown,
    split,
    split_all,
    turned,
    unwrapped,
)
from obolos.files.errors import BadFile
from obolos.files.headers import Column, Header, find_header, words
from obolos.system.text import LIMIT, decode

T = TypeVar("T")

MOST_ROWS = 20_000

_NUMBER = re.compile(r"\+?[0-9]{1,9}(?:\.[0-9]{0,20})?(?:[eE]\+?0{0,2}[0-9])?")
_RULE = re.compile(r"[-=:_+ ]*")
_COMMENT = re.compile(r"#(?![0-9]|[A-Z/0]+[!?]|#+$)|//|```")  # not #1, #REF! or ####
_SUMMING = words("total subtotal sum average mean median min max count score winner result")


@dataclass(frozen=True, slots=True)
class SheetRow:
    where: str  # "line 3"
    cells: list[str]  # trimmed
    indexes: Mapping[str, int] = field(default_factory=dict)  # of its cells, by column

    def __getitem__(self, column: str | int) -> str:
        """Without stray quotes, or the marks that tell a spreadsheet to keep text as text."""
        return plain(self.typed(column)).removeprefix('="').strip("\"'“”‘’").strip()  # noqa: RUF001

    def typed(self, column: str | int) -> str:
        """By name or index. Empty if the row is short, or the sheet has no such column."""
        index = self.indexes.get(column) if isinstance(column, str) else column
        return self.cells[index] if index is not None and index < len(self.cells) else ""

    @property
    def sums_up(self) -> bool:
        """Whether it is labelled as a total, an average or a result."""
        return bool(words(next(filter(None, self.cells), "")) & _SUMMING)

    def fault(self, cause: object) -> BadFile:
        return BadFile(f"{self.where}: {cause}")

    def wrong(self, column: str, wanted: str) -> BadFile:
        return self.fault(f"{column} is {shown(self[column])}, but must be {wanted}")

    def number(self, column: str) -> int:
        if (number := whole_number(self[column])) is None:
            raise self.wrong(column, "a whole number")
        return number


@dataclass(frozen=True, slots=True)
class Sheet:
    header: SheetRow
    rows: list[SheetRow]  # all beneath it but blanks, rules, comments and the header again
    above: list[SheetRow]  # a title, as a rule


def whole_number(cell: str) -> int | None:
    """10, however it is spelled: 10.0, 10,0, 1E+01 or **10**."""
    cell = cell.strip("*").replace(",", ".")
    return int(Decimal(cell)) if _NUMBER.fullmatch(cell) and not Decimal(cell) % 1 else None


def chosen(cell: str, choices: Mapping[str, T], beside: str = "") -> T | None:
    """One of these words, in any case and among any of the words `beside`, or its first letter."""
    cell = cell.lower()
    for word, choice in choices.items():
        named = words(cell) - words(beside) == words(word) and not re.search("[0-9?]", cell)
        if named or cell.strip("*.()") == word[0]:
            return choice
    return None


def lines_of(data: bytes, encoding: str | None = None, *, names: bool = False) -> list[str]:
    """A file's lines, unless it cannot be a record or a list. For `names`, see `plain_lines`."""
    if len(data) > LIMIT:
        raise BadFile("the file is over 1 MB, far more than any record or list")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadFile("this is a spreadsheet's own format: save it as CSV")
    lines = plain_lines(decode(data, encoding or encoding_of(data)), names=names)
    filled = sum(1 for line in lines if line.strip(",;\t| "))
    if not filled:
        raise BadFile("the file is empty")
    if filled > MOST_ROWS:
        raise BadFile(f"the file has over {MOST_ROWS:,} rows, far more than any record or list")
    return lines


def read_sheet(text: str | bytes, columns: Sequence[Column], example: str) -> Sheet:
    """The table in a file's text or bytes. `example` is the header that a refusal suggests."""
    lines = lines_of(text.encode(errors="replace") if isinstance(text, str) else text)
    nearest = None
    for unit, layout in _layouts(lines):
        header = find_header(layout, columns)
        if header and header.usable and (unit == "line" or header.index < 2):
            return _sheet(layout, unit, header, columns)
        nearest = nearest or (header if unit == "line" else None)
    raise _no_header(nearest, example)


def _layouts(lines: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each way to read the file, with what a row of it is called."""
    yield "line", lines
    if (inner := unwrapped(lines)) != lines:
        yield "line", inner
    yield "column", turned(lines)


def _no_header(nearest: Header | None, example: str) -> BadFile:
    if nearest is None:
        return BadFile(f"line 1: there is no header: put the line {example} above the rows")
    lacks = " or ".join(nearest.lacks)
    cause = f"the header has no column {lacks}: write {example}" if lacks else nearest.doubt
    return BadFile(f"line {nearest.index + 1}: {cause}")


def _sheet(lines: list[str], unit: str, header: Header, columns: Sequence[Column]) -> Sheet:
    separator, indexes = header.separator, header.indexes

    def as_header(cells: list[str]) -> dict[str, int] | None:
        """A section may have a header of its own, in other words or another order."""
        if [cell.lower() for cell in cells] == [cell.lower() for cell in header.cells]:
            return header.indexes
        if len(header.indexes) < 3 or any(cell.isdigit() for cell in cells):
            return None  # too little to tell it from a row
        other = Header.of(0, separator, cells, columns)
        return other.indexes if other.usable and other.indexes.keys() == indexes.keys() else None

    before = [(n, split(line, separator)) for n, line in enumerate(lines[: header.index]) if line]
    start = next((n for n, cells in before if as_header(cells) == indexes), header.index)
    above = [SheetRow(f"{unit} {n + 1}", cells, indexes) for n, cells in before if n < start]
    rows = []
    for index, cells in split_all(lines[start:], separator)[1:]:
        if not says_something(cells):
            continue
        if again := as_header(cells):
            indexes = again
        else:
            rows.append(SheetRow(f"{unit} {start + index + 1}", cells, indexes))
    if not rows:
        raise BadFile("there are no rows under the header, apart from any that # makes comments")
    heading = SheetRow(f"{unit} {header.index + 1}", header.cells, header.indexes)
    return Sheet(heading, rows, [row for row in above if says_something(row.cells)])


def says_something(cells: list[str]) -> bool:
    return not (_RULE.fullmatch("".join(cells)) or _COMMENT.match(cells[0]))
