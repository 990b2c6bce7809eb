"""The store, as its one writer uses it.

What holds throughout:
- When `save` returns and `saving` is true, everything saved so far is on the disk.
- Once open, nothing here raises. What cannot be written waits, in order, in the backlog.
- No entry is changed but to erase a removed player, and no damaged file is ever deleted.
- Opening and saving touch a handful of entries, however long the journal is.

It is in one state at a time. `save` writes only in Open, and `tend` works its way back there:

    Unopened      → Open          the journal is sound and can be written
    Unopened      → Damaged       it is not sound
    Open          → Damaged       a save or the upkeep meets damage
    Open          → Unopened      an erasure has written the files afresh
    Damaged       → Unopened      it is repaired
    either        → BeyondRepair  there is damage in the files just as a repair left them
    BeyondRepair  → Unopened      somebody has changed the files
    any           → Closed
"""

from __future__ import annotations

import logging
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from obolos.model.effects import Save
from obolos.model.events import Event, HistoriesMet, Recalled, Restored, Unsaved
from obolos.model.facts import Memory
from obolos.rules import ObolosError
from obolos.store import backup, erasure, recovery
from obolos.store.backlog import Backlog
from obolos.store.backup_file import Backup
from obolos.store.database import named_errors
from obolos.store.entry import Entry, memory_of
from obolos.store.errors import (
    AlreadyRunning,
    DamagedStore,
    DiskFull,
    FolderGone,
    NewerStore,
    OnlyABackup,
    StoreUnavailable,
)
from obolos.store.examination import examined, lacks_its_other_files
from obolos.store.folder import UNSAVED, Folder
from obolos.store.salvage import Source, fullest_first
from obolos.store.writer import Writer
from obolos.system.lock import Held, Lock

__all__ = ["AlreadyRunning", "NewerStore", "Store"]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Unopened:
    repaired: bool = False


@dataclass(frozen=True)
class _Open:
    writer: Writer
    as_repaired: object = None  # the folder's stamp, if a repair made these files


@dataclass(frozen=True)
class _Damaged:
    held: Sequence[Entry] = ()
    writer: Writer | None = None  # Its connection may still read what the files have lost.


@dataclass(frozen=True)
class _BeyondRepair:
    stamp: object


class _Closed:
    pass


_State = _Unopened | _Open | _Damaged | _BeyondRepair | _Closed


class _Failure(NamedTuple):
    words: str
    cause: Unsaved


