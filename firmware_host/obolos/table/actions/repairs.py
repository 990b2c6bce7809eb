"""Undo, corrections to the deal, and abandoning: each shows what it would do, then asks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from obolos.model.evenness import cards_to_turn, evened
from obolos.model.facts import Draft, Memory, Setup, Why
from obolos.model.messages import Message
from obolos.model.players import NOBODY
from obolos.model.seats import Seat
from obolos.model.sitting import Bidding, Mark, Practice, Sitting
from obolos.model.views import Notice
from obolos.rules import Deal
from obolos.table import seat_view
from obolos.table.actions.action import PLAYERS, Action, Agreement, with_details
from obolos.table.actions.conditions import REAL_GAME, in_play, real_game
from obolos.table.modes.hand_back import HandBack
from obolos.table.modes.menu import Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import menus, questions


def _has_a_round_of_its_own(bidding: Bidding) -> bool:
    return len(bidding.played) >= (bidding.from_round if isinstance(bidding, Practice) else 1)


class Undo(Action):
    label = menus.to_undo
    when = in_play(_has_a_round_of_its_own)
    agreement = Agreement.THE_OPPONENT

    def question(self, state: TableState, reader: Seat) -> Notice:
        you, them = seat_view.pair(state.in_play.undone().scores, reader)
        return Notice(questions.undo(round=len(state.in_play.played), you=you, them=them))

    def do(self, state: TableState, seat: Seat) -> Aside:
        undone, earlier = state.in_play.game.rounds[-1], state.in_play.undone()
        if isinstance(earlier, Sitting) and not earlier.begun:  # its players may have gone home
            earlier = earlier.played_by(state.memory.seating.player_ids)
        state.reset_to(Why.UNDO, earlier)
        return HandBack(state, undone)


class BackToLastGame(Action):
    label = menus.to_last_game
    when = real_game(lambda sitting: sitting.previous)

    def needs(self, memory: Memory) -> Agreement:
        against_charon = memory.sitting and memory.sitting.previous and memory.sitting.previous.solo
        return Agreement.THE_OPPONENT if against_charon else Agreement.THE_OTHER_SEAT

    def question(self, state: TableState, reader: Seat) -> Notice:
        return Notice(questions.last_game())

    def do(self, state: TableState, seat: Seat) -> None:
        last = state.sitting.previous
        assert last
        state.reset_to(Why.BACK, last)
        if charon := last.solo:  # somebody may have taken his seat since
            state.reseat(lambda seating: seating.with_player(charon.seat, NOBODY))


class Abandon(Action):
    label = menus.to_abandon
    when = real_game(lambda sitting: sitting.under_way)
    agreement = Agreement.THE_OPPONENT

    def question(self, state: TableState, reader: Seat) -> Notice:
        return Notice(questions.abandon())

    def do(self, state: TableState, seat: Seat) -> None:
        state.save(Why.ABANDON, state.sitting.marked(Mark.ABANDONED))
        state.deal()


class Even(Action):
    """Turn the few cards that even a lopsided row. Only then are the players told which."""

    label = menus.to_even
    who = PLAYERS
    when = real_game(lambda sitting: sitting.lopsided)
    agreement = Agreement.THE_OPPONENT

    def question(self, state: TableState, reader: Seat) -> Notice:
        return Notice(questions.even())

    def do(self, state: TableState, seat: Seat) -> None:
        deal = state.sitting.game.deal
        turned = tuple(deal[place].value for place in cards_to_turn(deal))
        state.reset_to(
            Why.CORRECTION, replace(state.sitting.corrected(evened(deal)), to_turn=turned)
        )


@with_details
class TurnCard(Action):
    place: int

    label = menus.to_turn
    when = REAL_GAME
    agreement = Agreement.THE_OPPONENT

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        return _pick_card(state, seat, menus.turn_menu(), lambda it: cls(it).choose(state, seat))

    def question(self, state: TableState, reader: Seat) -> Notice:
        turned = self._of(state.sitting)
        you, them = seat_view.pair(turned.scores, reader)
        asked = questions.turn(card=turned.game.deal[self.place].value, you=you, them=them)
        return Notice(asked, row=seat_view.row_in_full(turned, reader))

    def do(self, state: TableState, seat: Seat) -> None:
        state.reset_to(Why.CORRECTION, self._of(state.sitting))

    def _of(self, sitting: Sitting) -> Sitting:
        return sitting.corrected(sitting.game.deal.turned(self.place))


@with_details
class SwapCards(Action):
    first: int
    second: int

    label = menus.to_swap
    when = REAL_GAME
    agreement = Agreement.THE_OPPONENT

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        def swap_with(first: int) -> Aside:
            title = menus.swap_with_menu(card=state.sitting.game.deal[first].value)
            return _pick_card(
                state, seat, title, lambda second: cls(first, second).choose(state, seat), but=first
            )

        return _pick_card(state, seat, menus.swap_menu(), swap_with)

    def question(self, state: TableState, reader: Seat) -> Notice:
        deal, swapped = state.sitting.game.deal, self._of(state.sitting)
        you, them = seat_view.pair(swapped.scores, reader)
        card, other = deal[self.first].value, deal[self.second].value
        asked = questions.swap(card=card, other=other, you=you, them=them)
        return Notice(asked, row=seat_view.row_in_full(swapped, reader))

    def do(self, state: TableState, seat: Seat) -> None:
        state.reset_to(Why.CORRECTION, self._of(state.sitting))

    def _of(self, sitting: Sitting) -> Sitting:
        return sitting.corrected(sitting.game.deal.swapped(self.first, self.second))


@with_details
class CorrectRow(Action):
    """Replay the bids on a row that is given again, card by card."""

    deal: Deal

    label = menus.to_correct_row
    when = real_game(lambda sitting: sitting.begun)
    agreement = Agreement.THE_OPPONENT

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> None:
        state.save(Why.DRAFT, Draft(Setup.ROW_AGAIN))

    def question(self, state: TableState, reader: Seat) -> Notice:
        corrected = state.sitting.corrected(self.deal)
        you, them = seat_view.pair(corrected.scores, reader)
        asked = questions.correct_row(you=you, them=them)
        return Notice(asked, row=seat_view.row_in_full(corrected, reader))

    def do(self, state: TableState, seat: Seat) -> None:
        state.reset_to(Why.CORRECTION, state.sitting.corrected(self.deal), Draft())


def _pick_card(
    state: TableState,
    seat: Seat,
    title: Message,
    then: Callable[[int], Aside | None],
    but: int | None = None,
) -> Aside:
    items = [
        Item(menus.to_card(card=slot.value, faces_you=slot.faces_you), partial(then, place))
        for place, slot in enumerate(seat_view.row(state.sitting, seat).slots)
        if place != but
    ]
    return Choosing(state, seat, title, items)
