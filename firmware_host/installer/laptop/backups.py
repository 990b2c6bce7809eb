"""The card's backups: copies of them on the laptop, their numbers, and what a restore replaces."""

from __future__ import annotations

import io
import re
from itertools import count
from pathlib import Path

from installer.layout import REPORT
from installer.machine import Stop
from obolos.pi.partition import Partition
from obolos.pi.paths import BACKUPS, OURS
from obolos.store import backup_file
from obolos.store.backup_file import Backup
from obolos.store.errors import BadBackup
from obolos.system.whole_files import write_whole
from obolos.upkeep.backup_folder import numbered_backups

_NUMBER = re.compile(r"(?:backup|replaced-by)-([0-9]{4,11})\b")


def copy_new(partition: Partition, home: Path) -> None:
    """Each table has a folder in `home`, so that its highest number is its newest."""
    copied: dict[Path, list[str]] = {}
    for file in _on_card(partition):
        try:
            content = file.read_bytes()
            earlier = (path for path in home.glob("*/*") if path.name.startswith(file.stem))
            if not any(path.read_bytes() == content for path in earlier):
                copy = _free_name(home / _folder_for(_parsed(content)) / file.name)
                copy.parent.mkdir(parents=True, exist_ok=True)
                write_whole(copy, content, private=True)
                copied.setdefault(copy.parent, []).append(copy.name)
        except OSError as error:
            print(f"{file.name} was NOT copied to {home} ({error.strerror}). Copy it yourself.")
    for folder, names in copied.items():
        print(f"Copied to {folder}: {', '.join(names)}")


def next_number(partition: Partition, home: Path, given: Path, backup: Backup) -> int:
    """Above that of every backup of this table's, on the card or on the laptop."""
    files = [given, *_on_card(partition), *(home / _folder_for(backup)).glob("*")]
    return 1 + max((int(n[1]) for file in files if (n := _NUMBER.match(file.name))), default=0)


def ask_to_replace(partition: Partition, backup: Backup, agreed: bool) -> None:
    """A laptop cannot read the table's store, so it goes by the card's newest backup."""
    found = reversed(numbered_backups(partition.folder / OURS / BACKUPS))
    readable = ((file, theirs) for _, file in found if (theirs := _parsed(file.read_bytes())))
    if partition.has(REPORT) or partition.has(f"{OURS}/{BACKUPS}"):
        print(
            "It replaces all the games, tags, players and settings that are on the card. The table "
            f"first backs those up, in {OURS}/{BACKUPS}."
        )
    if not (newest := next(readable, None)):
        return
    file, theirs = newest
    kept = {entry.line for entry in backup.entries()}
    later = {n for entry in theirs.entries() if entry.line not in kept for n in entry.numbers}
    if not later:
        return
    games = "1 game" if len(later) == 1 else f"{len(later)} games"
    print(f"The card's newest backup, {file.name}, has play in {games} that yours lacks.")
    if not (agreed or _says_yes("Restore yours all the same? [y/N] ")):
        raise Stop("Nothing was changed. To restore it with no question, add --yes.")


def _says_yes(question: str) -> bool:
    try:
        return input(question).strip().lower() in ("y", "yes")
    except EOFError:
        print()
        return False


def _on_card(partition: Partition) -> list[Path]:
    # macOS leaves a hidden ._NAME beside each file that it has opened.
    return sorted(filter(Path.is_file, (partition.folder / OURS / BACKUPS).glob("[!.]*.gz")))


def _parsed(content: bytes) -> Backup | None:
    try:
        return backup_file.read(io.BytesIO(content))
    except BadBackup:
        return None


def _folder_for(backup: Backup | None) -> str:
    if backup is None:
        return "unreadable"  # damaged, or from a newer version
    store = next((entry.body.store for entry in backup.entries() if entry.body.store), "")
    return "-".join(["table", *re.findall(r"[0-9a-z]+", str(store))])[:40]


def _free_name(path: Path) -> Path:
    """Two cards that were restored from one backup go on to the same numbers."""
    others = (path.with_stem(f"{path.stem}-{n}") for n in count(2))
    return next(other for other in others if not other.exists()) if path.exists() else path
