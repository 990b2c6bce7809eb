"""One request of a window's, and its details, each checked as it is read."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from obolos.browser.windows import Window
from obolos.emulator import pieces
from obolos.emulator.emulation import Emulation
from obolos.model.messages import Message
from obolos.model.requests import Refused
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid, is_random
from obolos.words.messages import page_refusals, refusals

T = TypeVar("T")


@dataclass(frozen=True)
class PageRequest:
    emulation: Emulation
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

    @property
    def piece(self) -> Uid:
        uid, memory = self.details.get("piece"), self.emulation.service.memory
        if uid == pieces.PHONE:
            return pieces.phone_uid()
        known = (*pieces.every_uid(memory, self.emulation.written), *self.phones)
        if not isinstance(uid, str) or uid not in known:
            raise Refused(page_refusals.no_such_piece())
        return uid

    @property
    def phones(self) -> list[Uid]:
        pockets = self.emulation.rig.pockets.values()
        return [uid for pocket in pockets for uid in pocket.tags if is_random(uid)]

    def _of_type(self, key: str, kind: type[T], otherwise: Message) -> T:
        value = self.details.get(key)
        if type(value) is not kind:  # to Python, true is a number too
            raise Refused(otherwise)
        return value
