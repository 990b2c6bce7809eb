"""The date, where it can be trusted. Most Pis have no battery clock, and start in the past."""

import ctypes
import sys
import time
from functools import cache
from pathlib import Path

SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
_TIME_ERROR = 5


def trusted_time(synchronised: Path = SYNCHRONISED) -> float | None:
    return time.time() if synchronised.exists() or kernel_is_synchronised() else None


def kernel_is_synchronised() -> bool:
    """For other time daemons, and other systems. The table's unit may not ask, and gets False."""
    if sys.platform == "win32":  # It runs only on computers that have a battery clock.
        return True
    timex = ctypes.create_string_buffer(512)  # all zeros: set nothing
    try:
        return 0 <= int(_libc().ntp_adjtime(timex)) < _TIME_ERROR
    except (AttributeError, OSError):
        return False


@cache  # The table asks every second, and each CDLL makes a new class.
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)
