"""Player lists: a row for each player, typed by a host or saved from a sign-up form."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from obolos.files.cells import encoding_of, shown
from obolos.files.errors import BadFile
from obolos.files.headers import Column, Header, words
from obolos.files.name_columns import NamePart, header_and_rows, name_columns, part_of
from obolos.files.spreadsheet import SheetRow, lines_of, says_something
from obolos.files.taglists import is_meant_as_a_uid, read_uid, written_uid
from obolos.model.languages import LANGUAGES
from obolos.model.player_lists import ListedPlayer
from obolos.model.players import MOST_PLAYERS, BadPlayer, Roster, clean_name
from obolos.model.tags import Uid, is_random

Tell = Callable[[str], object]

HEADER = "name,uid,language"

_ENCODING_REMEDY = 'save the list as "CSV UTF-8", or give --encoding (cp1252 is Western European)'
_UID = Column("uid", also="nuid", perhaps="tag nfc rfid sticker token chip", beside="id no number")
_LANGUAGE = Column("language", also="lang locale sprache langue idioma lingua język 言語")
_IN_ENGLISH = ("english", "german", "french", "spanish", "italian", "polish", "japanese")
_SPOKEN = {
    word.casefold(): code
    for (code, own), english in zip(LANGUAGES.items(), _IN_ENGLISH, strict=True)
    for word in (code, own, english)
}
_FORMULA = re.compile(r"[-=+@＝＋－＠]|[\W\d]*$")  # noqa: RUF001
_TOTAL = re.compile(
    r"(grand |sub)?total\W*(\d.*)?$|\d+ (responses|players|people|rows)$", re.IGNORECASE
)
_SECOND_HEADER = "Open-Ended Response"  # SurveyMonkey writes this under each question
_LOST = re.compile(r"\ufffd|^[? ]*\?\?[? ]*$")  # a spreadsheet writes ? for what it cannot encode
# Cyrillic, Greek or Chinese read as a Latin code page gives symbols, or accents alone.
_MISREAD = re.compile(r"[¡-©«-³µ¶¸¹»-¿×÷ƒ‚„†‡ˆ‰]|[À-ž]{5}|^[À-ž ]{3,}$")  # noqa: RUF001


def read_players(
    data: bytes,
    *,
    name_titles: Sequence[str] = (),
    encoding: str | None = None,
    tell: Tell = lambda note: None,
) -> tuple[ListedPlayer, ...]:
    """Each player in the list, once. Raises `BadFile`, which names the line and the cause.

    `name_titles` heads the columns that make the name, in order. `tell` is given a sentence for
    whatever is passed over or guessed.
    """
    guess = None if encoding else encoding_of(data)
    header, rows = header_and_rows(lines_of(data, encoding or guess, names=True), name_titles)
    rows = [row for row in rows if not _is_passed_over(row, header, tell)]
    if not rows:
        raise header.fault("there are no players under this header")
    ways = name_columns(header, rows, name_titles)
    indexes = _other_columns(header, rows, tell)
    listed: dict[str, ListedPlayer] = {}
    for row in rows:
        try:
            player = _player(replace(row, indexes=indexes), ways, guess, tell)
        except BadPlayer as error:
            raise row.fault(error) from None
        if earlier := listed.get(key := (player.was or player.name).casefold()):
            player = _answered_twice(earlier, player)
            tell(f"{player.name} is on {earlier.where} and {row.where}, and counts as one player.")
        listed[key] = player
        if len(listed) > MOST_PLAYERS:
            raise row.fault(f"a table knows at most {MOST_PLAYERS} players")
    accented = any(not each.name.isascii() for each in listed.values())
    if accented and guess and guess.startswith("cp"):
        tell(f"The list was read as {guess}. If a name is misspelled, {_ENCODING_REMEDY}.")
    return tuple(listed.values())


def write_players(roster: Roster) -> str:
    """No spreadsheet takes a name for a formula, or a UID for a number."""
    lines = [HEADER]
    for player in roster.players:
        name = name_cell(player.name)
        lines.append(f"{name},{written_uid(player.token or '')},{player.language or ''}")
    return "".join(f"{line}\n" for line in lines)


def name_cell(name: str) -> str:
    """As a cell of a CSV file, which stays text in a spreadsheet."""
    name = f"'{name}" if _needs_a_mark(name) else name
    # Where cells are parted by semicolons, an unquoted one could begin a formula.
    return '"{}"'.format(name.replace('"', '""')) if re.search('[,;"\uff0c]', name) else name


def _needs_a_mark(name: str) -> bool:
    """Whether a spreadsheet, or we, would take it for something else unless ' stood before it."""
    bare = name.lstrip("'")
    odd = _FORMULA.match(bare) or _TOTAL.match(bare) or _LOST.search(bare) or bare == _SECOND_HEADER
    return bool(odd or _is_heading(bare) or not says_something([bare]))


