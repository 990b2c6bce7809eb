"""Who played what, as the manual tells it. It shares no code with obolos, and must not.

A seat is 0, the near one, or 1. Whatever is a pair is by seat, so colours matter only in the JSON.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import NamedTuple

SEATS = (0, 1)
COINS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 10)
EVENING_GAP = 4 * 3600
JUST_SEATED = 15 * 60


@dataclass(eq=False)
class Person:
    name: str
    token: str | None = None

    def __repr__(self):
        return self.name


class Charon(NamedTuple):
    seat: int
    level: str


class Card(NamedTuple):
    value: int
    faces: int


class Round(NamedTuple):
    bids: tuple[int, int]
    charon: Charon | None


def turned(row):
    return [Card(value, 1 - faces) for value, faces in row]


@dataclass
class Match:
    sides: list  # its two people, of whom one may be on the way to the other end
    wins: tuple = (0, 0)  # before this game
    first_leg: tuple | None = None


@dataclass
class Game:
    row: list | None = None  # None until the screen has shown what the table dealt
    dealt: str = "fair"
    gold: int = 0
    charon: Charon | None = None
    players: list = field(default_factory=lambda: [None, None])
    match: Match = field(default_factory=lambda: Match([None, None]))
    rounds: list = field(default_factory=list)
    marks: set = field(default_factory=set)  # any of them keeps it out of the standings
    evening: int | None = None
    date: float | None = None
    has_a_way_back: bool = False
    number: int = 1
    own_cards: bool = False  # the players dealt this row, or the one that it mirrors
    given_rounds: int = 0  # those with which a practice began

    @property
    def finished(self):
        return len(self.rounds) == len(COINS)

    @property
    def under_way(self):
        return bool(self.rounds) and not self.finished

    @property
    def people(self):
        """The seats that are not Charon's."""
        return [seat for seat in SEATS if not (self.charon and self.charon.seat == seat)]

    @property
    def scores(self):
        scores = [0, 0]
        for card, (bids, _) in zip(self.row, self.rounds, strict=False):
            taker = card.faces if bids[0] == bids[1] else bids.index(max(bids))
            scores[taker] += card.value - bids[1 - taker]
        return tuple(scores)

    @property
    def winner(self):
        near, far = self.scores
        return int(far < near) if self.finished and near != far else None

    @property
    def tally(self):
        winner = None if self.opponent_changed else self.winner
        return tuple(self.match.wins[seat] + (winner == seat) for seat in SEATS)

    @property
    def opponent_changed(self):
        return any(each.charon != self.charon for each in self.rounds)

    @property
    def counts(self):
        alone = self.players[0] and self.players[0] is self.players[1]  # two records, now merged
        return self.finished and not (self.marks or self.opponent_changed or alone)

    def hand(self, seat):
        hand = list(COINS)
        for each in self.rounds:
            hand.remove(each.bids[seat])
        return hand

    def colour(self, seat):
        return "gold" if seat == self.gold else "silver"

    def hand_to(self, players):
        """The match outlasts naming a seat and changing ends, but no other change of people."""
        match = self.match
        changed_ends = any(it and it is match.sides[1 - seat] for seat, it in enumerate(players))
        if changed_ends:
            first_leg = match.first_leg and match.first_leg[::-1]
            match = Match(match.sides[::-1], match.wins[::-1], first_leg)
        elif any(was and not now for was, now in zip(self.players, players, strict=True)):
            match = Match([None, None])
        pairs = list(zip(match.sides, players, strict=True))
        if any(side and now and side is not now for side, now in pairs):
            match = Match(list(players))
        else:
            match = Match([now or side for side, now in pairs], match.wins, match.first_leg)
        self.match, self.players = match, list(players)
        if changed_ends and match.first_leg and not self.rounds:
            self.row = turned(self.row)


@dataclass
class Evening:
    """Its time runs from its latest result or, until it has one, from somebody's sitting down."""

    number: int = 1
    has_results: bool = False
    date: float | None = None
    quiet: float = 0  # seconds, as far as the table can know
    in_doubt: bool = False  # the table has been off, and no dates say for how long
    seats_taken: dict = field(default_factory=dict)  # so many seconds ago, since the latest result


