"""The games and the standings, for a spreadsheet. No UIDs."""

from __future__ import annotations

from collections.abc import Iterable

from obolos.club.brief import GameInBrief, Rival
from obolos.club.standings import Rank
from obolos.files.playerlists import name_cell
from obolos.model.players import Roster
from obolos.model.sitting import Level
from obolos.system.dates import iso_date

_GAMES = (
    "number,date,evening,gold,silver,gold_score,silver_score,result,rounds,counts,dealt,"
    "gold_gave_away,silver_gave_away,notes"
)
_STANDINGS = "name,rating,change,games,wins,draws,losses,given_away,unreviewed"


def games_csv(games: Iterable[GameInBrief], roster: Roster) -> bytes:
    names: dict[Rival, str] = {level: f"Charon ({level})" for level in Level}
    names.update((number, name_cell(player.name)) for number, player in roster.by_id.items())

    def row(game: GameInBrief) -> Iterable[object]:
        # A spreadsheet takes this for a date and a time only with no T and no time zone.
        date = (iso_date(game.date, local=True) or "")[:16].replace("T", " ")
        notes = [*sorted(game.marks), *["opponent_changed"] * game.opponent_changed]
        return (
            *(game.number, date, game.evening or None, *map(names.get, game.rivals), *game.scores),
            *(game.result, game.rounds, "yes" if game.counts else "no", game.dealt),
            *(*map(_points, game.given_away or (None, None)), " ".join(notes)),
        )

    return _sheet(_GAMES, map(row, games))


def standings_csv(ranks: Iterable[Rank]) -> bytes:
    def row(rank: Rank) -> Iterable[object]:
        tally = rank.tally
        return (
            *(name_cell(rank.player.name), rank.rating, round(rank.change), tally.games),
            *(tally.wins, tally.draws, tally.losses, _points(rank.points_per_game)),
            rank.unreviewed,
        )

    return _sheet(_STANDINGS, map(row, ranks))


def _points(points: float | None) -> str | None:
    return None if points is None else f"{points:.2f}"


def _sheet(header: str, rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte order mark, Excel reads names in any script as they are."""
    lines = (",".join(["" if cell is None else str(cell) for cell in row]) for row in rows)
    return "\n".join((header, *lines, "")).encode("utf-8-sig")
