"""Virtual time. Nothing has a thread: whatever is due next is done, and the clock jumps to it."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import replace
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from typing import Self

from PIL import Image

from obolos.charon.findings import Review
from obolos.charon.process.client import Charon
from obolos.config import Config, DisplayConfig, PocketConfig
from obolos.devices.errors import NoSuchPort, PanelSilent, PinUnavailable
from obolos.devices.health import Health
from obolos.devices.tag_text import read_text
from obolos.emulator.hardware.faults import MISSED_SHARE, Faults
from obolos.emulator.hardware.ntag import Stickers, is_ntag
from obolos.emulator.hardware.pocket import EmulatedPocket
from obolos.model import events
from obolos.model.effects import AskCharon, AskReview, AskTutor, Request, Sound
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.model.views import Light, View
from obolos.rules import Game
from obolos.service.devices import fittings_of
from obolos.service.surroundings import Surroundings
from obolos.system.workers import InlineWorker, Job
from obolos.testing.errors import NeedsWires, StepFailed
from obolos.testing.projector import SIZE
from obolos.testing.stage import LEAP_AFTER, Build, Stage, StageClock

FAULTS = ("unplugged", "missed-reads", "clone", "screen-unplugged", "pins-held")

WATCHED_PACE_MS = 30  # about what a real poll takes
IDLE_PACE_MS = 80
NO_NEWS_AFTER_MS = 500  # an empty pocket; by then the table has had all the misses that it needs
SOLVER_PATIENCE = 600  # real seconds

_CONFIG = Config(
    pockets={
        Seat.NEAR: PocketConfig("gold-reader", lid=17, button=22, led=16),
        Seat.FAR: PocketConfig("silver-reader", lid=27, button=23, led=26),
    },
    display=DisplayConfig("ssd1309", i2c_bus=1, address=0x3C),
    buzzer=18,
    grace_ms=0,
)


class VirtualClock(StageClock):
    def __init__(self) -> None:
        self.ms = 0.0
        self.jobs: list[tuple[float, Job]] = []  # the earliest first

    def now(self) -> float:
        return self.ms

    def schedule(self, job: Job, seconds: float) -> None:
        self.jobs.append((self.ms + seconds * 1000, job))
        self.jobs.sort(key=lambda entry: entry[0])


class VirtualStage(Stage):
    clock: VirtualClock
    config = _CONFIG
    patience = 5.0

    def __init__(self, build: Build) -> None:
        super().__init__(build)
        self.clock, self.faults, self.stickers = VirtualClock(), _FaultsWithoutWires(), Stickers()
        self.pockets = {seat: EmulatedPocket(partial(self._move_lid, seat), 0) for seat in SEATS}
        self.missed_share = MISSED_SHARE
        self._stepping = False
        for fault in ("screen-unplugged", "pins-held"):
            self.faults.when(fault, None, lambda: self._devices.report_health())

    def move_button(self, seat: Seat, down: bool) -> None:
        self._devices.switch(events.Button(seat, down))

    def wait(self, seconds: float) -> None:
        self.until(lambda: False, seconds)

    def leap(self, seconds: float) -> None:
        self.clock.ms += seconds * 1000
        self.wait(0)

    def until(self, condition: Callable[[], object], seconds: float) -> bool:
        clock = self.clock
        began, end = clock.ms, clock.ms + seconds * 1000
        while True:
            due, do = self._next()
            if due > clock.ms:
                if condition():
                    return True
                if due > end:
                    clock.ms = max(clock.ms, end)
                    return False
                # In a long wait each leap is twice the last, or a day would take a million polls.
                leap = clock.ms - began - LEAP_AFTER * 1000
                clock.ms = max(due, min(clock.ms + leap, end))
            do()

    def picture(self) -> Image.Image:
        lit = self.on and self.view.light is not Light.OFF
        if lit and not self.faults.is_on("screen-unplugged"):
            return self._devices.image.copy()
        return Image.new("1", SIZE)

    def _surroundings(self, shared: Surroundings) -> Surroundings:
        def devices(config: Config, post: events.Post, data: Path) -> _VirtualDevices:
            self._devices = _VirtualDevices(self, config, post)
            return self._devices

        worker = partial(InlineWorker, schedule=self.clock.schedule)
        solver = _AwaitedCharon if self.build.solver else shared.solver
        return replace(shared, devices=devices, worker=worker, solver=solver)

    def _run(self) -> None:
        self.wait(0.4)  # a reader vouches for an empty pocket only when it has worked for a while

    def _move_lid(self, seat: Seat, shut: bool) -> None:
        self._devices.switch(events.Lid(seat, shut))

    def _next(self) -> tuple[float, Job]:
        if not self.on:
            return inf, lambda: None
        # A test may let time pass within a step, as a slow disk does. The loop then has to wait.
        first: tuple[float, Job] = (inf if self._stepping else self.service.due), self._step
        if first[0] <= self.clock.ms:
            return first
        if self.clock.jobs and self.clock.jobs[0][0] < first[0]:
            first = self.clock.jobs[0][0], lambda: self.clock.jobs.pop(0)[1]()
        for reader in self._devices.readers.values():
            if (due := reader.due()) < first[0]:
                first = due, reader.poll
        return first

    def _step(self) -> None:
        if self.service.stopping:
            self.stop()
            return
        self._stepping = True
        try:
            self.service.step()
        finally:
            self._stepping = False


class _FaultsWithoutWires(Faults):
    def set(self, name: str, on: bool, seat: Seat | None = None) -> None:
        if self[name].name not in FAULTS:
            raise NeedsWires(
                f"the fault {name!r} exists only on a wire: use open_table(wires=True). "
                f"Virtual time has {', '.join(FAULTS)}"
            )
        super().set(name, on, seat)


class _VirtualReader:
    def __init__(self, stage: VirtualStage, seat: Seat, post: events.Post) -> None:
        self._stage, self._seat, self._post = stage, seat, post
        self._luck = Random(f"{stage.build.seed} {seat}")
        self._polled, self._empty_since = -inf, inf
        self.watched = False
        self.health = Health(f"the {seat.section} reader")

    def due(self) -> float:
        if self.watched:
            return self._polled + WATCHED_PACE_MS
        long_empty = self._polled >= self._empty_since + NO_NEWS_AFTER_MS
        no_news = long_empty and not (
            self._stage.pockets[self._seat].tags or self._has("unplugged")
        )
        return inf if no_news else self._polled + IDLE_PACE_MS

    def poll(self) -> None:
        self._polled = now = self._stage.clock.ms
        if self._has("unplugged"):
            self._empty_since = inf
            self.health.note(NoSuchPort("it is unplugged"))
            self._post(events.ReaderFault(self._seat, at=now))
            return
        tags = self._in_reach()
        if self._has("missed-reads"):
            tags = [uid for uid in tags if self._luck.random() >= self._stage.missed_share]
        self._empty_since = inf if tags else min(self._empty_since, now)
        self.health.note()
        self._post(events.Read(self._seat, tuple(tags[:2]), now, at=now))  # a PN532 lists two

    def name_on(self, uid: Uid) -> str | None:
        if self._has("unplugged") or uid not in self._in_reach() or not is_ntag(uid):
            return None
        return read_text(lambda page: self._stage.stickers.read(uid, page) or b"")

    def _in_reach(self) -> list[Uid]:
        tags = self._stage.pockets[self._seat].tags
        return [uid for uid in tags if len(uid) == 8] if self._has("clone") else list(tags)

    def _has(self, fault: str) -> bool:
        return (fault, self._seat) in self._stage.faults.active


class _VirtualReaders(dict[Seat, _VirtualReader]):
    def __init__(self, stage: VirtualStage, post: events.Post) -> None:
        super().__init__({seat: _VirtualReader(stage, seat, post) for seat in SEATS})
        self._stage, self._post = stage, post
        self._awaited: Seat | None = None

    def watch(self, seats: frozenset[Seat], awaited: Seat | None) -> None:
        if awaited is not self._awaited:
            self._awaited = awaited
            self._stage.note(("awaited", awaited))
        for seat, reader in self.items():
            if reader.watched != (seat in seats):
                reader.watched = seat in seats
                self._stage.note((seat, reader.watched))

    def read_name(self, seat: Seat, uid: Uid) -> None:
        self._post(events.NameRead(uid, self[seat].name_on(uid), at=self._stage.clock.ms))

    def swap(self) -> None:
        raise NeedsWires("on virtual time, no reader is on USB")


class _VirtualDevices:
    """They post what the real ones would, with no driver beneath."""

    image: Image.Image

    def __init__(self, stage: VirtualStage, config: Config, post: events.Post) -> None:
        self._stage, self._to_service = stage, post
        self.fittings = fittings_of(config)
        self.readers = _VirtualReaders(stage, post)
        self._screen = Health("the screen", lambda ok: self._post(events.ScreenHealth(ok)))
        self._pins = Health("the GPIO header", self._pins_changed)
        self._view: View | None = None

    def __enter__(self) -> Self:
        self.report_health()
        return self

    def __exit__(self, *exception: object) -> None:
        pass

    def report_health(self) -> None:
        on = self._stage.faults.is_on
        self._screen.note(PanelSilent("it is unplugged") if on("screen-unplugged") else None)
        self._pins.note(PinUnavailable("another program has them") if on("pins-held") else None)

    def switch(self, event: events.Lid | events.Button) -> None:
        fitted = isinstance(event, events.Button) or event.seat in self.fittings.lids
        if fitted and self._pins.ok:
            self._post(event)

    def show(self, view: View, image: Image.Image) -> None:
        if view is not self._view:
            self._stage.note(view)
        self._view, self.image = view, image

    def play(self, sound: Sound) -> None:
        pass

    def health(self) -> tuple[Mapping[Seat, Health], Health, Health]:
        return {seat: each.health for seat, each in self.readers.items()}, self._screen, self._pins

    def stuck(self) -> bool:
        return False

    def _post(self, event: events.Event) -> None:
        self._to_service(replace(event, at=self._stage.clock.ms))

    def _pins_changed(self, ok: bool) -> None:
        for seat in SEATS:
            self.switch(events.Lid(seat, self._stage.pockets[seat].is_shut))
        self._post(events.PinsHealth(ok))


class _AwaitedCharon(Charon):
    """The real solver. Virtual time stands still while he thinks, so he is never hurried."""

    def __init__(self, post: events.Post, *, seed: int | None = None) -> None:
        def answer(event: events.Event) -> None:
            post(event)
            self._answered.set()

        self._answered = threading.Event()
        super().__init__(answer, seed=seed)

    def handle(self, request: Request) -> None:
        if isinstance(request, AskCharon | AskTutor | AskReview):
            self._answered.clear()
            super().handle(request)
            if not self._answered.wait(SOLVER_PATIENCE):
                raise StepFailed(f"the solver has not answered in {SOLVER_PATIENCE} s")

    def review(self, game: Game, *, in_spare_time: bool = False) -> Future[Review]:
        made = super().review(game, in_spare_time=in_spare_time)
        if in_spare_time:
            wait([made], SOLVER_PATIENCE)
        return made
