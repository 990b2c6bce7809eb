"""What a list of players asks for, and what that makes of a roster."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from obolos.model.players import BadPlayer, Player, Roster, clean_name
from obolos.model.tags import Enrolment, Uid


@dataclass(frozen=True, slots=True)
class ListedPlayer:
    """One row of a list. What it leaves as None stays as it is."""

    where: str  # such as "line 3"
    name: str
    token: Uid | None = None
    language: str | None = None
    was: str | None = None  # the player's present name, if the row renames them


def with_listed(roster: Roster, rows: Iterable[ListedPlayer], pieces: Enrolment) -> Roster:
    """The roster with these rows applied, or `BadPlayer`, which names the row.

    A row means the player whom it renames, else the one with its token, else the one with its name.
    """
    seen: dict[int, ListedPlayer] = {}
    for row in rows:
        try:
            player = _player(roster, row, pieces)
            if earlier := seen.get(player.id):
                raise BadPlayer(f"this player, or their token, is on {earlier.where} too")
            roster, seen[player.id] = roster.including(player), row
        except BadPlayer as error:
            raise BadPlayer(f"{row.where}: {error}") from None
    return roster


def _player(roster: Roster, row: ListedPlayer, pieces: Enrolment) -> Player:
    name = clean_name(row.name)
    if piece := pieces.by_uid.get(row.token or ""):
        raise BadPlayer(f"{row.token} is already {piece.kind} {piece.value}")
    known = roster.by_token.get(row.token or "") or roster.named(name)
    if row.was and not (known := roster.named(row.was)):
        raise BadPlayer(f"nobody is called {row.was}, so nobody can be renamed to {name}")
    player = known or roster.newcomer(name)
    return replace(
        player, name=name, token=row.token or player.token, language=row.language or player.language
    )
