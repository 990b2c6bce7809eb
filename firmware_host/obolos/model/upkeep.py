"""How the table looks after itself: what its menu can ask for, and the answers."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

from obolos.model.events import Answer, Event


class Upkeep(Enum):
    ABOUT = auto()  # answered by `About`
    CHECK = auto()  # by `Checked`
    BACK_UP = auto()  # by `BackedUp`
    SWITCH_OFF = auto()  # by `SwitchingOff`, once the backup has been tried


class Written(Enum):
    """Where a backup or a report went."""

    CARD = auto()  # the boot partition
    FOLDER = auto()  # the data folder, where there is no root unit to ask
    NOWHERE = auto()


@dataclass(frozen=True, slots=True)
class About(Answer):
    version: str
    model: str  # the Pi's, or else the system and processor
    games: int
    free_bytes: int | None
    address: str | None  # on the network
    scoreboard: str | None = None  # its URL, while it can be reached


class Ailment(Enum):
    """What a check found, as far as a player can act on it. The report has the details."""

    WEAK_POWER = auto()
    DISK_FULL = auto()
    DISK_UNWRITABLE = auto()
    DISK_FORGETS = auto()
    NEAR_READER = auto()
    FAR_READER = auto()
    SCREEN = auto()
    PINS = auto()
    BACKUP = auto()
    SET_UP = auto()  # of the system, or the config


@dataclass(frozen=True, slots=True)
class Checked(Answer):
    ailments: tuple[Ailment, ...]  # the worst first
    report: Written
    sd_card: bool = True  # False where the table runs on some other computer's disk


@dataclass(frozen=True, slots=True)
class BackedUp(Answer):
    backup: Written


@dataclass(frozen=True, slots=True)
class SwitchingOff(Answer):
    """The service stops a few seconds after this, so that it can be read."""

    backup: Written
    computer: bool  # False where only the table stops


class WentBack(Event):
    """An update did not come up, so the version and the store from before it are in use."""


class RestoreFailed(Event):
    """A backup that was given on the SD card was not restored, so the store is as it was."""


class PowerDipped(Event):
    """The Pi has reported under-voltage, for the first time since it was switched on."""
