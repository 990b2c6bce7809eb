"""What a player does at one seat, at a pace that the table can follow."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Iterable

from obolos.emulator.changes import Changes
from obolos.emulator.hand import DROP, GONE, HOLD, READ, SHOW, TAP
from obolos.emulator.hardware.rig import Rig
from obolos.emulator.service_thread import ServiceThread
from obolos.model.seats import Seat
from obolos.model.tags import Uid


class Gestures:
    """Each gesture finishes before the next begins, however fast the clicks come."""

    def __init__(self, seat: Seat, rig: Rig, service: ServiceThread, changes: Changes) -> None:
        self.seat = seat
        self.pocket = rig.pockets[seat]
        self.by_hand = False  # True: nothing is shut or cleared up for this player
        self._rig = rig
        self._service = service
        self._changes = changes
        self._busy = asyncio.Lock()
        self._finger = asyncio.Lock()
        self._pressed_at: float | None = None
        self._released_at = 0.0
        self._shown: dict[Uid, float] = {}  # the latest piece, and when it left

    @property
    def pressed(self) -> bool:
        return self._pressed_at is not None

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
            await _sleep_until(self._shown.get(uid, 0.0) + GONE)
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

    async def press(self) -> None:
        async with self._finger:
            await self._press()

    async def release(self) -> None:
        async with self._finger:
            await self._release(TAP)

    async def tap(self) -> None:
        async with self._finger:
            await self._press()
            await self._release(TAP)

    async def hold(self) -> None:
        async with self._finger:
            await self._press()
            await self._release(HOLD)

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
            await self.tap()
        self._changes.announce()

    async def _press(self) -> None:
        if self._pressed_at is None:
            await _sleep_until(self._released_at + TAP)  # any sooner would be a bounce
            self._rig.press(self.seat)
            self._pressed_at = time.monotonic()
            self._changes.announce()

    async def _release(self, seconds: float) -> None:
        if self._pressed_at is not None:
            try:
                await _sleep_until(self._pressed_at + seconds)
            finally:  # a cancelled gesture lets go too
                self._rig.release(self.seat)
                self._pressed_at, self._released_at = None, time.monotonic()
                self._changes.announce()


async def _sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - time.monotonic())
