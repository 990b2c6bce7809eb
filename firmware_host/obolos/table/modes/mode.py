from __future__ import annotations

from abc import ABC, abstractmethod
from math import inf

from obolos.model.seats import SEATS, Seat
from obolos.model.views import Bid, Glow, Picture, Tutoring
from obolos.table.secrecy import Arrival
from obolos.table.state import TableState
from obolos.words.messages import buttons


class Mode(ABC):
    """Takes gestures and gives a picture. By default it ignores them."""

    hold_opens_menu = False
    seats_tokens = False
    without_a_reader = buttons.to_stop  # what can be done meanwhile
    asker: Seat | None = None  # the player who opened it to show it their own coins

    def __init__(self, state: TableState) -> None:
        self.state = state
        self.listening_since = state.clock.now
        self.opens: Aside | None = None  # set by a home mode, to lay this over itself

    @property
    def marked(self) -> bool:
        """Whether its picture carries the mark between the halves."""
        return True

    def kept_in_sight(self, seat: Seat) -> Bid | None:
        """What a fault must not hide."""
        return None

    @property
    def awaits_tags(self) -> bool:
        """Whether a tag that was left lying on one of its readers deserves a hint."""
        return False

    @property
    def tutoring(self) -> Tutoring | None:
        return None

    def listen_afresh(self) -> None:
        """The tags that lie there now have not been taken, and will not be."""
        self.listening_since = self.state.clock.now

    @property
    def readers(self) -> tuple[Seat, ...]:
        """The readers that it cannot do without."""
        return SEATS

    def tap(self, seat: Seat) -> None:
        """A short press."""

    def hold(self, seat: Seat) -> None:
        """A press of a second."""

    def let_go(self, seat: Seat) -> None:
        """The end of a hold, which may have begun in another mode."""

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        """Tags were laid down. This is the only way for a mode to learn of one."""

    def step(self) -> None:
        """Called after every event."""

    def glow(self, seat: Seat) -> Glow:
        return Glow.OFF

    @abstractmethod
    def picture(self) -> Picture: ...


class Aside(Mode):
    """A passing mode. Left alone for `idle_ms`, it goes away."""

    idle_ms = inf
    plays_on = False  # True: the game goes on beneath it, and a reveal sweeps it away
    seats: tuple[Seat, ...] = SEATS  # whose buttons it waits for

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self.next: Aside | None = self
        self.touched_at = state.clock.now

    @property
    def readers(self) -> tuple[Seat, ...]:
        return ()

    @property
    def timed_out(self) -> bool:
        return self.state.clock.reached(self.touched_at + self.idle_ms)

    def touch(self) -> None:
        self.touched_at = self.state.clock.now

    def leave(self, to: Aside | None = None) -> None:
        self.next = to
