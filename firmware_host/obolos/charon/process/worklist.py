"""What passes between the table's process and the solver's.

They take turns. The solver is sent a `Worklist`, works on it for a moment, and sends a `Report`.
A worklist holds all that is wanted now, so a new solver needs to be told nothing else.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from obolos.charon.findings import Review
from obolos.charon.solver.objective import Objective
from obolos.charon.solver.position import Odds
from obolos.model.effects import AskCharon, AskTutor
from obolos.model.events import Tutored
from obolos.rules import Deal, Game


@dataclass(frozen=True)
class Worklist:
    """The most urgent work comes first."""

    ask: AskCharon | None = None
    tutor: AskTutor | None = None
    review: Game | None = None
    deal: Deal | None = None  # on the table, to be solved ahead of its review
    old_game: Game | None = None  # to be reviewed, though nobody is waiting for it


@dataclass(frozen=True)
class Advice:
    """The odds for Charon's bid. The solver never learns which coin is drawn from them."""

    ask: AskCharon
    objective: Objective
    odds: Odds


Answer = Advice | Tutored | Review


class Report(NamedTuple):
    answer: Answer | None = None
    idle: bool = False  # nothing is left to do on that worklist
