"""Does what the menu asks for the table itself, in turn, on a thread of its own."""

from __future__ import annotations

import logging
import os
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
from obolos.pi.paths import BACKUPS, RESTORE_FAILED, WENT_BACK
from obolos.pi.power import Supply
from obolos.rules import ObolosError
from obolos.service.devices import AnyDevices
from obolos.service.surroundings import Surroundings
from obolos.store.backup_file import Backup
from obolos.store.history import stored_memory
from obolos.store.journal import Store
from obolos.system.build import build_name
from obolos.system.whole_files import write_whole
from obolos.upkeep.computers import BorrowedComputer, OwnComputer, Scoreboard
from obolos.upkeep.power_watch import watch_power
from obolos.upkeep.root_requests import Request, RequestFailed, RootUnit

__all__ = ["Scoreboard", "UpkeepWorker"]

log = logging.getLogger(__name__)

GOODBYE_SHOWS = 8.0  # seconds, which large print needs to show all of it


class UpkeepWorker:
    """Every request is answered, whatever fails. Only `rescue` and `close` wait for anything."""

    def __init__(
        self,
        config: Config | None,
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

    def handle(self, request: Upkeep, store: Store) -> None:
        """On the store's own thread, which alone may ask it what it knows."""
        match request:
            case Upkeep.ABOUT:
                self._worker.do(lambda: self._post(self._about()))
            case Upkeep.CHECK:
                not_saving = store.trouble
                self._worker.do(lambda: self._post(self._check(not_saving)))
            case Upkeep.BACK_UP:
                take = store.backup()
                self._worker.do(lambda: self._post(BackedUp(self._back_up(take))))
            case Upkeep.SWITCH_OFF:
                self._worker.do(partial(self._switch_off, store.backup()))
            case _:
                assert_never(request)

    def scoreboard(self, on: bool) -> None:
        """Called at the start, and whenever the setting changes."""
        self._worker.do(partial(self._switch_scoreboard, on))

    def rescue(self, store: Store) -> str | None:
        """For a stop while saves wait: keep a backup that holds them, and say where."""
        with _coping("rescue the rounds that wait"):
            backup = store.backup()()
            if self._back_up(lambda: backup) is not Written.NOWHERE:
                where = "on the card" if self._root else f"in {self._data / BACKUPS}"
                return f"the newest backup {where}"
            if not self._root:  # An installed table's temporary folder ends with its service.
                return str(_in_temporary_folder(backup))
        return None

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
        return Checked(at_table.ailments(findings), written, self._computer.keeps is Written.CARD)

    def _back_up(self, take: Callable[[], Backup]) -> Written:
        try:
            self._computer.keep_backup(take().file)
        except Exception as error:
            self._backup_failure = _logged("back up", error)
            return Written.NOWHERE
        self._backup_failure = None
        return self._computer.keeps

    def _switch_off(self, take: Callable[[], Backup]) -> None:
        self._say_goodbye(self._back_up(take), self._root)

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


def _in_temporary_folder(backup: Backup) -> Path:
    from tempfile import gettempdir  # only now: a small Pi starts slowly

    file = Path(gettempdir(), f"obolos-rescued-{os.urandom(4).hex()}.gz")
    write_whole(file, backup.file, private=True)
    return file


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
