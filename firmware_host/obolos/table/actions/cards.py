"""Giving the table a row of real cards by clicking them in order, as a page can."""

from dataclasses import replace

from obolos.model.facts import Draft, Setup, Why
from obolos.model.requests import Asker, Refused, Who
from obolos.model.seats import Seat
from obolos.rules import CARDS, Card
from obolos.table.actions.action import Action, Condition, with_details
from obolos.table.modes import dealing  # whole, since it imports the actions too
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import refusals

_DEALING = (Condition(lambda memory, _: memory.draft.setup in dealing.DEALING),)


@with_details
class LayCard(Action):
    """The next card of the row, which faces the seat that asks."""

    value: int

    who = frozenset({Who.OWNER})
    when = _DEALING

    def check(self, state: TableState, asker: Asker) -> None:
        unused = sorted(set(CARDS) - {card.value for card in state.memory.draft.cards})
        if self.value not in unused:
            raise Refused(refusals.not_a_choice(key="value", choices=", ".join(map(str, unused))))

    def do(self, state: TableState, seat: Seat) -> Aside | None:
        draft, card = state.memory.draft, Card(self.value, state.sitting.colour(seat))
        return dealing.lay_out(state, seat, draft.setup, (*draft.cards, card))


class TakeCardBack(Action):
    """With none left to take, the game on the table stands."""

    who = frozenset({Who.OWNER})
    when = _DEALING

    def do(self, state: TableState, seat: Seat) -> None:
        draft = state.memory.draft
        goes_on = len(draft.cards) > (draft.setup is Setup.TAGGED_DEAL)  # its first card began it
        state.save(Why.DRAFT, replace(draft, cards=draft.cards[:-1]) if goes_on else Draft())
