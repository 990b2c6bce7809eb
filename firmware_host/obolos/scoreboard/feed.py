"""Keeps one snapshot of the store for everybody. With nobody listening, it does nothing at all."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from time import monotonic
from typing import TypeVar

from obolos.rules import ObolosError
from obolos.scoreboard.records import Records, Snapshot

log = logging.getLogger(__name__)

T = TypeVar("T")

_GLANCE = 0.05  # seconds between looks at the files' sizes and dates
_SLOW_SAVE = 2.0  # A save may become readable this many seconds after it changed the files.
_LOOK = 1.0  # seconds between looks into the store, even if its files seem unchanged


class Update:
    """A change in the store: the snapshot from before it, and the one that holds now."""

    def __init__(self, now: Snapshot, before: Snapshot | None) -> None:
        self.now, self.before = now, before
        self.superseded = asyncio.Event()  # It is set when the next update is there.
        self._rendered: dict[Hashable, bytes] = {}

    def rendered(self, key: Hashable, render: Callable[[], bytes]) -> bytes:
        """Everybody who asks under one key shares one rendering."""
        if key not in self._rendered:
            self._rendered[key] = render()
        return self._rendered[key]


class Feed:
    def __init__(self, data: Path) -> None:
        self.latest = Update(Snapshot(), None)
        self.listeners = 0
        self._ended = False
        self._records = Records(data, self._cancel_if_ended)
        self._thread = ThreadPoolExecutor(1, "scoreboard")
        self._looking, self._reading = asyncio.Lock(), asyncio.Lock()
        self._looked = float("-inf")  # when the last look began
        self._watched = asyncio.Event()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        following = asyncio.create_task(self._follow())
        try:
            yield
        finally:
            following.cancel()
            self._ended = True
            self._thread.shutdown(wait=False, cancel_futures=True)

    def _cancel_if_ended(self) -> None:
        """Python waits for our thread before it exits, and years of games take a Pi seconds."""
        if self._ended:
            raise CancelledError

    @contextmanager
    def listening(self) -> Iterator[None]:
        self.listeners += 1
        self._watched.set()
        try:
            yield
        finally:
            self.listeners -= 1
            if not self.listeners:
                self._watched.clear()

    async def read(self, reading: Callable[[Records], T]) -> T:
        """For a request. They go one by one, so that a crowd of them never holds a round up."""
        async with self._reading:
            return await self._on_thread(reading)

    async def _on_thread(self, reading: Callable[[Records], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(reading, self._records))

    async def fresh(self) -> Update:
        """The latest update, with all that was stored before this call. Callers share a look."""
        asked = monotonic()
        async with self._looking:
            if self._looked <= asked:
                began = monotonic()
                self._publish(
                    await self._look(Records.glance if self.listeners else Records.snapshot)
                )
                if not self.latest.now.club.ranked:  # The last round was sent without standings.
                    await asyncio.sleep(_GLANCE)
                    self._publish(await self._look(Records.snapshot))
                self._looked = began
        return self.latest

    def _publish(self, now: Snapshot) -> None:
        if now is not (old := self.latest).now:
            self.latest = Update(now, old.now)
            old.superseded.set()

    async def _look(self, reading: Callable[[Records], Snapshot]) -> Snapshot:
        try:
            with suppress(ObolosError):
                return await self._on_thread(reading)
            await asyncio.sleep(_GLANCE)  # the table may have been opening or closing its files
            return await self._on_thread(reading)
        except Exception as error:  # even our own bug must not end the following
            if not (before := self.latest.now).readable:
                return before
            bug = not isinstance(error, ObolosError)
            log.warning("The store cannot be read just now: %s", error, exc_info=bug)
            return replace(before, readable=False)

    async def _follow(self) -> None:
        await self.fresh()  # a long history is read before anybody asks
        stamp, changed = None, 0.0
        while await self._watched.wait():
            with suppress(ObolosError):
                if stamp != (stamp := self._records.stamp()):
                    changed = monotonic()
            if monotonic() < changed + _SLOW_SAVE or monotonic() > self._looked + _LOOK:
                await self.fresh()
            await asyncio.sleep(_GLANCE)
