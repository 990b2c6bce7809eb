"""Putting a backup in the place of whatever a data folder holds."""

from __future__ import annotations

from contextlib import closing, suppress
from pathlib import Path

from obolos.store import recovery
from obolos.store.backup_file import Backup
from obolos.store.database import Database, named_errors
from obolos.store.errors import AlreadyRunning, DamagedStore, StoreUnavailable
from obolos.store.folder import Folder
from obolos.store.goodcopy import GoodCopy


def restore_backup(data: Path, backup: Backup) -> Path | None:
    """Durable on return. Gives the subfolder that keeps what was there, if anything was."""
    folder = Folder(data)
    try:
        with named_errors():
            folder.make()
            lock = folder.lock(patience=0.5)
            try:
                kept = recovery.replace(folder, backup.entries())
                _copy(folder)
            finally:
                lock.release()
    except AlreadyRunning as error:
        raise AlreadyRunning(
            f"a table is running on {data}, so nothing was restored: stop it (on a Pi, "
            "sudo systemctl stop obolos), restore, and start it again"
        ) from error
    except (DamagedStore, StoreUnavailable) as error:
        begun = folder.incoming in folder.path.glob("*")  # unlike `exists`, it never raises
        outcome = "The table finishes it when it next starts" if begun else "Nothing was changed"
        raise StoreUnavailable(f"cannot restore in {data}: {error}. {outcome}") from error
    return kept


def _copy(folder: Folder) -> None:
    """Failing this, the table makes the good copy as it runs."""
    with suppress(StoreUnavailable), named_errors(), closing(Database.to_read(folder)) as database:
        copy, last = GoodCopy(folder), database.last().place
        while copy.copied < last:
            copy.keep_up(database, last)
