from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TypeVar

from obolos.model.views import TURN_MS
from obolos.screens.canvas import Canvas
from obolos.words.language import Language, default_language

T = TypeVar("T")
Frame = Callable[[Canvas], None]


@dataclass
class Showing:
    """How one seat's part of the screen is written, and for how long it has been up."""

    language: Language = field(default_factory=default_language)
    large: bool = False
    age_ms: float = 0
    changes_at: float = inf  # the age at which it will next look different
    whole_at: float = 0  # the age at which everything that takes turns has had its turn

    def in_turn(self, choices: Sequence[T], each_ms: float = TURN_MS, turns: float = inf) -> T:
        """The choice whose turn it is now. After `turns` turns, the first one stays up."""
        turn = int(self.age_ms // each_ms)
        if len(choices) == 1 or turn >= turns:
            return choices[0]
        self.changes_at = min(self.changes_at, (turn + 1) * each_ms)
        self.whole_at = max(self.whole_at, len(choices) * each_ms)
        return choices[turn % len(choices)]

    def draw_in_turn(self, canvas: Canvas, frames: Sequence[Frame], ms: float = TURN_MS) -> None:
        """A strict canvas tries every frame when they come up, so one drawing checks them all."""
        self.in_turn(frames, ms)(canvas)
        for frame in frames[1:] if canvas.strict and not self.age_ms else ():
            frame(canvas.blank(canvas.width, canvas.height))
