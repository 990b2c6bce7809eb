"""Undo, corrections to the deal, and abandoning: each shows what it would do, then asks."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from obolos.model.evenness import evened
from obolos.model.facts import Why
from obolos.model.messages import Message
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Sitting
from obolos.model.views import Notice, Pair, TwoWay
from obolos.rules import Round
from obolos.table import choices, seat_view
from obolos.table.modes.confirm import Confirm
from obolos.table.modes.menu import Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import game, menus, questions

HAND_BACK_MS = 8000


def undo(state: TableState, seat: Seat) -> Aside:
    rounds, undone = state.sitting.game.rounds, state.sitting.undone()

    def agreed() -> Aside:
        state.reset_to(Why.UNDO, undone)
        return HandBack(state, rounds[-1])

    def question(reader: Seat) -> Notice:
        you, them = seat_view.pair(undone.scores, reader)
        return Notice(questions.undo(round=len(rounds), you=you, them=them))

    return Confirm(state, seat, question, agreed)


class HandBack(Aside):
    """Names the coins to hand back, and waits, so that they are not bid again by accident."""

    hold_opens_menu = True

    def __init__(self, state: TableState, undone: Round) -> None:
        super().__init__(state)
        self._undone = undone

    @property
    def readers(self) -> tuple[Seat, ...]:
        return self.state.sitting.players

    def step(self) -> None:
        if all(self.state.pocket(seat).empty for seat in self.readers):
            for seat in SEATS:
                self.state.announcer.say(seat, self._half(seat), each_ms=HAND_BACK_MS)
            self.leave()

    def picture(self) -> TwoWay:
        return seat_view.for_players(self.state.sitting, self._half)

    def _half(self, seat: Seat) -> Notice:
        coin = self._undone.bid(self.state.sitting.colour(seat))
        return Notice(game.hand_back(card=self._undone.card.value), big=coin)


def last_game(state: TableState, seat: Seat) -> Aside | None:
    if (previous := state.sitting.previous) is None:
        return None
    agreed = partial(state.reset_to, Why.BACK, previous)
    judge = None if previous.solo else seat.other
    return Confirm(state, seat, lambda _: Notice(questions.last_game()), agreed, judge)


def abandon(state: TableState, seat: Seat) -> Aside:
    def agreed() -> None:
        state.save(Why.ABANDON, replace(state.sitting, abandoned=True))
        state.deal(state.sitting)

    return Confirm(state, seat, lambda _: Notice(questions.abandon()), agreed)


def even_the_row(state: TableState, seat: Seat) -> Aside:
    sitting = state.sitting
    even = sitting.corrected(evened(sitting.game.deal))
    message = questions.even(cards=seat_view.cards_to_turn(sitting))

    def question(reader: Seat) -> Notice:
        return Notice(message, row=seat_view.row_in_full(even, reader))

    return Confirm(state, seat, question, partial(choices.even_the_row, state))


def correct_deal(state: TableState, seat: Seat) -> Aside:
    sitting, deal = state.sitting, state.sitting.game.deal

    def pick(title: Message, then: Callable[[int], Aside], but: int | None = None) -> Aside:
        items = [
            Item(menus.to_card(card=slot.value, faces_you=slot.faces_you), partial(then, place))
            for place, slot in enumerate(seat_view.row(sitting, seat).slots)
            if place != but
        ]
        return Choosing(state, seat, title, items)

    def ask(corrected: Sitting, leaving: Callable[[Pair], Message]) -> Aside:
        def question(reader: Seat) -> Notice:
            row = seat_view.row_in_full(corrected, reader)
            return Notice(leaving(seat_view.pair(corrected.scores, reader)), row=row)

        return Confirm(state, seat, question, partial(state.reset_to, Why.CORRECTION, corrected))

    def turn(place: int) -> Aside:
        card = deal[place].value
        return ask(
            sitting.corrected(deal.turned(place)),
            lambda score: questions.turn(card=card, you=score.you, them=score.them),
        )

    def swap(first: int, second: int) -> Aside:
        card, other = deal[first].value, deal[second].value
        return ask(
            sitting.corrected(deal.swapped(first, second)),
            lambda score: questions.swap(card=card, other=other, you=score.you, them=score.them),
        )

    def swap_with(first: int) -> Aside:
        return pick(menus.swap_with_menu(card=deal[first].value), partial(swap, first), but=first)

    items = [
        Item(menus.to_turn(), lambda: pick(menus.turn_menu(), turn)),
        Item(menus.to_swap(), lambda: pick(menus.swap_menu(), swap_with)),
    ]
    return Choosing(state, seat, menus.correct_menu(), items)