class Store:
    def __init__(
        self,
        data: Path,
        alive: Callable[[], object] = lambda: None,
        *,
        durable: bool = True,
        patience: float = 0.5,
    ) -> None:
        """Raises `AlreadyRunning` if another writer keeps the folder for `patience` seconds.

        `alive` is called after a save, and throughout a repair, for a watchdog's sake. Unless
        `durable`, nothing is synced: that is for simulations, which have no power to lose.
        """
        self.memory = Memory()  # for the table to start from
        self._folder = Folder(data, alive, durable)
        self._patience = patience
        self._lock: Lock | None = None
        self._unsaved_lock: Lock | None = None
        self._state: _State = _Unopened()
        self._failure: _Failure | None = None
        self._backlog = Backlog(self.memory)
        self._recalled = False  # The table has yet to hear of `memory`.
        self._rebuild_after = 0.0
        try:
            self._reopen(AlreadyRunning, NewerStore)
            if not isinstance(self._state, _Open) and self.memory == Memory():
                with self._coping(NewerStore):
                    self.memory = fullest_first(self._folder)[0].recall()
        except BaseException:
            self._let_go()
            raise
        self._patience, self._recalled = 0, False
        self._backlog = Backlog(self.memory)

    @property
    def unsaved(self) -> Unsaved | None:
        cause = self._failure.cause if self._failure else Unsaved.FAILING
        well = isinstance(self._state, _Open) and not self._backlog.saves
        return None if well and cause is not Unsaved.GONE else cause

    @property
    def saving(self) -> bool:
        return self.unsaved is None

    @property
    def trouble(self) -> str | None:
        """Why it is not saving, for a log or a command to print."""
        return self._failure.words if self._failure else None

    @property
    def waiting(self) -> Sequence[Save]:
        """The saves that are not on the disk."""
        return self._backlog.saves

    def save(self, saves: Sequence[Save]) -> None:
        """Store these in one transaction, after any that are waiting."""
        self._backlog.saves = (*self._backlog.saves, *saves)
        if isinstance(state := self._state, _Open):
            with self._coping():
                self._flush(state.writer)
        self._show_backlog()

    def news(self) -> list[Event]:
        """`tend`, and give what the table must hear of. For about once a second."""
        self.tend()
        news: list[Event] = [Recalled(self.memory)] if self._recalled else []
        self._recalled = False
        if self.saving:
            for notice, event in (
                (self._folder.repaired, Restored),
                (self._folder.met, HistoriesMet),
            ):
                with suppress(OSError):
                    notice.unlink()
                    news.append(event())
        return news

    def tend(self) -> None:
        """Reopen, save what waits and do the upkeep. What the table must hear waits for `news`."""
        for _ in range(3):  # One pass finds damage, the next repairs it, and an erasure may follow.
            self._reopen()
            if isinstance(state := self._state, _Open):
                with self._coping():
                    self._flush(state.writer)
                    state.writer.upkeep()
                    self._erase(state.writer)
            if self._state is state:
                break
        self._show_backlog()

    def backup(self) -> Callable[[], Backup]:
        """A job for any thread, which packs all that the table knows now, saved or not."""
        if self.saving:
            return partial(backup.of_the_disk, self._folder.path)
        backlog = copy(self._backlog)
        if isinstance(self._state, _Open):
            backlog.believed = memory_of(self._state.writer.held)
        known: list[Entry] = []
        for source in self._known():
            with suppress(ObolosError), named_errors():
                known.extend(self._folder.paced(source()))
        return partial(backup.with_backlog, self._folder.path, [lambda: known], backlog)

    def close(self) -> None:
        self._rebuild_after = 0
        self.tend()
        self._let_go()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _reopen(self, *fatal: type[ObolosError]) -> None:
        """Go from state to state, as far towards Open as the disk allows."""
        for _ in range(4):  # The longest way is BeyondRepair, Unopened, Damaged, Unopened.
            state = self._state
            with self._coping(*fatal):
                match state:
                    case _Unopened():
                        self._open(state)
                    case _Damaged() if time.monotonic() >= self._rebuild_after:
                        self._repair(state)
                    case _BeyondRepair() if self._folder.stamp() != state.stamp:
                        self._state = _Unopened()
            if type(self._state) is type(state):
                return

    def _open(self, state: _Unopened) -> None:
        folder = self._folder
        self._take_lock()
        recovery.finish_replacing(folder)
        if not folder.has_store():
            recovery.create(folder)
        with examined(folder) as journal:
            alone = lacks_its_other_files(folder, journal)
        if memory := self._backlog.join(journal.recall(), journal.last.body.games):
            self.memory, self._recalled = memory, True
        if alone:
            folder.leave(folder.repaired)
        writer = Writer(folder, journal.current)
        self._enter(_Open(writer, folder.stamp() if state.repaired else None))
        for warning in filter(None, (alone, folder.other_histories())):
            log.warning("%s", warning)

    def _repair(self, state: _Damaged) -> None:
        try:
            with self._rebuilding():
                self._take_lock()
                recovery.repair(self._folder, self._known())
        except BaseException:
            self._enter(_Damaged(state.held))
            raise
        self._enter(_Unopened(repaired=True))  # Only now, so that SQLite leaves the wreck alone.
        self._failure = None

    def _erase(self, writer: Writer) -> None:
        if (roster := writer.erasure_due()) and time.monotonic() >= self._rebuild_after:
            try:
                with self._rebuilding(pause=60), named_errors():
                    erasure.prepare(self._folder, writer.database, roster)
                    self._enter(_Unopened())
                    erasure.finish(self._folder)
            except StoreUnavailable as error:  # Saving goes on without it.
                log.warning("A removed player is not erased yet: %s", error)

    @contextmanager
    def _rebuilding(self, pause: float = 0) -> Iterator[None]:
        """Long work that a full disk keeps foiling must leave time for the game."""
        began = time.monotonic()
        try:
            yield
        except BaseException:
            spent = time.monotonic() - began
            self._rebuild_after = began + pause + 20 * spent * (spent > 0.25)
            raise

    def _known(self) -> list[Source]:
        """What this process can still read, whatever has become of the files."""
        state = self._state
        if isinstance(state, _Damaged):
            held = [lambda: state.held] if state.held else []
            return [*held, *([state.writer.database.survivors] if state.writer else [])]
        if isinstance(state, _Open) and self.unsaved is Unsaved.GONE:
            return [state.writer.database.survivors]
        return []

    def _flush(self, writer: Writer) -> None:
        """A journal that is open goes along with its folder, so even then it takes the saves."""
        if not (moved := self._moved()):
            self._take_lock()
            writer.check_files()
        if saves := self._backlog.saves:
            writer.append(saves)
            self._backlog.saves = ()
            self._folder.alive()
        if moved:
            raise FolderGone
        if self._failure:
            log.info("%s is saving again", self._folder.path)
        self._failure = None

    def _show_backlog(self) -> None:
        """A second lock tells `obolos backup` of it, since taking one needs no room on the disk."""
        if self._backlog.saves and self._lock and not self._unsaved_lock:
            with suppress(Held, OSError):
                self._unsaved_lock = Lock(self._folder.path, UNSAVED)
        elif self._unsaved_lock and not (self._backlog.saves and self._lock):
            self._unsaved_lock.close()
            self._unsaved_lock = None

    @contextmanager
    def _coping(self, *fatal: type[ObolosError]) -> Iterator[None]:
        try:
            with named_errors():
                yield
        except fatal:
            raise
        except Exception as error:  # Even our own bug must not end the game.
            self._report(error)
            if isinstance(error, DamagedStore):
                with self._coping():
                    self._meet_damage()

    def _report(self, error: Exception) -> None:
        if isinstance(error, OnlyABackup):
            return
        if self._failure is None:
            state = "damaged" if isinstance(error, DamagedStore) else "not saving"
            bug = not isinstance(error, ObolosError)
            log.warning("%s is %s: %s", self._folder.path, state, error, exc_info=bug)
        plain = {DiskFull: Unsaved.FULL, FolderGone: Unsaved.GONE}
        self._failure = _Failure(str(error), plain.get(type(error)) or self._folder.obstacle())

    def _meet_damage(self) -> None:
        match self._state:
            case _Unopened(repaired=False):
                self._state = _Damaged()
            case _Open(writer, as_repaired) if as_repaired != self._folder.stamp():
                self._enter(_Damaged(writer.held, writer))
            case _Unopened() | _Open():
                log.error("a repair did not help, and is not tried again until the files change")
                self._enter(_Unopened())  # Closing the database changes them.
                self._state = _BeyondRepair(self._folder.stamp())

    def _moved(self) -> bool:
        """Whether the folder has been renamed, and no other store put in its place."""
        lock = self._lock
        return bool(
            lock
            and not lock.covers(self._folder.path)
            and lock.linked
            and not self._folder.has_store()
        )

    def _take_lock(self) -> None:
        if self._lock and self._lock.covers(self._folder.path):
            return
        if self._moved():
            raise FolderGone
        old, self._lock = self._lock, self._folder.lock(self._patience)
        if old:
            old.close()

    def _enter(self, new: _State) -> None:
        old, self._state = self._state, new
        if isinstance(old, _Open):
            self._backlog.believed = memory_of(old.writer.held)
        if isinstance(old, _Open) != isinstance(new, _Open):
            self._folder.written_here = isinstance(new, _Open)
        kept = new.writer if isinstance(new, _Damaged) else None
        if isinstance(old, _Open | _Damaged) and old.writer and old.writer is not kept:
            old.writer.database.close()

    def _let_go(self) -> None:
        self._enter(_Closed())
        lock, self._lock = self._lock, None
        self._show_backlog()
        if lock:
            lock.close()
