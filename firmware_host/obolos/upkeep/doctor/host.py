"""The machine and the user, as /proc, /sys and /etc describe them. Nothing here changes them."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass
from pathlib import Path

from obolos.pi.boards import identify, pi_name
from obolos.pi.config_txt import ConfigTxt
from obolos.pi.partition import MOUNT, Partition
from obolos.system.disk import user_and_groups
from obolos.upkeep.doctor.findings import INSTALL, INSTALL_BY_CARD, NEW_CONFIG


@dataclass(frozen=True)
class Mount:
    point: Path
    kind: str
    options: tuple[str, ...]


@dataclass(frozen=True)
class Host:
    root: Path
    uid: int
    gids: frozenset[int]  # of this login; /etc/group may have gained others since
    shell: bool = True  # whether whoever reads the remedies can type a command here

    @classmethod
    def here(cls) -> Host:
        return cls(Path("/"), *user_and_groups())

    @property
    def by_card(self) -> bool:
        """Whether remedies must make do with the SD card and a laptop."""
        return self.is_pi and not self.shell

    @property
    def install(self) -> str:
        return INSTALL_BY_CARD if self.by_card else INSTALL

    def install_or(self, by_hand: str) -> str:
        return f"{self.install}." if self.by_card else f"{self.install}; or{by_hand}."

    def remedy(self, in_a_shell: str, by_card: str) -> str:
        return by_card if self.by_card else in_a_shell

    def editing(self, remedy: str) -> str:
        """For a remedy that changes the config."""
        return self.remedy(remedy, f"{remedy} {NEW_CONFIG}")

    def path(self, name: str | Path) -> Path:
        whole = Path(name).absolute()
        return whole.drive / self.root / whole.relative_to(whole.anchor)

    def has(self, name: str | Path) -> bool:
        return os.access(self.path(name), os.F_OK)

    def raw(self, name: str) -> bytes:
        try:
            return self.path(name).read_bytes()
        except OSError:
            return b""

    def read(self, name: str) -> str:
        return self.raw(name).decode(errors="replace")

    def port(self, name: str) -> str:
        """The kernel's name for a port: /dev/serial0 may be ttyS0."""
        return Path(os.path.realpath(self.path(name))).name

    @property
    def model(self) -> str:
        return pi_name(self.root)

    @property
    def is_pi(self) -> bool:
        return bool(self.model)

    @property
    def boot(self) -> ConfigTxt:
        return ConfigTxt(Partition(self.path(MOUNT)), identify(self.model))

    @property
    def user(self) -> str:
        return next((row[0] for row in self._rows("passwd") if row[2] == str(self.uid)), "$USER")

    def group(self, name: str) -> tuple[int, list[str]] | None:
        """Its number and its members."""
        rows = (row for row in self._rows("group") if row[0] == name)
        return next(((int(row[2]), row[3].split(",")) for row in rows), None)

    def mount_of(self, path: Path) -> Mount | None:
        found = None
        for line in self.read("/proc/mounts").splitlines():
            _, escaped, kind, options, *_ = line.split(" ")
            point = Path(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), escaped))
            # Of two mounts on one point, the later covers the earlier.
            if path.is_relative_to(point) and (not found or point.is_relative_to(found.point)):
                found = Mount(point, kind, tuple(options.split(",")))
        return found

    def _rows(self, database: str) -> list[list[str]]:
        rows = (line.split(":") for line in self.read(f"/etc/{database}").splitlines())
        return [row for row in rows if len(row) >= 4 and row[2].isdecimal()]
