"""What the ways of dealing real cards have in common."""

from dataclasses import replace
from functools import partial

from obolos.model.effects import Sound
from obolos.model.facts import Draft, Setup, Why
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Dealt
from obolos.model.tags import Kind
from obolos.model.views import Notice, Row
from obolos.rules import ROUNDS, Card, Deal
from obolos.table import seat_view
from obolos.table.actions.repairs import CorrectRow
from obolos.table.modes.confirm import Confirm
from obolos.table.modes.mode import Aside, Mode
from obolos.table.secrecy import Arrival, Withheld
from obolos.table.state import TableState
from obolos.words.messages import dealing, enrolment, questions

DEALING = (Setup.TAGGED_DEAL, Setup.PLAIN_DEAL, Setup.ROW_AGAIN)
_DEALT = {Setup.TAGGED_DEAL: Dealt.TAGGED, Setup.PLAIN_DEAL: Dealt.ENTERED}


class Dealing(Mode):
    """A row is being given. The game on the table stands until the row is whole."""

    @property
    def cards(self) -> tuple[Card, ...]:
        return self.state.memory.draft.cards

    def row(self, seat: Seat) -> Row:
        sitting, again = self.state.sitting, self.state.memory.draft.setup is Setup.ROW_AGAIN
        dealer = sitting.dealer if again else sitting.next_dealer
        return seat_view.row_so_far(sitting, seat, self.cards, dealer)

    def lay(self, seat: Seat, *cards: Card) -> None:
        self.opens = lay_out(self.state, seat, self.state.memory.draft.setup, cards)

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        state, row = self.state, self.cards
        match cards_among(state, seat, tags):
            case []:
                state.refuse(Notice(dealing.not_a_card()), seat)
            case [card] if card in row[-1:]:
                pass  # it hovered
            case [card] if row and card.value == row[-1].value:
                self.lay(seat, *row[:-1], card)
            case [card] if any(card.value == each.value for each in row):
                state.refuse(Notice(dealing.card_repeated(card=card.value)), *SEATS)
            case [card]:
                self.lay(seat, *row, card)
            case _:
                state.refuse(Notice(enrolment.tags_crowded()), seat)

    def ask_to_stop(self, seat: Seat) -> None:
        stop = partial(self.state.save, Why.DRAFT, Draft())
        if self.cards:
            self.opens = Confirm(self.state, seat, lambda _: Notice(questions.stop_dealing()), stop)
        else:
            stop()


def lay_out(state: TableState, seat: Seat, setup: Setup, cards: tuple[Card, ...]) -> Aside | None:
    """Remember the row so far. A whole one is played with or, as a correction, asked about."""
    state.sound(Sound.ACCEPTED)
    if len(cards) < ROUNDS:
        state.save(Why.DRAFT, Draft(setup, cards=cards))
        return None
    row, sitting = Deal(cards), state.sitting
    if setup is Setup.ROW_AGAIN:
        return CorrectRow(row).choose(state, seat if seat in sitting.players else seat.other)
    dealt = replace(sitting.followed_by(row, _DEALT[setup]), real_cards=True)
    if not sitting.over and row == sitting.game.deal:  # laid out to match, it is the same game
        dealt = replace(dealt, match=sitting.match, marks=sitting.marks)
    state.begin(dealt, Draft())
    return None


def cards_among(state: TableState, seat: Seat, tags: list[Arrival]) -> list[Card]:
    """A card faces the player whose pocket it touches."""
    known = state.memory.enrolment.by_uid
    pieces = [known[uid] for uid in tags if not isinstance(uid, Withheld) and uid in known]
    return [Card(tag.value, state.sitting.colour(seat)) for tag in pieces if tag.kind is Kind.CARD]
