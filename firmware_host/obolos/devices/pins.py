"""Lids and buttons in, glows and sounds out. The table does the debouncing."""

from __future__ import annotations

import threading
import time
from collections import deque
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from obolos.devices.claimed_pins import ClaimedPins, Wiring
from obolos.devices.health import Health
from obolos.devices.signals import SOUNDS_WAITING, TUNES, Track, glow_steps
from obolos.model.effects import Sound
from obolos.model.events import Button, Lid, PinsHealth, Post
from obolos.model.seats import Seat
from obolos.model.views import Glow
from obolos.system.clock import now
from obolos.system.workers import Worker

CHECK_EVERY = 250  # milliseconds between looks at the switches, in case an edge was lost
KERNEL_CHECK_EVERY = 5000  # the kernel queues its edges; this shows that the pins still answer
SECOND_LOOK_AFTER = 0.001  # seconds
RETRY_AFTER = 1000


class _Switch:
    """Posts each change of one switch, whether an edge or a look finds it."""

    def __init__(self, event: type[Lid | Button], seat: Seat, post: Post) -> None:
        self._event, self._seat, self._post = event, seat, post
        self._lock = threading.Lock()
        self._closed: bool | None = None if event is Lid else False  # a lid's first state is news
        self._found_at = float("-inf")  # the last change that a look found
        self._device: Any = None
        self._stamped = False

    def attach(self, board: ClaimedPins) -> None:
        self._device = (board.lids if self._event is Lid else board.buttons)[self._seat]
        self._stamped = board.kernel_edges
        self._device.pin.edges = "both"
        self._device.pin.when_changed = self._edge
        self.look()

    def look(self) -> None:
        """A change is believed at the second look: the first may have met a spike."""
        while (closed := self._device.is_active) != self._closed:
            time.sleep(SECOND_LOOK_AFTER)
            with self._lock:
                at = now()
                if self._device.is_active == closed != self._closed:
                    self._found_at = at
                    self._note(closed, at)

    def _edge(self, ticks: float, level: int) -> None:
        with self._lock:
            at = ticks * 1000 if self._stamped else now()
            if at >= self._found_at:  # After a stall, a look may overtake the edges.
                self._note(not level, at)

    def _note(self, closed: bool, at: float) -> None:
        if closed != self._closed:
            self._post(self._event(self._seat, closed, at=at))
            self._closed = closed


class Pins:
    """Posts raw `Lid` and `Button` edges, each lid's first state, and `PinsHealth`."""

    def __init__(
        self, lids: Wiring, buttons: Wiring, leds: Wiring, buzzer: int | None, post: Post
    ) -> None:
        self._wiring = (lids, buttons, leds, buzzer)
        self._switches = [_Switch(Lid, seat, post) for seat in lids]
        self._switches += [_Switch(Button, seat, post) for seat in buttons]
        self.health = Health("the GPIO header", lambda ok: post(PinsHealth(ok, at=now())))
        self._thread = Worker("pins", self._step, self._release)
        self._board: ClaimedPins | None = None
        self._glows = dict.fromkeys(leds, (Glow.OFF, Track()))
        self._sounds: deque[Sound] = deque(maxlen=SOUNDS_WAITING)
        self._tune = Track()
        self._next_check = float("-inf")

    def start(self) -> None:
        self._thread.start()

    def glow(self, seat: Seat, glow: Glow) -> None:
        """Asking for the glow that the seat has already does not start it again."""
        if seat in self._glows and self._glows[seat][0] is not glow:
            self._glows[seat] = (glow, Track(glow_steps(glow)))
            self._thread.rouse()

    def play(self, sound: Sound) -> None:
        """After the sound that is playing, if any."""
        self._sounds.append(sound)
        self._thread.rouse()

    def stop(self) -> None:
        self._thread.stop()

    def stuck(self) -> bool:
        return self._thread.stuck()

    def _step(self) -> float:
        try:
            if now() >= self._next_check:
                self._check()
            if self._board is None:
                self._sounds.clear()
                return (self._next_check - now()) / 1000
            due = min(self._next_check, self._light(self._board), self._sing(self._board))
        except Exception as problem:  # each pin library has errors of its own
            self._release()
            self.health.note(problem)
            due = self._next_check = now() + RETRY_AFTER
        return (due - now()) / 1000

    def _check(self) -> None:
        if self._board is None:
            self._board = ClaimedPins(*self._wiring)
            for switch in self._switches:
                switch.attach(self._board)
            for seat, led in self._board.leds.items():
                led.value = self._glows[seat][1].value
        for switch in self._switches:
            switch.look()
        self.health.note()
        self._next_check = now() + (KERNEL_CHECK_EVERY if self._board.kernel_edges else CHECK_EVERY)

    def _light(self, board: ClaimedPins) -> float:
        due = float("inf")
        for seat, led in board.leds.items():
            _, track = self._glows[seat]
            if track.advance(now()):
                led.value = track.value
            due = min(due, track.until)
        return due

    def _sing(self, board: ClaimedPins) -> float:
        if self._tune.advance(now()):
            board.sound(self._tune.value)
        if self._tune.ended and self._sounds:
            self._tune = Track(TUNES[self._sounds.popleft()])
        return self._tune.until

    def _release(self) -> None:
        board, self._board = self._board, None
        if board is not None:
            board.close()


@dataclass(frozen=True, slots=True)
class Probed:
    shut: dict[Seat, bool]  # the lids
    down: dict[Seat, bool]  # the buttons
    can_sound: bool  # False with no buzzer, or with pins that have no PWM
    library: str


def probe(lids: Wiring, buttons: Wiring, leds: Wiring, buzzer: int | None) -> Probed:
    """Claim every pin, read the switches and let go, or raise a `PinsError`."""
    with closing(ClaimedPins(lids, buttons, leds, buzzer)) as board:
        return Probed(
            {seat: lid.is_active for seat, lid in board.lids.items()},
            {seat: button.is_active for seat, button in board.buttons.items()},
            board.buzzer is not None,
            type(board.factory).__name__,
        )
