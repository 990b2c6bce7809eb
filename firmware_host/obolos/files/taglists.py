"""Tag lists: a row for each coin and card, to back up an enrolment and restore it."""

from __future__ import annotations

import re
from collections import Counter

from obolos.files.cells import shown
from obolos.files.headers import Column
from obolos.files.spreadsheet import SheetRow, chosen, read_sheet, whole_number
from obolos.model.tags import CARD_SET, COIN_SET, BadEnrolment, Enrolment, Kind, Tag, Uid, is_uid

HEADER = "uid,kind,value"
_UID = Column(
    "uid",
    also="nuid serial",
    perhaps="id tag nfc rfid sticker token chip hex identifier",
    beside="no number code coin card",
    never="old previous length",
    clearest=("uid", "tag uid", "tag id"),
)

_COLUMNS = (
    _UID,
    Column("kind", also="type category", perhaps="piece colour color metal set", beside="tag coin"),
    Column("value", also="worth denomination", perhaps="points number rank", beside="coin card"),
    Column("colour", also="color", required=False),  # beside a kind that says only "coin"
)
_KINDS = {"gold": Kind.GOLD, "silver": Kind.SILVER, "card": Kind.CARD}
_BOX = Counter(COIN_SET + CARD_SET)
_IN_BYTES = re.compile(r"[0-9A-F]{2}(?:[-:., ]+[0-9A-F]{2})+")
_IN_GROUPS = re.compile(r"(?:(?:[0-9A-F]{2})+[-: ]+)+(?:[0-9A-F]{2})+")
_NUMBER = re.compile(r"[0-9][0-9.,' ]*(?:E[-+]?[0-9]+)?")
# A spreadsheet reads 123456E2 as 12345600, and rounds 20 digits to 15. Each result is a UID too.
_MAYBE_ROUNDED = re.compile(r"[1-9][0-9]*00")
_SPOILT_OR_NOT = re.compile(r"[0-9A-F]{8,20}|[0-9][.,][0-9]+E\+[0-9]+")
_CASCADED = re.compile(r"88(?:[0-9A-F]{2}){3,}")
_LIKE_A_UID = re.compile(r"\b(?:(?:0X)?[0-9A-F]{2}[-:., ]{0,2}){4}|[0-9A-F]{8}|[0-9]E\+[0-9]")
_DATE = re.compile(
    r"(?<![-:.0-9A-F])"
    r"(?:20[0-9]{2}[-./][0-9]{2}[-./][0-9]{2}|[0-9]{2}[-./ ][0-9]{2}[-./ ]20[0-9]{2})"
    r"(?:[T ][0-9:]{4,8})?(?![-:0-9A-F])"
)


def read_tags(data: bytes) -> Enrolment:
    sheet = read_sheet(data, _COLUMNS, HEADER)
    tags: list[Tag] = []
    seen: dict[Uid, SheetRow] = {}
    left = _BOX.copy()
    rows = [row for row in sheet.rows if _is_piece(row)] or sheet.rows
    for row in rows:
        try:
            tag = Tag(read_uid(row), _kind(row), row.number("value"))
        except BadEnrolment as error:
            raise row.fault(error) from None
        if tag.uid in seen:
            raise row.fault(f"the UID {tag.uid} comes twice: it is on {seen[tag.uid].where} too")
        if not left[piece := (tag.kind, tag.value)]:
            raise row.fault(f"one {tag.kind} {tag.value} too many: a set has {_BOX[piece]}")
        left[piece] -= 1
        seen[tag.uid] = row
        tags.append(tag)
    if left.total():  # a list without cards is whole, so nothing else would miss them
        for row in (*sheet.above, *(row for row in sheet.rows if not _is_piece(row))):
            if _might_be_piece(row):
                raise row.fault(f"this may be a tag: put it in the columns of {sheet.header.where}")
    try:
        return Enrolment(tuple(tags))
    except BadEnrolment as error:
        raise rows[-1].fault(f"the list ends here, but {error}") from None


def write_tags(enrolment: Enrolment) -> str:
    rows = [f"{written_uid(tag.uid)},{tag.kind},{tag.value}" for tag in enrolment.tags]
    return "".join(f"{row}\n" for row in (HEADER, *rows))


def written_uid(uid: Uid) -> str:
    """With colons, so that no spreadsheet takes it for a number."""
    return bytes.fromhex(uid).hex(":").upper()


def _is_piece(row: SheetRow) -> bool:
    """Not a section's title, a note or a total. A row with a fault in it is still a piece."""
    uid, valued = row["uid"], whole_number(row["value"]) is not None
    if _holds_a_uid(uid) and (
        valued or _named_kind(row) or not re.search("[G-WYZ]{2}", uid.upper())
    ):
        return True
    spoilt = len(uid) > 5 and _NUMBER.fullmatch(uid)
    return valued and not row.sums_up and bool(_named_kind(row) or spoilt)


def _might_be_piece(row: SheetRow) -> bool:
    """Wherever in the row they stand, it has a UID and what could be a value."""
    text = _DATE.sub("", "\t".join(row.cells).upper())
    return _holds_a_uid(text) and bool(re.search(r"\b(?:[2-9]|1[0-4]|[JQK])\b", text))


def _holds_a_uid(text: str) -> bool:
    return bool(_LIKE_A_UID.search(_DATE.sub("", text.upper())))


def _named_kind(row: SheetRow) -> Kind | None:
    cell = row["colour"] if row["kind"].lower() in ("coin", "coins") else row["kind"]
    return chosen(cell, _KINDS, beside="coin obol ferryman tag")


def _kind(row: SheetRow) -> Kind:
    if (kind := _named_kind(row)) is None:
        raise row.wrong("kind", "gold, silver or card")
    return kind


def is_meant_as_a_uid(cell: str) -> bool:
    """Whether it is a UID, or one that a reader or a spreadsheet spoilt."""
    return bool(_SPOILT_OR_NOT.fullmatch(_bare(cell)))


def _bare(cell: str) -> str:
    bare = cell.upper().strip("*`").replace("0X", "")
    parted = _IN_BYTES.fullmatch(bare) or _IN_GROUPS.fullmatch(bare)
    return re.sub("[-:., ]", "", bare) if parted else bare


def read_uid(row: SheetRow) -> Uid:
    """From the column `uid`, in any list that has one."""
    cell, bare = row["uid"].upper().strip("*`"), _bare(row["uid"])
    if _CASCADED.fullmatch(bare):
        raise row.fault(
            f"no tag has the UID {bare}: 88 is the cascade byte, which a reader such as an RC522 "
            "prints before the start of a longer UID. Read the tag with a phone, or at the table"
        )
    if is_uid(bare) and {*bare} in ({"0"}, {"F"}):
        raise row.fault(f"the UID {bare} is what a failed read gives: read the tag again")
    if is_uid(bare):
        if _MAYBE_ROUNDED.fullmatch(cell):
            raise row.fault(
                f"the UID {cell} may be one that a spreadsheet rounded as a number: "
                f"if it is right, write it as {written_uid(cell)}"
            )
        return bare
    if _NUMBER.fullmatch(cell):
        raise row.fault(
            f"the UID {shown(cell)} is not 8, 14 or 20 hex digits, and may have been turned into "
            "a number by a spreadsheet: take it from the original file, and write it with colons"
        )
    raise row.wrong("uid", "8, 14 or 20 hex digits")
