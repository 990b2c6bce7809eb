"""The time, in milliseconds on a steady clock, and the date."""

import sys
import time

from obolos.system.wall_clock import trusted_time


def now() -> float:
    """The time that events are stamped with."""
    if sys.platform == "win32":  # Its monotonic clock has steps of 16 ms.
        return time.perf_counter() * 1000
    return time.monotonic() * 1000


class SystemClock:
    """All that the service knows of time, so that it can be given another."""

    def now(self) -> float:
        return now()

    def date(self) -> float | None:
        """The Unix time, or None while it cannot be trusted."""
        return trusted_time()
