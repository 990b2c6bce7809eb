"""One request of a window's, and its details, each checked as it is read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from obolos.browser.hosted import HostedTable
from obolos.browser.windows import Window
from obolos.model.messages import Message
from obolos.model.requests import Refused
from obolos.model.seats import SEATS, Seat
from obolos.words.messages import page_refusals, refusals

T = TypeVar("T")
Hosted = TypeVar("Hosted", bound=HostedTable, covariant=True)


@dataclass(frozen=True)
class PageRequest(Generic[Hosted]):
    table: Hosted
    window: Window
    details: Mapping[str, Any]

    def one_of(self, key: str, choices: Mapping[str, T], default: str | None = None) -> T:
        word = self.details.get(key, default)
        if not isinstance(word, str) or word not in choices:
            raise Refused(refusals.not_a_choice(key=key, choices=", ".join(choices)))
        return choices[word]

    def number(self, key: str) -> int:
        return self._of_type(key, int, page_refusals.not_a_number(key=key))

    def text(self, key: str) -> str:
        return self._of_type(key, str, page_refusals.not_text(key=key))

    @property
    def on(self) -> bool:
        return self._of_type("on", bool, page_refusals.not_a_switch(key="on"))

    @property
    def seat(self) -> Seat:
        return self.window.seat

    @property
    def seats(self) -> tuple[Seat, ...]:
        places = {"you": (self.seat,), "them": (self.seat.other,), "both": SEATS}
        return self.one_of("at", places, "you")

    def _of_type(self, key: str, kind: type[T], otherwise: Message) -> T:
        value = self.details.get(key)
        if type(value) is not kind:  # to Python, true is a number too
            raise Refused(otherwise)
        return value
