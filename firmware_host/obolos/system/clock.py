import time


def now() -> float:
    """The time that events are stamped with: milliseconds on a steady clock."""
    return time.monotonic() * 1000
