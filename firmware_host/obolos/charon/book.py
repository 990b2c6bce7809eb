"""The opening book: the odds in those positions of the stock that a slow Pi cannot solve in time.

It is a zip file with a page for each row, named by the row, which serves its mirror image too.
A page is a run of entries. Each has a `_HEAD`, a byte for each coin that may be bid, and three
bytes of odds for each coin but the last. Reading it needs no NumPy, so it runs beside the table.
"""

from __future__ import annotations

import logging
import struct
import zlib
from collections.abc import Mapping
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from typing import NamedTuple, Self
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from obolos.charon.solver.objective import Objective
from obolos.charon.solver.position import Hand, Odds, Position
from obolos.rules import Colour, Deal, Game

log = logging.getLogger(__name__)

BOOK = Path(__file__).with_name("fair-deals-book.zip")

_HEAD = struct.Struct("??BBBbB")  # a key, and the number of coins
_CERTAIN = 1 << 24


class Key(NamedTuple):
    for_win: bool
    for_gold: bool
    rounds_left: int
    gold: int  # a bit for each coin from 2 to 9 still in hand
    silver: int
    lead: int

    @classmethod
    def of(cls, objective: Objective, colour: Colour, position: Position) -> Self:
        return cls(
            objective == Objective.WIN,
            colour == Colour.GOLD,
            position.rounds_left,
            _bits(position.gold),
            _bits(position.silver),
            position.lead,
        )


Page = Mapping[Key, Odds]


def look_up(objective: Objective, colour: Colour, game: Game, book: Path = BOOK) -> Odds | None:
    """Perfect play's odds, if the book has them."""
    position = Position.of(game)
    if page := read_page(game.deal, book):
        return page.get(Key.of(objective, colour, position))
    mirrored = Position(position.silver, position.gold, -position.lead)
    return read_page(_mirrored(game.deal), book).get(Key.of(objective, colour.other, mirrored))


_mirrored = lru_cache(maxsize=1)(Deal.mirrored)


@lru_cache(maxsize=2)
def read_page(deal: Deal, book: Path = BOOK) -> Page:
    """Empty for a row that is not in the book."""
    try:
        with ZipFile(book) as pages:
            entries = BytesIO(pages.read(str(deal)))
    except KeyError:
        return {}
    except (OSError, BadZipFile, zlib.error) as error:
        log.warning("Charon plays without his opening book, %s: %s", book, error)
        return {}
    page = {}
    while head := entries.read(_HEAD.size):
        *key, count = _HEAD.unpack(head)
        coins = entries.read(count)
        shares = [int.from_bytes(entries.read(3)) / _CERTAIN for _ in coins[1:]]
        page[Key(*key)] = dict(sorted(zip(coins, [*shares, 1 - sum(shares)], strict=True)))
    return page


def write_page(pages: ZipFile, deal: Deal, page: Page) -> None:
    entries = bytearray()
    for key, odds in sorted(page.items()):
        shares = {coin: share for coin, p in odds.items() if (share := round(p * _CERTAIN))}
        coins = sorted(shares, key=shares.__getitem__)  # the likeliest takes up the rounding
        entries += _HEAD.pack(*key, len(coins)) + bytes(coins)
        entries += b"".join(shares[coin].to_bytes(3) for coin in coins[:-1])
    pages.writestr(ZipInfo(str(deal)), bytes(entries), ZIP_DEFLATED, 9)  # with no date


def _bits(hand: Hand) -> int:
    return sum(1 << coin - 2 for coin in hand if coin < 10)
