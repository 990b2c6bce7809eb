"""The service on a laptop's readers. One window is the screen and the button of both seats."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from obolos.browser.actions import Move
from obolos.browser.changes import Changes
from obolos.browser.hosted import HostedTable, Json
from obolos.browser.page_request import PageRequest
from obolos.browser.scoreboard import OwnScoreboard
from obolos.browser.service_thread import ServiceThread
from obolos.browser.windows import Window
from obolos.devices.reader_ports import ReaderPorts
from obolos.devices.signals import TUNES
from obolos.laptop.devices import LaptopDevices
from obolos.laptop.scene import LaptopScene
from obolos.model.events import Button, Post, ScreenHealth
from obolos.model.seats import SEATS, Seat
from obolos.rules import Deal
from obolos.service.surroundings import Surroundings

_LOOK_EVERY = 0.25  # seconds, at whether a reader or a port has come or gone


async def _choose_port(request: PageRequest[Laptop]) -> None:
    """Only one that is on offer, or none, and only for a seat whose reader does not work."""
    devices = request.table.devices
    offered = {"": None} | {it.device: it for it in devices.ports.on_offer()}
    adapter, seat = request.one_of("name", offered), request.seats[0]
    if not devices.readers.health[seat].ok:
        await asyncio.to_thread(devices.ports.confirm, seat, adapter)


_MOVES = {"port": Move(_choose_port, at_a_seat=False)}


class Laptop(HostedTable):
    template = "laptop.html"
    moves = _MOVES
    devices: LaptopDevices  # each start makes new ones

    def __init__(
        self,
        data: Path,
        named: Mapping[Seat, str],
        changes: Changes,
        scoreboard: OwnScoreboard,
        language: str | None,
    ) -> None:
        def devices(config: None, post: Post, data: Path) -> LaptopDevices:
            self.devices = LaptopDevices(ReaderPorts(data, named), post, changes.announce)
            return self.devices

        given = Surroundings(devices=devices)
        service = ServiceThread(None, data, None, changes.announce, scoreboard, language, given)
        super().__init__(service, changes)
        self.tone: float | None = None

    def push(self, seat: Seat, down: bool) -> None:
        self.service.post(Button(seat, down))

    def scene(self, window: Window) -> Json:
        return LaptopScene(self, window).whole()

    def seats_at(self, window: Window) -> tuple[Seat, ...]:
        return SEATS

    def opened(self, window: Window) -> None:
        super().opened(window)
        self.service.post(ScreenHealth(True))

    async def closed(self, window: Window) -> None:
        """With its last window the table loses its screen, and so takes nothing unseen."""
        await super().closed(window)
        self.service.post(ScreenHealth(self.windows.total() > 0))

    async def sing(self) -> None:
        while await self.changes.until(lambda: self.devices.sounds):
            for hertz, ms in TUNES[self.devices.sounds.popleft()]:
                self.tone = hertz or None
                self.changes.announce()
                await asyncio.sleep(ms / 1000)

    async def watch_ports(self) -> None:
        seen = None
        while True:
            devices = self.devices
            problems = [type(health.problem) for health in devices.readers.health.values()]
            if seen != (seen := (problems, devices.ports.on_offer())):
                self.changes.announce()
            await asyncio.sleep(_LOOK_EVERY)


@asynccontextmanager
async def open_laptop(
    data: Path,
    named: Mapping[Seat, str],
    *,
    deal: Deal | None = None,
    language: str | None = None,
    scoreboard_port: int = 0,
) -> AsyncIterator[Laptop]:
    changes = Changes()
    scoreboard = OwnScoreboard(changes, scoreboard_port, None)
    laptop = Laptop(data, named, changes, scoreboard, language)
    async with laptop.running(scoreboard, deal):
        tasks = [asyncio.create_task(job) for job in (laptop.sing(), laptop.watch_ports())]
        try:
            yield laptop
        finally:
            for task in tasks:
                task.cancel()
