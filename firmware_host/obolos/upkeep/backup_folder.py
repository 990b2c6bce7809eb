"""A folder of numbered backups that never outgrows its bounds."""

import errno
import re
import shutil
from pathlib import Path

from obolos.system.whole_files import make_folder, sync_folder, write_whole

MOST_BACKUPS = 10
LARGEST = 32_000_000  # bytes
MOST_BYTES = 96_000_000
LEFT_FREE = 16_000_000  # the boot partition is the system's too

# They are numbered, since most Pis do not know the date.
_NAME = re.compile(r"backup-([0-9]{4,12})\.gz")


def backup_name(number: int) -> str:
    return f"backup-{number:04}.gz"


def numbered_backups(folder: Path) -> list[tuple[int, Path]]:
    """The oldest first."""
    found = ((_NAME.fullmatch(file.name), file) for file in folder.glob("*") if file.is_file())
    return sorted((int(match[1]), file) for match, file in found if match)


def add_backup(folder: Path, backup: bytes) -> None:
    """The oldest make room for it, but never the newest. Files of other names are left alone."""
    if len(backup) > LARGEST:
        raise OSError(errno.EFBIG, "the backup is over 32 MB")
    make_folder(folder)
    numbered = numbered_backups(folder)
    number, older = max(numbered, default=(0, None))[0], [file for _, file in numbered]
    if older and _size(older[-1:]) == len(backup) and older[-1].read_bytes() == backup:
        return
    lacking = len(backup) + LEFT_FREE - shutil.disk_usage(folder).free
    if lacking > _size(older[:-1]):
        raise OSError(errno.ENOSPC, "there is no room for it")
    while lacking > 0:
        lacking -= _size(older[:1])
        older.pop(0).unlink()
    write_whole(folder / backup_name(number + 1), backup, private=True)
    while len(older) >= MOST_BACKUPS or _size(older) + len(backup) > MOST_BYTES:
        older.pop(0).unlink()
    sync_folder(folder)


def _size(files: list[Path]) -> int:
    return sum(file.stat().st_size for file in files)
