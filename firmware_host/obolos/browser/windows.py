"""Who is asking: a window's seat, its language, and what it may see and do."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from enum import StrEnum

from obolos.model.seats import SEATS, Seat
from obolos.words.language import Language

PAGES = {Seat.NEAR: "/", Seat.FAR: "/far"}


class Role(StrEnum):
    OWNER = "owner"  # nothing is shared, so whoever is at this computer has all of it
    GUEST = "guest"  # one seat's hand, and no drawer
    HOST = "host"  # the drawer, and no hand

    @property
    def has_hand(self) -> bool:
        return self is not Role.HOST

    @property
    def has_drawer(self) -> bool:
        return self is not Role.GUEST


@dataclass(frozen=True)
class Door:
    """A way in. Every address behind it starts with `root`, which is the key if there is one."""

    root: str
    role: Role
    seats: tuple[Seat, ...]

    def page(self, seat: Seat) -> str:
        return self.root + PAGES[seat]


@dataclass(frozen=True)
class Window:
    door: Door
    seat: Seat
    language: Language

    @property
    def role(self) -> Role:
        return self.door.role


OPEN_DOOR = Door("", Role.OWNER, SEATS)


def locked_doors() -> list[Door]:
    """The host's, then one for each seat. The keys last as long as this run."""
    holders = [(Role.HOST, Seat.NEAR), *((Role.GUEST, seat) for seat in SEATS)]
    return [Door(f"/{secrets.token_hex(16)}", role, (seat,)) for role, seat in holders]
