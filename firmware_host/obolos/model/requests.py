"""How the page and the commands ask the table to do something, and how it answers.

A request names an action in `table/actions/` and gives its details. It says what to change, and
never carries a copy of what is stored, so no request can undo another by accident.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from obolos.model.events import Event
from obolos.model.messages import Message
from obolos.model.players import Player
from obolos.model.seats import Seat
from obolos.model.sitting import Sitting
from obolos.rules import ObolosError


class Who(StrEnum):
    BUTTONS = "buttons"  # a player at the table, by its menu or with a token
    OWNER = "owner"  # the page of a computer that shares nothing, which speaks for both players
    GUEST = "guest"  # a phone that has one seat of a shared table
    HOST = "host"  # the page of a shared table's own computer, which has no seat
    COMMAND = "command"


class Asker(NamedTuple):
    who: Who
    seat: Seat = Seat.NEAR


class Refused(ObolosError):
    """Something is not done. A page words the message in its own language."""

    def __init__(self, message: Message) -> None:
        self.message = message
        super().__init__(str(message.lines()[0]).format(**dict(message.blanks)))


@dataclass(frozen=True, slots=True)
class Asked(Event):
    """A request. It gets exactly one `Answered`."""

    asker: Asker
    action: str
    details: Mapping[str, object] = field(default_factory=dict, repr=False)  # plain JSON values
    id: str | None = None  # requests with the same id are done once
    past_game: Sitting | None = None  # the stored one that `details["game"]` names, if any
    reply: Callable[[Answered], object] | None = field(default=None, compare=False)  # for the loop


@dataclass(frozen=True, slots=True)
class PlayerChange:
    was: Player | None
    now: Player | None


@dataclass(frozen=True, slots=True)
class Done:
    """What a command has to tell its user."""

    players: tuple[PlayerChange, ...] = ()
    filed: int | None = None  # the number of the game that was added or put right


@dataclass(frozen=True, slots=True)
class Answered:
    """An effect, so it follows the saves of what was done."""

    request: Asked
    refusal: Message | None = None
    done: Done = Done()
