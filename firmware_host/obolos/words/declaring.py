"""How a sentence or a message is declared. Nothing here reads a catalogue."""

from collections.abc import Callable
from typing import ParamSpec

from obolos.model.messages import Lines, Role, Say
from obolos.model.messages import translatable as translatable

P = ParamSpec("P")


class _Declarer:
    def __init__(self, role: Role) -> None:
        self._role = role

    def __call__(self, english: Callable[P, Lines | str]) -> Say[P]:
        """Decorates a function whose keyword-only parameters are the message's blanks.

        It returns whole sentences with their braces unfilled. Grammars differ, so it chooses among
        sentences and never drops a word into one.
        """
        return Say(self._role, english)

    def fixed(self, *lines: str) -> Say[[]]:
        """Declares a message that has no blanks."""
        return Say(self._role, lambda: lines)


notice = _Declarer(Role.NOTICE)
hint = _Declarer(Role.HINT)
page = _Declarer(Role.PAGE)
title = _Declarer(Role.TITLE)
item = _Declarer(Role.ITEM)
mark = _Declarer(Role.MARK)
refusal = _Declarer(Role.REFUSAL)
