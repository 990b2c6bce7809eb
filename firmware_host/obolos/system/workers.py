"""The one kind of thread that works beside the loop. It logs what fails, and it owns stopping."""

from __future__ import annotations

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from math import inf

log = logging.getLogger(__name__)

Job = Callable[[], object]

STUCK_AFTER = 10.0  # seconds; the longest honest step, opening a silent reader, takes about 2
STOP_WITHIN = 2.0


class _Dropped(Exception):
    pass


class Worker:
    """A thread that does its jobs in turn, and repeats `step` between them.

    `step` gives the seconds for which to rest, and `finish` is the last thing that the thread does.
    A job that fails is logged, and the next is done. A step that fails is logged too, and leaves
    the worker stuck, for a watchdog to notice.
    """

    def __init__(
        self, name: str, step: Callable[[], float] = lambda: inf, finish: Job = lambda: None
    ) -> None:
        self._name, self._step, self._finish = name, step, finish
        self._jobs: deque[tuple[Job, float]] = deque()
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)
        self._asleep = threading.Lock()  # released to rouse: far cheaper than an Event
        self._pulse: float | None = None
        self.stopping = threading.Event()

    def start(self) -> None:
        self._thread.start()
        self._pulse = time.monotonic()

    def do(self, job: Job, after: float = 0) -> None:
        """Returns at once. When its turn comes, the job waits `after` seconds, or until a stop."""
        self._jobs.append((job, after))
        self.rouse()

    def rouse(self) -> None:
        with suppress(RuntimeError):  # roused already
            self._asleep.release()

    def ask_to_stop(self) -> None:
        self.stopping.set()
        self.rouse()

    def stop(self) -> None:
        """Jobs whose turn has not come are dropped."""
        self.ask_to_stop()
        if self._thread.is_alive():
            self._thread.join(STOP_WITHIN)

    def drop_job_if_stopping(self) -> None:
        """A long job calls this often, so that a stop does not wait for it."""
        if self.stopping.is_set():
            raise _Dropped

    def stuck(self) -> bool:
        """Whether the steps have ceased. It means nothing for a worker that only does jobs."""
        if self._pulse is None or self.stopping.is_set():
            return False
        return not self._thread.is_alive() or time.monotonic() - self._pulse > STUCK_AFTER

    def _run(self) -> None:
        try:
            while not self.stopping.is_set():
                if self._jobs:
                    job, after = self._jobs.popleft()
                    self.stopping.wait(after)
                    self._attempt(job)
                    continue
                rest = self._step()
                self._pulse = time.monotonic()
                if rest > 0:
                    self._asleep.acquire(timeout=-1 if rest == inf else rest)
        except Exception:
            log.exception("The %s worker has failed", self._name)
        finally:
            self._attempt(self._finish)

    def _attempt(self, job: Job) -> None:
        try:
            job()
        except _Dropped:
            pass
        except Exception:
            log.exception("A job of the %s worker failed", self._name)


class InlineWorker(Worker):
    """Has no thread. It hands each job, with its seconds of delay, to whoever keeps the time."""

    def __init__(self, name: str, schedule: Callable[[Job, float], object]) -> None:
        super().__init__(name)
        self._schedule = schedule

    def start(self) -> None:
        pass

    def do(self, job: Job, after: float = 0) -> None:
        def unless_stopped() -> None:
            if not self.stopping.is_set():
                self._attempt(job)

        self._schedule(unless_stopped, after)
