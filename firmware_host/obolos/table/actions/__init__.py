"""The one list of what people can ask of the table, other than by laying down a piece.

Each action is one class, which says how it is labelled, when it is offered, who may ask for it, who
must agree, and what it does. The menu, the page and the commands all draw on this list, and none of
them decides any of that again.
"""

from obolos.table.actions import book, cards, games, players, repairs, settings, tags, upkeep
from obolos.table.actions.action import Action

ACTIONS: dict[str, type[Action]] = {
    each.key(): each
    for module in (games, cards, repairs, book, players, settings, tags, upkeep)
    for each in vars(module).values()
    if isinstance(each, type) and issubclass(each, Action) and each is not Action
}
