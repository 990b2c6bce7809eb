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
    CHECKOUT,
    INSTALL_UNIT,
    JOB,
    NEW_CONFIG,
    SUMS,
    TICKET,
    WHEELS,
)
from installer.machine import Stop, write_file
from installer.record import BACKUP
from obolos.config import BadConfig, load_config
from obolos.pi.config_txt import CONFIG_TXT
from obolos.pi.partition import Partition
from obolos.store import backup_file
from obolos.store.errors import BadBackup

KEPT = CHECKOUT / "build/sd-card"  # so that the next card needs no network
_SPARE = 2_000_000


def given(partition: Partition, config: Path | None, backup: Path | None) -> dict[str, bytes]:
    """The owner's own files, by their names on the card. Those still waiting there are kept."""
    files = {}
    if config:
        try:
            load_config(config, model="")
        except BadConfig as error:
            raise Stop(f"{error} Nothing was changed.") from error
        files[NEW_CONFIG] = config.read_bytes()
    if backup:
        files[BACKUP_TO_RESTORE] = _backup(backup)
    for name, what in ((NEW_CONFIG, "config"), (BACKUP_TO_RESTORE, "backup")):
        if name not in files and partition.has(SUMS) and partition.has(name):
            print(f"The {what} that you gave last time is still waiting, and stays.")
            files[name] = (partition.folder / name).read_bytes()
    return files


def load(partition: Partition, own: dict[str, bytes], processor: str) -> None:
    hook.arm(partition)
    boot.reach_the_panel(partition)
    files = _program() | _wheels(processor) | own | {TICKET: secrets.token_hex(8).encode()}
    _check_room(partition.folder, sum(map(len, files.values())))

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


def _backup(path: Path) -> bytes:
    if not path.is_file():
        raise Stop(f"There is no file {path}. Nothing was changed.")
    try:
        with path.open("rb") as file:
            backup = backup_file.read(file)
    except BadBackup as error:
        raise Stop(f"{path} {error}. Nothing was changed.") from error
    print(f"The backup is whole. Games in it: {backup.games}.")
    return backup.file


def _program() -> dict[str, bytes]:
    loose = ("card/start", "card/at-boot", INSTALL_UNIT)
    files = {f"{JOB}/{Path(name).name}": source.files()[f"systemd/{name}"] for name in loose}
    return files | {f"{JOB}/program.zip": source.packed()}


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
