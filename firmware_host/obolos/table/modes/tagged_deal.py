"""Dealing by tapping each card on the pocket of the player whom Charon faces."""

from obolos.model.effects import Sound
from obolos.model.facts import Draft, Setup, Why
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Dealt
from obolos.model.tags import Kind
from obolos.model.views import Half, Notice, TwoWay
from obolos.rules import ROUNDS, Card
from obolos.table import seat_view
from obolos.table.modes.dealing import lay_out
from obolos.table.modes.mode import Mode
from obolos.table.secrecy import Arrival, Withheld
from obolos.table.state import TableState
from obolos.words.messages import dealing, enrolment


def start_tagged_deal(state: TableState, seat: Seat, tags: list[Arrival]) -> None:
    if len(cards := _cards(state, seat, tags)) != 1 or state.memory.practice:
        return
    sitting, (card,) = state.sitting, cards
    last = sitting.game.deal[-1]
    if sitting.begun or sitting.dealt is not Dealt.TAGGED or card.value != last.value:
        lay_out(state, Setup.TAGGED_DEAL, (card,))
    elif card != last:  # the 13th card can be turned like any other
        state.sound(Sound.ACCEPTED)
        state.reset_to(Why.CORRECTION, sitting.corrected(sitting.game.deal.turned(ROUNDS - 1)))


def take_last_card_off(state: TableState) -> bool:
    """The 13th card comes off like any other. False once somebody has laid a coin."""
    sitting = state.sitting
    if (
        sitting.begun
        or sitting.dealt is not Dealt.TAGGED
        or state.memory.practice
        or state.coin_laid
    ):
        return False
    state.save(Why.DRAFT, Draft(Setup.TAGGED_DEAL, cards=sitting.game.deal.cards[:-1]))
    return True


class TaggedDeal(Mode):
    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        state, row = self.state, self.state.memory.draft.cards
        match _cards(state, seat, tags):
            case []:
                state.refuse(Notice(dealing.not_a_card()), seat)
            case [card] if card == row[-1]:
                pass  # it hovered
            case [card] if card.value == row[-1].value:
                lay_out(state, Setup.TAGGED_DEAL, (*row[:-1], card))
            case [card] if any(card.value == each.value for each in row):
                state.refuse(Notice(dealing.card_repeated(card=card.value)), *SEATS)
            case [card]:
                lay_out(state, Setup.TAGGED_DEAL, (*row, card))
            case _:
                state.refuse(Notice(enrolment.tags_crowded()), seat)

    def tap(self, seat: Seat) -> None:
        row = self.state.memory.draft.cards[:-1]
        self.state.save(Why.DRAFT, Draft(Setup.TAGGED_DEAL, cards=row) if row else Draft())

    def hold(self, seat: Seat) -> None:
        self.state.save(Why.DRAFT, Draft())

    def picture(self) -> TwoWay:
        return seat_view.two_way(self._half)

    def _half(self, seat: Seat) -> Half:
        cards = self.state.memory.draft.cards
        row = seat_view.row_so_far(self.state.sitting, seat, cards)
        return Notice(dealing.tap_card(place=len(cards) + 1), row=row)


def _cards(state: TableState, seat: Seat, tags: list[Arrival]) -> list[Card]:
    known = state.memory.enrolment.by_uid
    pieces = [known[uid] for uid in tags if not isinstance(uid, Withheld) and uid in known]
    return [Card(tag.value, state.sitting.colour(seat)) for tag in pieces if tag.kind is Kind.CARD]
