"""How the server's tasks wait for one another, and for the threads of the service."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress


class Changes:
    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self.next = asyncio.Event()  # take it before looking, and nothing is missed

    def announce(self) -> None:
        """Say that something may have changed. Any thread may call this."""
        with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
            self._loop.call_soon_threadsafe(self._wake)

    async def until(self, holds: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for something to be true. False if the time ran out first."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not holds():
                    await self.next.wait()
        return bool(holds())

    def _wake(self) -> None:
        woken, self.next = self.next, asyncio.Event()
        woken.set()
