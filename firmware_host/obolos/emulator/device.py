"""The very service that a Pi runs, in a thread, on the rig. It can be switched off and on."""

from __future__ import annotations

import threading
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from obolos.emulator import box
from obolos.rules import Deal, ObolosError
from obolos.service.config import load_config
from obolos.service.loop import Service
from obolos.store.journal import Store
from obolos.table.effects import Save
from obolos.table.facts import Draft, Memory, Why
from obolos.table.tags import Enrolment
from obolos.table.views import View


class CannotEnrol(ObolosError):
    """The emulator cannot, or must not, change what a data folder has enrolled."""


class Device:
    """`memory` and `view` hold only what is public. While it is off, they are as it left them."""

    def __init__(
        self, config: Path, data: Path, seed: int | None, on_change: Callable[[], None]
    ) -> None:
        self._config = load_config(config)
        self._data = data
        self._seed = seed
        self._on_change = on_change
        self._service: Service
        self._thread: threading.Thread | None = None
        self.failure: Exception | None = None  # what ended the service, if it was not `stop`

    @property
    def memory(self) -> Memory:
        return self._service.memory

    @property
    def view(self) -> View:
        return self._service.view

    def start(self, *, enrolled: bool | None = None, deal: Deal | None = None) -> None:
        """Switch on with the box enrolled, or with nothing enrolled, or (None) as it was."""
        if enrolled is not None:
            self._prepare(enrolled)
        started: Future[None] = Future()
        self._thread = threading.Thread(target=self._serve, args=(deal, started), name="service")
        self._thread.start()
        started.result()

    def stop(self) -> None:
        thread, self._thread = self._thread, None
        if thread and thread.is_alive():
            self._service.stop()
            thread.join()

    def restart(self, *, enrolled: bool | None = None) -> None:
        self.stop()
        try:
            if enrolled is not None:
                self._prepare(enrolled)
        finally:
            self.start()

    def _prepare(self, enrolled: bool) -> None:
        with Store(self._data) as store:
            tags = store.memory.enrolment.by_uid
            if bool(tags) == enrolled:
                return
            if not {*tags, *store.memory.draft.uids} <= set(box.UIDS):
                raise CannotEnrol(
                    f"{self._data} holds the tags of a real table, which the emulator "
                    "will not replace: give --data another folder"
                )
            # The store only appends, so every game and the old enrolment are still in it.
            store.save([Save(Why.IMPORT, (box.PRINTED if enrolled else Enrolment(), Draft()))])
            if not store.saving:
                raise CannotEnrol(
                    f"cannot write to {self._data} ({store.trouble}): give --data another folder"
                )

    def _serve(self, deal: Deal | None, started: Future[None]) -> None:
        try:
            with Service(
                self._config, self._data, deal=deal, seed=self._seed, on_change=self._on_change
            ) as service:
                self._service = service
                started.set_result(None)
                service.run()
        except Exception as error:
            if started.done():
                self.failure = error
                self._on_change()
            else:
                started.set_exception(error)
