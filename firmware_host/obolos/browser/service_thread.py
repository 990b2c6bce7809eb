"""The very service that a Pi runs, in a thread. It can be switched off and on."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from obolos.charon.process.client import Charon
from obolos.config import Config
from obolos.model.events import Event, LanguageSuggested
from obolos.model.facts import Memory
from obolos.model.requests import Answered, Asked
from obolos.model.seats import Seat
from obolos.model.views import View
from obolos.rules import Deal
from obolos.service.loop import Service
from obolos.service.surroundings import Surroundings
from obolos.service.upkeep import Scoreboard

FolderChange = Callable[[Path], None]  # with the data folder


class ServiceThread:
    """`memory` and `view` hold only what is public. While it is off, they are as it left them."""

    def __init__(
        self,
        config: Config | None,
        data: Path,
        seed: int | None,
        on_change: Callable[[], None],
        scoreboard: Scoreboard,
        language: str | None = None,
        surroundings: Surroundings | None = None,
    ) -> None:
        self._config, self._surroundings = config, surroundings
        self.data = data
        self.language = language  # `--language`, which comes before a browser's own
        self._seed = seed
        self._on_change = on_change
        self.scoreboard = scoreboard
        self._service: Service
        self._thread: threading.Thread | None = None
        self._switch = threading.RLock()  # a stop waits for a restart
        self._stopping = False
        self._suggestions: dict[Seat, LanguageSuggested] = {}
        self.switched_off = False  # from the table's own menu
        self.failure: Exception | None = None  # what ended the service, if it was not `stop`

    @property
    def memory(self) -> Memory:
        return self._service.memory

    @property
    def view(self) -> View:
        return self._service.view

    @property
    def charon(self) -> Charon:
        return self._service.charon

    def post(self, event: Event) -> None:
        self._service.post(event)

    def ask(self, request: Asked) -> Future[Answered]:
        return self._service.ask(request)

    def suggest(self, suggestion: LanguageSuggested) -> None:
        """The table stores no suggestion, so it is made again after each start."""
        self._suggestions[suggestion.seat] = suggestion
        self.post(suggestion)

    def start(self, deal: Deal | None = None) -> None:
        started: Future[None] = Future()
        self._stopping = False
        self._thread = threading.Thread(target=self._serve, args=(deal, started), name="service")
        self._thread.start()
        started.result()
        for suggestion in self._suggestions.copy().values():
            self.post(suggestion)
        self.switched_off = False

    def stop(self) -> None:
        with self._switch:
            if self._thread and self._thread.is_alive():
                self._stopping = True
                self._service.stop()
                self._thread.join()

    def restart(self, meanwhile: FolderChange | None = None) -> None:
        with self._switch:
            self.stop()
            try:
                if meanwhile:
                    meanwhile(self.data)
            finally:
                self.start()

    def _serve(self, deal: Deal | None, started: Future[None]) -> None:
        try:
            with Service(
                self._config,
                self.data,
                deal=deal,
                seed=self._seed,
                on_change=self._on_change,
                scoreboard=self.scoreboard,
                language=self.language,
                surroundings=self._surroundings,
            ) as service:
                self._service = service
                started.set_result(None)
                service.run()
            if not self._stopping:
                self.switched_off = True
                self._on_change()
        except Exception as error:
            self.failure = error
            self._on_change()
            if not started.done():
                started.set_exception(error)