@dataclass
class Model:
    games: list = field(default_factory=lambda: [Game()])
    paper: list = field(default_factory=list)
    practice: Game | None = None
    roster: list = field(default_factory=list)
    seating: list = field(default_factory=lambda: [None, None])
    switches: dict = field(default_factory=lambda: {"fair_deals": True})
    evening: Evening = field(default_factory=Evening)
    date: float | None = None

    @property
    def game(self):
        return self.games[-1]

    @property
    def book(self):
        return sorted(self.games + self.paper, key=lambda game: game.number)

    @property
    def in_play(self):
        return self.practice or self.game

    @property
    def tutor_listens(self):
        game = self.game
        wanted = self.switches.get("tutor") and game.charon
        return bool(wanted and not game.finished and not self.practice)

    @property
    def latest_evening(self):
        """Of those that have had a result."""
        return self.evening.number - (not self.evening.has_results)

    def copy(self):
        return deepcopy(self)

    # Time

    def time_passes(self, seconds, date):
        """A laptop's sleep shows only in the date."""
        evening, passed = self.evening, date - self.date if date and self.date else seconds
        evening.seats_taken = {seat: ago + passed for seat, ago in evening.seats_taken.items()}
        if date and evening.date:
            evening.quiet, evening.in_doubt = date - evening.date, False
        else:
            evening.quiet += passed
        self.date = date
        if evening.quiet > EVENING_GAP or (self._may_be_another_day and not self.game.rounds):
            self._end_the_evening()

    def switch_on(self):
        self.date, self.evening.quiet, self.evening.in_doubt = None, 0, True
        self.evening.seats_taken = {}

    @property
    def _may_be_another_day(self):
        return self.evening.in_doubt and self.evening.has_results

    def _end_the_evening(self):
        stay = [seat for seat, ago in self.evening.seats_taken.items() if ago < JUST_SEATED]
        self.seating = [self.seating[seat] if seat in stay else None for seat in SEATS]
        number = self.evening.number + self.evening.has_results
        self.evening = Evening(number, date=self.date if any(self.seating) else None)
        if not self.game.rounds:
            self.game.hand_to(self.seating)

    # Games

    def deal(self, row=None, dealt=None, first_leg=None):
        """A game that has not begun is replaced, and any other is followed."""
        last, number = self.game, self.book[-1].number + 1
        if not (last.rounds or "abandoned" in last.marks):
            number = self.games.pop().number
        dealt = dealt or ("fair" if self.switches["fair_deals"] else "shuffled")
        match = Match(last.match.sides, last.match.wins, first_leg)
        if last.rounds:
            match = Match(last.players, last.tally, first_leg)
        game = Game(row, dealt, last.gold, last.charon, last.players, match, number=number)
        game.has_a_way_back = last.finished or last.has_a_way_back
        self.games.append(game)
        game.hand_to(self.seating)

    def lay_out(self, row, dealt):
        """Laying the cards out to match the screen changes nothing."""
        if self.game.rounds or row != self.game.row:
            self.deal(row, dealt)
        else:
            self.game.dealt = dealt
        self.game.own_cards = True

    def mirror(self):
        own_cards = self.game.own_cards
        self.deal(turned(self.game.row), "mirrored", first_leg=self.game.scores)
        self.game.own_cards = own_cards

    def abandon(self):
        self.game.marks.add("abandoned")
        self.deal()

    def go_back(self):
        self.games.pop()
        if self.game.charon:
            self.seating[self.game.charon.seat] = None

    def result(self, bids):
        game = self.in_play
        if game is self.game:
            self.evening = Evening(self.evening.number, has_results=True, date=self.date)
            game.evening, game.date = self.evening.number, self.date or game.date
            game.has_a_way_back = False
        game.rounds.append(Round(tuple(bids), game.charon))

    def undo(self):
        if self.in_play.rounds.pop().charon:
            self.in_play.marks.add("undone")
        if not self.game.rounds:
            self.game.hand_to(self.seating)

    def correct(self, row):
        self.game.row = row
        if any(each.charon for each in self.game.rounds):
            self.game.marks.add("undone")

    def swap_colours(self):
        self.game.gold = 1 - self.game.gold

    def practise(self, past, first_round, seat, played_by):
        """The player in `seat` takes over the side that was played from the seat `played_by`."""
        row, gold, bids = past.row, past.gold, [each.bids for each in past.rounds]
        if seat != played_by:
            row, gold, bids = turned(row), 1 - gold, [each[::-1] for each in bids]
        charon = Charon(1 - seat, past.charon.level if past.charon else "perfect")
        rounds = [Round(each, charon) for each in bids[: first_round - 1]]
        self.practice = Game(row, gold=gold, charon=charon, rounds=rounds, given_rounds=len(rounds))

    def new_match(self, seat, level):
        """Only the other seat is unseated, and not if it is a person's who plays on."""
        self.practice = None
        if self.game.finished:
            self.deal()
        game = self.game
        if level or not (game.charon or game.rounds):
            self._put(1 - seat, None)
        game.charon = Charon(1 - seat, level) if level else None
        game.match = Match(list(game.players))

    # People

    def named(self, name):
        return next((it for it in self.roster if it.name.casefold() == name.casefold()), None)

    def may_be_called(self, name):
        reserved = name.casefold() in ("gold", "silver") or name.startswith("Charon")
        return not (reserved or self.named(name))

    def sit(self, seat, person):
        """A finished game keeps its players. Any other becomes the newcomer's."""
        if self._may_be_another_day and not self.game.under_way:
            self._end_the_evening()
        self.evening.seats_taken[seat] = 0
        if person and person is not self.seating[seat] and not self.evening.has_results:
            self.evening = Evening(self.evening.number, date=self.date)
        if self.game.finished and person is not self.seating[seat]:
            self.deal()
        game = self.game
        if person and seat not in game.people:
            game.charon, game.match = None, Match(list(game.players))
        self._put(seat, person)

    def remove(self, person):
        self.roster.remove(person)
        self.seating = [None if each is person else each for each in self.seating]
        if not self.game.finished:
            self.game.hand_to([None if each is person else each for each in self.game.players])

    def merge(self, old, into):
        def merged(people):
            return [into if each is old else each for each in people]

        self.roster.remove(old)
        self.seating, into.token = merged(self.seating), into.token or old.token
        for game in self.book:
            game.players, game.match.sides = merged(game.players), merged(game.match.sides)

    def add_paper_game(self, game):
        self.evening = Evening(self.evening.number, has_results=True, date=self.date)
        game.number, game.evening, game.date = (
            self.book[-1].number + 1,
            self.evening.number,
            self.date,
        )
        self.paper.append(game)

    def _put(self, seat, person):
        def with_them(pair):
            other = None if pair[1 - seat] is person else pair[1 - seat]
            return [other, person] if seat else [person, other]

        self.seating = with_them(self.seating)
        if not self.game.finished:
            self.game.hand_to(with_them(self.game.players))
