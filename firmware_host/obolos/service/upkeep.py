"""Does what the menu asks for the table itself, in turn, on a thread of its own."""

from __future__ import annotations

import logging
import os
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import assert_never

from obolos.config import Config, read_model
from obolos.model.events import Event
from obolos.model.upkeep import (
    About,
    BackedUp,
    Checked,
    SwitchingOff,
    Upkeep,
    WentBack,
    Written,
)
from obolos.rules import ObolosError
from obolos.service.devices import Devices
from obolos.store import backup
from obolos.store.history import stored_memory
from obolos.upkeep.computers import BorrowedComputer, OwnComputer, Scoreboard
from obolos.upkeep.root_requests import Request, RequestFailed, RootUnit

__all__ = ["Scoreboard", "UpkeepWorker"]

log = logging.getLogger(__name__)

GOODBYE_SHOWS = 5.0  # seconds
WENT_BACK = "went-back"  # the installer leaves this file in the data folder
_CLOSE_WITHIN = 2.0  # a write that is given up spoils nothing


class UpkeepWorker:
    """Every request is answered, whatever fails. No method but `close` waits for anything."""

    def __init__(
        self,
        config: Config,
        data: Path,
        devices: Devices,
        post: Callable[[Event], None],
        stop: Callable[[], None],
        scoreboard: Scoreboard | None = None,
    ) -> None:
        self._config, self._data, self._devices = config, data, devices
        self._post, self._stop = post, stop
        self._root = RootUnit.of_this_process()
        self._computer = OwnComputer(self._root) if self._root else BorrowedComputer(data)
        self._scoreboard = scoreboard or self._computer
        self._backup_failure: str | None = None  # the latest one's, for the check to tell
        self._jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._work, name="care", daemon=True)
        self._thread.start()
        self._jobs.put(self._start)

    def handle(self, request: Upkeep, not_saving: str | None = None) -> None:
        """`not_saving` is the store's own word on why, for the check to tell."""
        match request:
            case Upkeep.ABOUT:
                self._jobs.put(lambda: self._post(self._about()))
            case Upkeep.CHECK:
                self._jobs.put(lambda: self._post(self._check(not_saving)))
            case Upkeep.BACK_UP:
                self._jobs.put(lambda: self._post(BackedUp(self._back_up())))
            case Upkeep.SWITCH_OFF:
                self._jobs.put(self._switch_off)
            case _:
                assert_never(request)

    def scoreboard(self, on: bool) -> None:
        """Called at the start, and whenever the setting changes."""
        self._jobs.put(partial(self._switch_scoreboard, on))

    def close(self) -> None:
        self._closing.set()
        self._jobs.put(lambda: None)
        self._thread.join(_CLOSE_WITHIN)

    def _work(self) -> None:
        while not self._closing.is_set():
            with _coping("look after itself"):
                self._jobs.get()()

    def _start(self) -> None:
        with suppress(OSError):
            if (note := self._data / WENT_BACK).exists():
                self._post(WentBack())
                note.unlink()
        if self._root:
            self._root.ask(Request.CONFIG_GOOD)

    def _switch_scoreboard(self, on: bool) -> None:
        with _coping(f"{'start' if on else 'stop'} the scoreboard"):
            self._scoreboard.switch(on)

    def _about(self) -> About:
        games, free, address, url = 0, None, None, None
        with _coping("count its games"):
            latest = (memory := stored_memory(self._data)).set_aside or memory.sitting
            games = latest.number if latest else 0
        with suppress(OSError):
            free = shutil.disk_usage(self._data).free
        with _coping("find its address"):
            address = self._computer.address()
            url = self._scoreboard.url()
        if "Raspberry Pi" not in (model := read_model()):
            model = f"{os.uname().sysname} {os.uname().machine}"
        return About(_version(), model, games, free, address, url)

    def _check(self, not_saving: str | None) -> Checked:
        from obolos.upkeep.doctor import at_table  # only now: a small Pi starts slowly

        devices = self._devices
        parts = at_table.Parts(
            devices.readers.health,
            devices.panel.health,
            devices.pins.health,
            not_saving,
            self._backup_failure,
        )
        findings = at_table.examine(self._config, self._data, parts)
        written = Written.NOWHERE
        with _coping("write its report"):
            self._computer.keep_check(at_table.report(_version(), self._config, findings))
            written = self._computer.keeps
        return Checked(at_table.ailments(findings), written)

    def _back_up(self) -> Written:
        try:
            self._computer.keep_backup(backup.take(self._data).file)
        except Exception as error:
            self._backup_failure = _logged("back up", error)
            return Written.NOWHERE
        self._backup_failure = None
        return self._computer.keeps

    def _switch_off(self) -> None:
        written = self._back_up()
        if self._root:
            self._post(SwitchingOff(written, computer=True))
            self._closing.wait(GOODBYE_SHOWS)
            try:
                self._root.ask(Request.POWER_OFF)
                return  # systemd stops us. If we stopped first, it would start us again
            except RequestFailed as error:
                _logged("switch the Pi off", error)
        self._post(SwitchingOff(written, computer=False))
        self._closing.wait(GOODBYE_SHOWS)
        self._stop()


def _version() -> str:
    from importlib.metadata import version  # a slow import

    return version("obolos")


@contextmanager
def _coping(doing: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # even our own bug must not leave a request unanswered
        _logged(doing, error)


def _logged(doing: str, error: Exception) -> str:
    cause = str(getattr(error, "strerror", None) or error)
    bug = not isinstance(error, ObolosError | OSError)
    log.warning("The table could not %s: %s", doing, cause, exc_info=bug)
    return cause
