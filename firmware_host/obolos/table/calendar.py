"""The date, where the system's clock can be trusted, and when an evening is over."""

from dataclasses import replace
from math import inf

from obolos.model.evening import Evening
from obolos.model.seats import Seat
from obolos.table.clock import Clock

EVENINGS_APART_S = 4 * 3600
JUST_SEATED_S = 15 * 60
CLOCK_SETTLES_S = 30  # after a start, a Pi may take this long to learn the time from its network


class Calendar:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._slept = 0.0  # a sleeping laptop's steady clock stands still, but its date does not
        self._started = self._seconds
        self._unix_at_zero: float | None = None  # by the last date that could be trusted
        self._trusted = False
        self._stamped: float | None = None  # when the evening was last stamped, since the start
        self._seated_at: dict[Seat, float] = {}  # since the latest result

    def hear(self, unix: float | None) -> None:
        self._trusted = unix is not None
        if unix is None:
            return
        if self._unix_at_zero is not None:
            self._slept += max(0, unix - self._unix_at_zero - self._seconds)
        self._unix_at_zero = unix - self._seconds

    def stamped(self, evening: Evening) -> Evening:
        """The evening, with its four hours starting again now."""
        self._stamped, self._seated_at = self._seconds, {}
        return replace(evening, date=self._date if self._trusted else None)

    def note_seated(self, seat: Seat) -> None:
        self._seated_at[seat] = self._seconds

    def just_seated(self, seat: Seat) -> bool:
        return self._seconds < self._seated_at.get(seat, -inf) + JUST_SEATED_S

    def forget(self) -> None:
        self._stamped = None

    def lapsed(self, evening: Evening) -> bool:
        """With no dates, the time for which the table was off does not count."""
        gaps = [self._seconds - (self._started if self._stamped is None else self._stamped)]
        if self._date is not None and evening.date is not None:
            gaps.append(self._date - evening.date)
        return any(gap > EVENINGS_APART_S for gap in gaps)

    def cannot_tell(self, evening: Evening) -> bool:
        """The table has been off since the evening's last result, and nothing says how long."""
        return self._stamped is None and None in (self._date, evening.date)

    @property
    def settled(self) -> bool:
        return self._seconds >= self._started + CLOCK_SETTLES_S

    @property
    def _date(self) -> int | None:
        return None if self._unix_at_zero is None else int(self._unix_at_zero + self._seconds)

    @property
    def _seconds(self) -> float:
        return self._clock.now / 1000 + self._slept
