"""What the table must remember through a power cut.

Each fact is whole in itself: the latest of each type is the table's memory, and the latest
`Sitting` of each number is that game. So a store only ever appends, and an undo destroys nothing.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from obolos.model.evening import Evening, Seating
from obolos.model.players import Player, Roster
from obolos.model.seats import Seat
from obolos.model.settings import Reading, Settings
from obolos.model.sitting import Bidding, Practice, Sitting
from obolos.model.tags import Enrolment, Uid
from obolos.rules import Card, Game


class Setup(StrEnum):
    NONE = "none"
    WIRING = "wiring"
    COINS = "coins"
    CARDS = "cards"
    TAGGED_DEAL = "tagged_deal"
    PLAIN_DEAL = "plain_deal"
    ROW_AGAIN = "row_again"  # a correction: the bids so far are kept


@dataclass(frozen=True, slots=True)
class Draft:
    """A piece of setting up that is half done."""

    setup: Setup = Setup.NONE
    checks: int = 0  # of the wiring, passed so far
    uids: tuple[Uid, ...] = ()  # enrolled so far
    cards: tuple[Card, ...] = ()  # dealt so far


@dataclass(frozen=True, slots=True)
class GivenAway:
    """The points that each colour gave away, in any game with this deal and these bids."""

    game: Game
    gold: float
    silver: float


@dataclass(frozen=True, slots=True)
class Filed:
    """A game in the book that is not the one on the table: a paper game, or one put right."""

    sitting: Sitting
    last_paper: int = 0  # the highest number that a paper game has, which the table must pass


@dataclass(frozen=True, slots=True)
class Receipts:
    """The ids of the latest requests that were done, so that none is done twice."""

    ids: tuple[str, ...] = ()


Fact = (
    Enrolment
    | Settings
    | Draft
    | Sitting
    | Practice
    | Filed
    | Seating
    | Evening
    | Roster
    | GivenAway
    | Receipts
)


class Why(StrEnum):
    """The reason that is stored beside a fact."""

    DEAL = "deal"
    ROUND = "round"
    UNDO = "undo"
    CORRECTION = "correction"
    COLOURS = "colours"
    ABANDON = "abandon"
    OPPONENT = "opponent"
    BACK = "back"  # to the last game, so the number goes down
    PRACTICE = "practice"
    TUTOR = "tutor"
    GIVEN_AWAY = "grade"
    PLAYERS = "players"
    SEATING = "seating"
    EVENING = "evening"
    FILED = "filed"
    REQUEST = "request"
    ENROL = "enrol"
    REPLACE = "replace"
    IMPORT = "import"
    SETTINGS = "settings"
    DRAFT = "draft"


@dataclass(frozen=True, slots=True)
class Memory:
    enrolment: Enrolment = Enrolment()
    settings: Settings = Settings()
    draft: Draft = Draft()
    sitting: Sitting | None = None  # the real game, which waits while there is practice
    practice: Practice | None = None
    roster: Roster = Roster()
    stored_seating: Seating | None = None
    stored_evening: Evening | None = None
    filed: Filed | None = None  # the latest
    given_away: GivenAway | None = None  # the latest
    receipts: Receipts = Receipts()

    @property
    def in_play(self) -> Bidding | None:
        return self.practice or self.sitting

    @property
    def seating(self) -> Seating:
        """Until one is stored, as in the older formats, the game on the table tells."""
        if self.stored_seating or not self.sitting:
            return self.stored_seating or Seating()
        return Seating(self.sitting.player_ids)

    @property
    def evening(self) -> Evening:
        """The same holds here."""
        if self.stored_evening or not self.sitting:
            return self.stored_evening or Evening()
        number, date = self.sitting.evening, (self.sitting.previous or self.sitting).date
        return Evening(number or 1, date, has_results=bool(number))

    @property
    def latest_evening(self) -> int:
        """The number of the latest that has a result."""
        return self.evening.number - (not self.evening.has_results)

    @property
    def last_finished(self) -> Sitting | None:
        """The table's game that has just ended, until the next one's first result."""
        sitting = self.sitting
        return sitting and (sitting if sitting.game.finished else sitting.previous)

    @property
    def last_paper(self) -> int:
        return self.filed.last_paper if self.filed else 0

    @property
    def highest_number(self) -> int:
        return max(self.last_paper, self.sitting.number if self.sitting else 0)

    def uses(self, uid: Uid) -> bool:
        """Whether a tag is already a piece or a token."""
        return uid in self.enrolment.by_uid or uid in self.roster.by_token

    def seated(self, seat: Seat) -> Player | None:
        return self.roster.by_id.get(self.seating.player_ids[seat])

    def reading(self, seat: Seat) -> Reading:
        """The seat's, but for what its player's token has brought."""
        own = self.settings.reading(seat)
        if not (player := self.seated(seat)):
            return own
        return Reading(player.language or own.language, player.large_print or own.large_print)

    def with_fact(self, fact: Fact) -> Memory:
        """Storing the real game also ends any practice."""
        memory = replace(self, practice=None) if isinstance(fact, Sitting) else self
        return replace(memory, **{_FIELDS[type(fact)]: fact})  # type: ignore[arg-type]


_FIELDS: dict[type[Fact], str] = {
    Enrolment: "enrolment",
    Settings: "settings",
    Draft: "draft",
    Sitting: "sitting",
    Practice: "practice",
    Roster: "roster",
    Seating: "stored_seating",
    Evening: "stored_evening",
    Filed: "filed",
    GivenAway: "given_away",
    Receipts: "receipts",
}
