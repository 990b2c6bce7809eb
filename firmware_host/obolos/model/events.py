"""All that can happen to the table. Times are milliseconds on any steady clock."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from obolos.model.facts import Memory
from obolos.model.lessons import Lesson, Verdict
from obolos.model.seats import Seat
from obolos.model.sitting import Sitting
from obolos.model.tags import Uid
from obolos.rules import Colour, Game


@dataclass(frozen=True, slots=True)
class Event:
    at: float = field(default=0.0, kw_only=True)  # left out: time stands still


Post = Callable[[Event], None]


class Tick(Event):
    """Nothing but time."""


@dataclass(frozen=True, slots=True)
class Read(Event):
    """One poll of one reader, tags or no tags. It also says that the reader works."""

    seat: Seat
    uids: tuple[Uid, ...] = field(repr=False)  # kept out of any log or traceback
    began: float


@dataclass(frozen=True, slots=True)
class ReaderFault(Event):
    """A poll, or an attempt to open the reader, failed. It stands until the next `Read`."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Lid(Event):
    """A raw edge, bounces and all, or the state found at the start."""

    seat: Seat
    shut: bool


@dataclass(frozen=True, slots=True)
class Button(Event):
    """A raw edge, bounces and all."""

    seat: Seat
    down: bool


@dataclass(frozen=True, slots=True)
class ScreenHealth(Event):
    ok: bool


@dataclass(frozen=True, slots=True)
class PinsHealth(Event):
    ok: bool


class Unsaved(Enum):
    """Why the store is not saving."""

    FULL = auto()
    READ_ONLY = auto()
    GONE = auto()  # the data folder is no longer there
    FAILING = auto()  # unreadable, damaged beyond repair for now, or anything else


@dataclass(frozen=True, slots=True)
class StoreHealth(Event):
    unsaved: Unsaved | None


@dataclass(frozen=True, slots=True)
class Recalled(Event):
    """The store could not be read at the start, and nobody has played since: this is its memory."""

    memory: Memory


@dataclass(frozen=True, slots=True)
class LanguageSuggested(Event):
    """It is not stored, and gives way to a language that was chosen for that seat."""

    seat: Seat
    language: str
    own_window: bool = False  # True: it is this seat's alone, and outranks an earlier choice there


class Shown(Event):
    """The round has been stored, and its result is on its way to the screen."""


class Restored(Event):
    """Storage was damaged. It has been set aside, and the last good copy stands in."""


class HistoriesMet(Event):
    """The data folder held two histories. The fuller goes on, and the other is set aside."""


@dataclass(frozen=True, slots=True)
class CharonBid(Event):
    """The one answer to the `AskCharon` with this ticket."""

    ticket: int
    coin: int = field(repr=False)
    exact: bool


class Answer(Event):
    """To something that a mode asked for. The table keeps the latest of each kind."""


@dataclass(frozen=True, slots=True)
class Tutored(Answer):
    """The answer to `AskTutor`. It comes before the bid, so it speaks of every coin."""

    game: Game
    colour: Colour
    odds: tuple[tuple[int, float], ...]  # the coins that perfect play may bid, and how often
    lessons: tuple[Lesson, ...]  # one for each coin that would give something away


@dataclass(frozen=True, slots=True)
class Rated(Answer):
    """The answer to `AskRatings`: each named player's rating before the game, and after it."""

    sitting: Sitting
    ratings: tuple[tuple[Seat, int, int], ...]


@dataclass(frozen=True, slots=True)
class NameRead(Answer):
    """The answer to `ReadName`: the text that a phone wrote on the tag, if any."""

    uid: Uid = field(repr=False)
    text: str | None


@dataclass(frozen=True, slots=True)
class Dated(Event):
    """The Unix time at this moment, or None while the system's clock cannot be trusted."""

    seconds: float | None


@dataclass(frozen=True, slots=True)
class Reviewed(Answer):
    """The answer to `AskReview`."""

    game: Game
    verdict: Verdict
