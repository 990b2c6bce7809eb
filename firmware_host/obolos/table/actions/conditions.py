"""When actions are offered. Each list of conditions is tried in order."""

from collections.abc import Callable

from obolos.model.requests import Who
from obolos.model.sitting import Bidding, Sitting
from obolos.table.actions.action import Condition
from obolos.words.messages import refusals

COINS = Condition(lambda memory, _: memory.enrolment.tags and memory.sitting, refusals.no_coins)
NO_PRACTICE = Condition(lambda memory, _: not memory.practice, refusals.finish_first)
REAL_GAME = (COINS, NO_PRACTICE)
NOT_UNDER_WAY = Condition(
    lambda memory, _: not (memory.in_play and memory.in_play.under_way), refusals.finish_first
)
BETWEEN_GAMES = (*REAL_GAME, NOT_UNDER_WAY)


def real_game(holds: Callable[[Sitting], object]) -> tuple[Condition, ...]:
    return *REAL_GAME, Condition(lambda memory, _: memory.sitting and holds(memory.sitting))


def in_play(holds: Callable[[Bidding], object]) -> tuple[Condition, ...]:
    return COINS, Condition(lambda memory, _: memory.in_play and holds(memory.in_play))


def in_the_menu(*conditions: Condition) -> Condition:
    """These only keep the menu short: a page, which has room to explain, is not held to them."""
    return Condition(
        lambda memory, asker: (
            asker.who is not Who.BUTTONS or all(each.holds(memory, asker) for each in conditions)
        )
    )
