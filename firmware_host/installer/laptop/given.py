"""The owner's own files for a job. Each is checked here as far as a laptop can."""

from __future__ import annotations

import re
from pathlib import Path

from installer.laptop import backups
from installer.layout import (
    BACKUP_NUMBER,
    BACKUP_TO_RESTORE,
    BUILD,
    CHECKOUT,
    CONFIG_COPY,
    KEEP_VERSION,
    NEW_CONFIG,
    PLAYERS,
    SUMS,
)
from installer.machine import Stop
from obolos.config import USB, BadConfig, load_config
from obolos.pi.partition import Partition
from obolos.store import backup_file
from obolos.store.errors import BadBackup
from obolos.system.build import build_name
from obolos.system.text import LIMIT, decode

Files = dict[str, bytes]  # by their names on the card

_KINDS = {
    "config": (NEW_CONFIG,),
    "backup": (BACKUP_TO_RESTORE, BACKUP_NUMBER),
    "player list": (PLAYERS,),
}


def config(path: Path) -> Files:
    try:
        load_config(path, model="")
    except BadConfig as error:
        raise Stop(f"{error} Nothing was changed.") from error
    return {NEW_CONFIG: path.read_bytes()}


def usb_readers(path: Path | None, partition: Partition) -> Files:
    """That config, or else the table's own, or else the usual one, with both readers on USB."""
    if not path:
        own = partition.has(CONFIG_COPY)
        # The models' configs differ only in their readers.
        path = partition.folder / CONFIG_COPY if own else CHECKOUT / "wiring/pi4/config.toml"
    text = decode(config(path)[NEW_CONFIG])
    text, count = re.subn(r"(?m)^(\s*reader\s*=).*$", rf'\1 "{USB}"', text)
    if count != 2:
        raise Stop(f'Set both readers to "{USB}" in {path} yourself. Nothing was changed.')
    return {NEW_CONFIG: text.encode()}


def backup(path: Path, partition: Partition, copies: Path, agreed: bool) -> Files:
    try:
        with _existing(path).open("rb") as file:
            whole = backup_file.read(file)
    except BadBackup as error:
        raise Stop(f"{path} {error}. Nothing was changed.") from error
    print(f"The backup is whole. Games in it: {whole.games}.")
    backups.ask_to_replace(partition, whole, agreed)
    number = backups.next_number(partition, copies, path, whole)
    return {BACKUP_TO_RESTORE: whole.file, BACKUP_NUMBER: b"%d" % number}


def players(path: Path) -> Files:
    """The table reads its rows. An old code page would have to be guessed, with nobody to look."""
    with _existing(path).open("rb") as file:
        content = file.read(LIMIT + 1)
    text = decode(content)
    if len(content) > LIMIT:
        raise Stop(f"{path} is over 1 MB, so it is no list of players. Nothing was changed.")
    if "\ufffd" in text or "\0" in text:
        raise Stop(f'{path} is not Unicode text. Save it as "CSV UTF-8". Nothing was changed.')
    if not text.strip():
        raise Stop(f"{path} is empty. Nothing was changed.")
    return {PLAYERS: content}


def still_waiting(partition: Partition, files: Files) -> Files:
    """Those that were given last time and not since, if the card has not been booted."""
    waiting = Files()
    for kind, names in _KINDS.items():
        if names[0] not in files and partition.has(SUMS) and partition.has(names[0]):
            print(f"The {kind} that you gave last time is still waiting, and stays.")
            waiting |= {n: (partition.folder / n).read_bytes() for n in names if partition.has(n)}
    return waiting


def keeps_version(partition: Partition) -> bool:
    """For a run that only brings files. Builds have no order, so this folder may be an old one."""
    if not partition.has(SUMS) or partition.has(KEEP_VERSION):
        return True
    if partition.read(BUILD) == build_name():
        return False  # this very version was asked for, and is still waiting
    raise Stop(
        "Another version is waiting on the card to be installed. Boot the card first, or run this "
        "from that version's folder, or add --update to install this one. Nothing was changed."
    )


def _existing(path: Path) -> Path:
    if not path.is_file():
        raise Stop(f"There is no file {path}. Nothing was changed.")
    return path
