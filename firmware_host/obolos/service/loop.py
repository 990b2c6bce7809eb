"""The one loop: event → table → store → view → devices.

Device threads only put events on the queue. All else happens here, in that order, which is why
nothing is seen or heard before it is on the disk.
"""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from math import inf
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random, SystemRandom
from threading import Lock
from typing import Self, assert_never

from obolos.charon.stock import fair_deals
from obolos.config import Config
from obolos.model.effects import (
    AskCharon,
    AskRatings,
    AskReview,
    AskTutor,
    HurryCharon,
    Ponder,
    ReadName,
    Save,
    Sound,
    SwapReaders,
)
from obolos.model.events import Dated, Event, Shown, StoreHealth, Tick
from obolos.model.facts import Memory, Why
from obolos.model.requests import Answered, Asked, Refused
from obolos.model.upkeep import Upkeep
from obolos.model.views import View
from obolos.rules import Deal
from obolos.service.past_games import PastGames
from obolos.service.ratings import Rater
from obolos.service.sending import with_past_game
from obolos.service.status import status
from obolos.service.surroundings import Surroundings
from obolos.service.unreviewed import Unreviewed
from obolos.service.upkeep import Scoreboard, UpkeepWorker
from obolos.store.mailbox import UNSAVED, Mailbox, Reply
from obolos.table.table import Response, Table

log = logging.getLogger(__name__)

HOUSEKEEPING_MS = 1000
UNREVIEWED_MS = 5000  # after a start or a change, before games with no review are looked for
MAILBOX_MS = 100  # it is looked into only when the loop is awake anyway
SLOW_SAVE_MS = 100  # any sooner, and saying so would hold up the result on a sound card


