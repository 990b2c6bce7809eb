"""Does what the menu asks for the table itself, in turn, on a thread of its own."""

from __future__ import annotations

import logging
import platform
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import assert_never

from obolos.config import Config
from obolos.model.events import Post
from obolos.model.upkeep import (
    About,
    BackedUp,
    Checked,
    RestoreFailed,
    SwitchingOff,
    Upkeep,
    WentBack,
    Written,
)
from obolos.pi.boards import pi_name
from obolos.pi.paths import RESTORE_FAILED, WENT_BACK
from obolos.pi.power import Supply
from obolos.rules import ObolosError
from obolos.service.devices import AnyDevices
from obolos.service.surroundings import Surroundings
from obolos.store import backup
from obolos.store.history import stored_memory
from obolos.system.build import build_name
from obolos.upkeep.computers import BorrowedComputer, OwnComputer, Scoreboard
from obolos.upkeep.power_watch import watch_power
from obolos.upkeep.root_requests import Request, RequestFailed, RootUnit

__all__ = ["Scoreboard", "UpkeepWorker"]

log = logging.getLogger(__name__)

GOODBYE_SHOWS = 5.0  # seconds


class UpkeepWorker:
    """Every request is answered, whatever fails. No method but `close` waits for anything."""

    def __init__(
        self,
        config: Config,
        data: Path,
        devices: AnyDevices,
        post: Post,
        stop: Callable[[], None],
        scoreboard: Scoreboard | None = None,
        surroundings: Surroundings | None = None,
    ) -> None:
        given = surroundings or Surroundings()
        self._config, self._data, self._devices = config, data, devices
        self._post, self._stop = post, stop
        self._root = given.root
        self._computer = OwnComputer(self._root) if self._root else BorrowedComputer(data)
        self._scoreboard = scoreboard or self._computer
        self._backup_failure: str | None = None  # the latest one's, for the check to tell
        self._worker = given.worker("upkeep")
        self._worker.start()
        self._worker.do(self._start)
        self._power = watch_power(Supply(), post)

    def handle(self, request: Upkeep, not_saving: str | None = None) -> None:
        """`not_saving` is the store's own word on why, for the check to tell."""
        match request:
            case Upkeep.ABOUT:
                self._worker.do(lambda: self._post(self._about()))
            case Upkeep.CHECK:
                self._worker.do(lambda: self._post(self._check(not_saving)))
            case Upkeep.BACK_UP:
                self._worker.do(lambda: self._post(BackedUp(self._back_up())))
            case Upkeep.SWITCH_OFF:
                self._worker.do(self._switch_off)
            case _:
                assert_never(request)

    def scoreboard(self, on: bool) -> None:
        """Called at the start, and whenever the setting changes."""
        self._worker.do(partial(self._switch_scoreboard, on))

    def close(self) -> None:
        self._power.stop()
        self._worker.stop()  # a write that is given up spoils nothing

    def _start(self) -> None:
        for name, news in ((WENT_BACK, WentBack), (RESTORE_FAILED, RestoreFailed)):
            with suppress(OSError):
                if (note := self._data / name).exists():
                    self._post(news())
                    note.unlink()
        if self._root:
            with _coping("mark its config as good"):
                self._root.ask(Request.CONFIG_GOOD)

    def _switch_scoreboard(self, on: bool) -> None:
        with _coping(f"{'start' if on else 'stop'} the scoreboard"):
            self._scoreboard.switch(on)

    def _about(self) -> About:
        games, free, address, url = 0, None, None, None
        with _coping("count its games"):
            latest = stored_memory(self._data).sitting
            games = latest.number if latest else 0
        with suppress(OSError):
            free = shutil.disk_usage(self._data).free
        with _coping("find its address"):
            address = self._computer.address()
            url = self._scoreboard.url()
        model = pi_name() or f"{platform.system()} {platform.machine()}"
        return About(build_name(), model, games, free, address, url)

    def _check(self, not_saving: str | None) -> Checked:
        from obolos.upkeep.doctor import at_table  # only now: a small Pi starts slowly

        parts = at_table.Parts(*self._devices.health(), not_saving, self._backup_failure)
        findings = at_table.examine(self._config, self._data, parts)
        written = Written.NOWHERE
        with _coping("write its report"):
            self._computer.keep_check(at_table.report(self._config, findings))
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
        self._say_goodbye(self._back_up(), self._root)

    def _say_goodbye(self, written: Written, root: RootUnit | None) -> None:
        self._post(SwitchingOff(written, computer=root is not None))
        leave = partial(self._power_off, written, root) if root else self._stop
        self._worker.do(leave, after=GOODBYE_SHOWS)

    def _power_off(self, written: Written, root: RootUnit) -> None:
        """systemd then stops us. If we stopped first, it would start us again."""
        try:
            root.ask(Request.POWER_OFF)
        except RequestFailed as error:
            _logged("switch the Pi off", error)
            self._say_goodbye(written, None)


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
