"""A game as it is played at this table: who sits where, and which very coins were bid.

`Bidding` is all that play needs. A `Sitting` adds what the game book keeps of a real game, and a
`Practice` adds nothing of the kind, so it cannot change a game, a tally or a standing.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Self

from obolos.model.evenness import cards_to_turn
from obolos.model.match import Match
from obolos.model.players import NOBODY
from obolos.model.seats import SEATS, BySeat, Seat
from obolos.model.tags import Uid
from obolos.rules import Colour, Deal, Game, Result


class Level(StrEnum):
    """How well Charon plays, weakest first."""

    EASY = "easy"
    MEDIUM = "medium"
    SIMPLE = "simple"
    HARD = "hard"
    PERFECT = "perfect"


# Each beats the one below about two games in three. Simple is a plain rule, and stands apart.
LADDER = (Level.EASY, Level.MEDIUM, Level.HARD, Level.PERFECT)


class Dealt(StrEnum):
    """Where the row came from."""

    SHUFFLED = "shuffled"
    FAIR = "fair"
    TAGGED = "tagged"
    ENTERED = "entered"
    MIRRORED = "mirrored"


@dataclass(frozen=True, slots=True)
class Solo:
    """Charon's seat and level, when he is the opponent."""

    seat: Seat
    level: Level


class Mark(StrEnum):
    """What sets a game apart from an ordinary one."""

    ABANDONED = "abandoned"
    TUTORED = "tutored"  # the tutor spoke in it
    UNDONE = "undone"  # a round against Charon was taken back, or the row changed under his bids
    VOID = "void"  # the host took it out of the standings
    PAPER = "paper"  # it was played away from the table
    REASSIGNED = "reassigned"  # it was given to other players afterwards


UNRATED = frozenset((Mark.TUTORED, Mark.UNDONE, Mark.VOID))


@dataclass(frozen=True, slots=True)
class Played:
    """How one round was bid. A coin entered by button, or Charon's, has no UID."""

    gold: Uid | None = None
    silver: Uid | None = None
    exact: bool = True  # False when Charon had to bid before he had finished thinking


@dataclass(frozen=True)
class Bidding:
    number: int  # from 1; the only order that games have. Practice has that of its game
    game: Game
    played: tuple[Played, ...] = ()  # one for each round of `game`
    dealer: Seat = Seat.NEAR
    gold_seat: Seat = Seat.NEAR
    solo: Solo | None = None

    def colour(self, seat: Seat) -> Colour:
        return Colour.GOLD if seat is self.gold_seat else Colour.SILVER

    def seat(self, colour: Colour) -> Seat:
        return self.gold_seat if colour is Colour.GOLD else self.gold_seat.other

    @property
    def players(self) -> tuple[Seat, ...]:
        """The seats with a person in them."""
        return (self.solo.seat.other,) if self.solo else SEATS

    @property
    def begun(self) -> bool:
        return bool(self.played)

    @property
    def under_way(self) -> bool:
        return self.begun and not self.game.finished

    @property
    def abandoned(self) -> bool:
        return False

    @property
    def over(self) -> bool:
        return self.abandoned or self.game.finished

    @cached_property
    def spent(self) -> frozenset[Uid]:
        return frozenset(uid for each in self.played for uid in (each.gold, each.silver) if uid)

    @cached_property
    def hands(self) -> dict[Colour, tuple[int, ...]]:
        return {colour: self.game.hand(colour) for colour in Colour}

    @cached_property
    def scores(self) -> BySeat:
        return BySeat(*(self.game.score(self.colour(seat)) for seat in Seat))

    @property
    def winner(self) -> Seat | None:
        result = self.game.result
        return None if result in (None, Result.DRAW) else self.seat(Colour(str(result)))

    @property
    def wins(self) -> BySeat:
        """The match tally, this game included."""
        return BySeat()

    @property
    def both_legs(self) -> BySeat | None:
        """In a mirror rematch, the two games' scores added up."""
        return None

    def after(self, gold: int, silver: int, played: Played) -> Self:
        return replace(self, game=self.game.play(gold, silver), played=(*self.played, played))

    def undone(self) -> Self:
        return replace(self, game=self.game.undo(), played=self.played[:-1])


@dataclass(frozen=True)
class Practice(Bidding):
    """A finished game, played again from some round against Charon."""

    from_round: int = 1


