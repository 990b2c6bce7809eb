"""A finger on one seat's button, at a pace that the table can follow."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable

from obolos.browser.changes import Changes
from obolos.model.hand import HOLD, TAP


class Finger:
    """Each press ends before the next begins, however fast the clicks come."""

    def __init__(self, push: Callable[[bool], None], changes: Changes) -> None:
        self._push, self._changes = push, changes
        self._busy = asyncio.Lock()
        self._pressed_at: float | None = None
        self._released_at = 0.0

    @property
    def pressed(self) -> bool:
        return self._pressed_at is not None

    async def press(self) -> None:
        async with self._busy:
            await self._press()

    async def release(self) -> None:
        async with self._busy:
            await self._release(TAP)

    async def tap(self) -> None:
        async with self._busy:
            await self._press()
            await self._release(TAP)

    async def hold(self) -> None:
        async with self._busy:
            await self._press()
            await self._release(HOLD)

    async def _press(self) -> None:
        if self._pressed_at is None:
            await _sleep_until(self._released_at + TAP)  # any sooner would be a bounce
            self._push(True)
            self._pressed_at = time.monotonic()
            self._changes.announce()

    async def _release(self, seconds: float) -> None:
        if self._pressed_at is not None:
            try:
                await _sleep_until(self._pressed_at + seconds)
            finally:  # a cancelled gesture lets go too
                self._push(False)
                self._pressed_at, self._released_at = None, time.monotonic()
                self._changes.announce()


async def _sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - time.monotonic())
