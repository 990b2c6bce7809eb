"""The computer beneath the table, which is either the table's own or somebody's laptop."""

from __future__ import annotations

import logging
from pathlib import Path
from typing import Protocol

from obolos.model.upkeep import Written
from obolos.pi.paths import BACKUPS
from obolos.system import network
from obolos.system.whole_files import make_folder, write_whole
from obolos.upkeep.backup_folder import add_backup
from obolos.upkeep.root_requests import Request, RootUnit

log = logging.getLogger(__name__)

SCOREBOARD_PORT = 8014


class Scoreboard(Protocol):
    def switch(self, on: bool) -> None: ...

    def url(self) -> str | None:
        """None unless it can be reached."""


class OwnComputer:
    """The Pi of an installed table. Anything here may raise `RequestFailed`."""

    keeps = Written.CARD

    def __init__(self, root: RootUnit) -> None:
        self._root = root

    def address(self) -> str | None:
        return self._root.ask(Request.ADDRESS) or None

    def keep_backup(self, backup: bytes) -> None:
        self._root.ask(Request.KEEP_BACKUP, backup)

    def keep_check(self, report: str) -> None:
        self._root.ask(Request.KEEP_CHECK, report.encode(errors="replace"))

    def switch(self, on: bool) -> None:
        self._root.ask(Request.SCOREBOARD_ON if on else Request.SCOREBOARD_OFF)

    def url(self) -> str | None:
        running = self._root.ask(Request.SCOREBOARD_STATE) == "active"
        address = running and self.address()
        return f"http://{address}:{SCOREBOARD_PORT}/" if address else None


class BorrowedComputer:
    """Where the table is run by hand or emulated. Nothing outside the data folder is touched."""

    keeps = Written.FOLDER

    def __init__(self, data: Path) -> None:
        self._data = data

    def address(self) -> str | None:
        return network.address()

    def keep_backup(self, backup: bytes) -> None:
        add_backup(self._data / BACKUPS, backup)

    def keep_check(self, report: str) -> None:
        make_folder(reports := self._data / "reports")
        write_whole(reports / "check.txt", report.encode(errors="replace"))

    def switch(self, on: bool) -> None:
        if on:
            log.info("This table is run by hand, so start `obolos scoreboard` by hand too")

    def url(self) -> str | None:
        return None