@dataclass(frozen=True)
class Sitting(Bidding):
    dealt: Dealt = Dealt.SHUFFLED
    real_cards: bool = False  # the players laid the row out themselves
    to_turn: tuple[int, ...] = ()  # cards that the table has turned, and asks the players to turn
    player_ids: BySeat = BySeat()  # who played: ids on the roster, or 0 for somebody unnamed
    # Where the opponent changed in mid-game: who it was in each round before the latest change.
    earlier_opponents: tuple[Solo | None, ...] = ()
    marks: frozenset[Mark] = frozenset()
    evening: int = 0  # the number of its latest result's evening; 0 if that is not known
    date: int | None = None  # Unix time at some result, if the system's clock could be trusted
    match: Match = Match()  # as this game found it, so that an undo takes a win back too
    previous: Sitting | None = None  # the finished game before: a way back, until the first result

    @property
    def abandoned(self) -> bool:
        return Mark.ABANDONED in self.marks

    @property
    def tutored(self) -> bool:
        return Mark.TUTORED in self.marks

    @property
    def counts(self) -> bool:
        """Towards standings and averages."""
        return self.game.finished and not (self.marks & UNRATED or self.opponent_changed)

    @property
    def untouched(self) -> bool:
        """Nobody chose this row, and nobody has bid on it."""
        return self.dealt in (Dealt.SHUFFLED, Dealt.FAIR) and not self.begun

    @property
    def players_row(self) -> bool:
        """They dealt it or asked for its mirror, so no slip may lose it."""
        return self.real_cards or self.dealt is Dealt.MIRRORED

    @property
    def lopsided(self) -> bool:
        """The players dealt it themselves, it favours one of them, and it can still be evened."""
        mirror = self.dealt is Dealt.MIRRORED or self.match.first_leg is not None
        settled = mirror or self.begun or self.to_turn
        return self.real_cards and not settled and bool(cards_to_turn(self.game.deal))

    @property
    def next_dealer(self) -> Seat:
        """Who deals the next row: dealing again before a game is over is not a new turn."""
        return self.dealer.other if self.over else self.dealer

    @property
    def opponents(self) -> tuple[Solo | None, ...]:
        """Charon, or None for two people, in each round so far."""
        since = len(self.played) - len(self.earlier_opponents)
        return self.earlier_opponents + (self.solo,) * since

    @property
    def opponent_changed(self) -> bool:
        """Such a game counts for neither opponent."""
        return any(each != self.solo for each in self.earlier_opponents)

    @property
    def wins(self) -> BySeat:
        if self.opponent_changed:
            return self.match.wins
        return self.match.wins + BySeat(*(int(self.winner is seat) for seat in Seat))

    @property
    def both_legs(self) -> BySeat | None:
        return None if self.match.first_leg is None else self.match.first_leg + self.scores

    def marked(self, mark: Mark) -> Self:
        return replace(self, marks=self.marks | {mark})

    def after(self, gold: int, silver: int, played: Played) -> Self:
        return replace(super().after(gold, silver, played), previous=None, to_turn=())

    def undone(self) -> Self:
        earlier = self.earlier_opponents[: len(self.played) - 1]
        undone = replace(super().undone(), earlier_opponents=earlier)
        return undone.marked(Mark.UNDONE) if any(self.opponents[-1:]) else undone

    def corrected(self, deal: Deal) -> Self:
        """The same bids, replayed on another row."""
        corrected = replace(self, game=Game(deal, self.game.bids))
        return corrected.marked(Mark.UNDONE) if any(self.opponents) else corrected

    def against(self, solo: Solo | None) -> Self:
        """This game as the first of a new match, from the round that it has reached."""
        return replace(self, solo=solo, earlier_opponents=self.opponents, match=Match())

    def played_by(self, player_ids: BySeat) -> Self:
        """This game, which is not over, with other people in the seats."""
        match, changed_ends = self.match.reseated(self.player_ids, player_ids)
        seated = replace(self, player_ids=player_ids, match=match)
        if changed_ends and match.first_leg is not None and not self.begun:
            return seated.corrected(self.game.deal.mirrored())  # or each would face leg one again
        return seated

    def followed_by(self, deal: Deal, dealt: Dealt) -> Sitting:
        """The next game or, if this one has not begun, this one with another row."""
        first_leg = self.scores if dealt is Dealt.MIRRORED else None
        return Sitting(
            number=self.number + self.over,
            game=Game(deal),
            dealer=self.next_dealer,
            gold_seat=self.gold_seat,
            solo=self.solo,
            dealt=dealt,
            real_cards=self.real_cards and dealt is Dealt.MIRRORED,
            player_ids=self.player_ids,
            evening=self.evening,
            match=Match(self.wins, first_leg, NOBODY if self.begun else self.match.displaced),
            previous=self if self.game.finished else self.previous,
        )

    def to_practise(self, round_: int, colour: Colour, seat: Seat, level: Level) -> Practice:
        """This game as it stood before a round, with Charon in place of the other colour."""
        gold_seat = seat if colour is Colour.GOLD else seat.other
        return Practice(
            number=self.number,
            game=Game(self.game.deal, self.game.bids[: round_ - 1]),
            played=self.played[: round_ - 1],
            dealer=self.dealer if gold_seat is self.gold_seat else self.dealer.other,
            gold_seat=gold_seat,
            solo=Solo(seat.other, level),
            from_round=round_,
        )

    def with_colours_swapped(self) -> Self:
        """Before the first result. Each card goes on facing the same seat."""
        return replace(self.corrected(self.game.deal.mirrored()), gold_seat=self.gold_seat.other)

    def retagged(self, old: Uid, new: Uid) -> Self:
        """So that a spent coin's replacement is spent too."""

        def tag(uid: Uid | None) -> Uid | None:
            return new if uid == old else uid

        played = tuple(replace(p, gold=tag(p.gold), silver=tag(p.silver)) for p in self.played)
        previous = self.previous and self.previous.retagged(old, new)
        return replace(self, played=played, previous=previous)
