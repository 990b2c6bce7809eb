"""What the table says, as values. Each message is declared beside its English in `words/`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, NamedTuple, ParamSpec

P = ParamSpec("P")


def translatable(sentence: str) -> str:
    """Marks a sentence for the catalogue, where `Language.gettext` is given it only later."""
    return sentence


class Role(Enum):
    """Where on the screen a message stands."""

    NOTICE = auto()  # a headline in capitals, advice, and perhaps hints on the buttons
    HINT = auto()  # on the buttons
    PAGE = auto()  # a title and paragraphs
    TITLE = auto()  # of a menu
    ITEM = auto()  # of a menu
    MARK = auto()  # between the halves
    REFUSAL = auto()  # on a page or in a terminal, and never on the screen


class Plural(NamedTuple):
    """A sentence whose form the blank `count` chooses."""

    one: str
    many: str


Lines = tuple[str | Plural, ...]


class Say(Generic[P]):
    """A message's declaration. Call it with the blanks to make the message."""

    def __init__(self, role: Role, english: Callable[P, Lines | str]) -> None:
        self.role = role
        self.english = english

    def __call__(self, *_: P.args, **blanks: P.kwargs) -> Message:
        return Message(self, tuple(sorted(blanks.items())))

    def __repr__(self) -> str:
        code = self.english.__code__
        return f"<Say {code.co_name if code.co_kwonlyargcount else Message(self, ()).lines()[0]}>"


@dataclass(frozen=True, slots=True)
class Message:
    say: Say[...]
    blanks: tuple[tuple[str, object], ...]

    def lines(self) -> Lines:
        """The English sentences that its blanks choose, not yet filled in."""
        lines = self.say.english(**dict(self.blanks))
        return (lines,) if isinstance(lines, str) else lines
