"""Putting a job on a card. Nothing is written until all that it needs is at hand."""

from __future__ import annotations

import hashlib
import os
import secrets
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from installer import boot, hook, source, wheels
from installer.layout import (
    BACKUP_TO_RESTORE,
    BUILD,
    CHECKOUT,
    INSTALL_UNIT,
    JOB,
    SUMS,
    TICKET,
    WHEELS,
)
from installer.machine import Stop, write_file
from installer.record import BACKUP
from obolos.pi.config_txt import CONFIG_TXT
from obolos.pi.partition import Partition
from obolos.system.build import build_name

KEPT = CHECKOUT / "build/sd-card"  # so that the next card needs no network
_SPARE = 2_000_000


def load(partition: Partition, own: dict[str, bytes], processor: str) -> None:
    hook.arm(partition)
    boot.reach_the_panel(partition)
    files = _program() | _wheels(processor) | own | {TICKET: secrets.token_hex(8).encode()}
    # The table adds two files as large as a backup that it restores: a copy, and what it replaces.
    needed = sum(map(len, files.values())) + 2 * len(own.get(BACKUP_TO_RESTORE, b""))
    _check_room(partition.folder, needed)

    folder = partition.folder
    (folder / SUMS).unlink(missing_ok=True)
    shutil.rmtree(folder / JOB, ignore_errors=True)
    sums = ""
    for name, data in files.items():
        write_file(folder / name, data)
        sums += f"{hashlib.sha256(data).hexdigest()}  {name.removeprefix(f'{JOB}/')}\n"
    write_file(folder / SUMS, sums)
    # No copy of cmdline.txt yet: the first boot gives the root another PARTUUID.
    if CONFIG_TXT in partition.edits and not partition.has(CONFIG_TXT + BACKUP):
        write_file(folder / (CONFIG_TXT + BACKUP), (folder / CONFIG_TXT).read_bytes())
    for name, text in partition.edits.items():
        write_file(folder / name, text)


def _program() -> dict[str, bytes]:
    loose = ("card/start", "card/at-boot", INSTALL_UNIT)
    files = {f"{JOB}/{Path(name).name}": source.files()[f"systemd/{name}"] for name in loose}
    return files | {f"{JOB}/program.zip": source.packed(), BUILD: build_name().encode()}


def _wheels(processor: str) -> dict[str, bytes]:
    with TemporaryDirectory() as scratch:
        kept = KEPT if os.access(CHECKOUT, os.W_OK) else Path(scratch)
        gathered = wheels.gather(kept, processor, wheels.PYTHONS.values())
        return {
            f"{WHEELS}/{python}/{wheel.name}": wheel.read_bytes()
            for python, found in gathered.items()
            for wheel in found
        }


def _check_room(folder: Path, needed: int) -> None:
    waiting = sum(path.stat().st_size for path in (folder / JOB).rglob("*") if path.is_file())
    if (lacking := needed + _SPARE - waiting - shutil.disk_usage(folder).free) > 0:
        raise Stop(
            f"The card's boot partition needs {lacking // 1_000_000 + 1} MB more room. Move old "
            "backups out of its folder obolos/backups. Nothing was changed."
        )
