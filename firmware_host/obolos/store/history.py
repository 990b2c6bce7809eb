"""The one reader of the games in a store. Nothing here changes the journal."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from obolos.club.brief import GameInBrief
from obolos.club.game_list import GameList
from obolos.model.facts import Memory
from obolos.model.sitting import Sitting
from obolos.store import game_index
from obolos.store.entry import ORIGIN, Entry
from obolos.store.errors import NoSuchGame, StoreUnavailable
from obolos.store.examination import SoundJournal
from obolos.store.folder import Folder
from obolos.store.game_index import GameIndex
from obolos.store.lookup import look_up
from obolos.store.reading import Journal, log, read_store


class Follower:
    """Keeps up with a store, reading only what is new. It starts from the index of games.

    With `thorough` it also checks the entries that the index covers, and so meets any damage.
    With `keeps_index` it brings the index up to date, while this process is the folder's writer.
    `between_entries` may raise to end a long read.
    """

    def __init__(
        self,
        data: Path,
        *,
        thorough: bool = False,
        keeps_index: bool = False,
        between_entries: Callable[[], None] = lambda: None,
    ) -> None:
        self.memory, self.games = Memory(), GameList()
        self._data, self._folder, self._between_entries = data, Folder(data), between_entries
        self._thorough, self._keeps_index = thorough, keeps_index
        self._warned: set[str] = set()
        self._index, self._last, self._news = GameIndex(), ORIGIN, False
        self._lines: dict[int, bytes] = {}  # each game's last entry, if the store was damaged
        self._salvaged_at: object = None  # and then the folder's stamp

    def catch_up(self) -> bool:
        """True if there was news. After `DamagedStore` or `StoreUnavailable`, try again."""
        if self._folder.stamp(self._folder.copy) != self._salvaged_at and self._read(()) is None:
            self._news |= self._last is not ORIGIN
            self.memory, self.games = Memory(), GameList()
            self._index, self._last = GameIndex(), ORIGIN
        news, self._news = self._news, False
        return news

    def paced(self, games: GameList) -> Iterator[GameInBrief]:
        """For a pass over thousands, which `between_entries` may end as it does a long read."""
        for game in games:
            self._between_entries()
            yield game

    def stamp(self) -> object:
        """Far cheaper than `catch_up`. It changes as a save begins, which is before it is news."""
        return self._folder.stamp()

    def whole(self, numbers: Iterable[int]) -> Iterator[tuple[Sitting, GameInBrief]]:
        """Those of these games that there are, decoded one at a time.

        They are as they stood at the last `catch_up`, unless damage is met on the way to them or
        another store has taken this one's place. Then all is read again.
        """
        wanted = list(filter(self.games.get, numbers))
        salvaged = self._salvaged_at is not None
        found = self._fetch(None, wanted) if salvaged or not wanted else self._read(wanted)
        if found is None:
            raise StoreUnavailable(f"the store in {self._folder.path} went as it was read")
        return ((Entry(game.position, line).game(game.number), game) for game, line in found)

    def sittings(self, numbers: Iterable[int]) -> list[Sitting]:
        return [sitting for sitting, _ in self.whole(numbers)]

    def sitting(self, number: int) -> Sitting:
        if not (found := self.sittings([number])):
            numbers = self.games.numbers
            has = f"games {numbers[0]} to {numbers[-1]}" if numbers else "no games"
            has = f"only game {numbers[0]}" if len(numbers) == 1 else has
            raise NoSuchGame(f"there is no game {number}: {self._data} holds {has}")
        return found[0]

    def warn(self, warning: str) -> None:
        """Once, however often the store is read."""
        if warning not in self._warned:
            self._warned.add(warning)
            log.warning("%s", warning)

    def _read(self, numbers: Sequence[int]) -> list[tuple[GameInBrief, bytes]] | None:
        """With no numbers, this reads on. None if there is no store."""
        stamp = self._folder.stamp(self._folder.copy)

        def use(journal: Journal) -> list[tuple[GameInBrief, bytes]]:
            sound = journal if isinstance(journal, SoundJournal) else None
            continues = bool(sound and self._index.fits(sound))
            if not (continues and (numbers or journal.last == self._last)):
                self._read_on(journal, continues)
            self._salvaged_at = None if sound else stamp
            if sound and self._keeps_index and self._folder.written_here:
                self._keep_index(sound)
            return self._fetch(sound, numbers)

        return read_store(self._folder, use, self.warn)

    def _read_on(self, journal: Journal, continues: bool) -> None:
        index = self._index if continues else GameIndex()
        if isinstance(journal, SoundJournal) and not continues:
            index = game_index.load(self._folder, journal)
            for _ in journal.database.between(1, index.reach if self._thorough else 0):
                pass
        lines: dict[int, bytes] = {}
        index = index.read_on(journal, lines, self._between_entries)
        self.memory = journal.recall()
        self._news |= (journal.last, index.games) != (self._last, self.games)
        self._index, self.games, self._last, self._lines = index, index.games, journal.last, lines
        if index.lost:
            self._warn_of_losses(index.lost)

    def _fetch(
        self, journal: SoundJournal | None, numbers: Iterable[int]
    ) -> list[tuple[GameInBrief, bytes]]:
        return [
            (game, journal.database.at(game.position).line if journal else self._lines[game.number])
            for game in filter(None, map(self.games.get, numbers))
        ]

    def _keep_index(self, journal: SoundJournal) -> None:
        kept = game_index.reach(self._folder, journal)
        if self._index.reach - kept >= (game_index.LAG if kept else 1):
            game_index.save(self._folder, self._index)

    def _warn_of_losses(self, lost: Sequence[int]) -> None:
        """Each entry holds its game whole, so only a loss after a game's last entry shows."""
        ends = sorted((game.position, game.number, game.over) for game in self.games)
        doubtful = {ends[at - 1] for gap in lost if (at := bisect(ends, (gap,)))}
        for position, number, over in sorted(doubtful, key=lambda end: end[1]):
            if position + 1 in lost or not over:
                self.warn(f"Game {number} may lack its last moves, which damage destroyed.")


def stored_history(data: Path, *, thorough: bool = False) -> Follower:
    follower = Follower(data, thorough=thorough)
    follower.catch_up()
    return follower


def stored_games(data: Path) -> list[Sitting]:
    history = stored_history(data, thorough=True)
    return history.sittings(history.games.numbers)


def stored_game(data: Path, number: int) -> Sitting:
    def with_no_index(journal: Journal) -> Sitting | None:
        """The table's loop asks this, and cannot wait for an index to be made."""
        if isinstance(journal, SoundJournal) and not game_index.reach(folder, journal):
            return look_up(journal, number)
        return None

    history, folder = Follower(data), Folder(data)
    if game := read_store(folder, with_no_index, history.warn):
        return game
    history.catch_up()
    return history.sitting(number)


def stored_memory(data: Path) -> Memory:
    return read_store(Folder(data), lambda journal: journal.recall()) or Memory()
