"""The bidding order of a record: that of a column which numbers the rounds, or else the file's."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from obolos.files.cells import shown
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
_COUNT = words("# no nr n num number index idx id position pos move step unnamed")
_NUMBERED = re.compile(r"[^\W\d]*[-.:#( ]*([0-9]{1,9})(?:st|nd|rd|th|/13)?[.)]?")
_IN_WORDS = {
    word: number
    for spelling in (
        "i ii iii iv v vi vii viii ix x xi xii xiii",
        "one two three four five six seven eight nine ten eleven twelve thirteen",
    )
    for number, word in enumerate(spelling.split(), 1)
}
_ALL = range(1, ROUNDS + 1)
_FROM_0 = list(range(ROUNDS))
_MOST = ROUNDS - 2  # a column with so many of the rounds may have a slip or two


def in_bidding_order(
    header: SheetRow, rows: list[SheetRow], cards: Sequence[int], *, order_matters: bool
) -> list[SheetRow]:
    """A record's 13 rows, which hold these cards, from the first round on."""
    filled = {index for row in rows for index, cell in enumerate(row.cells) if cell}
    others = sorted(filled - {*header.indexes.values()})
    numberings = [index for index in others if _numbers_the_rounds(header, rows, cards, index)]
    if numberings := [index for index in numberings if words(header[index]) & _ROUND] or numberings:
        if order_matters:
            _refuse_rounds_from_0(header, rows, numberings)
        first, *rest = (_by_number(rows, index) for index in numberings)
        if any(other != first for other in rest):
            titles = " and ".join(shown(header[index]) for index in numberings)
            raise header.fault(f"the columns {titles} give different orders: remove the wrong one")
        return first
    columns = [[row[index] for row in rows] for index in filled]
    was_sorted = sorted_by_card(cards) or any(map(_in_groups, columns))
    for index in others:
        title, cells = header[index], [row[index] for row in rows]
        if _may_be_the_order(title, cells, cards, was_sorted):
            raise header.fault(
                f"the column {shown(title or str(index + 1))} may give the bidding order: if it "
                f"does, call it 'round' and number it from 1 to {ROUNDS}; if not, remove it"
            )
    if order_matters and sorted_by_card(cards):
        raise header.fault(
            "the rows are sorted by card, so the bidding order may be lost: add a column 'round', "
            f"and number the rows from 1 to {ROUNDS} as they were played"
        )
    return rows


def sorted_by_card(cards: Sequence[int]) -> bool:
    """A spreadsheet sorts the cards as numbers, or as text if they are written like 7G or Q."""
    court = dict(zip(range(11, 15), "JQKA", strict=True))
    as_text = [str(card) for card in cards], [court.get(card, str(card)) for card in cards]
    return any(map(_is_sorted, (cards, *as_text)))


def _is_sorted(keys: Sequence[Any]) -> bool:
    return sorted(keys) in ([*keys], [*reversed(keys)])


def _in_groups(cells: list[str]) -> bool:
    """Whether the rows are sorted by a column whose cells repeat, such as a player's bids."""
    in_order = _is_sorted([cell.lower().zfill(9) for cell in cells])
    return in_order and all(cells) and 1 < len(set(cells)) < _MOST


def _number(cell: str) -> int | None:
    """3, R3, Round 3, #3, 3., 3rd, 3/13, III or three."""
    found = _NUMBERED.fullmatch(cell.lower())
    return int(found[1]) if found else _IN_WORDS.get(cell.lower()) or whole_number(cell)


def _is_titled(title: str, marks: frozenset[str]) -> bool:
    have = words(title)
    return bool(have & marks) and have <= _ROUND | _COUNT | words("bid bidding play card")


def _has_most_rounds(cells: list[str], cards: Sequence[int]) -> bool:
    """A column that repeats the card's value or rank has these numbers too, and does not count."""
    numbers = [_number(cell) for cell in cells]
    offsets = {(number or 0) - card for number, card in zip(numbers, cards, strict=True)}
    return len({*numbers} & {*_ALL}) >= _MOST and (len(offsets) > 1 or sorted_by_card(cards))


def _numbers_the_rounds(
    header: SheetRow, rows: list[SheetRow], cards: Sequence[int], index: int
) -> bool:
    title, cells = header[index], [row[index] for row in rows]
    if _is_titled(title, _ROUND):
        return len({*map(_number, cells)} & {*_ALL}) >= _MOST
    return (not title or _is_titled(title, _COUNT)) and _has_most_rounds(cells, cards)


def _refuse_rounds_from_0(header: SheetRow, rows: list[SheetRow], numberings: list[int]) -> None:
    """Only under a title that says round. An index that a program has added may count from 0."""
    for index in numberings:
        if words(header[index]) & _ROUND and [_number(it[index]) for it in rows] == _FROM_0:
            raise rows[0].fault(
                f"the round is 0, which may be a mistyped {ROUNDS} that was sorted to the top: "
                f"number the rounds from 1 to {ROUNDS} as they were played"
            )


def _by_number(rows: list[SheetRow], index: int) -> list[SheetRow]:
    numbers = [_number(row[index]) for row in rows]
    if {*numbers} == {*_ALL}:
        return [rows[numbers.index(number)] for number in _ALL]
    # Programs count from 0, and one slip does no harm, but only while the rows stand in order.
    slips = [typed for typed, number in zip(numbers, _ALL, strict=True) if typed != number]
    if numbers == _FROM_0 or len(slips) == 1 or {*slips} == {None}:
        return rows
    lacking = ", ".join(str(number) for number in _ALL if number not in numbers)
    at, typed = next((at, n) for at, n in enumerate(numbers) if n not in _ALL or n in numbers[:at])
    cause = f"the round is {shown(rows[at][index])}, but must be from 1 to {ROUNDS}"
    if typed in _ALL:
        cause = f"round {typed} comes twice: it is on {rows[numbers.index(typed)].where} too"
    raise rows[at].fault(f"{cause}. No row has round {lacking}")


def _may_be_the_order(title: str, cells: list[str], cards: Sequence[int], was_sorted: bool) -> bool:
    """Times of day, say. Round numbers out of order show by themselves that rows have moved."""
    keys = [[*map(int, re.findall("[0-9]{1,9}", cell))] for cell in cells]
    given = [key for key in keys if key]
    if keys[: len(given)] == sorted(given) and (given or len(set(cells)) == 1):
        return False  # it rises with the rows, so it would change nothing
    if words(title) & words(f"{RESULTS} gold silver"):
        return was_sorted and _has_most_rounds(cells, cards) and not _is_sorted(keys)
    if given and (_is_titled(title, _ROUND) or _has_most_rounds(cells, cards)):
        return was_sorted or not _is_sorted(keys)
    varied = len({*map(tuple, given)}) >= _MOST or _has_most_rounds(cells, cards)
    return was_sorted and (varied or _is_titled(title, _ROUND | _COUNT))
