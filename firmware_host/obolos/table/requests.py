"""Answering a request. The running table does it here, and so does a command when none runs."""

from random import Random

from obolos.model.effects import Effect
from obolos.model.events import Dated
from obolos.model.facts import Memory, Receipts, Why
from obolos.model.plain import from_plain, to_plain
from obolos.model.requests import Answered, Asked, Asker, Done, PlayerChange, Refused, Who
from obolos.rules import ObolosError
from obolos.table.actions import ACTIONS
from obolos.table.actions.action import Action
from obolos.table.dealer import Dealer
from obolos.table.modes.confirm import Confirm
from obolos.table.modes.mode import Aside
from obolos.table.state import Fittings, TableState
from obolos.words.messages import refusals

RECEIPTS_KEPT = 32


def request_for(action: Action, asker: Asker, request_id: str | None = None) -> Asked:
    return Asked(asker, action.key(), to_plain(action), request_id)


def answer(state: TableState, request: Asked) -> Aside | None:
    """Do or refuse it, and say which in an effect. Gives what to show, if that is not the game."""
    before, state.past_game = state.memory, request.past_game
    if request.id in before.receipts.ids:
        state.ask(Answered(request))
        return None
    try:
        if request.asker.who is Who.COMMAND and state.unsaved:  # it could not promise to keep it
            raise Refused(refusals.not_saving())
        aside = _action(request).ask(state, request.asker)
    except Refused as refused:
        state.ask(Answered(request, refused.message))
        return None
    if isinstance(aside, Confirm):
        state.ask(Answered(request, refusals.ask_the_other()))
        return aside
    if request.id and state.memory is not before:
        state.note(Why.REQUEST, Receipts((*before.receipts.ids, request.id)[-RECEIPTS_KEPT:]))
    state.ask(Answered(request, done=_done(before, state.memory)))
    return aside


def answer_alone(memory: Memory, request: Asked, date: float | None = None) -> tuple[Effect, ...]:
    """The effects of a command's request where no table is running. None of those deals a row."""
    state = TableState(memory, Fittings(), Dealer(Random(0), (), None), now=0)
    state.hear_date(Dated(date))
    answer(state, request)
    return state.take_effects()


def _action(request: Asked) -> Action:
    if not (kind := ACTIONS.get(request.action)):
        raise Refused(refusals.no_such_action(actions=", ".join(ACTIONS)))
    if request.asker.who not in kind.who:
        raise Refused(refusals.not_yours())
    try:
        return from_plain(kind, dict(request.details))
    except (TypeError, ValueError, LookupError, ObolosError) as error:
        raise Refused(refusals.failed(cause=str(error))) from error


def _done(before: Memory, after: Memory) -> Done:
    was, now = ({player.id: player for player in each.roster.players} for each in (before, after))
    pairs = ((was.get(each), now.get(each)) for each in was | now)
    filed = after.filed.sitting.number if after.filed and after.filed is not before.filed else None
    return Done(tuple(PlayerChange(*pair) for pair in pairs if pair[0] != pair[1]), filed)