class Service:
    """Enter it, `run` it and leave it in one thread. `stop` may be called from anywhere."""

    memory: Memory  # this and the view hold only what is public, and already stored
    view: View

    def __init__(
        self,
        config: Config | None,  # None if the surroundings give devices that need none
        data: Path,
        *,
        deal: Deal | None = None,
        seed: int | None = None,
        on_change: Callable[[], None] | None = None,
        scoreboard: Scoreboard | None = None,
        language: str | None = None,
        surroundings: Surroundings | None = None,
    ) -> None:
        self._given = given = surroundings or Surroundings()
        self._now, self._projector, self._systemd = given.clock.now, given.projector, given.systemd
        self._config, self._data, self._deal, self._seed = config, data, deal, seed
        self._on_change, self._scoreboard = on_change, scoreboard
        self._language = language
        self._events: SimpleQueue[Event] = SimpleQueue()  # safe in a signal handler, too
        self._mailbox, self._mailbox_at = Mailbox(data), 0.0
        self.stopping = False
        self.lost_rounds = 0  # that were neither saved nor rescued when it stopped
        self._stuck = False

    def __enter__(self) -> Self:
        given, config, data = self._given, self._config, self._data
        with ExitStack() as stack:
            # The store comes first: its lock keeps a second instance away from the devices.
            self._store = stack.enter_context(given.store(data, alive=self._systemd.ping))
            self.charon = given.solver(self._events.put, seed=self._seed)
            stack.callback(self.charon.close)
            self.devices = given.devices(config, self._events.put, data)
            self._upkeep = UpkeepWorker(
                config, data, self.devices, self.post, self.stop, self._scoreboard, given
            )
            stack.callback(self._upkeep.close)
            self._slow_saves = given.worker("slow saves")
            self._slow_saves.start()
            stack.callback(self._slow_saves.stop)
            self._past = past = PastGames(data, given.worker("past games"))
            stack.callback(past.close)
            self._rater = Rater(past, self.post)
            self._unreviewed = Unreviewed(past, self.charon, self.post)
            self._unreviewed_at = self._now() + UNREVIEWED_MS
            self._table = Table(
                self._store.memory,
                self.devices.fittings,
                rng=self._shuffler(),
                fair_stock=fair_deals(),
                deal=self._deal,
                now=self._now(),
                language=self._language,
            )
            self._response = self._stored(self._table.handle(Dated(given.clock.date())))
            self.memory, self.view = self._table.memory, self._response.view
            self._draw(self.view)
            self._perform(self._response)
            stack.enter_context(self.devices)
            self._upkeep.scoreboard(self.memory.settings.scoreboard)
            self._stack = stack.pop_all()
        self._housekeeping_at = self._now()
        log.info("%s", status(self.memory, []))
        return self

    def __exit__(self, *exception: object) -> None:
        self._systemd.stopping()
        self._stack.close()

    def run(self) -> None:
        try:
            while not self.stopping:
                self.step()
        finally:
            self._past.worker.ask_to_stop()  # or a pass over years of games slows all that follows
            self._rescue()

    @property
    def due(self) -> float:
        """The time from which `step` does not wait."""
        return self._alarm() if self._events.empty() else self._now()

    def step(self) -> None:
        """Wait for an event or an alarm, and do all that follows from it."""
        if event := self._next_event():
            self._turn(event)
        if self._now() >= self._projector.due:
            self._draw(self.view)
        if self._now() >= self._mailbox_at:
            for request in self._mailbox.take():
                self._turn(replace(request, at=self._now()))
            self._mailbox_at = self._now() + MAILBOX_MS
        if self._now() >= self._housekeeping_at:
            self._keep_house()
            every = min(HOUSEKEEPING_MS, (self._systemd.watchdog_ms or 2 * HOUSEKEEPING_MS) / 2)
            self._housekeeping_at = self._now() + every

    def post(self, event: Event) -> None:
        """Tell the table something, from any thread."""
        self._events.put(replace(event, at=self._now()))

    def ask(self, request: Asked) -> Future[Answered]:
        """The same for a request. By its answer, `memory` and `view` show what was done."""
        answered = Future[Answered]()
        self.post(replace(request, reply=answered.set_result))
        return answered

    def stop(self) -> None:
        self.stopping = True
        self._events.put(Tick())

    def _rescue(self) -> None:
        store = self._store
        store.tend()
        if not (rounds := sum(save.why is Why.ROUND for save in store.waiting)):
            if store.waiting:
                log.warning("The last changes were not saved, but no round was among them")
        elif where := self._upkeep.rescue(store):
            log.warning(
                "Rounds that were not saved: %d. Give %s to `obolos restore`", rounds, where
            )
        else:
            log.error("Rounds that were not saved, and are lost: %d (%s)", rounds, store.trouble)
            self.lost_rounds = rounds

    def _shuffler(self) -> Random:
        if self._seed is None:
            return SystemRandom()
        # With the game's number in it, a restart does not deal the same rows over again.
        sitting = self._store.memory.sitting
        return Random(f"{self._seed} {sitting.number if sitting else 0}")

    def _alarm(self) -> float:
        return min(self._response.alarm, self._projector.due, self._housekeeping_at)

    def _next_event(self) -> Event | None:
        """None after an alarm that was not the table's own."""
        try:
            return self._events.get(timeout=max(0, self._alarm() - self._now()) / 1000)
        except Empty:
            return Tick(at=self._now()) if self._now() >= self._response.alarm else None

    def _turn(self, event: Event) -> None:
        if isinstance(event, Asked):
            event = with_past_game(event, self._data, self._table.memory)
        response = self._table.handle(event)
        self.devices.readers.watch(response.urgent, response.awaited)
        self._response = response = self._stored(response)
        if response.meanwhile:
            # It queues behind all that players did unseeing, and before all that they do on sight.
            self.post(Shown())
        self._show(response.view, self._table.memory)
        self._perform(response)

    def _stored(self, response: Response) -> Response:
        if not (saves := [effect for effect in response.effects if isinstance(effect, Save)]):
            return response
        with self._showing_if_slow(response.meanwhile):
            self._store.save(saves)
        if self._store.saving:
            return response
        # The mark goes up with the very picture that is unsaved.
        marked = self._table.handle(StoreHealth(self._store.unsaved))
        effects = response.effects + marked.effects
        return replace(marked, effects=effects, meanwhile=response.meanwhile)

    @contextmanager
    def _showing_if_slow(self, view: View | None) -> Iterator[None]:
        """Show this meanwhile if the block is slow. It is never shown once the block is left."""
        lock, saving = Lock(), True

        def show() -> None:
            with lock:
                if view and saving:
                    self._show(view, self.memory)

        if view:
            self._slow_saves.do(show, after=SLOW_SAVE_MS / 1000)
        try:
            yield
        finally:
            with lock:
                saving = False

    def _perform(self, response: Response) -> None:
        for effect in response.effects:
            match effect:
                case Save(Why.ROUND):
                    pass  # before anything was shown
                case Save(why):
                    self._unreviewed_at = min(self._unreviewed_at, self._now() + UNREVIEWED_MS)
                    if why is Why.DEAL:
                        self._given.between_games()
                case Sound():
                    self.devices.play(effect)
                case Ponder() | AskCharon() | HurryCharon() | AskReview() | AskTutor():
                    self.charon.handle(effect)
                case Upkeep():
                    self._upkeep.handle(effect, self._store)
                case AskRatings():
                    self._rater.rate(effect.sitting)
                case ReadName():
                    self.devices.readers.read_name(effect.seat, effect.uid)
                case SwapReaders():
                    self.devices.readers.swap()
                case Answered():
                    self._reply(effect)
                case _:
                    assert_never(effect)

    def _reply(self, answered: Answered) -> None:
        if answered.request.reply:
            answered.request.reply(answered)
        elif answered.refusal:
            self._mailbox.answer(answered.request, Reply(str(Refused(answered.refusal))))
        else:
            reply = Reply(done=answered.done) if self._store.saving else Reply(UNSAVED)
            self._mailbox.answer(answered.request, reply)

    def _show(self, view: View, memory: Memory) -> None:
        changed = view is not self.view and view != self.view
        if not changed and memory is self.memory:
            return
        if changed:
            self._draw(view)
        if memory.in_play is not self.memory.in_play:
            log.info("%s", status(memory, []))
        if memory.settings.scoreboard != self.memory.settings.scoreboard:
            self._upkeep.scoreboard(memory.settings.scoreboard)
        self.view, self.memory = view, memory
        if self._on_change:
            self._on_change()

    def _draw(self, view: View) -> None:
        self.devices.show(view, self._projector.image(view, self._now()))

    def _keep_house(self) -> None:
        store = self._store
        self._turn(Dated(self._given.clock.date(), at=self._now()))
        for event in store.news():
            self._turn(event)
        if store.unsaved is not self.view.unsaved:
            self._turn(StoreHealth(store.unsaved))
        if self._now() >= self._unreviewed_at and store.saving:
            self._unreviewed_at = inf
            self._unreviewed.look()
        self._systemd.status(status(self.memory, self._table.troubles()))
        was_stuck, self._stuck = self._stuck, self.devices.stuck()
        if not self._stuck:
            self._systemd.ping()
        elif not was_stuck:
            log.error("A device's thread is stuck, so the watchdog is no longer fed")
