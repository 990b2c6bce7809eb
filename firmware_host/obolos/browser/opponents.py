"""An opponent is a name that the chooser and `--opponent` take: a level of Charon's, or PERSON."""

from __future__ import annotations

from obolos.model.facts import Memory
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Level, Sitting, Solo
from obolos.words.page import Loss

PERSON = "person"
OPPONENTS: dict[str, Level | None] = {**{level.value: level for level in Level}, PERSON: None}
FIRST_OPPONENT = Level.MEDIUM.value  # in a data folder that holds no game


def opponent_in(sitting: Sitting) -> str:
    return sitting.solo.level.value if sitting.solo else PERSON


def solo_for(opponent: str, sitting: Sitting, chooser: Seat) -> Solo | None:
    """Charon keeps the seat that he has, or else sits opposite whoever chose him."""
    if (level := OPPONENTS[opponent]) is None:
        return None
    return Solo(sitting.solo.seat if sitting.solo else chooser.other, level)


def losses(opponent: str, sitting: Sitting, chooser: Seat) -> list[Loss]:
    if opponent == opponent_in(sitting):
        return []
    changed = sitting.against(solo_for(opponent, sitting, chooser))
    lost = {
        Loss.SEAT: sitting.solo is None,
        Loss.GAME: sitting.under_way and changed.opponent_changed and not sitting.opponent_changed,
        Loss.TALLY: sitting.wins != BySeat(),
        Loss.FIRST_LEG: sitting.match.first_leg is not None and not sitting.over,
    }
    return [loss for loss, is_lost in lost.items() if is_lost]


def practice_losses(memory: Memory) -> list[Loss]:
    """What is asked about before practice takes the table."""
    sitting = None if memory.practice else memory.sitting
    lost = {
        Loss.GAME_WAITS: sitting and sitting.under_way,
        Loss.PLAYER_WAITS: sitting and not sitting.solo,
    }
    return [loss for loss, is_lost in lost.items() if is_lost]
