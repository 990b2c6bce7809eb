"""Which line of a player list is its header, and which columns make a whole name.

A sign-up form may ask for several names, such as a team's, a parent's or a chat handle. So a column
is taken only if every word of its header is known, and any doubt is left for `--name` to settle.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import Enum, auto

from obolos.files.cells import PUNCTUATION, plain, shown, split_all, unwrapped
from obolos.files.errors import BadFile
from obolos.files.headers import words
from obolos.files.spreadsheet import SheetRow, says_something


class NamePart(Enum):
    WHOLE = auto()  # "Full name"
    PLAIN = auto()  # "Name" is the whole name, or else the part that the column beside it lacks
    GIVEN = auto()
    FAMILY = auto()
    PERSON = auto()  # "Player" or "Nickname" serves only where nothing else may be the name
    WAS = auto()
    RENAME = auto()


_PLAIN = words("name nom nombre nome naam navn namn 名前 お名前")
_FIRST = words("first given vor křestní 名")
_LAST = words("last family famille 姓")
_GIVEN = words("forename firstname fname vorname prénom imię jméno voornaam fornavn förnamn")
_FAMILY = words(
    "surname lastname lname nachname familienname apellidos cognome sobrenome nazwisko příjmení "
    "achternaam efternavn etternavn efternamn 名字 苗字"
)
_FULL = words("full real legal complet completo vollständiger")
_WHOLE = words("fullname 氏名 姓名 フルネーム")
_PERSON = words(
    "player member participant attendee person who spieler teilnehmer joueur jugador giocatore "
    "gracz hráč プレイヤー 参加者"
)
_NICKNAME = words("nickname display preferred spitzname spielername pseudo ニックネーム")
_POLITE = words(
    "what your please enter required optional and und dein ihr et de du votre y tu su e i a "
    "twoje vaše 必須"
)
_KNOWN = _PLAIN | _FIRST | _LAST | _GIVEN | _FAMILY | _FULL | _WHOLE | _PERSON | _NICKNAME
_RENAMING = {
    **dict.fromkeys(map(words, ("rename", "new name")), NamePart.RENAME),
    **dict.fromkeys(
        map(words, ("was", "formerly", "old name", "previous name", "former name")), NamePart.WAS
    ),
}
_TOP = 50  # the header is within so many lines of the start
_MOST = 1000
_TITLE = words("list club night sign signup roster email mail handle team guest entrant uid")
_JAPANESE = re.compile("[\u3040-\u9fff]")
_ANY_NAME = re.compile("name|nom|naam|navn|namn|名|姓", re.IGNORECASE)


def part_of(header: str) -> NamePart | None:
    have = words(header) - _POLITE
    if not have <= _KNOWN or have <= _FULL:
        return _RENAMING.get(have)
    given, family = have & (_FIRST | _GIVEN), have & (_LAST | _FAMILY)
    if have & _NICKNAME:
        return NamePart.PERSON
    if given and family:
        return NamePart.WHOLE
    if (
        have & _PLAIN
        and not have & (_FIRST | _LAST)
        and (given or family)
        and "(" not in plain(header)
    ):
        return NamePart.PLAIN  # "Name and surname", or "Nom et prénom"
    if given or family:
        return NamePart.GIVEN if given else NamePart.FAMILY
    if have & (_FULL | _WHOLE):
        return NamePart.WHOLE
    return NamePart.PLAIN if have & _PLAIN else NamePart.PERSON


def header_and_rows(lines: list[str], titles: Sequence[str]) -> tuple[SheetRow, list[SheetRow]]:
    """`titles` are those given with `--name`. A list of bare names is given a header."""
    readings = [
        (start, cells, separator, layout)
        for layout in (lines, unwrapped(lines))
        for separator in reversed(PUNCTUATION)  # a comma is the likeliest to stand within a title
        for start, cells in split_all(layout[:_TOP], separator)
        if (cells[:1] == ["#"] or says_something(cells)) and (len(cells) > 1 or separator == ",")
    ]
    if not readings:
        raise BadFile(f"the first {_TOP} lines have no header: put the line name above the names")

    def likeness(cells: list[str]) -> tuple[int, int]:
        filled = sum(map(bool, cells))
        known = _titled(cells, titles) or {*map(part_of, cells)} - {None, NamePart.PERSON}
        return (1, min(filled, 2)) if known else (0, filled)

    start, cells, separator, layout = max(readings, key=lambda each: (likeness(each[1]), -each[0]))
    header = SheetRow(f"line {start + 1}", cells)
    below = [(n, row) for n, row in split_all(layout, separator) if n > start and any(row)]
    if len(below) > _MOST or sum(map(bool, cells)) > _MOST:
        raise header.fault(f"the list has over {_MOST:,} rows or columns, far more than a club's")
    rows = [SheetRow(f"line {n + 1}", row) for n, row in below]
    set_apart = bool(below) and below[0][0] > start + 1  # as a title is
    if not (titles or set_apart) and _are_bare_names([header, *rows]):
        return SheetRow(header.where, ["name"]), [header, *rows]
    return header, rows


def name_columns(header: SheetRow, rows: list[SheetRow], titles: Sequence[str]) -> list[list[int]]:
    """The ways to make a row's name, the best first. Each is the columns to join, in order."""
    if not (
        ways := [*filter(None, [_titled(header.cells, titles)] if titles else _ways(header, rows))]
    ):
        cause = (
            "a column given with --name is missing" if titles else "no column is surely the name"
        )
        listed = [shown(title, 60) for title in header.cells if title]
        raise header.fault(
            f"{cause}. The columns are {', '.join(listed[:40])}. Give --name COLUMN for each "
            "one that makes the name, in order, or put the line name above a list with no header"
        )
    return ways


