"""Whether a part works, in a log that does not flood."""

from __future__ import annotations

import logging
import time
from collections.abc import Callable

LOG_LINES, LOG_WINDOW = 6, 60.0  # for each part

log = logging.getLogger("obolos.devices")


class Health:
    """Whether a part works. Changes are logged, a few a minute at most, and never lost for good."""

    def __init__(self, part: str, on_change: Callable[[bool], None] = lambda ok: None) -> None:
        self.part, self._on_change = part, on_change
        self.ok: bool | None = None
        self.problem: Exception | None = None
        self.failures = 0  # how often it has stopped working
        self._logged: type | None = None  # the kind of the last problem; NoneType for none
        self._window, self._lines, self._changes = time.monotonic(), 0, 0

    def note(self, problem: Exception | None = None) -> None:
        ok = problem is None
        changed, self.ok = ok != self.ok, ok
        self.problem = problem
        if changed:
            self.failures += not ok
            self._on_change(ok)
            self._changes += 1
        if type(problem) is self._logged:
            return
        if time.monotonic() - self._window > LOG_WINDOW:
            self._window, self._lines = time.monotonic(), 0
        if self._lines >= LOG_LINES:
            return
        missed = f" ({self._changes} changes since the last line)" if self._changes > 1 else ""
        if ok:
            log.info("%s works%s", self.part, missed)
        else:
            log.warning("%s: %s%s", self.part, problem, missed)
        self._logged, self._lines, self._changes = type(problem), self._lines + 1, 0
