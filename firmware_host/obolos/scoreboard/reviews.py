"""Reviews, made one at a time. However many ask, the line for them stays short."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable

from obolos.charon.findings import Review
from obolos.charon.process.client import Charon
from obolos.rules import Game, ObolosError

log = logging.getLogger(__name__)

Reviewer = Callable[[Game], Awaitable[Review]]

MOST_WAITING = 8
_MOST_KEPT = 32


class Reviews:
    """With no `reviewer`, it runs a solver of its own while reviews are being asked for."""

    def __init__(self, reviewer: Reviewer | None) -> None:
        self._reviewer = reviewer or self._solve
        self._charon: Charon | None = None
        self._turn = asyncio.Lock()
        self._asked: dict[Game, asyncio.Task[Review | ObolosError]] = {}  # oldest first

    async def within(self, seconds: float, game: Game) -> Review | None:
        """None once that time is up, so it may be asked again at once. A failure is raised once."""
        if not (task := self._asked.get(game)):
            made = [each for each, task in self._asked.items() if task.done()]
            if len(self._asked) - len(made) >= MOST_WAITING:
                await asyncio.sleep(seconds)
                return None
            for oldest in made[:-_MOST_KEPT]:
                del self._asked[oldest]
            task = self._asked[game] = asyncio.create_task(self._make(game))
        if not (await asyncio.wait([task], timeout=seconds))[0]:
            return None
        if isinstance(outcome := task.result(), ObolosError):
            self._asked.pop(game, None)
            raise outcome
        return outcome

    async def close(self) -> None:
        for task in self._asked.values():
            task.cancel()
        await asyncio.gather(*self._asked.values(), return_exceptions=True)
        if self._charon:
            self._charon.close()

    async def _solve(self, game: Game) -> Review:
        self._charon = self._charon or Charon(post=lambda _: None)
        return await asyncio.wrap_future(self._charon.review(game))

    async def _make(self, game: Game) -> Review | ObolosError:
        async with self._turn:
            try:
                return await self._reviewer(game)
            except ObolosError as error:
                log.warning("There is no review: %s", error)
                return error
