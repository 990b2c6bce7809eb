"""Everything that can be made to go wrong with the emulated hardware."""

from __future__ import annotations

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from obolos.model.seats import SEATS, Seat
from obolos.rules import ObolosError
from obolos.words.declaring import translatable

MISSED_SHARE = 0.3


class UnknownFault(ObolosError, ValueError):
    """A name that is not in the catalogue."""


class Part(StrEnum):
    READER = "reader"
    SCREEN = "screen"
    PINS = "pins"


@dataclass(frozen=True, slots=True)
class Fault:
    name: str
    part: Part
    description: str  # in English; whoever shows it passes it through gettext
    once: bool = False  # it strikes when set and is never "on": only the driver can undo the harm

    @property
    def per_seat(self) -> bool:
        return self.part is Part.READER


def _of(part: Part, lasting: dict[str, str], once: dict[str, str]) -> list[Fault]:
    return [Fault(name, part, text, name in once) for name, text in (lasting | once).items()]


_READER = _of(
    Part.READER,
    lasting={
        "unplugged": translatable("The reader is unplugged."),
        "silent": translatable("The reader's port is there, but nothing answers."),
        "port-held": translatable("Another program has taken the reader's port."),
        "clogged": translatable("The reader's port takes no more bytes."),
        "lost-replies": translatable("The reader acknowledges each command, and never replies."),
        "cut-replies": translatable("The reader's replies stop halfway."),
        "split-replies": translatable("The reader's replies come in pieces."),
        "padded-replies": translatable(
            "The reader sends extra zeros around each reply, as it may."
        ),
        "bad-checksums": translatable("The reader's replies arrive damaged."),
        "junk-bytes": translatable("Noise on the wire adds a byte before each reply."),
        "error-frames": translatable("The reader answers every command with an error."),
        "endless-acks": translatable("The reader acknowledges for ever."),
        "missed-reads": translatable("The reader misses a coin three times in ten."),
        "resting-tag": translatable("A coin answers only once each time the field comes on."),
        "crosstalk": translatable(
            "The reader sees the other pocket's coins whenever both fields are on."
        ),
        "clone": translatable(
            "The reader is a poor copy that sees 4-byte cards, but no NTAG stickers."
        ),
    },
    once={
        "blind": translatable("The reader sees no coins until it is set up again."),
        "fast-baud": translatable("Another program has left the reader at 921600 baud."),
        "asleep": translatable("The reader powers down, and loses the frame that wakes it."),
        "late-ack": translatable("The reader's next answer is a second late."),
        "stalled": translatable("The computer stalls for a moment, in the middle of a read."),
        "failed-opens": translatable(
            "The reader restarts, and refuses the first attempts to open it."
        ),
        "renumbered": translatable("The reader drops off USB and comes back under another number."),
    },
)
_SCREEN = _of(
    Part.SCREEN,
    lasting={
        "screen-unplugged": translatable("The screen is unplugged."),
        "screen-errors": translatable("The screen's bus fails in the middle of every frame."),
        "screen-slow": translatable("The screen's bus runs at a tenth of its speed."),
        "screen-unreadable": translatable("The screen cannot be asked whether it is lit."),
    },
    once={
        "screen-reset": translatable("The screen loses power for an instant, and stays dark."),
        "screen-shifted": translatable("Noise on the wire shifts the picture."),
        "screen-flipped": translatable("Noise on the wire flips the picture."),
    },
)
_PINS = _of(
    Part.PINS,
    lasting={
        "bounce": translatable("Lids and buttons chatter each time they move."),
        "lost-edges": translatable("Lids and buttons move without raising an interrupt."),
        "pins-held": translatable("Another program has taken the pins."),
    },
    once={
        "lid-spike": translatable("Noise on the wire makes each shut lid seem open for an instant.")
    },
)
CATALOGUE = {fault.name: fault for fault in (*_READER, *_SCREEN, *_PINS)}


class Faults:
    """The switchboard. Iterating gives the catalogue."""

    def __init__(self) -> None:
        self._on: frozenset[tuple[str, Seat | None]] = frozenset()
        self._hooks: defaultdict[tuple[str, Seat | None], list[Callable[[], None]]]
        self._hooks = defaultdict(list)
        self._lock = threading.RLock()

    def __iter__(self) -> Iterator[Fault]:
        return iter(CATALOGUE.values())

    def __getitem__(self, name: str) -> Fault:
        if name not in CATALOGUE:
            raise UnknownFault(f"there is no fault {name!r}: choose from {', '.join(CATALOGUE)}")
        return CATALOGUE[name]

    @property
    def active(self) -> frozenset[tuple[str, Seat | None]]:
        """Names and seats; the seat is None for a part that both share."""
        return self._on

    def set(self, name: str, on: bool, seat: Seat | None = None) -> None:
        """With no seat, a reader's fault is set for both. Other faults ignore the seat."""
        fault = self[name]
        with self._lock:
            for key in self._keys(fault, seat):
                if on == (key in self._on):
                    continue
                if not fault.once:
                    self._on ^= {key}
                for hook in self._hooks[key]:
                    hook()

    def is_on(self, name: str, seat: Seat | None = None) -> bool:
        """With no seat: on either side."""
        return not self._on.isdisjoint(self._keys(self[name], seat))

    def clear(self) -> None:
        for name, seat in self._on:
            self.set(name, False, seat)

    def when(self, name: str, seat: Seat | None, hook: Callable[[], None]) -> None:
        """For the parts: call this when the fault strikes, begins or ends."""
        for key in self._keys(self[name], seat):
            self._hooks[key].append(hook)

    @staticmethod
    def _keys(fault: Fault, seat: Seat | None) -> list[tuple[str, Seat | None]]:
        if not fault.per_seat:
            return [(fault.name, None)]
        return [(fault.name, each) for each in (SEATS if seat is None else (Seat(seat),))]
