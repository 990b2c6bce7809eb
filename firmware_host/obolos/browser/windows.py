"""Who is asking: a window's seat, its language, and what it may see and do."""

from __future__ import annotations

import secrets
from dataclasses import dataclass
from enum import StrEnum

from obolos.model.seats import SEATS, Seat
from obolos.words.language import Language

_PATHS = {Seat.NEAR: "/", Seat.FAR: "/far"}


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
class Access:
    """A way in. Every address behind it starts with `root`, which is the key if there is one."""

    root: str
    role: Role
    seats: tuple[Seat, ...]

    def page(self, seat: Seat) -> str:
        return self.root + _PATHS[seat]


@dataclass(frozen=True)
class Window:
    access: Access
    seat: Seat
    language: Language

    @property
    def role(self) -> Role:
        return self.access.role


OPEN_ACCESS = Access("", Role.OWNER, SEATS)


def keyed_accesses() -> list[Access]:
    """The host's, then one for each seat. The keys last as long as this run."""
    holders = [(Role.HOST, Seat.NEAR), *((Role.GUEST, seat) for seat in SEATS)]
    return [Access(f"/{secrets.token_hex(16)}", role, (seat,)) for role, seat in holders]
