from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum


class Seat(StrEnum):
    """A side of the table, with its pocket, button and LED.

    The config calls them [gold] and [silver], but players may swap coins and keep their seats.
    The screen stands upright for the near seat.
    """

    NEAR = "near"
    FAR = "far"

    @property
    def other(self) -> Seat:
        return Seat.FAR if self is Seat.NEAR else Seat.NEAR

    @property
    def section(self) -> str:
        """What the config, the wiring and the logs call this side."""
        return "gold" if self is Seat.NEAR else "silver"


SEATS = tuple(Seat)


@dataclass(frozen=True, slots=True)
class BySeat:
    """A number for each seat."""

    near: int = 0
    far: int = 0

    def __getitem__(self, seat: Seat) -> int:
        return self.near if seat is Seat.NEAR else self.far

    def having(self, seat: Seat, number: int) -> BySeat:
        return BySeat(number, self.far) if seat is Seat.NEAR else BySeat(self.near, number)

    def __add__(self, other: BySeat) -> BySeat:
        return BySeat(self.near + other.near, self.far + other.far)

    def swapped(self) -> BySeat:
        return BySeat(self.far, self.near)
