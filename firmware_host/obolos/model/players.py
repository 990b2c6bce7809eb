"""The people who play at this table under their own names."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cached_property

from obolos.model.seats import BySeat
from obolos.model.tags import Uid
from obolos.rules import ObolosError

NAME_LIMIT = 40
MOST_PLAYERS = 200
NOBODY = 0  # in place of a player's id

MYTHS = (
    *("Ariadne", "Orpheus", "Circe", "Hermes", "Penelope", "Theseus", "Atalanta", "Perseus"),
    *("Daphne", "Icarus", "Calypso", "Jason", "Eurydice", "Nestor", "Iris", "Hector"),
    *("Selene", "Atlas", "Medea", "Castor", "Thetis", "Pollux", "Hecate", "Midas"),
)

_LONGEST_TYPED = 10 * NAME_LIMIT  # accents may be typed apart, and hidden characters are dropped
_JOINERS = "\u200c\u200d"  # invisible, but part of how some scripts spell
# What lists and pages call an unnamed player or the table's own, in each of the languages.
_RESERVED = re.compile(
    r"gold|silver|silber|or|argent|oro|plata|argento|złoto|srebro|ゴールド|シルバー"
    r"|(?:charon|caronte|カロン)(?:\W*$|\s*[^\w\s].*|\s+(?:easy|simple|medium|hard|perfect))"
)


class BadPlayer(ObolosError, ValueError):
    """A name or a token that cannot be used."""


class NameTaken(BadPlayer):
    def __init__(self, name: str) -> None:
        self.name = name
        super().__init__(f"there is already a player called {name}")


class NameReserved(BadPlayer):
    def __init__(self, name: str) -> None:
        self.name = name
        super().__init__(f"the table itself uses {name} for a player: add a surname or an initial")


def clean_name(text: str) -> str:
    """One line of visible text: nothing in it can move a cursor or reverse what follows."""
    spaced = " ".join(text.split())
    if len(spaced) > _LONGEST_TYPED:  # normalising a long run of accents takes seconds
        raise BadPlayer(f"a name has at most {NAME_LIMIT} characters, and this has {len(spaced)}")
    spaced = unicodedata.normalize("NFC", spaced)
    hidden = ("Cc", "Cf", "Cs")
    kept = (each for each in spaced if each in _JOINERS or unicodedata.category(each) not in hidden)
    name = " ".join("".join(kept).split()).strip(_JOINERS + " ")
    if not name:
        raise BadPlayer("a name cannot be empty")
    if len(name) > NAME_LIMIT:
        raise BadPlayer(f"a name has at most {NAME_LIMIT} characters, and this has {len(name)}")
    return name


@dataclass(frozen=True, slots=True)
class Player:
    id: int  # games refer to this, so a player keeps them through a new name or token
    name: str
    token: Uid | None = None
    language: str | None = None
    large_print: bool = False


@dataclass(frozen=True, slots=True)
class Merger:
    """Two records were one person's. Stored games keep the old id."""

    old: int
    into: int


@dataclass(frozen=True)
class Roster:
    players: tuple[Player, ...] = ()
    last_id: int = NOBODY  # an id is never used again, so a removed player's games stay unnamed
    mergers: tuple[Merger, ...] = ()  # they outlast a removal, which then moves no other's rating

    @cached_property
    def by_id(self) -> dict[int, Player]:
        own = {player.id: player for player in self.players}
        return own | {each.old: own[each.into] for each in self.mergers if each.into in own}

    def current(self, player_id: int) -> int:
        """The id that this one has been merged into, or else itself."""
        return next((each.into for each in self.mergers if each.old == player_id), player_id)

    @cached_property
    def by_token(self) -> dict[Uid, Player]:
        return {player.token: player for player in self.players if player.token}

    @cached_property
    def _by_name(self) -> dict[str, Player]:
        return {player.name.casefold(): player for player in self.players}

    def named(self, name: str) -> Player | None:
        return self._by_name.get(name.casefold())

    def called(self, typed: str) -> Player:
        """For a name that somebody asks about. Raises `BadPlayer` if nobody has it."""
        if not (player := self.named(name := clean_name(typed))):
            raise BadPlayer(f"there is no player called {name}")
        return player

    def alphabetical(self) -> list[Player]:
        return sorted(self.players, key=lambda player: player.name.casefold())

    def current_ids(self, ids: BySeat) -> BySeat:
        return BySeat(self.current(ids.near), self.current(ids.far))

    def newcomer(self, name: str, token: Uid | None = None) -> Player:
        """Somebody who is not on the roster yet."""
        return Player(self.last_id + 1, name, token)

    def including(self, player: Player) -> Roster:
        """With this player added, or changed."""
        if (other := self.named(player.name)) and other.id != player.id:
            raise NameTaken(other.name)
        if not other and _RESERVED.fullmatch(player.name.casefold()):  # an older store's may stay
            raise NameReserved(player.name)
        if (other := self.by_token.get(player.token or "")) and other.id != player.id:
            raise BadPlayer(f"that token is already {other.name}'s")
        players = {each.id: each for each in self.players} | {player.id: player}
        if len(players) > MOST_PLAYERS:
            raise BadPlayer(f"a table knows at most {MOST_PLAYERS} players")
        return replace(self, players=tuple(players.values()), last_id=max(self.last_id, player.id))

    def without(self, player_id: int) -> Roster:
        return replace(self, players=tuple(each for each in self.players if each.id != player_id))

    def merging(self, old: Player, into: Player) -> Roster:
        """`into` keeps its name, and takes the other's token and language if it has none."""
        both = replace(into, token=into.token or old.token, language=into.language or old.language)
        olds = (each.old for each in self.mergers if each.into == old.id)
        moved = [Merger(each, into.id) for each in (*olds, old.id)]
        mergers = *(each for each in self.mergers if each.into != old.id), *moved
        return replace(self.without(old.id).including(both), mergers=mergers)

    def unused_myths(self) -> list[str]:
        """Never empty: once the myths run out, they come round again with a number."""
        for turn in range(1, MOST_PLAYERS):
            names = MYTHS if turn == 1 else [f"{name} {turn}" for name in MYTHS]
            if unused := [name for name in names if not self.named(name)]:
                return unused
        raise AssertionError("there are more names than players")
