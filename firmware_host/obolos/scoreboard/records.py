"""The store, boiled down to what the scoreboard shows. It blocks, and is for one thread."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from obolos.club.brief import GameInBrief, Rival, in_brief
from obolos.club.elo import Ratings, rated_by
from obolos.club.game_list import GameList
from obolos.club.standings import Rank, standings
from obolos.model.players import Roster
from obolos.model.sitting import Bidding, Level, Sitting
from obolos.reports.as_json import Json, game_json
from obolos.rules import Colour
from obolos.store.folder import UNSAVED
from obolos.store.history import Follower
from obolos.system.lock import in_use


@dataclass(frozen=True)
class Club:
    """All that changes only between games."""

    roster: Roster = field(default_factory=Roster)
    evening: int | None = None
    past: GameList = field(default_factory=GameList)  # all but a game that is being played
    this_evening: Sequence[Rank] = ()
    all_time: Sequence[Rank] = ()
    on_table: GameInBrief | None = None  # the table's own game, if it counts
    changes: dict[Colour, int] = field(default_factory=dict)  # in rating, by that game
    ranked: bool = True  # False: the standings are still those from before the latest change

    @property
    def rated(self) -> list[Rank]:
        """The standings of all time, without the players who have no game."""
        return [rank for rank in self.all_time if rank.tally.games]

    def rating(self, player: Rival) -> int | None:
        if isinstance(player, Level):
            return round(Ratings()[player])
        return next((rank.rating for rank in self.all_time if rank.player.id == player), None)

    def games_before(self, number: int | None, most: int) -> tuple[Sequence[GameInBrief], bool]:
        """Those that are over, oldest first, and whether there are still older ones."""
        over = (game for game in reversed(self.past.before(number)) if game.over and game.rounds)
        found = list(islice(over, most + 1))
        return found[:most][::-1], len(found) > most


@dataclass(frozen=True)
class Snapshot:
    club: Club = field(default_factory=Club)
    in_play: Bidding | None = None
    latest: Json | None = None  # the table's own game, as `obolos history --json` has it
    games: GameList = field(default_factory=GameList)
    readable: bool = True  # False: the store cannot be read now, and this is what it last held
    unsaved: bool = False  # True: the table has played on, and cannot save


class Records:
    def __init__(self, data: Path, between_games: Callable[[], None] = lambda: None) -> None:
        """`between_games` may raise to end a long read."""
        self._data, self._follower = data, Follower(data, between_entries=between_games)
        self._snapshot = Snapshot()
        self._behind = False

    def stamp(self) -> object:
        return self._follower.stamp()

    def glance(self) -> Snapshot:
        """Quickly, so perhaps not `ranked`. The very same object until there is news."""
        follower = self._follower
        self._behind |= follower.catch_up()
        if self._behind:
            own = follower.memory.sitting
            latest = next(iter(self.games_json([own.number] if own else [])), None)
            self._snapshot = Snapshot(self._club(), follower.memory.in_play, latest, follower.games)
            self._behind = False
        # With some patience, since another reader may hold that lock for an instant.
        if (unsaved := in_use(self._data, UNSAVED, patience=0.05)) != self._snapshot.unsaved:
            self._snapshot = replace(self._snapshot, unsaved=unsaved)
        return self._snapshot

    def snapshot(self) -> Snapshot:
        """With the standings, which after a game means going through all the games again."""
        if not (club := self.glance().club).ranked:
            self._snapshot = replace(self._snapshot, club=self._ranked(club))
        return self._snapshot

    def sitting(self, number: int) -> Sitting | None:
        return next(iter(self._follower.sittings([number])), None)

    def games_json(self, numbers: Iterable[int]) -> list[Json]:
        follower = self._follower
        return [
            game_json(sitting, follower.memory.roster, brief.given_away)
            for sitting, brief in follower.whole(numbers)
        ]

    def _club(self) -> Club:
        memory, games, old = self._follower.memory, self._follower.games, self._snapshot.club
        own = memory.sitting
        new = replace(
            old,
            roster=memory.roster,
            evening=memory.latest_evening,
            past=games.without([own.number] if own and not own.over else []),
            on_table=in_brief(own) if own and own.counts else None,
        )
        if new == old:
            return old
        changes = old.changes if new.on_table == old.on_table else {}
        return replace(new, changes=changes, ranked=False)

    def _ranked(self, club: Club) -> Club:
        games, roster, own, paced = club.past, club.roster, club.on_table, self._follower.paced
        rated = rated_by(own, paced(games.before(own.number)), roster) if own else {}
        return replace(
            club,
            this_evening=standings(paced(games), roster, club.evening),
            all_time=standings(paced(games), roster),
            changes={colour: after - before for colour, (before, after) in rated.items()},
            ranked=True,
        )
