"""What the table must remember through a power cut.

Each fact is whole in itself: the latest of each type is the table's memory, and the latest
`Sitting` of each number is that game. So a store only ever appends, and an undo destroys nothing.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum

from obolos.model.players import Player, Roster
from obolos.model.seats import Seat
from obolos.model.sitting import Sitting
from obolos.model.tags import Enrolment, Uid
from obolos.rules import Card, Colour, Game


@dataclass(frozen=True, slots=True)
class Reading:
    """How one seat's half is written, unless its player's token says otherwise."""

    language: str | None = None  # None until somebody has chosen one at the table
    large_print: bool = False


@dataclass(frozen=True, slots=True)
class Settings:
    sound: bool = True
    lids: bool = True  # False: seal with the button
    fair_deals: bool = True
    stock_place: int | None = None  # the next fair deal; None until one has been dealt
    tutor: bool = False
    scoreboard: bool = False
    near: Reading = Reading()
    far: Reading = Reading()

    def reading(self, seat: Seat) -> Reading:
        return self.near if seat is Seat.NEAR else self.far

    def with_reading(self, seat: Seat, reading: Reading) -> Settings:
        return replace(self, near=reading) if seat is Seat.NEAR else replace(self, far=reading)


class Setup(StrEnum):
    NONE = "none"
    WIRING = "wiring"
    COINS = "coins"
    CARDS = "cards"
    TAGGED_DEAL = "tagged deal"
    PLAIN_DEAL = "plain deal"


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


GivenAwayByGame = dict[bytes, tuple[float, float]]  # by `game_key`: Gold's points, and Silver's


def game_key(game: Game) -> bytes:
    """Stands for a deal and its bids, in a fraction of their memory."""
    cards = (2 * card.value + (card.faces is Colour.GOLD) for card in game.deal)
    return bytes((*cards, *(coin for bids in game.bids for coin in bids)))


Fact = Enrolment | Settings | Draft | Sitting | Roster | GivenAway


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
    sitting: Sitting | None = None  # on the table now
    set_aside: Sitting | None = None  # the real game, while `sitting` is practice
    roster: Roster = Roster()
    grade: GivenAway | None = None  # the latest

    def uses(self, uid: Uid) -> bool:
        """Whether a tag is already a piece or a token."""
        return uid in self.enrolment.by_uid or uid in self.roster.by_token

    def seated(self, seat: Seat) -> Player | None:
        """In practice, the player is the one who played the game that was set aside."""
        sitting = self.set_aside or self.sitting
        return self.roster.by_id.get(sitting.player_ids[seat]) if sitting else None

    def reading(self, seat: Seat) -> Reading:
        """The seat's, but for what its player's token has brought."""
        own = self.settings.reading(seat)
        if not (player := self.seated(seat)):
            return own
        return Reading(player.language or own.language, player.large_print)

    def with_fact(self, fact: Fact) -> Memory:
        match fact:
            case Enrolment():
                return replace(self, enrolment=fact)
            case Settings():
                return replace(self, settings=fact)
            case Draft():
                return replace(self, draft=fact)
            case Sitting(practice_from=None):
                return replace(self, sitting=fact, set_aside=None)
            case Sitting():
                real = self.set_aside if self.sitting and self.sitting.practice else self.sitting
                return replace(self, sitting=fact, set_aside=real)
            case Roster():
                return replace(self, roster=fact)
            case GivenAway():
                return replace(self, grade=fact)
