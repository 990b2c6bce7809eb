"""Starting a game, a match or a practice, and what can be looked up in one."""

from functools import partial

from obolos.model.events import Reviewed
from obolos.model.facts import Draft, Memory, Setup, Why
from obolos.model.players import NOBODY
from obolos.model.requests import Asker, Refused, Who
from obolos.model.seats import Seat
from obolos.model.sitting import LADDER, Dealt, Level, Sitting, Solo
from obolos.model.views import Notice
from obolos.rules import ROUNDS, Colour
from obolos.table import game_book, seat_view, tutor
from obolos.table.actions.action import (
    PLAYERS,
    PLAYERS_AND_HOST,
    Action,
    Agreement,
    Condition,
    with_details,
)
from obolos.table.actions.conditions import (
    BETWEEN_GAMES,
    COINS,
    in_play,
    in_the_menu,
    real_game,
)
from obolos.table.modes.booklet import Booklet
from obolos.table.modes.menu import IDLE_MS, Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.modes.open_bids import OpenBids
from obolos.table.state import TableState
from obolos.words.messages import game, menus, questions, refusals, rule_book

_FINISHED = real_game(lambda sitting: sitting.game.finished)


class Mirror(Action):
    label = menus.to_mirror
    who = PLAYERS
    when = _FINISHED

    def do(self, state: TableState, seat: Seat) -> None:
        state.begin(state.sitting.followed_by(state.sitting.game.deal.mirrored(), Dealt.MIRRORED))


class DealAgain(Action):
    label = menus.to_deal
    when = real_game(lambda sitting: not sitting.begun)

    def needs(self, memory: Memory) -> Agreement:
        theirs = memory.sitting and memory.sitting.players_row
        return Agreement.THE_ASKER if theirs else Agreement.NOBODY

    def question(self, state: TableState, reader: Seat) -> Notice:
        return Notice(questions.deal_again())

    def do(self, state: TableState, seat: Seat) -> None:
        state.deal()


class EnterPlainCards(Action):
    label = menus.to_plain_cards
    who = frozenset({Who.BUTTONS, Who.OWNER})
    when = BETWEEN_GAMES

    def do(self, state: TableState, seat: Seat) -> None:
        state.save(Why.DRAFT, Draft(Setup.PLAIN_DEAL))


class EnterBids(Action):
    label = menus.to_open_bids
    when = in_play(lambda bidding: not bidding.game.finished)

    def do(self, state: TableState, seat: Seat) -> Aside:
        return OpenBids(state)


@with_details
class NewMatch(Action):
    """Against Charon, who sits opposite whoever asks, or with no level against a person."""

    level: Level | None = None

    label = menus.to_match
    who = PLAYERS_AND_HOST
    when = COINS, in_the_menu(*BETWEEN_GAMES)

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        labels = [
            (None, menus.to_two_players()),
            *((it, menus.to_charon(level=it)) for it in LADDER),
        ]
        items = [Item(say, partial(cls(it).choose, state, seat)) for it, say in labels]
        return Choosing(state, seat, menus.match_menu(), items)

    def check(self, state: TableState, asker: Asker) -> None:
        if self.level and asker.who in (Who.GUEST, Who.HOST):  # he would play somebody's hand
            raise Refused(refusals.not_yours())

    def do(self, state: TableState, seat: Seat) -> None:
        was = state.sitting.solo
        if state.sitting.over:
            state.deal()
        if self.level or not (was or state.sitting.begun):
            state.reseat(lambda seating: seating.with_player(seat.other, NOBODY))
        solo = Solo(seat.other, self.level) if self.level else None
        state.reset_to(Why.OPPONENT, state.sitting.against(solo))


@with_details
class Practise(Action):
    """Play a finished game again from a round, as one of its colours, against Charon."""

    round: int
    colour: Colour
    game: int | None = None  # its number; by default, the table's

    label = menus.to_practise
    who = PLAYERS
    when = (
        COINS,
        in_the_menu(
            *_FINISHED,
            Condition(
                lambda memory, asker: memory.sitting and asker.seat in memory.sitting.players
            ),
        ),
    )

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        """It opens at the round with the most to learn from. The last round has no choice in it."""
        ended, colour = state.sitting.game, state.sitting.colour(seat)
        items = [
            Item(
                menus.to_round(round=n, card=played.card.value, coin=played.bid(colour)),
                partial(cls(n, colour).choose, state, seat),
            )
            for n, played in enumerate(ended.rounds[:-1], 1)
        ]
        reviewed = state.answer(Reviewed)
        lessons = reviewed.verdict.lessons[colour] if reviewed and reviewed.game == ended else ()
        cursor = lessons[0].round - 1 if lessons else 0
        return Choosing(state, seat, menus.practise_menu(), items, cursor)

    def check(self, state: TableState, asker: Asker) -> None:
        if not 1 <= self.round <= ROUNDS:
            raise Refused(refusals.not_a_choice(key="round", choices=f"1–{ROUNDS}"))
        self._ended(state)
        if asker.who is Who.GUEST:  # who must not take the table from under the other player
            now = state.in_play
            if asker.seat not in now.players:
                raise Refused(refusals.not_yours())
            if not now.solo and (now.under_way or state.pocket(asker.seat.other).shut):
                raise Refused(refusals.finish_first())

    def do(self, state: TableState, seat: Seat) -> None:
        ended = self._ended(state)
        level = ended.solo.level if ended.solo else Level.PERFECT
        state.reset_to(Why.PRACTICE, ended.to_practise(self.round, self.colour, seat, level))
        state.announcer.say(seat, Notice(game.practising(round=self.round, colour=self.colour)))

    def _ended(self, state: TableState) -> Sitting:
        return game_book.finished(state, state.sitting.number if self.game is None else self.game)


class EndPractice(Action):
    label = menus.to_end_practice
    who = PLAYERS_AND_HOST
    when = (Condition(lambda memory, _: memory.practice),)

    def do(self, state: TableState, seat: Seat) -> None:
        state.reset_to(Why.BACK, state.sitting)


class HearTheTutor(Action):
    """A page shows no hint until then, so that a game is not tutored unasked."""

    label = menus.to_hear_the_tutor
    who = frozenset({Who.OWNER, Who.GUEST})
    when = COINS, Condition(lambda memory, _: tutor.waits_to_speak(memory))

    def do(self, state: TableState, seat: Seat) -> None:
        tutor.let_speak(state)


class SeeRounds(Action):
    label = menus.to_rounds
    when = _FINISHED

    def do(self, state: TableState, seat: Seat) -> None:
        state.announcer.say(seat, seat_view.rounds(state.sitting, seat), each_ms=IDLE_MS)


class SeeRules(Action):
    label = menus.to_rules

    def do(self, state: TableState, seat: Seat) -> Aside:
        return Booklet(state, seat, [page() for page in rule_book.RULES])
