"""Which tag is which piece, and the wiring check."""

from functools import partial

from obolos.model.facts import Draft, Memory, Setup, Why
from obolos.model.requests import Refused, Who
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Enrolment
from obolos.model.views import Notice
from obolos.rules import COINS
from obolos.table.actions.action import Action, Agreement, with_details
from obolos.table.actions.conditions import BETWEEN_GAMES, NO_PRACTICE, NOT_UNDER_WAY, REAL_GAME
from obolos.table.modes.identify import Identify
from obolos.table.modes.menu import Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.modes.replace_coin import ReplacingCoin
from obolos.table.state import TableState
from obolos.words.messages import menus, questions, refusals


class IdentifyTag(Action):
    label = menus.to_identify
    when = BETWEEN_GAMES

    def do(self, state: TableState, seat: Seat) -> Aside:
        return Identify(state, seat)


class EnrolCoinsAnew(Action):
    """It names and stores every coin that it is shown, so the other player must not be bidding."""

    label = menus.to_enrol_coins
    when = BETWEEN_GAMES
    agreement = Agreement.THE_OTHER_SEAT

    def question(self, state: TableState, reader: Seat) -> Notice:
        return Notice(questions.enrol_anew())

    def do(self, state: TableState, seat: Seat) -> Aside | None:
        if refusal := state.why_not_clear(seat.other, SEATS):
            again = self.choose(state, seat)
            state.refuse(refusal, seat.other)
            return again
        state.save(Why.DRAFT, Draft(Setup.COINS))
        return None


class EnrolCardsAnew(Action):
    label = menus.to_enrol_cards
    when = BETWEEN_GAMES

    def do(self, state: TableState, seat: Seat) -> None:
        state.save(Why.DRAFT, Draft(Setup.CARDS))


class CheckWiring(Action):
    label = menus.to_wiring
    when = NO_PRACTICE, NOT_UNDER_WAY

    def do(self, state: TableState, seat: Seat) -> None:
        state.save(Why.DRAFT, Draft(Setup.WIRING))


@with_details
class ReplaceCoin(Action):
    value: int

    label = menus.to_replace
    when = REAL_GAME

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        colour = state.sitting.colour(seat)
        items = [
            Item(menus.to_coin(colour=colour, value=it), partial(cls(it).choose, state, seat))
            for it in sorted(set(COINS))
        ]
        return Choosing(state, seat, menus.replace_menu(), items)

    def do(self, state: TableState, seat: Seat) -> Aside:
        return ReplacingCoin(state, seat, self.value)


@with_details
class ImportTags(Action):
    """Enrol the pieces of a list. What it does not speak of is kept."""

    listed: Enrolment

    who = frozenset({Who.COMMAND})

    def do(self, state: TableState, seat: Seat) -> None:
        memory, listed = state.memory, self.listed
        kept = () if listed.cards else memory.enrolment.cards
        taken = {tag.uid: f"card {tag.value}" for tag in kept}
        taken |= {uid: f"{player.name}'s token" for uid, player in memory.roster.by_token.items()}
        if clash := next((uid for uid in listed.by_uid if uid in taken), None):
            cause = f"{clash} is already {taken[clash]}, and a tag is only one thing"
            raise Refused(refusals.in_english(cause=cause))
        ended = [Draft()] if self._ends(memory) else []
        state.save(Why.IMPORT, Enrolment(listed.tags + kept), *ended)
        if set(listed.coins) != set(memory.enrolment.coins):
            state.lapse(*SEATS)

    def _ends(self, memory: Memory) -> bool:
        """Whether the list does what the players are half-way through doing at the table."""
        draft = memory.draft
        if draft.setup is Setup.CARDS:
            return bool(self.listed.cards or self.listed.by_uid.keys() & draft.uids)
        return draft.setup is Setup.COINS or not memory.enrolment.tags
