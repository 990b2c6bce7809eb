"""Putting a backup in the place of whatever a data folder holds."""

from __future__ import annotations

import shutil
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
from obolos.store.errors import (
    AlreadyRunning,
    BadBackup,
    DamagedStore,
    NewerStore,
    StoreUnavailable,
)
from obolos.store.examination import SoundJournal, examined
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
                # This decodes all that any reader will, while a newer release's can be refused.
                journal = SoundJournal(database, database.current(database.last()))
                index = game_index.GameIndex().read_on(journal, {}, lambda: None)
            committing()
            folder.rename(folder.building, folder.incoming)
            kept = recovery.finish_replacing(folder)
            _make_good_copy(folder, backup)
            game_index.save(folder, index)
    except NewerStore as error:
        raise BadBackup(
            f"the backup has {error.unknown}, from a newer obolos: upgrade obolos. "
            "Nothing was changed"
        ) from error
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


def _make_good_copy(folder: Folder, backup: Backup) -> None:
    """Failing this, the table makes it as it runs."""
    with suppress(StoreUnavailable), named_errors(), backup.lines() as lines:
        with folder.drafting(folder.new_copy), folder.new_copy.open("wb") as file:
            shutil.copyfileobj(lines, file)
        folder.rename(folder.new_copy, folder.copy)
        with examined(folder) as journal:  # It may have one more, which turns the scoreboard off.
            GoodCopy(folder).keep_up(journal.database, journal.last.position)
