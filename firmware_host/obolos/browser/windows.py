"""Who is asking: a window's seat, its language, and what it may see and do."""

from __future__ import annotations

import secrets
from dataclasses import dataclass

from obolos.model.requests import Asker, Who
from obolos.model.seats import SEATS, Seat
from obolos.words.language import Language

_PATHS = {Seat.NEAR: "/", Seat.FAR: "/far"}


@dataclass(frozen=True)
class Access:
    """A way in. Every address behind it starts with `root`, which is the key if there is one."""

    root: str
    who: Who
    seats: tuple[Seat, ...]

    def page(self, seat: Seat) -> str:
        return self.root + _PATHS[seat]


@dataclass(frozen=True)
class Window:
    access: Access
    seat: Seat
    language: Language

    @property
    def who(self) -> Who:
        return self.access.who

    @property
    def page(self) -> str:
        """Its own address, which keeps its language."""
        return f"{self.access.page(self.seat)}?language={self.language.code}"

    @property
    def asker(self) -> Asker:
        return Asker(self.who, self.seat)

    @property
    def has_hand(self) -> bool:
        return self.who is not Who.HOST

    @property
    def has_drawer(self) -> bool:
        return self.who is not Who.GUEST


OPEN_ACCESS = Access("", Who.OWNER, SEATS)


def keyed_accesses() -> list[Access]:
    """The host's, then one for each seat. The keys last as long as this run."""
    holders = [(Who.HOST, Seat.NEAR), *((Who.GUEST, seat) for seat in SEATS)]
    return [Access(f"/{secrets.token_hex(16)}", who, (seat,)) for who, seat in holders]
