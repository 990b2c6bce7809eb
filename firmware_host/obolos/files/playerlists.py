"""Player lists: a row for each player, to add and rename them at a keyboard."""

from __future__ import annotations

import re
from dataclasses import replace

from obolos.files.headers import Column
from obolos.files.spreadsheet import SheetRow, read_sheet
from obolos.files.taglists import UID, read_uid
from obolos.model.languages import LANGUAGES
from obolos.model.player_lists import ListedPlayer
from obolos.model.players import BadPlayer, Roster, clean_name
from obolos.model.tags import Uid, is_random
from obolos.system.text import guessed

HEADER = "name,uid,language"
SAVE_AS_UTF_8 = 'save the list as "CSV UTF-8"'

_COLUMNS = (
    Column(
        "name",
        also="nickname forename vorname spitzname nom prénom nombre nome imię 名前 氏名",
        perhaps="player member who person spieler joueur jugador giocatore gracz プレイヤー",
        beside="full display new",
        never="old previous former was last family tag token",
        clearest=("vorname", "name", "new name", "player name", "first name", "prénom"),
    ),
    Column(
        "surname",
        also="lastname nachname apellido cognome nazwisko",
        perhaps="last family name nom",
        required=False,
    ),
    replace(
        UID, perhaps="tag nfc rfid sticker token chip", beside="id no number code", required=False
    ),
    Column("language", also="lang locale sprache langue idioma lingua język 言語", required=False),
    Column("rename", perhaps="new", beside="name", required=False),
    Column("was", also="formerly", perhaps="old previous former", beside="name", required=False),
)
_IN_ENGLISH = ("english", "german", "french", "spanish", "italian", "polish", "japanese")
_SPOKEN = {
    word.casefold(): code
    for (code, own), english in zip(LANGUAGES.items(), _IN_ENGLISH, strict=True)
    for word in (code, own, english)
}
_FORMULA = re.compile(r"'*[-=+@＝＋－＠]")  # noqa: RUF001
_TOTAL = re.compile(r"(grand |sub)?total\W*(\d.*)?$", re.IGNORECASE)
_LOST = re.compile(r"\ufffd|^[? ]*\?\?[? ]*$")  # a spreadsheet writes ? for what it cannot encode
_OTHER_CODE_PAGE = re.compile(r"[£¥¯³¹¼¾¿ƒ‚„†‡ˆ‰]|[^\0-\x7f]{4}")  # noqa: RUF001


def read_players(data: bytes) -> tuple[ListedPlayer, ...]:
    sheet = read_sheet(data, _COLUMNS, HEADER, names=True)
    old_encoding = guessed(data)
    listed = []
    for row in sheet.rows:
        if _TOTAL.match(next(filter(None, row.cells))):
            continue
        if any(row.cells[len(sheet.header.cells) :]):
            raise row.fault(
                'it has more cells than the header: put a name with a comma in "quotes"'
            )
        try:
            listed.append(player := _player(row))
            if _garbled(player.name, old_encoding):
                raise BadPlayer(f"the name {player.name} has lost its letters: {SAVE_AS_UTF_8}")
        except BadPlayer as error:
            raise row.fault(error) from None
    return tuple(listed)


def write_players(roster: Roster) -> str:
    """No spreadsheet takes a name for a formula, or a UID for a number."""
    lines = [HEADER]
    for player in roster.players:
        token = bytes.fromhex(player.token or "").hex(":").upper()
        # Where cells are parted by semicolons, an unquoted one could begin a formula.
        name = _quoted(player.name) if re.search('[,;"]', player.name) else _as_text(player.name)
        lines.append(f"{name},{token},{player.language or ''}")
    return "".join(f"{line}\n" for line in lines)


def _quoted(name: str) -> str:
    return '"{}"'.format(_as_text(name).replace('"', '""'))


def _as_text(name: str) -> str:
    return f"'{name}" if _FORMULA.match(name) else name


def _player(row: SheetRow) -> ListedPlayer:
    name, surname, was, rename = (
        _unmarked(row.typed(column)) for column in ("name", "surname", "was", "rename")
    )
    name = clean_name(name if name.endswith(f" {surname}") else f"{name} {surname}")
    if rename:
        name, was = clean_name(rename), name
    was_called = clean_name(was) if was else None
    return ListedPlayer(row.where, name, _token(row), _language(row), was_called)


def _unmarked(cell: str) -> str:
    return cell.removeprefix("'") if _FORMULA.match(cell) else cell


def _garbled(name: str, old_encoding: bool) -> bool:
    return bool(_LOST.search(name) or (old_encoding and _OTHER_CODE_PAGE.search(name)))


def _token(row: SheetRow) -> Uid | None:
    if not row["uid"].strip("-– "):
        return None
    if is_random(uid := read_uid(row)):
        raise BadPlayer(f"{uid} is a random UID, as a phone gives: use a sticker")
    return uid


def _language(row: SheetRow) -> str | None:
    word = re.split("[-_ ]", row["language"].casefold())[0]
    if word and word not in _SPOKEN:
        raise row.wrong("language", f"one of {', '.join(LANGUAGES)}")
    return _SPOKEN.get(word)
