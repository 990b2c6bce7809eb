"""A stored date, as people read it. A wrong clock can store one that no calendar reaches."""

from datetime import UTC, datetime


def iso_date(unix: float | None, *, local: bool = False) -> str | None:
    """Such as 2026-12-23T04:26:40+00:00. None if it is unknown, or outside the years 1 to 9999."""
    if unix is None:
        return None
    try:
        return datetime.fromtimestamp(unix, None if local else UTC).isoformat()
    except (OverflowError, OSError, ValueError):
        return None
