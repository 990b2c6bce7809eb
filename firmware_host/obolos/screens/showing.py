from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import TypeVar

from obolos.words.language import Language, default_language

T = TypeVar("T")

TURN_MS = 2000


@dataclass
class Showing:
    """How one seat's part of the screen is written, and for how long it has been up.

    Whatever takes turns is drawn in full and then chosen from, so one strict drawing checks it all.
    """

    language: Language = field(default_factory=default_language)
    large: bool = False
    age_ms: float = 0
    changes_at: float = inf  # the age at which it will next look different

    def in_turn(self, choices: Sequence[T], each_ms: float = TURN_MS, turns: float = inf) -> T:
        """The choice whose turn it is now. After `turns` turns, the first one stays up."""
        turn = int(self.age_ms // each_ms)
        if len(choices) == 1 or turn >= turns:
            return choices[0]
        self.changes_at = min(self.changes_at, (turn + 1) * each_ms)
        return choices[turn % len(choices)]
