"""What each glow looks like and each sound sounds like: steps of a value and its milliseconds."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from itertools import cycle

from obolos.model.effects import Sound
from obolos.model.views import Glow

Step = tuple[float, float]

SOUNDS_WAITING = 3  # more would be heard long after their cause


def _flashes(count: int, on: float, off: float, then: float = 0) -> tuple[Step, ...]:
    return ((1, on), (0, off)) * (count - 1) + ((1, on), (0, off + then))


# Each repeats, so one that ends holds its last step for ever.
GLOWS: dict[Glow, tuple[Step, ...]] = {
    Glow.OFF: ((0, math.inf),),
    Glow.SEALED: ((1, math.inf),),
    Glow.TAKES: ((0, 120), *_flashes(3, 160, 120, then=math.inf)),  # it follows a steady light
    Glow.MISTAKE: _flashes(1, 100, 100),
    Glow.WINS: (*_flashes(3, 80, 80), (1, 900), (0, 200)),
    Glow.YOUR_TURN: _flashes(1, 600, 600),
    Glow.READER_FAULT: _flashes(2, 120, 180, then=1000),
    Glow.SCREEN_FAULT: _flashes(3, 120, 180, then=1000),
}

_SEMITONES = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
_BREATH = 40


def _tune(score: str) -> tuple[Step, ...]:
    """From notes such as `A5:120`; `-` is a rest. A small buzzer is faint below the 4th octave."""
    steps: list[Step] = []
    for note, _, length in (word.partition(":") for word in score.split()):
        hertz = 0 if note == "-" else 440 * 2 ** (int(note[1]) - 4 + _SEMITONES[note[0]] / 12)
        steps.append((round(hertz), int(length)))
    return (*steps, (0, _BREATH))


# Good news rises, bad news falls, and a fault has as many beeps as its glow has flashes.
TUNES: dict[Sound, tuple[Step, ...]] = {
    Sound.SEALED: _tune("A5:45"),
    Sound.COUNTDOWN: _tune("E6:30"),
    Sound.ACCEPTED: _tune("C6:45 G6:70"),
    Sound.RESULT: _tune("E5:70 A5:70 E6:150"),
    Sound.SILVER_TAKES: _tune("A4:150 -:40 E5:70 -:30 E5:70"),
    Sound.END: _tune("C5:110 E5:110 G5:110 C6:200 G5:110 C6:380"),
    Sound.MISTAKE: _tune("G4:110 E4:190"),
    Sound.READER_FAULT: _tune("D5:120 -:100 A4:240"),
    Sound.SCREEN_FAULT: _tune("F5:120 -:100 D5:120 -:100 A4:240"),
}


def glow_steps(glow: Glow) -> Iterator[Step]:
    return cycle(GLOWS[glow])


class Track:
    """Plays steps against a clock. No step is skipped, however late the clock is read."""

    def __init__(self, steps: Iterable[Step] = ()) -> None:
        self._steps = iter(steps)
        self.value = 0.0
        self.until = -math.inf
        self.ended = False

    def advance(self, now: float) -> bool:
        """Move to the next step if it is due, and say whether it was."""
        if now < self.until:
            return False
        step = next(self._steps, None)
        self.ended = step is None
        self.value, length = step or (0, math.inf)
        self.until = now + length
        return True
