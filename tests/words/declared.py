"""Every declared message, with the longest that can fill its blanks."""

from enum import EnumType
from functools import cache
from importlib import import_module
from itertools import product
from pkgutil import iter_modules
from typing import get_type_hints

from obolos.model.messages import Role, Say
from obolos.model.players import NAME_LIMIT
from obolos.model.settings import SWITCHES
from obolos.words import messages
from tests.support.samples import LOWEST

SAYS = [
    value
    for module in iter_modules(messages.__path__, f"{messages.__name__}.")
    for value in vars(import_module(module.name)).values()
    if isinstance(value, Say)
]

# Every text, and each number that is not like a card's value or a round's.
WIDEST = {
    **dict.fromkeys(("you", "them"), (LOWEST,)),
    **dict.fromkeys(("step", "steps"), (8,)),
    "name": ["W" * NAME_LIMIT, "ア" * NAME_LIMIT, ""],
    "other_name": ["W" * NAME_LIMIT, "ア" * NAME_LIMIT, ""],
    "switch": list(SWITCHES),
    **dict.fromkeys(("cause", "actions", "key", "choices", "folder"), ("text",)),
    "cards": ["12, 13, 14"],
    "version": ["10.10.10+3fa9c1d2"],
    "model": ["W" * 25],
    "free": [999_999, "?"],
    "address": ["255.255.255.255", ""],
    "text": ["\n".join(["W" * 25] * 5)],
}


def _values(say, name, kind):
    if kind is bool:
        return True, False
    if isinstance(kind, EnumType):
        return list(kind)
    if name == "count":
        return (1, 2, 5, 10_000) if say.role is Role.PAGE else (1, 2, 4)
    return WIDEST.get(name, (10,)) if kind is int else WIDEST[name]


@cache
def variants(say):
    """The message with every choice of its sentences."""
    blanks = get_type_hints(say.english)
    blanks.pop("return", None)
    choices = product(*(_values(say, name, kind) for name, kind in blanks.items()))
    return [say(**dict(zip(blanks, values, strict=True))) for values in choices]


def every(*roles):
    """The variants of all messages, or of those in these roles."""
    return [each for say in SAYS if say.role in (roles or Role) for each in variants(say)]
