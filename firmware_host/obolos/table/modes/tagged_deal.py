"""Dealing by touching each card to the pocket of the player whom Charon faces."""

from obolos.model.effects import Sound
from obolos.model.facts import Draft, Setup, Why
from obolos.model.seats import Seat
from obolos.model.sitting import Dealt
from obolos.model.views import Half, Notice, TwoWay
from obolos.table import seat_view
from obolos.table.modes.dealing import Dealing, cards_among, lay_out
from obolos.table.secrecy import Arrival
from obolos.table.state import TableState
from obolos.words.messages import dealing


def start_tagged_deal(state: TableState, seat: Seat, tags: list[Arrival]) -> None:
    """Unless the card is the latest of a row just dealt, or one that the screen says to turn."""
    if len(cards := cards_among(state, seat, tags)) != 1 or state.memory.practice:
        return
    sitting, (card,) = state.sitting, cards
    deal = sitting.game.deal
    latest = sitting.dealt is Dealt.TAGGED and not sitting.begun and card.value == deal[-1].value
    if not (latest or card.value in sitting.to_turn):
        lay_out(state, seat, Setup.TAGGED_DEAL, (card,))
    elif card not in deal.cards:
        place = [each.value for each in deal].index(card.value)
        state.sound(Sound.ACCEPTED)
        state.reset_to(Why.CORRECTION, sitting.corrected(deal.turned(place)))


class TaggedDeal(Dealing):
    def tap(self, seat: Seat) -> None:
        row = self.cards[:-1]
        self.state.save(Why.DRAFT, Draft(Setup.TAGGED_DEAL, cards=row) if row else Draft())

    def hold(self, seat: Seat) -> None:
        self.ask_to_stop(seat)

    def picture(self) -> TwoWay:
        return seat_view.two_way(self._half)

    def _half(self, seat: Seat) -> Half:
        return Notice(dealing.touch_card(place=len(self.cards) + 1), row=self.row(seat))
