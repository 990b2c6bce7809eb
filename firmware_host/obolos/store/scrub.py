"""Finding damage while the table runs, a little at a time."""

from __future__ import annotations

import os

from obolos.store.database import Database
from obolos.store.errors import DamagedStore
from obolos.store.folder import Folder

_SLICE = 200  # entries: about a millisecond


class Scrub:
    """Reads the whole journal once after a start, and again whenever the main file changes."""

    def __init__(self, folder: Folder, database: Database) -> None:
        self._folder = folder
        self._database = database
        self._opened = {file: file.stat() for file in (folder.main, folder.wal)}
        self._seen: tuple[int, int] | None = None
        self._checked = 0  # the place reached; it goes round
        self._owed = 0

    def check_files(self) -> None:
        """SQLite would go on writing, and syncing, a file that no longer has a name."""
        for file, opened in self._opened.items():
            if not file.exists() or not os.path.samestat(file.stat(), opened):
                raise DamagedStore(f"{file.name} was removed or replaced")

    def step(self, last: int) -> None:
        main = self._folder.main.stat()
        if self._seen != (seen := (main.st_size, main.st_mtime_ns)):
            self._seen, self._owed = seen, last
            self._database.forget()
        budget = _SLICE
        while last and (count := min(budget, self._owed, last - self._checked % last)):
            first = self._checked % last + 1
            for entry in self._database.between(first, first + count - 1):
                self._checked = entry.place
            self._owed -= count
            budget -= count
