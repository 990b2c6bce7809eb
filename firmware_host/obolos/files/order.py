"""The bidding order of a record's rows, which may have been sorted by something else.

A column that numbers the rounds is used. One that only might, or whose numbers are faulty, is
asked about, unless it agrees with the order of the file.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from obolos.files.cells import shown
from obolos.files.errors import BadFile
from obolos.files.headers import words
from obolos.files.spreadsheet import SheetRow, whole_number
from obolos.rules import ROUNDS

# What people work out from the bids, or remark on them, in columns of their own.
RESULTS = (
    "score total subtotal sum points pts running net win winner winning won took taken taker "
    "takes captured left remaining lead margin diff difference result odds chance cost luck "
    "note comment remark"
)

_ROUND = words("round rnd rd r turn trick order sequence seq runde manche ronda runda turno")
_COUNT = words("# no nr n num number index idx id position pos move step")
_NUMBERED = re.compile(
    r"(?:[^\W\d]{1,12}[-.: ]{0,3})?[#(\[]?([0-9]{1,9})"
    r"(?:st|nd|rd|th|[eoa°])?[.):\]]?(?: ?(?:/|of) ?13)?(?: round)?"
)
_SPELLINGS = [
    dict(zip(names.split(), range(1, ROUNDS + 1), strict=True))
    for names in (
        "one two three four five six seven eight nine ten eleven twelve thirteen",
        "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth "
        "thirteenth",
        "i ii iii iv v vi vii viii ix x xi xii xiii",
        "a b c d e f g h i j k l m",
    )
]
_SLIPS = 2  # the most wrong numbers that a column may have, and still be taken for the rounds


@dataclass(frozen=True)
class _Numbering:
    """One column, read as if it numbered the rounds."""

    title: str
    cells: list[str]

    @cached_property
    def numbers(self) -> list[int | None]:
        bare = [cell.lower().replace("round", "").strip(" .()") for cell in self.cells]
        readings = [[_number(cell) for cell in self.cells]]
        readings += [[spelling.get(cell) for cell in bare] for spelling in _SPELLINGS]
        return min(readings, key=lambda numbers: numbers.count(None))

    @cached_property
    def given(self) -> list[int]:
        return [number for number in self.numbers if number is not None]

    @property
    def first(self) -> int:
        """Programs count from 0. But a 0 beneath 1 to 12 is more likely a slip for 13."""
        slip = self.given == [*range(1, ROUNDS), 0]
        return 0 if 0 in self.given and ROUNDS not in self.given and not slip else 1

    @property
    def of_results(self) -> bool:
        return bool(words(self.title) & words(f"{RESULTS} gold silver"))

    @property
    def named(self) -> bool:
        """Whether its header, or else its cells, speak of rounds."""
        said = sum(bool(words(cell) & _ROUND) for cell in self.cells) > ROUNDS // 2
        title = words(self.title)
        titled = bool(title & _ROUND) and title <= _ROUND | _COUNT | words("bid bidding play card")
        return titled or (said and bool(self.given) and not self.of_results)

    @property
    def counts(self) -> bool:
        """Whether its header is blank, `#`, `No.` or the like."""
        return words(self.title) <= _COUNT | _ROUND | words("card unnamed")

    @property
    def whole(self) -> bool:
        """Whether sorting by it leaves no doubt."""
        if len(set(self.given)) < ROUNDS:
            return False
        strays = sum(number - self.first not in range(ROUNDS) for number in self.given)
        scaled = strays > ROUNDS // 2  # 10, 20, 30…
        only_at_an_end = sorted(self.given)[1:-1] == [*range(2, ROUNDS)]
        return not strays or (self.named and (scaled or only_at_an_end))

    @property
    def nearly_whole(self) -> bool:
        """Whether it would number all the rounds but for a slip or two, or just the first few."""
        rounds = {number for number in self.given if number <= ROUNDS}
        filled = sum(cell.strip("-–—?") != "" for cell in self.cells)
        if len(rounds) >= ROUNDS - _SLIPS:
            return True
        return filled >= 3 and rounds == {*range(1, filled + 1)}

    @property
    def follows_the_file(self) -> bool:
        """Whether the rows stand in its order, whichever way its slips are mended."""
        if len(self.given) == ROUNDS:
            steps = [after - before for before, after in pairwise(self.given)]
            if set(steps) <= {0, 1} or (min(steps) > 0 and sum(steps) == ROUNDS):
                return True  # a number was used again, or skipped, and the count went on
        off = {at: n for at, n in enumerate(self.numbers, self.first) if n != at}
        wrong = [number for number in off.values() if number is not None]
        return len(wrong) <= _SLIPS and not off.keys() & wrong

    @property
    def order(self) -> list[int]:
        """The rows' indexes, by round."""
        return sorted(range(ROUNDS), key=self.given.__getitem__) if self.whole else [*range(ROUNDS)]

    def __str__(self) -> str:
        return f"the column {shown(self.title)}" if self.title else "the column with no header"


