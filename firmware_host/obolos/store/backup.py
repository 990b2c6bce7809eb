"""Taking a backup of a store, even a damaged one."""

from __future__ import annotations

import logging
from pathlib import Path

from obolos.store import recovery
from obolos.store.backup_file import Backup, packed
from obolos.store.database import named_errors
from obolos.store.entry import ORIGIN, Entry
from obolos.store.errors import DamagedStore, StoreUnavailable
from obolos.store.folder import Folder
from obolos.store.salvage import Salvage
from obolos.system.lock import in_use

log = logging.getLogger(__name__)


def take(data: Path) -> Backup:
    """Of the store as it stands, whether or not a table runs on it. It changes nothing."""
    folder = Folder(data)
    try:
        with named_errors():
            if recovery.exists(folder):
                with recovery.reading(folder) as (database, last):
                    if last is not ORIGIN:
                        return packed(database.between(1, last.place), last)
    except (DamagedStore, StoreUnavailable) as error:
        return _salvaged(folder, error)
    raise StoreUnavailable(f"nothing is stored in {data}, so there is nothing to back up")


def _salvaged(folder: Folder, cause: Exception) -> Backup:
    salvage = Salvage(folder, bytewise=not in_use(folder.path))
    entries = [Entry(entry.place, entry.line) for entry in salvage.entries()]  # without bodies
    if not entries:
        denied = isinstance(cause, StoreUnavailable)
        advice = ". On a Pi, use sudo or join the group obolos" if denied else ""
        raise StoreUnavailable(f"cannot read the store in {folder.path}: {cause}{advice}")
    if lost := len(salvage.gaps):
        log.warning("The store is damaged, and the backup lacks %d of its entries.", lost)
        entries += salvage.closing_entries()
    entries.sort(key=lambda entry: entry.place)
    return packed(entries, entries[-1])
