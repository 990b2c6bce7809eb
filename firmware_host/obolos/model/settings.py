"""What the players have chosen for the table.

A switch is one entry here. The store, the menu and the page all take it from that entry.
"""

from __future__ import annotations

from dataclasses import dataclass, field, fields, replace
from enum import Enum, auto
from typing import NamedTuple

from obolos.model.messages import translatable
from obolos.model.seats import Seat


class Needs(Enum):
    """What there must be for a switch to be offered."""

    CHARON = auto()
    LIDS = auto()


class Switch(NamedTuple):
    on: str  # the menu's item while it is on
    off: str
    on_page: tuple[str, str] | None = None  # a tick box's label, and what it means
    needs: Needs | None = None

    def suits(self, *, solo: bool, lids: bool = True) -> bool:
        return {None: True, Needs.CHARON: solo, Needs.LIDS: lids}[self.needs]


def _switch(default: bool, switch: Switch) -> bool:
    return field(default=default, metadata={"switch": switch})


@dataclass(frozen=True, slots=True)
class Reading:
    """How one seat's half is written, unless its player's token says otherwise."""

    language: str | None = None  # None until somebody has chosen one at the table
    large_print: bool = False


@dataclass(frozen=True, slots=True)
class Settings:
    sound: bool = _switch(True, Switch(translatable("Sound: on"), translatable("Sound: off")))
    fair_deals: bool = _switch(
        True,
        Switch(
            translatable("Fair deals: on"),
            translatable("Fair deals: off"),
            on_page=(
                # Translators: a tick box. A deal is the row of 13 cards that a game is played with.
                translatable("Fair deals"),
                translatable(
                    "Only rows that give both players a fair chance. Otherwise a plain shuffle."
                ),
            ),
        ),
    )
    tutor: bool = _switch(
        False,
        Switch(
            translatable("Tutor: on"),
            translatable("Tutor: off"),
            on_page=(
                translatable("The tutor"),
                # Translators: "a word" is a short comment. Rated games change a player's rating.
                translatable(
                    "Against Charon: a hint before each bid, and a word after it. "
                    "Such games are not rated."
                ),
            ),
            needs=Needs.CHARON,
        ),
    )
    lids: bool = _switch(  # while it is off, the button seals
        True,
        Switch(
            translatable("Lid switches: on"), translatable("Lid switches: off"), needs=Needs.LIDS
        ),
    )
    scoreboard: bool = _switch(
        False, Switch(translatable("Scoreboard: on"), translatable("Scoreboard: off"))
    )
    next_fair_deal: int | None = None  # its index in the stock; None until one has been dealt
    near: Reading = Reading()
    far: Reading = Reading()

    def reading(self, seat: Seat) -> Reading:
        return self.near if seat is Seat.NEAR else self.far

    def with_reading(self, seat: Seat, reading: Reading) -> Settings:
        return replace(self, near=reading) if seat is Seat.NEAR else replace(self, far=reading)

    def is_on(self, switch: str) -> bool:
        return bool(getattr(self, switch))

    def switched(self, switch: str, on: bool) -> Settings:
        return replace(self, **{switch: on})  # type: ignore[arg-type]


SWITCHES: dict[str, Switch] = {
    each.name: each.metadata["switch"] for each in fields(Settings) if each.metadata
}
