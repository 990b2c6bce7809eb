"""Finding one game in a sound journal, by a few dozen of its entries."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Iterator

from obolos.model.sitting import Sitting
from obolos.store.entry import LOST, Entry
from obolos.store.examination import SoundJournal


def look_up(journal: SoundJournal, number: int) -> Sitting | None:
    """A game that has begun, as it last stood. None if only the whole journal can tell."""

    def newest_first(kind: str, position: int) -> Iterator[Entry]:
        while position:
            if (entry := journal.database.at(position)).body.why == LOST:
                raise LookupError
            if position := entry.body.latest.get(kind, 0):
                yield journal.database.at(position)
                position -= 1

    def lowest_open(position: int) -> int:
        """The first game that the table could still go back to. It never falls."""
        for entry in newest_first("game", position):
            game = next(fact for fact in entry.facts if isinstance(fact, Sitting))
            return (game.previous or game).number
        return 0

    last = journal.last.position
    try:
        found = []
        closed_after = bisect(range(1, last + 1), number, key=lowest_open)
        for kind, start in ("game", closed_after), ("filed", last):
            for entry in newest_first(kind, start):
                if number in entry.numbers:
                    found.append(entry)
                if number in entry.numbers or (kind == "game" and max(entry.numbers) < number):
                    break
    except LookupError:
        return None
    game = max(found, key=lambda entry: entry.position).game(number) if found else None
    return game if game and game.begun else None
