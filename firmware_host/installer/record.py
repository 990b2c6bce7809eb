"""What was turned off, so that uninstalling can turn it on again."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass, field

from installer.machine import Machine, Stop
from obolos.pi import cmdline
from obolos.pi.partition import MOUNT

RECORD = "/opt/obolos/installed.json"
BACKUP = ".before-obolos"


@dataclass
class Record:
    version: int = 2
    cmdlines: dict[str, str] = field(default_factory=dict)  # each file's line, with its consoles
    configs: list[str] = field(default_factory=list)  # config.txt and what it included
    disabled: list[str] = field(default_factory=list)  # units

    @classmethod
    def read(cls, machine: Machine) -> Record:
        try:
            fields = dict(json.loads(machine.read(RECORD) or "{}"))
            if fields.get("version") == 1:
                return cls(
                    cmdlines=_line_of(machine, fields["consoles"]), disabled=fields["disabled"]
                )
            return cls(**fields)
        except (ValueError, TypeError, KeyError) as error:
            raise Stop(f"{RECORD} is damaged. Delete it and run the installer again.") from error

    def write(self, machine: Machine) -> None:
        machine.write(RECORD, json.dumps(asdict(self), indent=2) + "\n")


def _line_of(machine: Machine, consoles: list[str]) -> dict[str, str]:
    """Version 1 kept the consoles alone. The backup knows where they stood."""
    line = cmdline.first_line(machine.read(f"{MOUNT}/cmdline.txt{BACKUP}"))
    return {
        "cmdline.txt": line if cmdline.serial_consoles(line) == consoles else " ".join(consoles)
    }
