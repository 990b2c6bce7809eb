"""What a player does at one seat, at a pace that the table can follow."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable

from obolos.browser.changes import Changes
from obolos.browser.finger import Finger
from obolos.browser.service_thread import ServiceThread
from obolos.emulator.hardware.pocket import EmulatedPocket
from obolos.model.hand import DROP, GONE, READ, SHOW, TAP
from obolos.model.tags import Uid


class Gestures:
    """Each gesture finishes before the next begins, however fast the clicks come."""

    def __init__(
        self, pocket: EmulatedPocket, finger: Finger, service: ServiceThread, changes: Changes
    ) -> None:
        self.pocket = pocket
        self.by_hand = False  # True: nothing is shut or cleared up for this player
        self._finger = finger
        self._service = service
        self._changes = changes
        self._busy = asyncio.Lock()
        self._shown: dict[Uid, float] = {}  # the latest piece, and when it left

    async def bid(self, uid: Uid) -> None:
        """Clear the pocket, lay the coin in it, and seal it."""
        async with self._busy:
            self._empty()
            self.pocket.drop(uid)
            self._changes.announce()
            await self._seal()

    async def lay(self, uid: Uid) -> None:
        async with self._busy:
            self.pocket.drop(uid)
            self._changes.announce()

    async def show(self, uid: Uid) -> None:
        """Hold a piece to the pocket until the table takes note, or has had its say."""
        async with self._busy:
            await asyncio.sleep(self._shown.get(uid, 0.0) + GONE - time.monotonic())
            before = self._service.memory
            self.pocket.drop(uid)
            self._changes.announce()
            await asyncio.sleep(TAP)
            await self._changes.until(lambda: self._service.memory != before, SHOW)
            self.pocket.take(uid)
            self._shown = {uid: time.monotonic()}

    async def open(self) -> None:
        async with self._busy:
            self.pocket.open()

    async def shut(self) -> None:
        async with self._busy:
            self.pocket.shut()

    async def empty(self) -> None:
        async with self._busy:
            self._empty()

    async def if_holding(self, uids: Iterable[Uid | None], do: Callable[[], None]) -> None:
        """Clear up around these coins, unless the player has moved on by then."""
        async with self._busy:
            if set(uids) & set(self.pocket.tags):
                do()
                self._changes.announce()

    def _empty(self) -> None:
        self.pocket.open()
        self.pocket.clear()
        self._changes.announce()

    async def _seal(self) -> None:
        if self._service.memory.settings.lids:
            await asyncio.sleep(DROP)
            self.pocket.shut()
        else:
            await asyncio.sleep(READ)
            await self._finger.tap()
        self._changes.announce()
