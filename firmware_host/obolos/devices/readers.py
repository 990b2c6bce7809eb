"""Both pockets' readers, each on a thread of its own, taking turns at the field."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from obolos.devices.errors import ReaderError
from obolos.devices.health import Health
from obolos.devices.pn532 import Reader
from obolos.devices.reader_ports import ReaderPorts
from obolos.model.events import NameRead, Post, Read, ReaderFault
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.system.clock import now
from obolos.system.workers import Worker

# Milliseconds from the start of one poll to the next.
WATCHED_PACE = 4.5  # far under a real poll's time: it brakes only an unpaced emulator
EMPTY_PACE = 82  # between two targets: a tag seen soon, and little CPU while idle
FULL_PACE = 170  # to swap a tag takes longer, and the field is mostly free when a lid shuts
DARK_PACE = 400  # polls are most of what a dark table does; a lid or a button wakes it at once
# While one bid is sealed, a poll of either pocket may be under way when the other lid shuts.
AWAITED_PACE = 400  # it serves only to hint at a mistake before the lid is shut
SEALED_PACE = 1000  # nothing enters unless the lid opens, and that is heard at once
RIGHT_OF_WAY = 90  # for a newly watched pocket: a poll that was under way, and two of its own

REFRESH_AFTER = 35  # empty polls in a row; a blind chip cannot be told from an empty pocket
NO_NEWS_AFTER = 4500  # an empty pocket; by then the table has had all the misses that it needs
RETRY_AFTER = 500
READ_TRIES = 8  # at a tag's memory: one that is held in a hand is often missed
HEAD_START = 300  # how long the first poll waits for the other reader to be opened


class _Field:
    """The right to have a field on. A plain lock would let a busy reader keep it."""

    def __init__(self) -> None:
        self.reserved_until = float("-inf")  # for the watched pockets
        self._next, self._on = threading.Lock(), threading.Lock()

    def __enter__(self) -> None:
        with self._next:
            self._on.acquire()

    def __exit__(self, *_: object) -> None:
        self._on.release()


def _name(seat: Seat) -> str:
    return f"the {seat.section} reader"


class _Poller:
    def __init__(
        self,
        seat: Seat,
        port_of: Callable[[Seat], str],
        post: Post,
        field: _Field,
        opened: threading.Barrier,
    ) -> None:
        self.watched = self.dark = False
        self.slow_pace = 0  # while a lid is awaited
        self.names_wanted: deque[Uid] = deque()
        self.thread = Worker(f"{seat.section} reader", self._step, lambda: self._reader.close())
        self.seat, self._port_of, self._post, self._field = seat, port_of, post, field
        self._opened: threading.Barrier | None = opened
        self._reader: Reader = Reader("", self.thread.stopping)
        self.health = Health(_name(seat))
        self._polled = self._failed = self._empty_since = float("-inf")
        self._empty_polls = 0
        self._full = False

    def _step(self) -> float:
        """Do what is due, and give the seconds until more is."""
        while self.names_wanted:
            uid = self.names_wanted.popleft()
            self._post(NameRead(uid, self._name_on(uid), at=now()))
        if self._due() <= now():
            try:
                if self._reader.is_open:
                    self._poll()
                else:
                    self._open()
            except ReaderError as problem:
                self._fail(problem)
        return (self._due() - now()) / 1000

    def _due(self) -> float:
        if not self._reader.is_open:
            return self._failed + RETRY_AFTER
        if self.watched:
            return self._polled + WATCHED_PACE
        pace = DARK_PACE if self.dark else FULL_PACE if self._full else EMPTY_PACE
        due = self._polled + max(pace, self.slow_pace)
        # A lid that keeps moving renews the reservation, and must not blind the other pocket.
        return max(due, min(self._field.reserved_until, due + RIGHT_OF_WAY))

    def _open(self) -> None:
        try:
            self._reader.path = self._port_of(self.seat)
            self._reader.open()
        finally:
            self._meet()
        self._empty_polls, self._empty_since = 0, now()

    def _meet(self) -> None:
        """A killed service may have left the other field on; opening that reader turns it off."""
        if self._opened is not None:
            opened, self._opened = self._opened, None
            with suppress(threading.BrokenBarrierError):
                opened.wait(HEAD_START / 1000)

    def _poll(self) -> None:
        with self._field:
            if self._due() > now():  # the field was reserved while we waited for it
                return
            self._polled = now()
            hurry = self.watched or bool(self.slow_pace)
            self._full = bool(self._reader.poll(self._tell, hurry=hurry))
        self.health.note()
        if self._full:
            self._empty_polls, self._empty_since = 0, now()
        else:
            self._found_empty()

    def _tell(self, uids: tuple[Uid, ...]) -> None:
        """Someone may be waiting for a tag, so it is posted before the field has gone off."""
        if uids:
            self._post(Read(self.seat, uids, self._polled, at=now()))

    def _found_empty(self) -> None:
        self._empty_polls += 1
        in_doubt = self._empty_polls >= REFRESH_AFTER
        if in_doubt or self.watched or now() < self._empty_since + NO_NEWS_AFTER:
            self._post(Read(self.seat, (), self._polled, at=now()))
        if in_doubt:
            self._reader.refresh(hurry=self.watched)
            self._empty_polls = 0

    def _name_on(self, uid: Uid) -> str | None:
        from obolos.devices.tag_text import read_text  # only now: a small Pi starts slowly

        try:
            return read_text(partial(self._fetch, uid)) if self._reader.is_open else None
        except ReaderError as problem:
            self._fail(problem)
            return None

    def _fetch(self, uid: Uid, page: int) -> bytes:
        """Each try is one turn at the field, so that the other pocket is polled in between."""
        for _ in range(READ_TRIES):
            with self._field:
                if pages := self._reader.read_pages(uid, page):
                    return pages
        return b""

    def _fail(self, problem: ReaderError) -> None:
        self._reader.close()
        if self.thread.stopping.is_set():
            return
        if not self.health.ok:  # the first failure may be a glitch: try again at once
            self._failed = now()
        self._post(ReaderFault(self.seat, at=now()))
        self.health.note(problem)


class Readers:
    """Posts a `Read` for every poll and a `ReaderFault` for every failure, and keeps trying.

    A pocket that has long been empty, and is not watched, is reported only every few seconds.
    A seat that has no path has its port looked for in `found`, each time that it is opened.
    """

    def __init__(
        self, paths: Mapping[Seat, str], post: Post, found: ReaderPorts | None = None
    ) -> None:
        def port_of(seat: Seat) -> str:
            return found.path(seat) if found and seat not in paths else str(paths[seat])

        self._field, self._found, opened = _Field(), found, threading.Barrier(len(SEATS))
        self._pollers = {seat: _Poller(seat, port_of, post, self._field, opened) for seat in SEATS}
        self.health = {seat: poller.health for seat, poller in self._pollers.items()}
        self._threads = [poller.thread for poller in self._pollers.values()]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def watch(self, seats: frozenset[Seat], awaited: Seat | None = None) -> None:
        """Poll these pockets back to back, starting now. The others give way for a moment.

        While a seat's lid is `awaited`, they are polled seldom, to leave the field free for it.
        """
        for seat, poller in self._pollers.items():
            slow_pace = 0 if awaited is None else AWAITED_PACE if seat is awaited else SEALED_PACE
            quickens, poller.slow_pace = slow_pace < poller.slow_pace, slow_pace
            was_watched, poller.watched = poller.watched, seat in seats
            if poller.watched and not was_watched:
                self._field.reserved_until = now() + RIGHT_OF_WAY
                poller.thread.rouse()
            elif quickens:
                poller.thread.rouse()

    def read_name(self, seat: Seat, uid: Uid) -> None:
        """Returns at once. One `NameRead` follows, whatever becomes of the tag or the reader."""
        poller = self._pollers[seat]
        poller.names_wanted.append(uid)
        poller.thread.rouse()

    def swap(self) -> None:
        """Each reader is the other seat's from now on. Both stay open."""
        assert self._found, "only readers that were found can be swapped"
        self._found.swap()
        for poller in self._pollers.values():
            poller.seat = poller.seat.other
            poller.health.part = _name(poller.seat)
            self.health[poller.seat] = poller.health
        self._pollers = {poller.seat: poller for poller in self._pollers.values()}

    def doze(self, dark: bool) -> None:
        """While the screen is dark, pockets that are not watched are polled slowly."""
        for poller in self._pollers.values():
            was_dark, poller.dark = poller.dark, dark
            if was_dark and not dark:
                poller.thread.rouse()

    def stop(self) -> None:
        for thread in self._threads:
            thread.ask_to_stop()
        for thread in self._threads:
            thread.stop()

    def stuck(self) -> bool:
        return any(thread.stuck() for thread in self._threads)
