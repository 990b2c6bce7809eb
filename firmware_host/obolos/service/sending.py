"""A command's request goes to the folder's one writer: the running table, or else the command."""

from __future__ import annotations

import secrets
import time
from contextlib import suppress
from pathlib import Path

from obolos.model.effects import Effect, Save
from obolos.model.facts import Memory
from obolos.model.requests import Answered, Asked, Asker, PlayerChange, Refused, Who
from obolos.rules import ObolosError
from obolos.store.errors import AlreadyRunning, StoreUnavailable
from obolos.store.journal import Store
from obolos.store.mailbox import Mailbox
from obolos.table.actions.action import Action
from obolos.table.requests import answer_alone, request_for

PATIENCE = 30.0  # seconds: a restore or a repair keeps the folder for that long on a small Pi
_GLANCE = 0.02


def send(data: Path, action: Action) -> tuple[PlayerChange, ...]:
    """It is on the disk when this returns. If it was not done, an `ObolosError` says why."""
    request = request_for(action, Asker(Who.COMMAND), secrets.token_hex(8))
    if not data.exists():
        rehearse(Memory(), action)  # so that a mistake makes no data folder
    mailbox = Mailbox(data)
    try:
        return _deliver(data, mailbox, request)
    except OSError as error:
        cause = str(error.strerror).lower()
        raise StoreUnavailable(f"cannot write in {data}: {cause}. Nothing was changed") from error
    finally:
        mailbox.withdraw(request)


def rehearse(memory: Memory, action: Action) -> tuple[PlayerChange, ...]:
    """What `send` would give or raise for a store that holds this. Nothing is stored."""
    return _changes(answer_alone(memory, request_for(action, Asker(Who.COMMAND))))


def _deliver(data: Path, mailbox: Mailbox, request: Asked) -> tuple[PlayerChange, ...]:
    deadline = time.monotonic() + PATIENCE
    while not (reply := mailbox.reply_to(request)):
        with suppress(AlreadyRunning), Store(data, patience=0) as store:
            if not mailbox.reply_to(request):  # or the table answered just before it stopped
                mailbox.withdraw(request)
                return _apply(data, store, request)
        if time.monotonic() > deadline:
            outcome = "Nothing was changed" if mailbox.withdraw(request) else "It may still be done"
            raise StoreUnavailable(
                f"another obolos has {data}, and has not answered: it may be unable to write "
                f"there, or be restoring a backup. {outcome}"
            )
        mailbox.post(request)
        time.sleep(_GLANCE)
    if reply.refusal:
        raise ObolosError(reply.refusal)
    return reply.changes


def _apply(data: Path, store: Store, request: Asked) -> tuple[PlayerChange, ...]:
    changes: tuple[PlayerChange, ...] = ()
    if store.saving:  # or else its memory may not be the store's
        changes = _changes(effects := answer_alone(store.memory, request))
        store.save([effect for effect in effects if isinstance(effect, Save)])
        store.tend()  # closing would try again too, after we had reported a failure
    if not store.saving:
        raise StoreUnavailable(f"cannot save in {data}: {store.trouble}. Nothing was changed")
    return changes


def _changes(effects: tuple[Effect, ...]) -> tuple[PlayerChange, ...]:
    (answered,) = (effect for effect in effects if isinstance(effect, Answered))
    if answered.refusal:
        raise Refused(answered.refusal)
    return answered.changes
