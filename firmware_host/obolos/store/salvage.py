"""The intact entries in whatever is left of a folder's files, sorted into histories."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from math import inf

from obolos.model.facts import Memory, Why
from obolos.store import raw
from obolos.store.database import Database, named_errors
from obolos.store.entry import LOST, ORIGIN, RESTORED, Entry, memory_of
from obolos.store.errors import DamagedStore, StoreUnavailable
from obolos.store.folder import Folder
from obolos.store.goodcopy import end_of_copy
from obolos.store.lineage import Lineage

Source = Callable[[], Iterable[Entry]]  # It is read more than once.


class Salvage:
    """One history. Only a checksum is kept of each entry, so a long one takes little memory.

    `last` and `lost` are known once `entries` has been read to its end.
    """

    def __init__(self, folder: Folder) -> None:
        self.last = ORIGIN
        self.lost = 0  # entries that are in no file
        self.has_copy = False  # whether the good copy is of this history
        self._folder = folder
        self._lineage = Lineage([ORIGIN])
        self._sources: list[tuple[Source, float]] = []  # each with the position where it parts
        self._newest: dict[str, Entry] | None = None  # by kind of fact

    def take(self, source: Source, *, whole: bool = True) -> bool:
        """Take all of a source that fits, and say so. Of any other, take the past in common."""
        new, agreed, clash = Lineage(), [0], inf
        for entry in self._read(source):
            if self._lineage.has(entry):
                agreed.append(entry.position)
            elif self._lineage.disowns(entry):
                clash = min(clash, entry.position)
            elif entry.position not in self._lineage and not new.disowns(entry):
                new.add(entry)
        fits = whole and clash == inf
        up_to = inf if fits else max(position for position in agreed if position < max(clash, 1))
        if len(new):
            self._lineage.extend(new, up_to)
            self._sources.append((source, up_to))
        return fits

    def entries(self) -> Iterator[Entry]:
        """A whole journal, in no order but that its last entry comes last.

        What is gone is marked as lost. The last entry is new, and points to the newest facts.
        """
        seen, last = {0}, ORIGIN
        newest: dict[str, Entry] = {}
        for source, up_to in self._sources:
            for entry in self._read(source):
                if (at := entry.position) in seen or at > up_to or self._lineage.disowns(entry):
                    continue
                seen.add(at)
                if at > last.position and entry.body.why != LOST:
                    last = entry
                for fact in entry.body.facts:
                    if at > newest.get(fact["is"], ORIGIN).position:
                        newest[fact["is"]] = entry
                yield entry
        reach = max(max(seen), end_of_copy(self._folder).reach if self.has_copy else 0)
        gaps = [position for position in range(1, reach + 1) if position not in seen]
        yield from map(Entry.lost, gaps)
        latest = {kind: entry.position for kind, entry in newest.items()}
        self.last = Entry.written(
            reach + 1, last.body._replace(why=RESTORED, facts=[], latest=latest)
        )
        self.lost, self._newest = len(gaps), newest
        yield self.last

    def recall(self) -> Memory:
        if self._newest is None:
            for _ in self.entries():
                pass
        return memory_of((self._newest or {}).values())

    @property
    def empty(self) -> bool:
        return len(self._lineage) == 1

    def fullness(self) -> tuple[int, int]:
        """Rounds count first, for a new table's enrolment alone takes dozens of entries."""
        return sum(entry.body.why == Why.ROUND for entry in self.entries()), len(self._lineage)

    def _read(self, source: Source) -> Iterator[Entry]:
        """As far as it goes."""
        with suppress(DamagedStore, StoreUnavailable), named_errors():
            yield from self._folder.paced(source())


def histories(folder: Folder, known: Sequence[Source] = ()) -> list[Salvage]:
    """Each history in the folder. The first is the one that agrees with what is `known`."""

    def by_sql(*, with_log: bool) -> Iterator[Entry]:
        if with_log and raw.log_lost_its_end(folder):
            return  # SQLite would clear the only sign of that, before the table has seen it.
        with closing(Database.to_read(folder, with_log=with_log)) as database:
            yield from database.survivors()

    def logged(*, final: bool) -> Iterator[Entry]:
        return raw.logged(raw.frames(folder), final=final)

    main, log = partial(by_sql, with_log=False), partial(logged, final=False)
    copy = partial(raw.entries_of, folder.copy)
    files: list[Source] = [partial(raw.entries_of, folder.built), main]
    if not folder.written_here:
        files.append(partial(raw.entries_of, folder.main))
    files += [log, copy]
    if folder.incoming.exists():  # The other files are those that it replaces.
        files = [main]

    found: list[Salvage] = []
    claimed: Collection[Source] = ()
    while not found or any(file not in claimed for file in files):
        history = Salvage(folder)
        sources = sorted([*known, *files], key=lambda source: source in claimed)
        own = [each for each in sources if history.take(each, whole=each not in claimed)]
        # These two are no history by themselves. SQLite lays any log over any database, and the
        # log's final commit may have been torn by a power cut and then replaced.
        if log in own and main in own:
            history.take(partial(by_sql, with_log=True))
        if log in own:
            history.take(partial(logged, final=True))
        history.has_copy = copy in own
        claimed = [*claimed, *known, *own]
        found.append(history)
    return found


def fullest_first(folder: Folder, known: Sequence[Source] = ()) -> list[Salvage]:
    found = histories(folder, known)
    return sorted(found, key=Salvage.fullness, reverse=True) if len(found) > 1 else found
