"""What the table asks of the world. Every `Save` is durable before anything else is done."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import Enum, auto

from obolos.model.facts import Fact, Why
from obolos.model.requests import Answered
from obolos.model.seats import Seat
from obolos.model.sitting import Level, Sitting
from obolos.model.tags import Uid
from obolos.model.upkeep import Upkeep
from obolos.rules import Colour, Game


@dataclass(frozen=True, slots=True)
class Save:
    """Store these, all or none."""

    why: Why
    facts: tuple[Fact, ...]


class Sound(Enum):
    SEALED = auto()
    COUNTDOWN = auto()
    RESULT = auto()  # Gold takes the card
    SILVER_TAKES = auto()
    MISTAKE = auto()
    END = auto()
    ACCEPTED = auto()  # a tag enrolled, a card dealt, a check passed
    READER_FAULT = auto()
    SCREEN_FAULT = auto()


@dataclass(frozen=True, slots=True)
class Ponder:
    """This game will be reviewed when it ends: solve its deal meanwhile. No answer."""

    game: Game


@dataclass(frozen=True, slots=True)
class AskCharon:
    """Draw a bid for the next round. It holds the rounds shown so far, never a pocket's coin.

    The answer is one `CharonBid`, when it is exact or when he is hurried. A new ticket voids
    those before it, and is drawn afresh even for the same position.
    """

    ticket: int
    game: Game
    colour: Colour
    level: Level


@dataclass(frozen=True, slots=True)
class HurryCharon:
    """The player is waiting: answer now with the best so far, unless already answered."""

    ticket: int


@dataclass(frozen=True, slots=True)
class AskReview:
    """Review a finished game. The answer is `Reviewed`, however late."""

    game: Game


@dataclass(frozen=True, slots=True)
class AskTutor:
    """What perfect play makes of this position. The answer is `Tutored`; a later ask voids it."""

    game: Game
    colour: Colour


@dataclass(frozen=True, slots=True)
class AskRatings:
    """What this finished game did to its players' ratings. The answer is `Rated`."""

    sitting: Sitting


@dataclass(frozen=True, slots=True)
class ReadName:
    """Read the text on a tag that is to be a token. The answer is one `NameRead`, come what may."""

    seat: Seat
    uid: Uid = field(repr=False)


@dataclass(frozen=True, slots=True)
class SwapReaders:
    """The wiring check has found that each reader lies at the other seat."""


Request = Ponder | AskCharon | HurryCharon | AskReview | AskTutor  # to the solver
Effect = Save | Sound | Request | Upkeep | AskRatings | ReadName | SwapReaders | Answered