def _titled(cells: list[str], titles: Sequence[str]) -> list[int]:
    """The index of each title, or none if one is missing. The start of a long title will do."""

    def folded(text: str) -> str:
        return " ".join(plain(text).casefold().split()).removesuffix("...")

    found = []
    for title in map(folded, titles):
        exact = [index for index, cell in enumerate(cells) if folded(cell) == title]
        begun = [index for index, cell in enumerate(cells) if folded(cell).startswith(title)]
        found.append(exact or begun)
    return [each[0] for each in found] if all(len(each) == 1 for each in found) else []


def _ways(header: SheetRow, rows: list[SheetRow]) -> list[list[int]]:
    parts: dict[NamePart | None, list[int]] = {part: [] for part in (*NamePart, None)}
    seen = {(part, ("",) * len(rows)) for part in parts}  # an empty or repeated column is no rival
    for index, title in enumerate(header.cells):
        if _ANY_NAME.search(title) or words(title) & _KNOWN or part_of(title):
            column = part_of(title), tuple(row.typed(index) for row in rows)
            parts[column[0]] += [] if column in seen else [index]
            seen.add(column)
    whole, either, given, family, person, _, rename, unknown = parts.values()
    strangers = [header.cells[index] for index in unknown]
    if max(map(len, (whole, given, family))) > 1:
        return []
    if given and family:
        japanese = any(_JAPANESE.search(row.typed(family[0])) for row in rows)
        return [whole, family + given if japanese else given + family, either[:1]]
    if whole:
        return [whole]
    if len(either) > 1 or any(map(_may_be_half_a_name, strangers)):
        return []
    if either and (half := given or family):
        if words(header.cells[half[0]]) <= words(
            "first last family"
        ):  # "Family" may be about anything
            return []
        pairs = [(_pieces(row, half[0]), _pieces(row, either[0])) for row in rows]
        holds = {part < name for part, name in pairs if part and name}
        return [] if len(holds) > 1 else [either if True in holds else given + either + family]
    if either:  # a merged "Name" may stand over two columns
        after = either[0] + 1
        merged = after < len(header.cells) and not header[after] and any(row[after] for row in rows)
        return [] if merged else [either]
    only = given + person or rename
    return [] if family or len(only) != 1 or any(map(_ANY_NAME.search, strangers)) else [only]


def _pieces(row: SheetRow, index: int) -> set[str]:
    return {*row.typed(index).casefold().replace(",", " ").split()}


def _are_bare_names(rows: list[SheetRow]) -> bool:
    """Whether there is one column, whose first line is as much like a name as the others are."""
    if any(any(row.cells[1:]) or re.search(r"[@:;|\t]", row[0]) for row in rows):
        return False
    first, *rest = (row[0] for row in rows)
    titled = words(first) & (_KNOWN | _TITLE) or re.search(r"\d|^[-*•]", first)
    shorter = " " not in first and rest and all(" " in name for name in rest)
    return not (titled or shorter)


def _may_be_half_a_name(title: str) -> bool:
    """Such as "Primer apellido" or "Second name"."""
    have = words(title)
    halved = have & (_FIRST | _LAST | words("second christian"))
    return bool(have & (_GIVEN | _FAMILY | words("apelido")) or (halved and have & _PLAIN))
