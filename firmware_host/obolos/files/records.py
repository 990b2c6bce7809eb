"""Game records: a row for each card, in bidding order."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import zip_longest

from obolos.files.cells import shown
from obolos.files.headers import Column
from obolos.files.order import RESULTS, in_bidding_order, sorted_by_card
from obolos.files.spreadsheet import Sheet, SheetRow, chosen, read_sheet, whole_number
from obolos.rules import CARDS, COINS, ROUNDS, Card, Colour, Deal, Game, IllegalBid, IllegalDeal

HEADER = "card,faces,gold,silver"

_COLUMNS = (
    Column(
        "card",
        perhaps="ferryman prize value",
        beside="no number rank",
        never=f"{RESULTS} gold silver faces facing",
        clearest=("card", "card value"),
    ),
    Column(
        "faces",
        also="facing faced",
        perhaps="charon side direction towards looks",
        beside="card player who whom at",
        never=f"{RESULTS} value",
        required=False,  # the cards may say it, as in 7G
    ),
    *(
        Column(
            colour.value,
            beside="bid coin player plays played value",
            never=f"{RESULTS} {colour.other} card faces facing",
            clearest=(f"{colour} bid", colour.value),
        )
        for colour in Colour
    ),
)
_FACES = {colour.value: colour for colour in Colour}
_COURT = {"jack": 11, "queen": 12, "king": 13, "ace": 14}
_CARD = re.compile(
    r"(?:card ?)?(?P<value>[0-9]{1,4}|jack|queen|king|ace|[jqka])[♠♣♥♦]?"
    r"(?:[-/ (]{0,3}(?P<faces>gold|silver|g|s)\)?)?"
)
_NO_BID = ("", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none")


def read_record(text: str | bytes, *, order_matters: bool = False) -> Game:
    """The game in a record, given as text or as a file's bytes.

    >>> game = read_record(Path("game.csv").read_bytes())

    A score is the same in any order, but a review is not. With `order_matters`, a sheet that is
    sorted by card must number its rounds. Raises `BadFile`, which names the line and the cause.
    """
    sheet = read_sheet(text, _COLUMNS, HEADER)
    rows = _rounds(sheet)
    values = _values(sheet, rows)
    rows = in_bidding_order(sheet.header, rows, values, order_matters=order_matters)
    game = Game(Deal(tuple(_card(sheet, row) for row in rows)))
    unplayed: SheetRow | None = None
    for row in rows:
        missing = [colour for colour in _FACES if row[colour].lower() in _NO_BID]
        if len(missing) == 2:
            unplayed = unplayed or row
        elif missing:
            raise row.fault(f"{missing[0].title()}'s bid is missing: give both bids or neither")
        elif unplayed:
            raise unplayed.fault(f"this round has no bids, but the one on {row.where} has")
        else:
            try:
                game = game.play(row.number("gold"), row.number("silver"))
            except IllegalBid as error:
                raise row.fault(error) from None
    return game


def write_record(game: Game, inexact: Collection[int] = ()) -> str:
    """The record of a game, which `read_record` reads back.

    `inexact` holds the rounds, counted from 0, in which Charon's bid was not exact.
    """
    columns: dict[str, list[object]] = {
        "card": [card.value for card in game.deal],
        "faces": [card.faces for card in game.deal],
        "gold": [gold for gold, _ in game.bids],
        "silver": [silver for _, silver in game.bids],
    }
    if inexact:
        columns["exact"] = ["no" if place in inexact else "yes" for place in range(len(game.bids))]
    if sorted_by_card([card.value for card in game.deal]):  # or it would seem to have been sorted
        columns["round"] = [*range(1, ROUNDS + 1)]
    rows = [[*columns], *zip_longest(*columns.values(), fillvalue="")]
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def _rounds(sheet: Sheet) -> list[SheetRow]:
    """The rows that are not titles, notes or totals. While a card lacks one, any might be it."""
    rows = [row for row in sheet.rows if _is_round(row)]
    if len(rows) < ROUNDS:
        return [row for row in sheet.rows if _is_round(row) or _might_be_round(row)]
    return rows


def _is_round(row: SheetRow) -> bool:
    if _value(row) is not None and _facings(row):
        return True
    return _value(row) in CARDS and all(_coins(row)) and not row.sums_up


def _might_be_round(row: SheetRow) -> bool:
    return (_value(row) in CARDS or bool(_facings(row)) or any(_coins(row))) and not row.sums_up


def _coins(row: SheetRow) -> list[bool]:
    return [whole_number(row[colour]) in COINS for colour in _FACES]


def _value(row: SheetRow) -> int | None:
    found = _CARD.fullmatch(row["card"].lower().strip("*"))
    value = found["value"] if found else row["card"]
    return chosen(value, _COURT) if found and value.isalpha() else whole_number(value)


def _facings(row: SheetRow) -> set[Colour]:
    """What the row says in its own column, and after the card's value."""
    found = _CARD.fullmatch(row["card"].lower().strip("*"))
    cells = row["faces"], (found and found["faces"]) or ""
    beside = "charon faces facing towards player side"
    return {colour for cell in cells if (colour := chosen(cell, _FACES, beside))}


def _card(sheet: Sheet, row: SheetRow) -> Card:
    if (value := _value(row)) is None:
        raise row.wrong("card", "a number from 2 to 14, or J, Q, K or A")
    facings = _facings(row)
    if len(facings) > 1:
        raise row.fault(f"card is {shown(row['card'])}, but faces is {shown(row['faces'])}")
    if not facings:
        if "faces" in row.indexes:
            raise row.wrong("faces", "gold or silver")
        if any(map(_facings, sheet.rows)):
            raise row.wrong("card", f"{value}G or {value}S, for the player whom Charon faces")
        raise sheet.header.fault(f"the header has no column faces: write {HEADER}")
    try:
        return Card(value, facings.pop())
    except IllegalDeal as error:
        raise row.fault(error) from None


def _values(sheet: Sheet, rows: list[SheetRow]) -> list[int]:
    """The rows' cards, which must be the whole pack."""
    seen: dict[int, SheetRow] = {}
    for row in rows:
        card = _card(sheet, row)
        if card.value in seen:
            raise row.fault(f"card {card.value} comes twice: it is on {seen[card.value].where} too")
        seen[card.value] = row
    if missing := [str(value) for value in CARDS if value not in seen]:
        raise (rows or sheet.rows)[-1].fault(
            f"the record ends here, without card {', '.join(missing)}: list all {ROUNDS} cards, "
            "and leave the bids of unplayed rounds empty"
        )
    return [*seen]
