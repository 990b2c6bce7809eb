"""The emulator's pieces: tagged coins and cards, a few blank tags and a stray phone."""

from __future__ import annotations

import secrets
from collections.abc import Container, Iterable
from itertools import count

from obolos.model.facts import Memory
from obolos.model.tags import CARD_SET, COIN_SET, Enrolment, Tag, Uid
from obolos.rules import Colour


def _uid(serial: int) -> Uid:
    return f"040B0105C0{serial:02X}80"


# Each piece as its face is printed. The table knows a piece only by what was enrolled.
PRINTED = Enrolment(tuple(Tag(_uid(n), *face) for n, face in enumerate(COIN_SET + CARD_SET)))
BLANKS = tuple(_uid(0x80 + n) for n in range(6))
UIDS = (*PRINTED.by_uid, *BLANKS)
PHONE = "phone"


def phone_uid() -> Uid:
    """A phone makes up a new UID each time that it comes near."""
    return "08" + secrets.token_hex(3).upper()


def new_token(memory: Memory, but: Container[Uid] = ()) -> Uid:
    """A sticker that is nobody's yet."""
    stickers = (f"040B0105{0xC100 + serial:04X}80" for serial in count())
    return next(uid for uid in stickers if not memory.uses(uid) and uid not in but)


def every_uid(memory: Memory, written: Iterable[Uid]) -> list[Uid]:
    known = (*memory.enrolment.by_uid, *memory.roster.by_token)
    return list(dict.fromkeys((*UIDS, *known, *written)))


def face(memory: Memory, uid: Uid) -> Tag | None:
    """What a piece stands for: a blank tag takes the face of the coin that it has replaced."""
    return memory.enrolment.by_uid.get(uid) or PRINTED.by_uid.get(uid)


def coins(memory: Memory, colour: Colour) -> list[Tag]:
    """The enrolled coins of one colour, lowest first."""
    own = (tag for tag in memory.enrolment.coins if tag.colour is colour)
    return sorted(own, key=lambda tag: tag.value)


def unspent(memory: Memory, colour: Colour) -> list[Tag]:
    """The coins that make up a player's hand. A bid entered by button spends a value, not a UID."""
    bidding = memory.in_play
    if bidding is None:
        return coins(memory, colour)
    values = list(bidding.game.hand(colour))
    hand = []
    for tag in coins(memory, colour):
        if tag.uid not in bidding.spent and tag.value in values:
            values.remove(tag.value)
            hand.append(tag)
    return hand
