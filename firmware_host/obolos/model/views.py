"""What the players may see, as plain values.

A view holds no coin that is still secret, no sentence, and nothing left to work out from the rules.
"""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from obolos.model.events import Unsaved
from obolos.model.lessons import Lesson
from obolos.model.messages import Message
from obolos.model.seats import Seat
from obolos.model.settings import Reading
from obolos.model.sitting import Solo
from obolos.rules import Colour

TURN_MS = 2000  # how long each part is up, where a half cannot show everything at once


class Pair(NamedTuple):
    you: int
    them: int


class Slot(NamedTuple):
    value: int
    faces_you: bool
    you_took: bool | None = None  # None while the card lies in the row


@dataclass(frozen=True, slots=True)
class Row:
    """The cards in bidding order; fewer than 13 while they are being dealt."""

    slots: tuple[Slot, ...]
    current: int | None  # the place to mark
    from_left: bool  # as this player sees it: the row starts at the dealer's left


@dataclass(frozen=True, slots=True)
class Bid:
    row: Row  # `current` is the card being bid on
    you_sealed: bool
    them_sealed: bool
    score: Pair
    row_on_table: bool = False  # in real cards, so that the screen need not show it
    # Before the first result, these notices take turns with the card and the scores.
    news: Message | None = None  # of the row
    names: Message | None = None
    tips: tuple[Message, ...] = ()


@dataclass(frozen=True, slots=True)
class Reveal:
    card: int
    coins: Pair
    you_take: bool
    tie: bool
    captured: int
    points: int  # added to the taker's score
    score: Pair  # after the round


class Outcome(Enum):
    WON = auto()
    LOST = auto()
    DRAWN = auto()


@dataclass(frozen=True, slots=True)
class End:
    outcome: Outcome
    cards: Pair
    coins: Pair
    score: Pair
    wins: Pair  # the match tally; it has no upper limit
    both_legs: Pair | None = None  # after a mirror rematch, the two games' scores added up
    rating: tuple[int, int] | None = None  # a named player's, and how this game changed it
    practice: bool = False

    @property
    def verdict(self) -> Outcome:
        """What the screen announces: after a mirror rematch, that is who won the pair."""
        if not (both := self.both_legs):
            return self.outcome
        if both.you == both.them:
            return Outcome.DRAWN
        return Outcome.WON if both.you < both.them else Outcome.LOST


@dataclass(frozen=True, slots=True)
class Cards:
    """The row by itself, for large print."""

    row: Row


@dataclass(frozen=True, slots=True)
class UnspentCoins:
    """Unspent coins."""

    yours: tuple[int, ...]
    theirs: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Rounds:
    row: Row
    coins: tuple[Pair, ...]  # one for each round so far


@dataclass(frozen=True, slots=True)
class ReviewSummary:
    colour: Colour
    your_chance: float  # 0 to 1, as the deal stood
    your_points: float  # given away
    their_points: float


@dataclass(frozen=True, slots=True)
class Hint:
    card: int  # the value of the one that is being bid on
    odds: tuple[tuple[int, float], ...]  # how often perfect play bids each coin


@dataclass(frozen=True, slots=True)
class Judged:
    """The tutor's word on a bid."""

    coin: int
    lesson: Lesson | None  # None if it gave nothing away


@dataclass(frozen=True, slots=True)
class Tutoring:
    hint: Hint | None  # None while the tutor is thinking
    judged: Judged | None


@dataclass(frozen=True, slots=True)
class Notice:
    """A headline and advice, usually a problem and its remedy."""

    message: Message
    big: int | None = None  # a coin's or a card's value
    row: Row | None = None
    progress: tuple[int, int] | None = None  # done, and out of how many
    hint: Message | None = None  # on the buttons, where the message has none of its own
    coin: bool = False  # whether `big` is a coin's value
    yes: bool | None = None  # where a question's cursor stands, for the player who answers it
    bid: Bid | None = None  # stays in sight beneath a fault


@dataclass(frozen=True, slots=True)
class LanguageOffer:
    language: str


Half = (
    Bid
    | Reveal
    | End
    | Cards
    | UnspentCoins
    | Rounds
    | ReviewSummary
    | Lesson
    | Hint
    | Judged
    | Notice
    | LanguageOffer
)


@dataclass(frozen=True, slots=True)
class TwoWay:
    near: Half
    far: Half
    solo: Solo | None = None  # nobody reads Charon's half, so the player's fills the panel

    def __getitem__(self, seat: Seat) -> Half:
        return self.near if seat is Seat.NEAR else self.far


@dataclass(frozen=True, slots=True)
class Menu:
    facing: Seat
    title: Message
    items: tuple[Message, ...]
    cursor: int
    hint: Message

    @property
    def chosen(self) -> Message:
        return self.items[self.cursor]

    @property
    def position(self) -> tuple[int, int]:
        return self.cursor + 1, len(self.items)


@dataclass(frozen=True, slots=True)
class Page:
    facing: Seat
    text: Message  # a title and paragraphs
    position: tuple[int, int]  # from 1, and out of how many
    hint: Message | None


@dataclass(frozen=True, slots=True)
class Link:
    facing: Seat
    url: str


OneWay = Menu | Page | Link  # the whole screen, facing one player
Picture = TwoWay | OneWay


class Light(Enum):
    BRIGHT = auto()
    DIM = auto()
    OFF = auto()


class Glow(Enum):
    """What a seat's LED does."""

    OFF = auto()
    SEALED = auto()  # steady
    TAKES = auto()  # a few flashes, then off
    MISTAKE = auto()
    WINS = auto()
    YOUR_TURN = auto()  # the table waits for this seat: a check, or an answer
    READER_FAULT = auto()  # on the side that failed
    SCREEN_FAULT = auto()  # on both


@dataclass(frozen=True, slots=True)
class View:
    picture: Picture
    glows: tuple[Glow, Glow] = (Glow.OFF, Glow.OFF)  # near, far
    light: Light = Light.BRIGHT
    unsaved: Unsaved | None = None
    mark: Message | None = None  # a few words that every picture carries: unsaved, or practice
    screen_works: bool = True
    tutoring: Tutoring | None = None  # for a page, which has room to keep it in view
    readings: tuple[Reading, Reading] = (Reading(), Reading())  # near, far

    def reading(self, seat: Seat) -> Reading:
        return self.readings[seat is Seat.FAR]

    @property
    def saving(self) -> bool:
        return self.unsaved is None
