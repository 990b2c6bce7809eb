"""A change of version, which ends with the new one at work or with all as it was before.

    begin ──▶ SWITCHING ──▶ TRIAL ──▶ it came up: the old version is let go
                  │           │
                  └───────────┴──▶ UNDOING ──▶ the old program, files and store are back

The folder `CHANGE` exists for just that long, and holds all that going back needs. Whoever finds
it after a power cut can go on from its stage, and the table does not start before they have.
"""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from enum import StrEnum, auto

from installer import source, units
from installer.layout import (
    HOME,
    INSTALL_UNIT,
    MODULES,
    NEW_VENV,
    REBOOT,
    RULES,
    SHIPPED,
    USERS,
    VENV,
)
from installer.machine import Machine, Stop, write_file
from obolos.pi.partition import MOUNT
from obolos.pi.paths import CONFIG, DATA, UNITS, WENT_BACK

CHANGE = f"{HOME}/change"
LAST_TICKET = f"{HOME}/last-ticket"
ABANDONED = f"{HOME}/abandoned-store"
_DRAFT, _FINISHED = f"{CHANGE}.new", f"{CHANGE}.old"
_STATE, _OLD_VENV, _OLD_STORE = (f"{CHANGE}/{name}" for name in ("state.json", "venv", "store"))
_WANTS = f"{UNITS}/*.wants/obolos*"


class ChangeStep(StrEnum):
    SWITCHING = auto()
    TRIAL = auto()
    UNDOING = auto()


@dataclass
class Change:
    stage: ChangeStep = ChangeStep.SWITCHING
    updates: bool = False  # or else there is no version to go back to
    files: dict[str, str | None] = field(default_factory=dict)  # as they were; None if absent
    links: dict[str, str] = field(default_factory=dict)  # those that enabled our units
    ticket: str = ""  # of the card's job, once that is done
    notes: list[str] = field(default_factory=list)  # for that job's report
    trials: int = 0  # begun
    failure: str = ""  # why it is being undone, if the owner is to be told

    @classmethod
    def find(cls, machine: Machine) -> Change | None:
        if not machine.has(CHANGE):
            return None
        try:
            fields = json.loads(machine.read(_STATE))
            return cls(**fields | {"stage": ChangeStep(fields["stage"])})
        except (ValueError, TypeError, KeyError) as error:
            raise Stop(f"{_STATE} is damaged. Delete {CHANGE} and install again.") from error

    @classmethod
    def begin(cls, machine: Machine, boot_files: list[str]) -> Change:
        """Stops the table. A version that is still on trial is not one to go back to."""
        units.stop(machine)
        if change := cls.find(machine):
            change.files = _texts(machine, boot_files) | change.files
            change.stage, change.trials = ChangeStep.SWITCHING, 0
            change.save(machine)
            return change
        change = cls(updates=machine.has(f"{VENV}/bin/obolos") and machine.has(DATA))
        ours = [f"{UNITS}/{name}" for name in (*units.installed(machine), *source.units())]
        names = [*ours, RULES, MODULES, USERS, CONFIG, SHIPPED, *boot_files]
        change.files = _texts(machine, [name for name in names if INSTALL_UNIT not in name])
        change.links = {name: str(machine.path(name).readlink()) for name in _links(machine)}
        machine.remove(_DRAFT)
        if machine.will(f"copy the installer to {_DRAFT}/program.zip"):
            write_file(machine.path(f"{_DRAFT}/program.zip"), source.packed())
        if change.updates:
            machine.copy(DATA, f"{_DRAFT}/store")
        change.save(machine, f"{_DRAFT}/state.json")
        machine.move(_DRAFT, CHANGE)
        return change

    def save(self, machine: Machine, name: str = _STATE) -> None:
        machine.sync()  # the steps before this stage must reach the disk before its name does
        machine.write(name, json.dumps(asdict(self), indent=2), self.stage)

    def program_in_use(self, machine: Machine) -> str:
        """The folder of the last version that was whole."""
        return _OLD_VENV if self.stage is not ChangeStep.TRIAL and machine.has(_OLD_VENV) else VENV

    def switch_program(self, machine: Machine) -> None:
        if self.updates and not machine.has(_OLD_VENV):
            machine.move(VENV, _OLD_VENV)
        else:
            machine.remove(VENV)
        machine.move(NEW_VENV, VENV)

    def undo(self, machine: Machine, failure: str = "") -> None:
        """It may be cut short and called again. The table is left stopped."""
        if not self.updates:
            return
        units.stop(machine)
        if self.stage is not ChangeStep.UNDOING:
            if self.trials:  # somebody may have played
                machine.remove(ABANDONED)
                with suppress(Stop):  # a full card must not prevent going back
                    machine.copy(DATA, ABANDONED)
            self.stage, self.failure = ChangeStep.UNDOING, failure
            with suppress(OSError):
                self.save(machine)
        machine.remove(NEW_VENV)
        if machine.has(_OLD_VENV):
            machine.remove(VENV)
            self.save(machine)  # there is room by now
            machine.move(_OLD_VENV, VENV)
        self._put_store_back(machine)
        self._put_files_back(machine)

    def end(self, machine: Machine) -> None:
        if self.ticket:
            machine.write(LAST_TICKET, self.ticket)
        machine.remove(_FINISHED)
        machine.move(CHANGE, _FINISHED)
        machine.remove(_FINISHED)

    def _put_store_back(self, machine: Machine) -> None:
        for name in machine.find(f"{DATA}/*"):
            machine.remove(name)
        machine.copy(_OLD_STORE, DATA)
        if self.failure:
            leave_word(machine, WENT_BACK)

    def _put_files_back(self, machine: Machine) -> None:
        for name in _links(machine):
            machine.remove(name)
        for name, text in self.files.items():
            if text is None:
                machine.remove(name)
            elif machine.read(name) != text:
                machine.write(name, text, "as it was")
                if name.startswith(MOUNT) and self.trials:  # the Pi may have booted with ours
                    machine.write(REBOOT, "")
        for name, target in self.links.items():
            machine.link(name, target)
        machine.run("systemctl", "daemon-reload")


def leave_word(machine: Machine, name: str) -> None:
    """An empty file in the data folder, which the table answers with a notice on its screen."""
    folder = machine.path(DATA).stat()
    machine.write(f"{DATA}/{name}", "")
    os.chown(machine.path(f"{DATA}/{name}"), folder.st_uid, folder.st_gid)


def _texts(machine: Machine, names: list[str]) -> dict[str, str | None]:
    return {name: machine.read(name) if machine.has(name) else None for name in names}


def _links(machine: Machine) -> list[str]:
    return [name for name in machine.find(_WANTS) if not name.endswith(INSTALL_UNIT)]
