"""A pocket as a player handles it: a well for coins, under a lid."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable

from obolos.model.tags import Uid, is_uid
from obolos.rules import ObolosError

QUICKEST_HAND = 0.025  # seconds from opening a lid to shutting it; far less is taken for noise


class BadUid(ObolosError, ValueError):
    """Something that no tag could be called."""


class EmulatedPocket:
    def __init__(self, move_lid: Callable[[bool], None], quickest: float = QUICKEST_HAND) -> None:
        self.tags: tuple[Uid, ...] = ()  # in the order they were dropped
        self.is_shut = False
        self._move_lid, self._quickest = move_lid, quickest
        self._opened_at = float("-inf")
        self._lock = threading.RLock()

    def drop(self, uid: Uid) -> None:
        if not is_uid(uid):
            raise BadUid(f"{uid!r} is not a UID: one has 8, 14 or 20 upper-case hex digits")
        with self._lock:
            if uid not in self.tags:
                self.tags += (uid,)

    def take(self, uid: Uid) -> None:
        """Nothing happens if it is not there."""
        with self._lock:
            self.tags = tuple(tag for tag in self.tags if tag != uid)

    def clear(self) -> None:
        with self._lock:
            self.tags = ()

    def open(self) -> None:
        with self._lock:
            if self.is_shut:
                self._lid(shut=False)
                self._opened_at = time.monotonic()

    def shut(self) -> None:
        """No sooner after the opening than a hand could."""
        with self._lock:
            if not self.is_shut:
                if (too_soon := self._opened_at + self._quickest - time.monotonic()) > 0:
                    time.sleep(too_soon)
                self._lid(shut=True)

    def _lid(self, shut: bool) -> None:
        self.is_shut = shut
        self._move_lid(shut)
