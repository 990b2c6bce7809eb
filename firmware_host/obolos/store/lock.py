"""One service to a data folder.

The lock is on the folder itself: that needs no file, works on a read-only disk, and ends with
the process however it dies.
"""

from __future__ import annotations

import fcntl
import os
import time
from pathlib import Path

from obolos.store.errors import AlreadyRunning

_PATIENCE = 0.5  # seconds: `in_use` and `tags import` hold the lock for a moment
_held: set[Lock] = set()


class Lock:
    def __init__(self, data: Path) -> None:
        self._descriptor = os.open(data, os.O_RDONLY | os.O_DIRECTORY)
        _held.add(self)
        deadline = time.monotonic() + _PATIENCE
        try:
            while not _take(self._descriptor, fcntl.LOCK_EX):
                if time.monotonic() > deadline:
                    raise AlreadyRunning(
                        f"another obolos is already running on {data}: stop it (on a Pi, "
                        "sudo systemctl stop obolos), or give --data another folder"
                    )
                time.sleep(0.01)
        except BaseException:
            self.release()
            raise

    def covers(self, data: Path) -> bool:
        """False once the folder has been replaced, or had a disk mounted over it."""
        return os.path.samestat(os.fstat(self._descriptor), data.stat())

    def release(self) -> None:
        if self in _held:
            _held.remove(self)
            os.close(self._descriptor)


def in_use(data: Path) -> bool:
    """Whether a service is running on this folder."""
    try:
        descriptor = os.open(data, os.O_RDONLY | os.O_DIRECTORY)
    except OSError:
        return False
    try:
        return not _take(descriptor, fcntl.LOCK_SH)
    except OSError:
        return False
    finally:
        os.close(descriptor)


def _take(descriptor: int, how: int) -> bool:
    try:
        fcntl.flock(descriptor, how | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _disown() -> None:
    """A forked child that outlives a killed service must not keep its lock."""
    for lock in list(_held):
        lock.release()


os.register_at_fork(after_in_child=_disown)