def _is_heading(cell: str) -> bool:
    ours = part_of(cell) or cell.lower() in HEADER.split(",")
    return bool(ours) and not re.search(r"\d", cell)


def _is_passed_over(row: SheetRow, header: SheetRow, tell: Tell) -> bool:
    filled = [cell for cell in row.cells if cell]
    if row.cells == header.cells or _SECOND_HEADER in filled:
        return True
    if _TOTAL.match(filled[0]) or not says_something(row.cells):
        if re.search(r"\w", filled[0]) and not filled[0].startswith("```"):
            tell(f"Passed over {row.where}, {shown(filled[0])}, as a comment or a total.")
        return True
    titled = [index for index, title in enumerate(header.cells) if title]
    if any(row.cells[titled[0] + 1 if len(titled) == 1 else len(header.cells) :]):
        raise row.fault('it has more cells than the header: put a name with a comma in "quotes"')
    return False


def _other_columns(header: SheetRow, rows: list[SheetRow], tell: Tell) -> dict[str, int]:
    titles = list(header.cells)
    for index, title in enumerate(titles):
        cells = [row[index] for row in rows if row[index]] if _UID.fit(title) else []
        if cells and words(title) != {"uid"} and not any(map(is_meant_as_a_uid, cells)):
            tell(f"Passed over the column {shown(title)}, in which no cell is a UID.")
            titles[index] = ""
    found = Header.of(0, ",", titles, (_UID, _LANGUAGE))
    if found.rivals:
        raise header.fault(found.doubt)
    renaming = {NamePart.WAS: "was", NamePart.RENAME: "rename"}
    parts = enumerate(map(part_of, titles))
    return found.indexes | {renaming[part]: index for index, part in parts if part in renaming}


def _player(row: SheetRow, ways: list[list[int]], encoding: str | None, tell: Tell) -> ListedPlayer:
    """`encoding` is given only if it was guessed."""

    def name_in(*columns: str | int) -> str:
        parts = [cell for column in columns if (cell := row.typed(column))]
        if (text := " ".join(parts)).startswith("'") and _needs_a_mark(text):
            return clean_name(text[1:])
        name = clean_name(text)
        if _LOST.search(name) or (encoding in ("cp1252", "cp1250") and _MISREAD.search(name)):
            raise BadPlayer(f"the name {shown(name)} has lost its letters: {_ENCODING_REMEDY}")
        if _is_heading(name):
            raise BadPlayer(f"{name} looks like a header: remove it, or write '{name} for a name")
        return name

    name = name_in(*max(ways, key=lambda way: (all(map(row.typed, way)), any(map(row.typed, way)))))
    was = name_in("was") if row["was"] else name
    name = name_in("rename") if row["rename"] else name
    token = _token(row) if row["uid"].strip("-– ") else None
    language = _SPOKEN.get(re.split(r"[\W_]", row["language"].casefold())[0])
    if row["language"].strip("-– ") and not language:
        tell(f"Passed over {name}'s language, {shown(row['language'])}, which the table lacks.")
    return ListedPlayer(row.where, name, token, language, None if was == name else was)


def _token(row: SheetRow) -> Uid:
    if is_random(uid := read_uid(row)):
        raise BadPlayer(f"{uid} is a random UID, as a phone gives: use a sticker")
    return uid


def _answered_twice(earlier: ListedPlayer, later: ListedPlayer) -> ListedPlayer:
    tokens = {earlier.token, later.token} - {None}
    if len(tokens) > 1 or earlier.name.casefold() != later.name.casefold():
        raise BadFile(
            f"{later.where}: {later.was or later.name} is on {earlier.where} too, with another "
            "token or new name: remove one row, or give two people two names"
        )
    language = later.language or earlier.language
    return replace(earlier, token=later.token or earlier.token, language=language)
