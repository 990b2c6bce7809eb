"""What the owner gave for the table's store: a backup to restore, and a list of players."""

from __future__ import annotations

import errno
from contextlib import suppress
from dataclasses import dataclass

from installer.change import leave_word
from installer.layout import VENV
from installer.machine import Machine, Stop
from installer.reports import FAILED
from obolos.pi.partition import MOUNT
from obolos.pi.paths import BACKUPS, DATA, OURS, RESTORE_FAILED
from obolos.upkeep.backup_folder import backup_name

_TAKEN = f"{DATA}/before-restore.gz"  # the user obolos cannot write on the boot partition


@dataclass(frozen=True)
class Restore:
    """The backup joins the card's own as the newest, so that their numbers go on from it."""

    file: str
    number: int

    @property
    def as_newest(self) -> str:
        return f"{MOUNT}/{OURS}/{BACKUPS}/{backup_name(self.number)}"

    @property
    def replaced(self) -> str:
        return f"{MOUNT}/{OURS}/{BACKUPS}/replaced-by-{self.number:04}.gz"

    def do(self, machine: Machine) -> list[str]:
        try:
            notes = self._keep_what_is_there(machine)
            said = _obolos(machine, "restore", self.file)
        except (Stop, OSError) as error:
            leave_word(machine, RESTORE_FAILED)
            return [f"{FAILED} the backup that you gave was NOT restored. {error}"]
        if not machine.has(self.as_newest):
            with suppress(OSError):  # the laptop has it too
                machine.write(self.as_newest, machine.read(self.file))
        return ["Restored the backup that you gave.", *said, *notes]

    def _keep_what_is_there(self, machine: Machine) -> list[str]:
        """If it is on the card already, the power went, and the store may be the restored one."""
        if not machine.has(self.replaced):
            machine.remove(_TAKEN)
            try:
                _obolos(machine, "backup", _TAKEN)
            except Stop:  # nothing is stored, or nothing that can be read
                return []
            try:
                machine.write(self.replaced, machine.read(_TAKEN))
            except OSError as error:
                remedy = f" Make room in {OURS}/{BACKUPS}." if error.errno == errno.ENOSPC else ""
                cause = f"What it would replace cannot be kept on the card ({error.strerror})."
                raise Stop(cause + remedy) from error
            finally:
                machine.remove(_TAKEN)
        return [f"What it replaced is on the card, as {self.replaced.removeprefix(f'{MOUNT}/')}."]


def import_players(machine: Machine, file: str) -> list[str]:
    try:
        return ["Took the players that you gave.", *_obolos(machine, "players", "import", file)]
    except Stop as error:
        return [f"{FAILED} the players that you gave were NOT taken. {error}"]


def _obolos(machine: Machine, *arguments: str) -> list[str]:
    return machine.run(f"{VENV}/bin/obolos", *arguments, "--data", DATA, user="obolos").splitlines()
