"""The store, as the service uses it.

What holds throughout:
- When `save` returns and `saving` is true, everything saved so far is on the disk.
- Once open, nothing here raises. What cannot be written waits, in order, in the backlog.
- No entry is ever changed, and no damaged file is ever deleted.
- Opening and saving touch a handful of entries, however long the journal is.

It is in one state at a time. `save` writes only in Open, and `tend` works its way back there:

    Unopened      → Open          the journal is sound and can be written
    Unopened      → Damaged       it is not sound
    Open          → Damaged       a save or the upkeep meets damage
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
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

from obolos.model.effects import Save
from obolos.model.events import Event, Imported, Recalled, Restored, RosterImported, Unsaved
from obolos.model.facts import Memory
from obolos.rules import ObolosError
from obolos.store import recovery
from obolos.store.backlog import Backlog
from obolos.store.database import named_errors
from obolos.store.entry import Entry, memory_of
from obolos.store.errors import AlreadyRunning, DamagedStore, DiskFull, NewerStore, OnlyABackup
from obolos.store.folder import Folder
from obolos.store.salvage import Salvage, Source
from obolos.store.writer import Writer
from obolos.system.lock import Lock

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
    writer: Writer | None = None  # its connection may still read what the files have lost
    retry_at: float = 0


@dataclass(frozen=True)
class _BeyondRepair:
    stamp: object


@dataclass(frozen=True)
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
        self._state: _State = _Unopened()
        self._failure: _Failure | None = None  # only to report: it steers nothing
        self._backlog = Backlog(self.memory)
        self._news: list[Event] = []
        try:
            self._reopen(AlreadyRunning, NewerStore)
            if not isinstance(self._state, _Open) and self.memory == Memory():
                with self._coping(NewerStore):
                    self.memory = Salvage(self._folder).recall()
        except BaseException:
            self._let_go()
            raise
        self._patience = 0  # a game cannot wait
        self._backlog = Backlog(self.memory)
        self._news = [event for event in self._news if not isinstance(event, Recalled)]
        self._known = self.memory  # as the table has it

    @property
    def saving(self) -> bool:
        return isinstance(self._state, _Open) and not self._backlog

    @property
    def unsaved(self) -> Unsaved | None:
        if self.saving:
            return None
        return self._failure.cause if self._failure else Unsaved.FAILING

    @property
    def trouble(self) -> str | None:
        """Why it is not saving, for a log or a command to print."""
        return self._failure.words if self._failure else None

    def save(self, saves: Sequence[Save]) -> None:
        """Store these in one transaction, after any that are waiting."""
        self._backlog.add(saves)
        for fact in (fact for save in saves for fact in save.facts):
            self._known = self._known.with_fact(fact)
        if isinstance(state := self._state, _Open):
            with self._coping():
                self._flush(state.writer)

    def news(self) -> list[Event]:
        """`tend`, and give what the table must hear of. For about once a second."""
        self.tend()
        news, self._news = self._news, []
        if Restored() in news:
            with suppress(OSError):
                self._folder.notice.unlink()
        return news

    def tend(self) -> None:
        """Reopen, save what waits and do the upkeep. What the table must hear waits for `news`."""
        for _ in range(2):  # damage that the first pass finds, the second repairs
            self._reopen()
            if not isinstance(state := self._state, _Open):
                return
            with self._coping():
                self._tend_open(state.writer)
            if self._state is state:
                return

    def close(self) -> None:
        self.tend()
        self._let_go()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _reopen(self, *fatal: type[ObolosError]) -> None:
        """Go from state to state, as far towards Open as the disk allows."""
        for _ in range(4):  # the longest way: BeyondRepair, Unopened, Damaged, Unopened
            state = self._state
            with self._coping(*fatal):
                match state:
                    case _Unopened():
                        self._open(state)
                    case _Damaged() if time.monotonic() >= state.retry_at:
                        self._repair(state)
                    case _BeyondRepair() if self._folder.stamp() != state.stamp:
                        self._state = _Unopened()
            if type(self._state) is type(state):
                return

    def _open(self, state: _Unopened) -> None:
        self._take_lock()
        recovery.finish_replacing(self._folder)
        if not recovery.exists(self._folder):
            recovery.create(self._folder)
        current = recovery.examine(self._folder)
        if recalled := self._backlog.join(memory_of(current), current[0].body.games):
            self.memory = self._known = recalled
            self._news.append(Recalled(recalled))
        writer = Writer(self._folder, current)
        self._state = _Open(writer, self._folder.stamp() if state.repaired else None)
        if self._folder.notice.exists() and Restored() not in self._news:
            self._news.append(Restored())

    def _repair(self, state: _Damaged) -> None:
        began = time.monotonic()
        rescued: list[Source] = [lambda: state.held] if state.held else []
        if state.writer:
            rescued.append(state.writer.database.survivors)
        try:
            self._take_lock()
            recovery.repair(self._folder, rescued)
        except BaseException:
            # A long repair that a full disk keeps foiling must leave time for the game.
            spent = time.monotonic() - began
            self._leave_for(_Damaged(state.held, retry_at=began + 20 * spent * (spent > 0.25)))
            raise
        self._leave_for(_Unopened(repaired=True))  # only now, so SQLite leaves the wreck alone
        self._failure = None

    def _flush(self, writer: Writer) -> None:
        if self._backlog:
            writer.append(self._backlog.as_stored())
            self._backlog.written()
            self._folder.alive()
            self._all_is_well()

    def _tend_open(self, writer: Writer) -> None:
        self._flush(writer)
        writer.upkeep()
        self._all_is_well()
        stored = memory_of(writer.held)  # what damage took from it is no news
        if stored.enrolment.tags and stored.enrolment != self._known.enrolment:
            self._known = self._known.with_fact(stored.enrolment)
            self._news.append(Imported(stored.enrolment))
        if stored.roster.last_id and stored.roster != self._known.roster:
            self._known = self._known.with_fact(stored.roster)
            self._news.append(RosterImported(stored.roster))

    @contextmanager
    def _coping(self, *fatal: type[ObolosError]) -> Iterator[None]:
        try:
            with named_errors():
                yield
        except fatal:
            raise
        except Exception as error:  # even our own bug must not end the game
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
        cause = Unsaved.FULL if isinstance(error, DiskFull) else self._folder.obstacle()
        self._failure = _Failure(str(error), cause)

    def _all_is_well(self) -> None:
        if self._failure:
            log.info("%s is saving again", self._folder.path)
        self._failure = None

    def _meet_damage(self) -> None:
        match self._state:
            case _Unopened(repaired=False):
                self._state = _Damaged()
            case _Open(writer, as_repaired) if as_repaired != self._folder.stamp():
                self._state = _Damaged(writer.held, writer)
            case _Unopened() | _Open():
                log.error("a repair did not help, and is not tried again until the files change")
                self._leave_for(_Unopened())  # closing the database changes them
                self._state = _BeyondRepair(self._folder.stamp())

    def _take_lock(self) -> None:
        self._folder.make()
        if self._lock and not self._lock.covers(self._folder.path):
            self._lock.release()
            self._lock = None
        self._lock = self._lock or self._folder.lock(self._patience)

    def _leave_for(self, new: _State) -> None:
        old, self._state = self._state, new
        if isinstance(old, _Open | _Damaged) and old.writer:
            old.writer.database.close()

    def _let_go(self) -> None:
        self._leave_for(_Closed())
        if self._lock:
            self._lock.release()
