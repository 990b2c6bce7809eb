"""Finished games, wherever they are: on the table, just behind it, or only in the store."""

from dataclasses import replace

from obolos.model.facts import Fact, Filed, Why
from obolos.model.requests import Refused
from obolos.model.sitting import Sitting
from obolos.table.state import TableState
from obolos.words.messages import refusals


def finished(state: TableState, number: int) -> Sitting:
    """What the table holds comes first, since a full disk may not have it yet."""
    memory = state.memory
    for sitting in (memory.sitting, memory.last_finished, state.past_game):
        if sitting and sitting.number == number and sitting.game.finished:
            return sitting
    raise Refused(refusals.no_finished_game(number=number))


def add(state: TableState, sitting: Sitting) -> None:
    """It gets the next number, and is a result of this evening."""
    number, evening = state.memory.highest_number + 1, state.evening_with_a_result()
    numbered = replace(sitting, number=number, evening=evening.number, date=evening.date)
    state.note(Why.FILED, Filed(numbered, last_paper=number), evening)


def amend(state: TableState, amended: Sitting) -> None:
    """The seats and the tally stay as they are."""
    memory, now = state.memory, state.memory.sitting
    facts: list[Fact] = []
    if now and now.number == amended.number:
        facts = [memory.seating, amended]
    elif state.unsaved:  # the store may hold an older state of it than waits to be saved
        raise Refused(refusals.not_saving())
    else:
        facts = [Filed(amended, memory.last_paper)]
        if now and now.previous and now.previous.number == amended.number:
            facts.append(replace(now, previous=amended))
    state.note(Why.FILED, *facts, *filter(None, [memory.practice]))
