"""Which line is the header, and which of its cells is which column, going by their words."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, zip_longest

from obolos.files.cells import GAP, PUNCTUATION, SPACE, shown, split

_WORD = re.compile(r"[^\W\d_]+|#")
_JOINT = re.compile(r"(?<=[a-z])(?=[A-Z])")  # GoldBid
_ACCENT = re.compile("[\u0300-\u036f\u3099\u309a]")
_UNIT = re.compile(r"[(\[](?:in |face )?(?:points?|pts?\.?|value)[)\]]", re.IGNORECASE)
_LONGEST = 1000  # characters of a cell that are searched for words
_IDLE = frozenset(("s", "the", "of", "by", "to", "for", "in", "on", "is"))
_MOST_TRIED = 200  # lines that have a header's words: it bounds the time that a wrong file takes
_WIDEST = 20_000  # characters in a header: a spreadsheet has at most 16,384 columns


@lru_cache(maxsize=1024)
def words(text: str) -> frozenset[str]:
    """In lower case, the singular and without accents: "Gold's bids" is the same as gold_bid."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text[:_LONGEST]))
    found = set(_WORD.findall(_JOINT.sub(" ", bare).lower())) - _IDLE
    return frozenset("no" if word == "#" else word.removesuffix("s") for word in found)


@dataclass(frozen=True, slots=True)
class Column:
    """A column, and the words that people head it with. Each string holds several, by spaces."""

    name: str
    also: str = ""  # like the name, any of these marks the column, whatever stands beside it
    perhaps: str = ""  # these do so only if the header has no word that is foreign to the column
    beside: str = ""  # these are not foreign, but mark nothing
    never: str = ""  # these mark another column, as "score" does in "Gold score"
    clearest: tuple[str, ...] = ()  # whole headers that outrank all others, the best first
    required: bool = True

    def fit(self, header: str) -> int:
        """How surely a header means this column; 0 if it does not."""
        # "Gold (points)" is Gold's bid, unless another column is more plainly that.
        return self._fit(header) or min(1, self._fit(_UNIT.sub("", header)))

    def _fit(self, header: str) -> int:
        # Case alone may have parted a word, as in "sIlVer".
        have = words(header.lower() if header.lower() == self.name else header)
        marks, hints = words(f"{self.name} {self.also}"), words(self.perhaps)
        if not have & (marks | hints) or have & words(self.never):
            return 0
        for rank, clear in enumerate(reversed(self.clearest or (self.name,))):
            if have == words(clear):
                return 4 + 2 * rank + (header.lower() == clear)
        familiar = have <= marks | hints | words(self.beside)
        return 2 + familiar if have & marks else int(familiar)


@dataclass(frozen=True, slots=True)
class Header:
    index: int  # of its line
    separator: str
    cells: list[str]
    indexes: dict[str, int]  # by column, for those that it has
    lacks: list[str]  # the required columns that it has not
    rivals: dict[str, list[str]]  # by column, the cells that fit it equally well
    fit: int

    @classmethod
    def of(cls, index: int, separator: str, cells: list[str], columns: Sequence[Column]) -> Header:
        indexes: dict[str, int] = {}
        rivals: dict[str, list[str]] = {}
        total = 0
        for column in columns:
            free = (at for at, cell in enumerate(cells) if cell and at not in indexes.values())
            fits = {at: column.fit(cells[at]) for at in free}
            if best := max(fits.values(), default=0):
                equals = [at for at, fit in fits.items() if fit == best]
                indexes[column.name] = equals[0]
                total += best
                if len(equals) > 1:
                    rivals[column.name] = [cells[at] for at in equals]
        lacks = [
            column.name for column in columns if column.required and column.name not in indexes
        ]
        return cls(index, separator, cells, indexes, lacks, rivals, total)

    @property
    def usable(self) -> bool:
        return not (self.lacks or self.rivals)

    @property
    def doubt(self) -> str:
        name, (one, other, *_) = next(iter(self.rivals.items()))
        return f"two columns may be {name}, {shown(one)} and {shown(other)}: call just one {name}"


def find_header(lines: list[str], columns: Sequence[Column]) -> Header | None:
    """The line most like a header, which may yet be unusable. A title may hold the same words."""
    marks = words(" ".join(f"{each.name} {each.also} {each.perhaps}" for each in columns))
    marked = re.compile("|".join(marks), re.IGNORECASE)
    tried = (n for n, line in enumerate(lines) if len(line) < _WIDEST and marked.search(line))
    headers = [
        header
        for index in islice(tried, _MOST_TRIED)
        for header in _readings(lines, index, columns)
        if not header.lacks or len(header.indexes) > 1
    ]
    return max(headers, key=_likeness, default=None)


def _likeness(header: Header) -> tuple[int, ...]:
    punctuated = header.separator in PUNCTUATION
    return not header.lacks, len(header.indexes), punctuated, header.fit, not header.rivals


def _readings(lines: list[str], index: int, columns: Sequence[Column]) -> Iterator[Header]:
    def read(separator: str) -> Header:
        return Header.of(index, separator, split(lines[index], separator), columns)

    parted = False
    for separator in [each for each in PUNCTUATION if each in lines[index]] or [","]:
        yield (header := read(separator))
        parted = parted or (header.usable and len(header.indexes) > 1)
        worded = not any(cell[:1].isdigit() for cell in header.cells)  # so not the first row
        if index and worded and not header.usable and len(lines[index - 1]) < _WIDEST:
            cells = _under(split(lines[index - 1], separator), header.cells)
            if (stacked := Header.of(index, separator, cells, columns)).usable:
                yield stacked
    if parted:  # "Old name,New name" is two columns, though its spaces would make three
        return
    by_space, by_gap = read(SPACE), read(GAP)
    yield by_gap if by_gap.usable and by_gap.indexes != by_space.indexes else by_space


def _under(upper: list[str], lower: list[str]) -> list[str]:
    """A header in two rows, such as "Bids" in a merged cell over "Gold" and "Silver"."""
    cells, merged = [], ""
    for over, cell in zip_longest(upper, lower, fillvalue=""):
        merged = over or merged
        cells.append(f"{merged} {cell}".strip() if cell else over)
    return cells
