"""The time, in milliseconds on a steady clock, and the date."""

import sys
import time

from obolos.system.wall_clock import trusted_time

_steady = time.perf_counter if sys.platform == "win32" else time.monotonic  # or it has 16 ms steps


def now() -> float:
    """The time that events are stamped with."""
    return _steady() * 1000


class SystemClock:
    """All that the service knows of time, so that it can be given another."""

    def now(self) -> float:
        return now()

    def date(self) -> float | None:
        """The Unix time, or None while it cannot be trusted."""
        return trusted_time()
