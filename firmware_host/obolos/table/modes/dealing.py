"""What the two ways of dealing real cards have in common."""

from dataclasses import replace

from obolos.model.effects import Sound
from obolos.model.facts import Draft, Setup, Why
from obolos.model.sitting import Dealt
from obolos.rules import ROUNDS, Card, Deal
from obolos.table.state import TableState

_DEALT = {Setup.TAGGED_DEAL: Dealt.TAGGED, Setup.PLAIN_DEAL: Dealt.ENTERED}


def lay_out(state: TableState, setup: Setup, cards: tuple[Card, ...]) -> None:
    """Remember the row so far. The game on the table stands until the row is whole."""
    state.sound(Sound.ACCEPTED)
    if len(cards) < ROUNDS:
        state.save(Why.DRAFT, Draft(setup, cards=cards))
        return
    row, sitting = Deal(cards), state.sitting
    dealt = replace(sitting.followed_by(row, _DEALT[setup]), real_cards=True)
    if not sitting.over and row == sitting.game.deal:  # laid out to match, it is the same game
        dealt = replace(dealt, match=sitting.match, marks=sitting.marks)
    state.begin(dealt, Draft())
