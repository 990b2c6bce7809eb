from collections.abc import Callable

from obolos.model.seats import SEATS, Seat
from obolos.model.settings import Reading
from obolos.model.views import Half
from obolos.table.clock import Clock
from obolos.table.reading_time import reading_ms

GLANCE_MS = 3000
LATE_MS = 2000  # a tap this soon after something has gone by itself was meant for that


class Announcer:
    """Things that cover a player's half for a while. They never hold up play."""

    def __init__(self, clock: Clock, reading: Callable[[Seat], Reading]) -> None:
        self._clock = clock
        self._reading = reading
        self._queues: dict[Seat, list[tuple[Half, float]]] = {seat: [] for seat in SEATS}

    def say(self, seat: Seat, *halves: Half, each_ms: float = GLANCE_MS) -> None:
        """A half that takes longer to show whole stays longer."""
        end, self._queues[seat] = self._clock.now, []
        for half in halves:
            end += max(each_ms, reading_ms(half, large=self._reading(seat).large_print))
            self._queues[seat].append((half, end))

    def hush(self, *seats: Seat) -> None:
        for seat in seats:
            self._queues[seat] = []

    def showing(self, seat: Seat) -> Half | None:
        return next(
            (half for half, end in self._queues[seat] if not self._clock.reached(end)), None
        )

    def lately_shown(self, seat: Seat) -> Half | None:
        """What a tap at this moment would be meant to dismiss."""
        now = self._clock.now
        return next((half for half, end in self._queues[seat] if now < end + LATE_MS), None)
