"""Taking a backup of a store, even a damaged one. It never names a removed player."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from obolos.model.facts import Memory
from obolos.store.backlog import Backlog
from obolos.store.backup_file import Backup, packed
from obolos.store.entry import ORIGIN, Entry, following
from obolos.store.errors import StoreUnavailable
from obolos.store.examination import SoundJournal
from obolos.store.folder import UNSAVED, Folder
from obolos.store.reading import Journal, read_store
from obolos.store.salvage import Salvage, Source, histories
from obolos.system.lock import in_use


def take(data: Path) -> Backup:
    """Of the store as it stands, whether or not a table runs on it. It changes nothing."""
    if in_use(data, UNSAVED, patience=0.1):
        raise StoreUnavailable(
            f"the table on {data} is not saving, so a backup taken from here would lack its "
            "latest moves. Back up from the table's menu, or stop the table, which rescues them"
        )
    return of_the_disk(data)


def of_the_disk(data: Path) -> Backup:
    if backup := read_store(Folder(data), _of_journal):
        return backup
    raise StoreUnavailable(f"nothing is stored in {data}, so there is nothing to back up")


def with_backlog(data: Path, known: Sequence[Source], backlog: Backlog) -> Backup:
    """All that a table which is not saving knows, and what can be read of its store."""
    salvage, *_ = histories(Folder(data), known)
    entries = _in_order(salvage)
    last = entries[-1] if entries else ORIGIN
    backlog.join(salvage.recall(), last.body.games)
    if not (entries := entries + following(last, backlog.saves)):
        raise StoreUnavailable(f"nothing of the store in {data} can be read")
    return _packed(entries, entries[-1], backlog.memory)


def _of_journal(journal: Journal) -> Backup | None:
    if isinstance(journal, SoundJournal):
        last = journal.last
        return None if last is ORIGIN else _packed(journal.entries(), last, journal.recall())
    entries = _in_order(journal)
    return _packed(entries, entries[-1], journal.recall())


def _in_order(salvage: Salvage) -> list[Entry]:
    entries = [Entry(entry.position, entry.line) for entry in salvage.entries()]  # without bodies
    entries.sort(key=lambda entry: entry.position)
    return entries if salvage.lost else entries[:-1]  # Only a loss needs the closing entry.


def _packed(entries: Iterable[Entry], last: Entry, memory: Memory) -> Backup:
    return packed((entry.naming_only(memory.roster.by_id) for entry in entries), last)
