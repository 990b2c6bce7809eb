"""Games in brief, packed in rows of one length: ten thousand take under 1 MB, and load at once.

A row is unpacked only when it is asked for. The rows are in the order of the games' numbers.
"""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from struct import Struct
from typing import Any

from obolos.club.brief import KEY_LENGTH, GameInBrief, Rival
from obolos.model.players import Player, Roster
from obolos.model.sitting import Dealt, Level, Mark
from obolos.rules import ROUNDS

# A row begins with these numbers, which can be searched without unpacking it.
_COLUMNS = ("number", "position", "evening", "gold", "silver", "rounds", "reviewed")
_ROW = Struct(f"={len(_COLUMNS)}i 2h ?B?B ??2h 6x q {KEY_LENGTH}s 2d")
_LEVELS: dict[int, Rival] = {-place: level for place, level in enumerate(Level, 1)}
_CODES = {level: code for code, level in _LEVELS.items()}
_DEALT = tuple(Dealt)
_MARKS = tuple(
    frozenset(mark for bit, mark in enumerate(Mark) if bits >> bit & 1)
    for bits in range(2 ** len(Mark))
)
LAYOUT = " ".join((_ROW.format, *GameInBrief._fields, *Level, *Dealt, *Mark))


@dataclass(frozen=True)
class GameList:
    rows: bytes | bytearray = b""  # never changed, but a copy would double the peak of memory

    def __len__(self) -> int:
        return len(self.rows) // _ROW.size

    def __iter__(self) -> Iterator[GameInBrief]:
        return map(_unpacked, _ROW.iter_unpack(self.rows))

    def __reversed__(self) -> Iterator[GameInBrief]:
        return map(self._at, reversed(range(len(self))))

    @property
    def numbers(self) -> list[int]:
        return self._column("number").tolist()

    def get(self, number: int) -> GameInBrief | None:
        place = self._place(number)
        return game if place < len(self) and (game := self._at(place)).number == number else None

    def before(self, number: int | None) -> GameList:
        return self if number is None else GameList(self.rows[: self._place(number) * _ROW.size])

    def latest(self, most: int) -> GameList:
        return GameList(self.rows[max(0, len(self) - most) * _ROW.size :])

    def of(self, rival: Rival, roster: Roster) -> GameList:
        """With the games of any records that were merged into theirs."""
        olds = (each.old for each in roster.mergers if each.into == rival)
        codes = {_CODES.get(rival, rival), *olds}
        return self._only(sorted({*self._where("gold", codes), *self._where("silver", codes)}))

    def narrowed(
        self, roster: Roster, player: Player | None, evening: int | None, last: int | None
    ) -> GameList:
        """As a command's flags or an address ask. `last` goes by what the others leave."""
        games = self.of(player.id, roster) if player else self
        if evening is not None:
            games = games._only(games._where("evening", {evening} - {0}))
        return games if last is None else games.latest(last)

    def unfinished(self) -> GameList:
        return self._only(self._where("rounds", range(ROUNDS)))

    def unreviewed(self) -> Iterator[GameInBrief]:
        """The latest first."""
        reviewed = self._column("reviewed")
        return (self._at(place) for place in reversed(range(len(self))) if not reviewed[place])

    def with_key(self, key: bytes) -> Iterator[GameInBrief]:
        at = -1
        while (at := self.rows.find(key, at + 1)) >= 0:
            if (game := self._at(at // _ROW.size)).key == key:
                yield game

    def without(self, numbers: Iterable[int]) -> GameList:
        rows = self.rows
        for number in sorted(filter(self.get, numbers), reverse=True):
            at = self._place(number) * _ROW.size
            rows = rows[:at] + rows[at + _ROW.size :]
        return GameList(rows)

    def including(self, games: Iterable[GameInBrief]) -> GameList:
        """Each is added, or takes the place of the game with its number."""
        rows, numbers = bytearray(self.rows), array("i", self._column("number"))
        for game in games:
            place = bisect_left(numbers, game.number)
            end = place + (game.number in numbers[place : place + 1])
            rows[place * _ROW.size : end * _ROW.size] = _packed(game)
            numbers[place:end] = array("i", [game.number])
        return GameList(rows)

    def _at(self, place: int) -> GameInBrief:
        return _unpacked(_ROW.unpack_from(self.rows, place * _ROW.size))

    def _column(self, name: str) -> memoryview:
        numbers = memoryview(self.rows).cast("i")
        return numbers[_COLUMNS.index(name) :: _ROW.size // numbers.itemsize]

    def _place(self, number: int) -> int:
        return bisect_left(self._column("number"), number)

    def _where(self, name: str, values: Container[object]) -> list[int]:
        return [place for place, value in enumerate(self._column(name)) if value in values]

    def _only(self, places: Iterable[int]) -> GameList:
        rows, size = self.rows, _ROW.size
        return GameList(b"".join([rows[place * size : (place + 1) * size] for place in places]))


def _packed(game: GameInBrief) -> bytes:
    gold, silver = (_CODES.get(rival, rival) for rival in game.rivals)
    return _ROW.pack(
        *(game.number, game.position, game.evening, gold, silver, game.rounds),
        *(game.given_away is not None, *game.scores, game.counts, _MARKS.index(game.marks)),
        *(game.opponent_changed, _DEALT.index(game.dealt), game.date is not None),
        *(game.first_leg is not None, *(game.first_leg or (0, 0)), game.date or 0, game.key),
        *(game.given_away or (0, 0)),
    )


def _unpacked(row: Any) -> GameInBrief:
    number, position, evening, gold, silver, rounds, reviewed = row[:7]
    counts, marks, opponent_changed, dealt, dated, mirrors = row[9:15]
    return GameInBrief(
        number,
        position,
        evening,
        (_LEVELS.get(gold, gold), _LEVELS.get(silver, silver)),
        row[7:9],
        rounds,
        counts,
        _MARKS[marks],
        opponent_changed,
        _DEALT[dealt],
        row[15:17] if mirrors else None,
        row[17] if dated else None,
        row[18],
        row[19:] if reviewed else None,
    )
