"""Reading a store from outside its writer. It gives what a writer would go on with."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable
from typing import TypeVar

from obolos.store.database import named_errors
from obolos.store.errors import DamagedStore, OnlyABackup, StoreUnavailable
from obolos.store.examination import SoundJournal, examined, lacks_its_other_files
from obolos.store.folder import Folder
from obolos.store.salvage import Salvage, fullest_first

log = logging.getLogger(__name__)

T = TypeVar("T")
Journal = SoundJournal | Salvage


def read_store(
    folder: Folder, use: Callable[[Journal], T], warn: Callable[[str], object] = log.warning
) -> T | None:
    """What `use` makes of the journal, or None if there is no store. Nothing is changed.

    If `use` meets damage, it is called again with all that is intact.
    """
    cause: DamagedStore | StoreUnavailable
    for _ in range(3):  # Files that change as they are read can look damaged.
        stamp = folder.stamp()
        try:
            with named_errors():
                if not folder.has_store():
                    return None
                with examined(folder) as journal:
                    found = use(journal)
                    for warning in lacks_its_other_files(folder, journal), folder.other_histories():
                        if warning:
                            warn(warning)
                    return found
        except (DamagedStore, StoreUnavailable) as error:
            cause = error
        if stamp == folder.stamp():
            break

    # On a full disk SQLite cannot even read, but the files can be read without it.
    if isinstance(cause, StoreUnavailable) and not folder.allows(os.R_OK):
        raise StoreUnavailable(
            f"cannot read the store in {folder.path}: {cause}. "
            "On a Pi, use sudo or join the group obolos"
        ) from cause
    with named_errors():
        fullest, *others = fullest_first(folder)
    if fullest.empty:
        raise DamagedStore(
            f"the store in {folder.path} is damaged ({cause}), and none of it is intact: "
            "restore a backup, or start the table, which sets the damage aside"
        )
    found = use(fullest)
    if others:
        warn(
            f"Two histories have met in {folder.path}, and this is the fuller. "
            "The table keeps both when it next starts."
        )
    elif isinstance(cause, DamagedStore) and not isinstance(cause, OnlyABackup):
        warn(f"The store in {folder.path} is damaged ({cause}). This is all that is intact.")
    if fullest.lost:
        warn(f"The store lacks {fullest.lost} of its entries, which are in none of its files.")
    return found
