"""What every action has, and the one way in which any of them is carried out."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import ClassVar, NamedTuple, TypeVar, dataclass_transform

from obolos.model.facts import Memory
from obolos.model.messages import Message, Say
from obolos.model.requests import Asker, Refused, Who
from obolos.model.seats import Seat
from obolos.model.views import Notice
from obolos.table.modes.confirm import Confirm
from obolos.table.modes.menu import Item
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import game, refusals

A = TypeVar("A")

AT_THE_TABLE = frozenset({Who.BUTTONS})
PLAYERS = AT_THE_TABLE | {Who.OWNER, Who.GUEST}
PLAYERS_AND_HOST = PLAYERS | {Who.HOST}
KEEPERS = frozenset({Who.OWNER, Who.HOST, Who.COMMAND})  # those with the table's own computer


class Condition(NamedTuple):
    holds: Callable[[Memory, Asker], object]
    otherwise: Say[[]] = refusals.not_now


class Agreement(Enum):
    """Who must agree. Whoever has the table's own computer speaks for both players."""

    NOBODY = auto()
    THE_ASKER = auto()  # who is only asked whether they are sure
    THE_OPPONENT = auto()  # against Charon, the asker
    THE_OTHER_SEAT = auto()  # whoever plays there


@dataclass_transform()
def with_details(action: type[A]) -> type[A]:
    """A dataclass with only `__init__`, since making more methods delays the table's start."""
    return dataclass(eq=False, repr=False)(action)


@with_details
class Action(ABC):
    """Its fields are the details of a request for it."""

    label: ClassVar[Say[[]]]  # in the menu, if it is in one
    who: ClassVar[frozenset[Who]] = AT_THE_TABLE
    when: ClassVar[tuple[Condition, ...]] = ()
    agreement: ClassVar[Agreement] = Agreement.NOBODY

    @classmethod
    def key(cls) -> str:
        """What a request calls it: `EndPractice` is "end-practice"."""
        return re.sub("(?<=.)(?=[A-Z])", "-", cls.__name__).lower()

    @classmethod
    def why_not(cls, memory: Memory, asker: Asker) -> Message | None:
        """None if it is on offer."""
        if asker.who not in cls.who:
            return refusals.not_yours()
        return next((it.otherwise() for it in cls.when if not it.holds(memory, asker)), None)

    @classmethod
    def items(cls, state: TableState, seat: Seat) -> list[Item]:
        """What stands for it in a menu."""
        offered = cls.why_not(state.memory, Asker(Who.BUTTONS, seat)) is None
        return [Item(cls.label(), partial(cls.pick, state, seat))] if offered else []

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside | None:
        """Its item was chosen. An action that has details asks for them here."""
        return cls().choose(state, seat)

    def check(self, state: TableState, asker: Asker) -> None:
        """Raises `Refused` for details that cannot be used."""

    def needs(self, memory: Memory) -> Agreement:
        return self.agreement

    def question(self, state: TableState, reader: Seat) -> Notice:
        """What each half shows while agreement is awaited."""
        raise NotImplementedError

    @abstractmethod
    def do(self, state: TableState, seat: Seat) -> Aside | None:
        """Gives what to show next, if that is not the game."""

    def ask(self, state: TableState, asker: Asker) -> Aside | None:
        """Do it, or give the question that comes first, or raise `Refused`."""
        self._allow(state, asker)
        if judge := self._judge(state, asker):
            question = partial(self.question, state)
            return Confirm(state, judge, question, partial(self._agreed, state, asker))
        return self.do(state, asker.seat)

    def choose(self, state: TableState, seat: Seat) -> Aside | None:
        """The same from the table's own buttons."""
        return _telling_refusal(state, seat, partial(self.ask, state, Asker(Who.BUTTONS, seat)))

    def _allow(self, state: TableState, asker: Asker) -> None:
        if refusal := self.why_not(state.memory, asker):
            raise Refused(refusal)
        self.check(state, asker)

    def _judge(self, state: TableState, asker: Asker) -> Seat | None:
        needs = self.needs(state.memory)
        if needs is Agreement.NOBODY or asker.who in KEEPERS:
            return None
        if needs is Agreement.THE_ASKER or (needs is Agreement.THE_OPPONENT and state.in_play.solo):
            return asker.seat if asker.who is Who.BUTTONS else None  # a page asks by itself
        return asker.seat.other

    def _agreed(self, state: TableState, asker: Asker) -> Aside | None:
        def do_if_still_allowed() -> Aside | None:
            self._allow(state, asker)
            return self.do(state, asker.seat)

        return _telling_refusal(state, asker.seat, do_if_still_allowed)


def _telling_refusal(state: TableState, seat: Seat, do: Callable[[], Aside | None]) -> Aside | None:
    """The menu offers only what is allowed, but a page or a command may have come between."""
    try:
        return do()
    except Refused:
        state.refuse(Notice(game.overtaken()), seat)
        return None
