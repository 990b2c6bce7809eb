"""Real time: the service on a thread, with the real drivers on the emulator's chips."""

from __future__ import annotations

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PIL.Image import Image

from obolos.config import Config, load_config
from obolos.emulator.hardware.rig import Rig
from obolos.model.effects import ReadName
from obolos.model.events import Event, NameRead, Post, Read, ReaderFault, Tick
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.model.views import Light, View
from obolos.service.devices import Devices
from obolos.service.surroundings import Surroundings
from obolos.testing.stage import LEAP_AFTER, Build, Stage, StageClock


class _LeapingClock(StageClock):
    ahead = 0.0  # milliseconds

    def now(self) -> float:
        return super().now() + self.ahead


class WiredStage(Stage):
    """Its rig must have been entered. Only one can be at a time in a process."""

    clock: _LeapingClock
    patience = 20.0  # it only bounds a failure, and a busy computer may need it

    def __init__(self, build: Build, rig: Rig) -> None:
        super().__init__(build)
        self.rig, self.clock, self.config = rig, _LeapingClock(), load_config(rig.config_path)
        self.faults, self.pockets, self.stickers = rig.faults, rig.pockets, rig.stickers
        self._polls: Counter[Seat] = Counter()  # that were reported, failed ones too
        self.names_awaited: set[Uid] = set()
        self._caught_up = threading.Event()
        self._failure: Exception | None = None

    def note(self, thing: object) -> None:
        super().note(thing)
        if isinstance(thing, ReadName) and ReadName not in self.withheld:
            self.names_awaited.add(thing.uid)

    def move_button(self, seat: Seat, down: bool) -> None:
        (self.rig.press if down else self.rig.release)(seat)

    def wait(self, seconds: float) -> None:
        time.sleep(min(seconds, LEAP_AFTER))
        self.leap(max(0, seconds - LEAP_AFTER))

    def leap(self, seconds: float) -> None:
        self.clock.ahead += seconds * 1000
        # The first tick may meet the end of a step that began before it.
        for _ in range(2):
            self._caught_up.clear()
            self.service.post(Tick())
            self.until(lambda: not self.on or self._caught_up.is_set(), self.patience)

    def until(self, condition: Callable[[], object], seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not condition():
            if self.on and not self._loop.is_alive():
                self.stop()
            if failure := self._failure:
                self._failure = None
                raise failure
            if time.monotonic() > deadline:
                return False
            time.sleep(0.004)
        return True

    def let_it_read(self, seat: Seat, polls: int, seconds: float) -> None:
        goal, health = self._polls[seat] + polls, self._devices.readers.health[seat]
        super().let_it_read(seat, polls, seconds)
        # A reader that sees nothing at all soon stops saying so, and then there is no goal.
        self.until(lambda: self._polls[seat] >= goal or health.problem or not self.on, LEAP_AFTER)
        self.wait(0)
        if self.names_awaited:  # a token must lie there until its name has been read
            self.until(lambda: not (self.names_awaited and self.on), self.patience)
            self.wait(0)

    def picture(self) -> Image:
        """A frame takes a moment on the bus, and never arrives at a panel that is out of order."""
        panel = self.rig.panel

        def arrived() -> bool:
            view, image = self._devices.latest
            if not (self.on and view.screen_works):
                return True
            return not panel.lit if view.light is Light.OFF else panel.picture() == image

        self.until(arrived, self.patience)
        return panel.picture()

    def _surroundings(self, shared: Surroundings) -> Surroundings:
        def devices(config: Config, post: Post, data: Path) -> Devices:
            self._devices = _TracedDevices(self, config, partial(self._pass_on, post))
            return self._devices

        return replace(shared, devices=devices)

    def _pass_on(self, post: Post, event: Event) -> None:
        """The drivers stamp their events with the computer's clock, which makes no leaps."""
        ahead = self.clock.ahead
        if isinstance(event, Read):
            event = replace(event, began=event.began + ahead)
        post(replace(event, at=event.at + ahead))
        if isinstance(event, Read | ReaderFault):
            self._polls[event.seat] += 1
        elif isinstance(event, NameRead):
            self.names_awaited.discard(event.uid)

    def _run(self) -> None:
        polls = self._polls.copy()
        self._loop = threading.Thread(target=self._serve, name="service", daemon=True)
        self._loop.start()
        readers, screen, pins = self._devices.health()

        def up() -> bool:
            # A reader vouches for an empty pocket only when it has worked for a while.
            steady = all(self._polls[s] >= polls[s] + 5 or readers[s].ok is False for s in SEATS)
            return steady and None not in (screen.ok, pins.ok)

        self.until(up, self.patience)
        self.wait(0)

    def _halt(self) -> None:
        self.service.stop()
        self._loop.join()

    def _serve(self) -> None:
        service = self.service
        try:
            while not service.stopping:
                service.step()
                if service.due > self.clock.now():
                    self._caught_up.set()
        except Exception as error:
            self._failure = error


class _TracedDevices(Devices):
    latest: tuple[View, Image]

    def __init__(self, stage: WiredStage, config: Config, post: Post) -> None:
        super().__init__(config, post, stage.build.data)
        self._stage = stage

    def show(self, view: View, image: Image) -> None:
        self._stage.note(view)
        self.latest = view, image
        super().show(view, image)
