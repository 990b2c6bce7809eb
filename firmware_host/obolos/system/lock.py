"""One writer to a folder.

The lock is on an empty file in the folder, and ends with the process however that dies. The file
itself means nothing, so it may be copied with the rest. Leave to read it is enough to lock it.
"""

from __future__ import annotations

import os
import time
from contextlib import suppress
from pathlib import Path

from obolos.system import disk
from obolos.system.imports import put_off

with put_off("secrets"):  # It loads OpenSSL, and only other kinds of lock use it.
    from filelock import lock_descriptor, unlock_descriptor

NAME = "lock"


class Held(Exception):
    """Somebody else has the lock."""


class Lock:
    def __init__(self, folder: Path, name: str = NAME, patience: float = 0) -> None:
        """Takes it, waiting so many seconds at most."""
        with suppress(FileExistsError):
            disk.create_shared(folder / name)
        self._file = (folder / name).open("rb", buffering=0)
        deadline = time.monotonic() + patience
        try:
            while not lock_descriptor(self._file.fileno(), blocking=False):
                if time.monotonic() >= deadline:
                    raise Held
                time.sleep(0.01)
        except BaseException:
            self._file.close()
            raise

    def covers(self, folder: Path) -> bool:
        """False once the file or its folder has been removed, renamed or replaced."""
        try:
            return os.path.samestat(os.fstat(self._file.fileno()), (folder / NAME).stat())
        except (FileNotFoundError, NotADirectoryError):
            return False

    @property
    def linked(self) -> bool:
        """Whether the file still has a name, here or elsewhere."""
        return os.fstat(self._file.fileno()).st_nlink > 0

    def close(self) -> None:
        if not self._file.closed:
            with self._file:
                unlock_descriptor(self._file.fileno())


def in_use(folder: Path, name: str = NAME, patience: float = 0) -> bool:
    """Whether the folder has a writer. This makes no file, and holds the lock for an instant."""
    try:
        if (folder / name).exists():
            Lock(folder, name, patience).close()
    except Held:
        return True
    except OSError:
        pass
    return False