def bidding_order(header: SheetRow, rows: Sequence[SheetRow], cards: Sequence[int]) -> list[int]:
    """The indexes of a record's 13 rows, which hold these cards, from the first round on."""
    places = {at for row in rows for at, cell in enumerate(row.cells) if cell}
    others = [
        _Numbering(header[at], [row[at] for row in rows])
        for at in sorted(places - {*header.places.values()})
    ]
    others = [each for each in others if len(set(each.cells)) > 1]  # not a tournament's round
    resorted = _look_sorted(rows, cards)
    named = [each for each in others if each.named and each.given]
    numberings = (
        [each for each in named if each.title.lower().strip("#*:_ ") == "round" and each.whole]
        or [each for each in named if each.whole or not each.follows_the_file]
        or [each for each in others if _might_be_the_order(each, cards, resorted)]
    )
    for each in numberings:
        if not (each.whole or each.follows_the_file):
            raise _faulty(each, header, rows)
    if not numberings:
        if doubted := [each for each in others if resorted and _might_hide_the_order(each)]:
            raise _unsure(doubted[0], header)
        return [*range(ROUNDS)]
    used, *rest = numberings
    if rivals := [each for each in rest if each.order != used.order]:
        raise header.fault(
            f"{used} and {rivals[0]} put the rows in different orders: "
            "call the one that numbers the rounds 'round'"
        )
    trusted = used.named or used.counts or (resorted and not used.of_results)
    if not (trusted or used.follows_the_file):
        raise _unsure(used, header)
    return used.order


def _number(cell: str) -> int | None:
    """3, R3, Round 3, #3, 3., 3rd or 3/13."""
    found = _NUMBERED.fullmatch(cell.lower().strip("*"))
    return int(found[1]) if found else whole_number(cell)


def _look_sorted(rows: Sequence[SheetRow], cards: Sequence[int]) -> bool:
    """By card, as a number or as text, by facing, or by either player's bids."""
    bids = [[whole_number(row[colour]) or 0 for row in rows] for colour in ("gold", "silver")]
    texts = [[row[column].lower() for row in rows] for column in ("card", "faces")]
    return any(map(_in_order, (cards, *texts, *filter(all, bids))))


def _in_order(keys: Sequence[Any]) -> bool:
    return len(set(keys)) > 1 and sorted(keys) in ([*keys], [*reversed(keys)])


def _might_be_the_order(column: _Numbering, cards: Sequence[int], resorted: bool) -> bool:
    if column.of_results:
        return resorted and column.whole and column.order != [*reversed(range(ROUNDS))]
    pairs = [(n, card) for n, card in zip(column.numbers, cards, strict=True) if n is not None]
    # The card's value again, or its rank. In a sheet sorted by card, that is the rows' own count.
    of_the_card = len({n - card for n, card in pairs}) == 1 and len(pairs) == ROUNDS
    return column.nearly_whole and not of_the_card


def _might_hide_the_order(column: _Numbering) -> bool:
    """Times of day, say, or rounds in words that we do not know."""
    if column.of_results or (column.given and column.follows_the_file):
        return False
    keys = [[int(n) for n in re.findall("[0-9]{1,9}", cell)] for cell in column.cells]
    if all(keys):
        return len(set(column.cells)) >= ROUNDS - _SLIPS and keys != sorted(keys)
    return column.named or (bool(column.title) and column.counts)


def _unsure(column: _Numbering, header: SheetRow) -> BadFile:
    return header.fault(
        f"{column} may give the bidding order: if it does, call it 'round' and number it from 1 "
        f"to {ROUNDS}; if not, remove it"
    )


def _faulty(column: _Numbering, header: SheetRow, rows: Sequence[SheetRow]) -> BadFile:
    rounds = range(column.first, column.first + ROUNDS)
    lacking = ", ".join(str(number) for number in rounds if number not in column.given)
    remedy = f"No row has round {lacking}: mend {column}, or remove it if it is not the order"
    seen: dict[int, SheetRow] = {}
    for row, cell, number in zip(rows, column.cells, column.numbers, strict=True):
        if number is None or number not in rounds:
            wanted = f"from {rounds[0]} to {rounds[-1]}"
            return row.fault(f"the round is {shown(cell)}, but must be {wanted}. {remedy}")
        if number in seen:
            return row.fault(
                f"round {number} comes twice: it is on {seen[number].where} too. {remedy}"
            )
        seen[number] = row
    return _unsure(column, header)
