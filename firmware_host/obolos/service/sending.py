"""A command's request goes to the folder's one writer: the running table, or else the command."""

from __future__ import annotations

import os
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from obolos.model.effects import Effect, Save
from obolos.model.facts import Memory
from obolos.model.requests import Answered, Asked, Asker, Done, Refused, Who
from obolos.rules import ObolosError
from obolos.store.errors import AlreadyRunning, StoreUnavailable
from obolos.store.history import Follower, stored_game
from obolos.store.journal import Store
from obolos.store.mailbox import Mailbox
from obolos.system.clock import SystemClock
from obolos.table.actions.action import Action
from obolos.table.requests import answer_alone, request_for

PATIENCE = 30.0  # seconds: a restore or a repair keeps the folder for that long on a small Pi
_GLANCE = 0.02


def send(data: Path, action: Action) -> Done:
    """It is on the disk when this returns. If it was not done, an `ObolosError` says why."""
    request = request_for(action, Asker(Who.COMMAND), os.urandom(8).hex())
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


def rehearse(memory: Memory, action: Action) -> Done:
    """What `send` would give or raise for a store that holds this. Nothing is stored."""
    return _done(answer_alone(memory, request_for(action, Asker(Who.COMMAND))))


def with_past_game(request: Asked, data: Path, memory: Memory) -> Asked:
    """The writer looks the game up just before it answers, so that it is never a stale copy."""
    number = request.details.get("game")
    if isinstance(number, int) and 0 < number <= memory.highest_number:
        with suppress(ObolosError):  # the table refuses what it is not given
            return replace(request, past_game=stored_game(data, number))
    return request


def _deliver(data: Path, mailbox: Mailbox, request: Asked) -> Done:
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
    return reply.done


def _apply(data: Path, store: Store, request: Asked) -> Done:
    done = Done()
    if store.saving:  # or else its memory may not be the store's
        request = with_past_game(request, data, store.memory)
        done = _done(effects := answer_alone(store.memory, request, SystemClock().date()))
        store.save([effect for effect in effects if isinstance(effect, Save)])
        store.tend()  # closing would try again too, after we had reported a failure
    if not store.saving:
        raise StoreUnavailable(f"cannot save in {data}: {store.trouble}. Nothing was changed")
    with suppress(ObolosError):  # It is done, whatever becomes of the index.
        Follower(data, keeps_index=True).catch_up()
    return done


def _done(effects: tuple[Effect, ...]) -> Done:
    (answered,) = (effect for effect in effects if isinstance(effect, Answered))
    if answered.refusal:
        raise Refused(answered.refusal)
    return answered.done
