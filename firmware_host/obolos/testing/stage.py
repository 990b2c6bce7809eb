"""What the service stands on in a test: the hardware, the time, the power and the disk."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from PIL.Image import Image

from obolos.charon.process.client import Charon
from obolos.config import Config
from obolos.emulator.hardware.faults import Faults
from obolos.emulator.hardware.ntag import Stickers
from obolos.emulator.hardware.pocket import EmulatedPocket
from obolos.model.effects import Save
from obolos.model.events import Event
from obolos.model.facts import Memory
from obolos.model.seats import Seat
from obolos.model.views import View
from obolos.model.wiring import SealBy
from obolos.rules import Deal
from obolos.service.loop import Service
from obolos.service.surroundings import Surroundings
from obolos.store.errors import DiskFull
from obolos.store.journal import Store
from obolos.store.writer import Writer
from obolos.system.clock import SystemClock
from obolos.table.table import Response
from obolos.testing.charon import ScriptedCharon
from obolos.testing.projector import RememberingProjector

LEAP_AFTER = 5.0  # seconds of one wait. By then the table has answered all that was done to it


@dataclass(frozen=True)
class Build:
    """How a table under test is built and started."""

    data: Path
    lids: tuple[Seat, ...]
    grace_ms: int
    language: str | None
    seed: int
    solver: bool
    strict: bool
    seal: SealBy


class StageClock(SystemClock):
    """Its date is whatever the test has made it."""

    date_at_zero: float | None = None

    def date(self) -> float | None:
        return None if self.date_at_zero is None else self.date_at_zero + self.now() / 1000


class Stage(ABC):
    """The hardware and the time outlast each run of the service. Durations are in seconds."""

    clock: StageClock
    config: Config
    faults: Faults
    pockets: Mapping[Seat, EmulatedPocket]
    stickers: Stickers
    patience: float  # for the table to answer a step
    service: Service  # the latest, which may have stopped

    def __init__(self, build: Build) -> None:
        self.build = build
        self.on = False
        self.disk_full = False
        self.trace: list[tuple[float, Any]] = []  # each view and effect, with its time
        self.withheld: tuple[type, ...] = ()  # effects that are only traced: the test answers them

    @abstractmethod
    def move_button(self, seat: Seat, down: bool) -> None: ...

    @abstractmethod
    def wait(self, seconds: float) -> None:
        """When this returns, the service has dealt with all that has happened."""

    @abstractmethod
    def leap(self, seconds: float) -> None:
        """Move the clock on at once, with no polls meanwhile."""

    @abstractmethod
    def until(self, condition: Callable[[], object], seconds: float) -> bool:
        """Wait for so long at most, and say whether it came true."""

    @abstractmethod
    def picture(self) -> Image: ...

    @abstractmethod
    def _surroundings(self, shared: Surroundings) -> Surroundings: ...

    @abstractmethod
    def _run(self) -> None:
        """Set the loop going, and wait until the devices are up."""

    def _halt(self) -> None:
        """Stop the loop between two of its steps."""

    def let_it_read(self, seat: Seat, polls: int, seconds: float) -> None:
        """Wait for the table to notice a change in a pocket, which takes both polls and time."""
        self.wait(seconds * (4 if self.faults.is_on("missed-reads", seat) else 1))

    @property
    def view(self) -> View:
        return self.service.view

    @property
    def memory(self) -> Memory:
        return self.service.memory

    def note(self, thing: object) -> None:
        self.trace.append((self.clock.now(), thing))

    def post(self, event: Event) -> None:
        self.service.post(event)
        self.wait(0)

    def start(self, deal: Deal | None = None) -> None:
        build = self.build
        shared = Surroundings(
            clock=self.clock,
            projector=RememberingProjector(strict=build.strict),
            root=None,
            store=partial(_StagedStore, self),
            solver=Charon if build.solver else ScriptedCharon,
        )
        pockets = {
            seat: pocket if seat in build.lids else replace(pocket, lid=None)
            for seat, pocket in self.config.pockets.items()
        }
        service = _StagedService(
            replace(self.config, pockets=pockets, grace_ms=build.grace_ms, seal=build.seal),
            build.data,
            deal=deal,
            seed=build.seed,
            language=build.language,
            surroundings=self._surroundings(shared),
        )
        service.stage = self
        self.service = service.__enter__()
        self.on = True
        self._run()

    def stop(self) -> None:
        """In good order."""
        if self.on:
            self._halt()
            self.on = False
            self.service.__exit__()

    def cut(self) -> None:
        """The service must let go of its files, so what it does to them in closing is undone."""
        if not self.on:
            return
        self._halt()
        files = _files(self.build.data)
        self.stop()
        left = _files(self.build.data)
        for file, content in files.items():
            if left.get(file) != content:
                file.write_bytes(content)
        for file in left.keys() - files.keys():
            file.unlink()


def _files(data: Path) -> dict[Path, bytes]:
    """The lock and SQLite's index hold no facts, and Windows lets nobody read them."""
    files = (
        file for file in data.iterdir() if not file.name.endswith(("-shm", "lock", "lock-unsaved"))
    )
    return {file: file.read_bytes() for file in files if file.is_file()}


class _StagedStore(Store):
    def __init__(self, stage: Stage, data: Path, **options: Any) -> None:
        self._stage = stage
        super().__init__(data, durable=False, **options)

    def save(self, saves: Sequence[Save]) -> None:
        for save in saves:
            self._stage.note(save)
        super().save(saves)

    def _flush(self, writer: Writer) -> None:
        if self.waiting and self._stage.disk_full:
            raise DiskFull("the disk is full")
        super()._flush(writer)


class _StagedService(Service):
    stage: Stage

    def _perform(self, response: Response) -> None:
        if not response.effects:
            return
        effects = [effect for effect in response.effects if not isinstance(effect, Save)]
        for effect in effects:
            self.stage.note(effect)
        done = tuple(effect for effect in effects if not isinstance(effect, self.stage.withheld))
        super()._perform(replace(response, effects=done))
