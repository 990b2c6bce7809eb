"""Putting a backup in the place of whatever a data folder holds."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.store import game_index, recovery
from obolos.store.backup_file import Backup
from obolos.store.database import Database, named_errors
from obolos.store.entry import following, memory_of
from obolos.store.errors import AlreadyRunning, DamagedStore, StoreUnavailable
from obolos.store.examination import examined
from obolos.store.folder import Folder
from obolos.store.goodcopy import GoodCopy


def restore_backup(
    data: Path, backup: Backup, committing: Callable[[], object] = lambda: None
) -> Path | None:
    """Durable on return. Gives the subfolder that keeps what was there, if anything was.

    Until `committing` is called, the store is as it was.
    """
    folder = Folder(data)
    try:
        with named_errors(), closing(folder.lock(patience=0.5)):
            recovery.finish_replacing(folder)
            with recovery.building(folder) as database:
                database.insert(backup.entries())
                _switch_scoreboard_off(database)
            committing()
            folder.rename(folder.building, folder.incoming)
            kept = recovery.finish_replacing(folder)
            _copy_and_index(folder)
    except AlreadyRunning as error:
        raise AlreadyRunning(
            f"a table is running on {data}, so nothing was restored: stop it (on a Pi, "
            "sudo systemctl stop obolos), restore, and start it again"
        ) from error
    except (DamagedStore, StoreUnavailable) as error:
        begun = folder.incoming in folder.path.glob("*")  # Unlike `exists`, it never raises.
        outcome = "The table finishes it when it next starts" if begun else "Nothing was changed"
        raise StoreUnavailable(f"cannot restore in {data}: {error}. {outcome}") from error
    return kept


def _switch_scoreboard_off(database: Database) -> None:
    """The table may now be on another network, where nobody has asked to show its games."""
    current = database.current(database.last())
    if (settings := memory_of(current).settings).scoreboard:
        off = Save(Why.SETTINGS, (replace(settings, scoreboard=False),))
        database.insert(following(current[0], [off]))


def _copy_and_index(folder: Folder) -> None:
    """Failing this, the table makes both as it runs."""
    with suppress(StoreUnavailable), named_errors(), examined(folder) as journal:
        copy, last = GoodCopy(folder), journal.last.position
        while copy.copied < last:
            copy.keep_up(journal.database, last)
        game_index.save(folder, game_index.GameIndex().read_on(journal, {}, lambda: None))
