"""How a command reaches the running table: request and answer files in the data folder.

A request's file keeps its id and changes its ending, and each change is one atomic rename:

    ID.request   The command waits. It may still take the request back.
    ID.taken     The table has it. If the table dies now, it finds the file at its next start.
    ID.answer    The command reads this, and removes it.
    ID.unsaved   The table could not even write an answer.

No socket is needed, so the service keeps having no network, and Windows can do the same.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from obolos.model.plain import from_plain, to_plain
from obolos.model.requests import Asked, Asker, Done, Who
from obolos.system import disk

log = logging.getLogger(__name__)

UNSAVED = (
    "The table is not saving. If it took this, it keeps it only while it has power: "
    "run the command again once the table saves."
)


@dataclass(frozen=True)
class Reply:
    refusal: str | None = None
    done: Done = Done()


class Mailbox:
    def __init__(self, data: Path) -> None:
        self._folder = data / "requests"

    # The command's side

    def post(self, request: Asked) -> None:
        """Unless it is there already."""
        if not any(self._file(request, it).exists() for it in ("request", "taken", "answer")):
            with suppress(FileExistsError):
                self._folder.mkdir()
                disk.share(self._folder, 0o2777)
            self._write(request, "request", [request.action, request.details])

    def reply_to(self, request: Asked) -> Reply | None:
        with suppress(FileNotFoundError):
            return from_plain(Reply, json.loads(self._file(request, "answer").read_bytes()))
        return Reply(UNSAVED) if self._file(request, "unsaved").exists() else None

    def withdraw(self, request: Asked) -> bool:
        """Remove its files. True if the table had not taken it, and so never will."""
        for ending in ("answer", "unsaved"):
            with suppress(OSError):
                self._file(request, ending).unlink()
        try:
            self._file(request, "request").unlink()
        except OSError:
            return False
        return True

    # The writer's side

    def take(self) -> Iterator[Asked]:
        """Each request that waits, with any that was taken and never answered."""
        try:
            files = [file for file in self._folder.iterdir() if file.suffix in _WAITING]
        except OSError:
            return
        for file in files:
            with suppress(OSError):  # it was withdrawn, or the folder is read-only
                yield _read(file.rename(file.with_suffix(".taken")))

    def answer(self, request: Asked, reply: Reply) -> None:
        taken = self._file(request, "taken")
        try:
            self._write(request, "answer", to_plain(reply))
            taken.unlink(missing_ok=True)
        except OSError as error:
            log.warning("A command cannot be answered: %s", error)
            with suppress(OSError):  # a full disk still allows this
                taken.rename(self._file(request, "unsaved"))

    def _file(self, request: Asked, ending: str) -> Path:
        return self._folder / f"{request.id}.{ending}"

    def _write(self, request: Asked, ending: str, content: object) -> None:
        """Not synced: whoever waits for it does not outlive a power cut."""
        part = self._file(request, f"{ending}-part")
        try:
            part.unlink(missing_ok=True)
            disk.create_shared(part)
            part.write_text(json.dumps(content), "ascii")
            part.replace(self._file(request, ending))
        finally:
            part.unlink(missing_ok=True)


_WAITING = (".request", ".taken")


def _read(file: Path) -> Asked:
    """What a power cut has left of a request names no action, and so is refused."""
    try:
        action, details = json.loads(file.read_bytes())
        return Asked(Asker(Who.COMMAND), str(action), dict(details), file.stem)
    except (ValueError, TypeError):
        return Asked(Asker(Who.COMMAND), "", id=file.stem)
