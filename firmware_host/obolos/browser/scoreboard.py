"""The scoreboard, in the table's own process, so that both have one solver.

On loopback it is always there. On a shared table it has no key, so it waits for the table's menu.
"""

from __future__ import annotations

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from obolos.browser.changes import Changes
from obolos.browser.service_thread import ServiceThread
from obolos.charon.findings import Review
from obolos.rules import Game
from obolos.scoreboard.reviews import Reviewer
from obolos.scoreboard.server import serving
from obolos.web.listener import LOOPBACK, NoPort, listen, reachable_at


class OwnScoreboard:
    """`switch` and `url` are the service's, and are called from its threads."""

    def __init__(self, changes: Changes, port: int, share_on: str | None) -> None:
        self._changes, self._port, self._share_on = changes, port, share_on
        self._url: str | None = None
        self._wanted = share_on is None

    def switch(self, on: bool) -> None:
        self._wanted = on or self._share_on is None
        self._changes.announce()

    def url(self) -> str | None:
        return self._url

    @asynccontextmanager
    async def running(self, service: ServiceThread, language: str | None) -> AsyncIterator[None]:
        async def review(game: Game) -> Review:
            return await asyncio.wrap_future(service.charon.review(game))

        task = asyncio.create_task(self._serve(service.data, review, language))
        try:
            await asyncio.sleep(0)  # so that it has its address
            yield
        finally:
            task.cancel()
            with suppress(asyncio.CancelledError):
                await task

    async def _serve(self, data: Path, review: Reviewer, language: str | None) -> None:
        while await self._changes.until(lambda: self._wanted):
            with self._listen() as listener:
                self._port = listener.getsockname()[1]  # so that open pages find it again
                self._url = f"{reachable_at(listener)}/"
                async with serving(data, listener, review=review, language=language):
                    self._changes.announce()
                    await self._changes.until(lambda: not self._wanted)
            self._url = None
            self._changes.announce()

    def _listen(self) -> socket.socket:
        try:
            return listen(self._port, self._share_on or LOOPBACK)
        except NoPort:
            return listen(0, self._share_on or LOOPBACK)
