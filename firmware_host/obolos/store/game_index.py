"""Every game in brief, kept in a file so that a reader need only read the journal's end.

It is no part of the store. It is made from the journal alone, and a reader that finds it missing,
damaged or another history's makes its own in memory. Only the folder's writer writes it, whole,
and never syncs it: its checksum tells what a power cut has torn.
"""

from __future__ import annotations

import zlib
from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from struct import Struct, error
from typing import NamedTuple

from obolos.club.brief import KEY_LENGTH, GameInBrief, game_key, in_brief
from obolos.club.game_list import LAYOUT, GameList
from obolos.model.facts import GivenAway, Why
from obolos.store.entry import LOST, ORIGIN, RESTORED, Entry
from obolos.store.errors import NewerStore
from obolos.store.examination import SoundJournal
from obolos.store.folder import Folder
from obolos.store.reading import Journal

LAG = 32  # entries by which the file may fall behind, which spares a Pi's card

# A file of another layout fails its checksum. Raise the 1 if a row would now be worked out anew.
_SEED = zlib.crc32(f"1 {LAYOUT}".encode())
_HEAD = Struct("=6I")  # checksum, reach, witness, and the length of each of the three parts
_GRADE = Struct(f"={KEY_LENGTH}s 2d")
_LONGEST = 10**8  # bytes: a million games


class GameIndex(NamedTuple):
    reach: int = 0  # the position of the last entry that it takes in
    witness: int = 0  # tells the journal that it was made from, up to there, from any other
    games: GameList = GameList()
    grades: bytes = b""  # each review's key and points, oldest first
    lost: tuple[int, ...] = ()  # the positions of the entries that damage destroyed

    def fits(self, journal: SoundJournal) -> bool:
        return 0 < self.reach <= journal.last.position and (
            self.witness == _witness(journal, self.reach)
        )

    def read_on(
        self, journal: Journal, lines: dict[int, bytes], between_entries: Callable[[], None]
    ) -> GameIndex:
        """With the entries after its reach. `lines` gains the last of each game, for a salvage."""
        positions: dict[int, int] = {}
        graded: dict[bytes, tuple[float, float]] = {}
        lost, backs = list(self.lost), []
        sound = journal if isinstance(journal, SoundJournal) else None
        for entry in sound.entries(self.reach) if sound else journal.entries():
            between_entries()
            if number := entry.round_of:
                numbers = [number]
            else:
                if entry.body.why == RESTORED and self.reach:  # What we took in may be lost now.
                    return GameIndex().read_on(journal, lines, between_entries)
                numbers = entry.numbers
                lost += [entry.position] * (entry.body.why == LOST)
                if entry.body.why == Why.BACK and numbers:
                    backs.append((entry.position, max(numbers)))
                if entry.body.latest.get("grade") == entry.position:  # cheaper than decoding it
                    facts = (fact for fact in entry.facts if isinstance(fact, GivenAway))
                    graded |= {game_key(fact.game): (fact.gold, fact.silver) for fact in facts}
            for number in numbers:
                if entry.position >= positions.get(number, 0):
                    positions[number] = entry.position
                    if not sound:
                        lines[number] = entry.line

        def changed() -> Iterator[GameInBrief]:
            for key, points in graded.items():
                yield from (game._replace(given_away=points) for game in self.games.with_key(key))
            for number in sorted(positions):
                between_entries()
                position = positions.pop(number)  # The rows take the room that this frees.
                entry = sound.database.at(position) if sound else Entry(position, lines[number])
                game = in_brief(entry.game(number), position)
                yield game._replace(given_away=graded.get(game.key) or self._grade(game.key))

        try:
            games = self.games.including(changed()) if positions or graded else self.games
            grades = self.grades + b"".join(_GRADE.pack(key, *it) for key, it in graded.items())
        except error as cause:
            raise NewerStore("a number that is out of range") from cause
        # A game that was dealt, and then given up for the one before it, is no game.
        games = games.without(
            game.number
            for game in (games.unfinished() if backs else ())
            if not game.rounds and any(at > game.position and to < game.number for at, to in backs)
        )
        reach = journal.last.position
        return GameIndex(reach, _witness(sound, reach) if sound else 0, games, grades, tuple(lost))

    def _grade(self, key: bytes) -> tuple[float, float] | None:
        at = self.grades.rfind(key)
        return None if at < 0 else _GRADE.unpack_from(self.grades, at)[1:]


def load(folder: Folder, journal: SoundJournal) -> GameIndex:
    """An empty one, unless the file is whole and was made from this journal."""
    with suppress(OSError, error), folder.index.open("rb") as file:
        checksum, reach, witness, *lengths = _HEAD.unpack(file.read(_HEAD.size))
        if sum(lengths) < _LONGEST:
            rows, grades, lost = parts = [file.read(length) for length in lengths]
            if checksum == _checksum(reach, witness, lengths, parts):
                index = GameIndex(reach, witness, GameList(rows), grades, tuple(array("I", lost)))
                return index if index.fits(journal) else GameIndex()
    return GameIndex()


def reach(folder: Folder, journal: SoundJournal) -> int:
    """That of `load`, without the memory that it takes."""
    with suppress(OSError, error), folder.index.open("rb") as file:
        checksum, reach, witness, *lengths = _HEAD.unpack(file.read(_HEAD.size))
        parts = iter(partial(file.read, 65_536), b"")
        if checksum == _checksum(reach, witness, lengths, parts):
            return int(reach) if GameIndex(reach, witness).fits(journal) else 0
    return 0


def save(folder: Folder, index: GameIndex) -> None:
    """Only for whoever has the folder's lock. Where it fails, readers are slower, and no more."""
    parts = [index.games.rows, index.grades, array("I", index.lost).tobytes()]
    lengths = [len(part) for part in parts]
    checksum = _checksum(index.reach, index.witness, lengths, parts)
    head = _HEAD.pack(checksum, index.reach, index.witness, *lengths)
    drafting = Folder(folder.path, durable=False).drafting(folder.new_index)
    with suppress(OSError):
        with drafting, folder.new_index.open("wb") as file:
            file.writelines((head, *parts))
        folder.new_index.replace(folder.index)


def _checksum(
    reach: int, witness: int, lengths: Sequence[int], parts: Iterable[bytes | bytearray]
) -> int:
    checksum = zlib.crc32(_HEAD.pack(_SEED, reach, witness, *lengths))
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    return checksum


def _witness(journal: SoundJournal, position: int) -> int:
    """It covers that entry and the table's whole memory by then, and outlasts an erasure."""
    last = journal.database.at(position) if position else ORIGIN
    entries = (last, *map(journal.database.at, sorted(last.body.latest.values())))
    return zlib.crc32(array("I", (entry.fingerprint for entry in entries)))
