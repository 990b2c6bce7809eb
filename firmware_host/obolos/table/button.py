from enum import Enum, auto

from obolos.table.clock import Clock

SETTLE_MS = 20
TAP_MS = 600  # a longer press was meant as a hold, so it must not act as a tap
HOLD_MS = 1000


class Gesture(Enum):
    TAP = auto()
    HOLD = auto()
    LET_GO = auto()  # after a hold


class PushButton:
    """Turns a bouncing contact into gestures: a tap, or a hold and its end."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._contact = False
        self._changed_at = clock.now
        self._down_at: float | None = None
        self._ignored: tuple[Gesture, ...] = ()
        self._held = False

    def edge(self, down: bool) -> None:
        if down != self._contact:
            self._contact, self._changed_at = down, self._clock.now

    @property
    def down(self) -> bool:
        return self._contact

    def ignore_this_press(self, *, but_for_a_hold: bool = False) -> None:
        self._ignored = (Gesture.TAP,) if but_for_a_hold else tuple(Gesture)

    def gesture(self) -> Gesture | None:
        ignored = self._ignored
        gesture = self._while_down() if self._contact else self._while_up()
        return None if gesture in ignored else gesture

    def _while_up(self) -> Gesture | None:
        if self._down_at is None and not self._ignored:
            return None
        if not self._clock.reached(self._changed_at + SETTLE_MS):
            return None
        short = self._down_at is not None and self._changed_at - self._down_at <= TAP_MS
        held, self._down_at, self._ignored, self._held = self._held, None, (), False
        return Gesture.LET_GO if held else Gesture.TAP if short else None

    def _while_down(self) -> Gesture | None:
        if self._down_at is None:
            if not self._clock.reached(self._changed_at + SETTLE_MS):
                return None
            self._down_at = self._changed_at
        if self._held or not self._clock.reached(self._down_at + HOLD_MS):
            return None
        self._held = True
        return Gesture.HOLD
