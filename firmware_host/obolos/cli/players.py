import json
from collections.abc import Iterator
from pathlib import Path

import click
from click.core import ParameterSource

from obolos.cli.common import data_option, games_folder, one_format
from obolos.cli.player_import import import_players
from obolos.club.standings import Rank, standings
from obolos.files.playerlists import write_players
from obolos.model.players import clean_name
from obolos.model.sitting import Level
from obolos.reports.as_csv import standings_csv
from obolos.reports.as_json import rank_json
from obolos.service.sending import send
from obolos.store.history import stored_history, stored_memory
from obolos.table.actions.players import AddPlayer, MergePlayers, RemovePlayer

_ROW = "{:>6}  {:>6}  {:>5}  {:>4}  {:>5}  {:>9}  {}"


@click.group(invoke_without_command=True)
@data_option
@click.option("--evening", is_flag=True, help="Only the latest evening's games.")
@click.option("--player", metavar="NAME", help="Only this player, with their head to head.")
@click.option("--json", "as_json", is_flag=True, help="Print the standings as a JSON list.")
@click.option("--csv", "as_csv", is_flag=True, help="Print them for a spreadsheet.")
@click.pass_context
def players(
    context: click.Context,
    data: Path,
    evening: bool,
    player: str | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Show the standings, or add, merge and remove named players."""
    if context.invoked_subcommand:
        if context.get_parameter_source("data") is ParameterSource.COMMANDLINE:
            context.default_map = {context.invoked_subcommand: {"data": data}}
        return
    one_format(as_json, as_csv)
    history = stored_history(data := games_folder(data))
    memory = history.memory
    asked = None if player is None else memory.roster.called(player)
    ranks = standings(history.games, memory.roster, memory.latest_evening if evening else None)
    ranks = [rank for rank in ranks if asked in (None, rank.player)]
    if as_json:
        click.echo(json.dumps([rank_json(rank) for rank in ranks]))
    elif as_csv:
        click.echo(standings_csv(ranks), nl=False)
    elif ranks:
        click.echo("\n".join((*_table(ranks), *(_head_to_head(ranks[0]) if asked else ()))))
    elif asked:
        click.echo(f"{asked.name} has not finished a game this evening.")
    else:
        nobody = "Nobody named has finished a game this evening" if evening else "Nobody is named"
        click.echo(f"{nobody} in {click.format_filename(data)}.")


players.add_command(import_players)


@players.command("export")
@data_option
def export_players(data: Path) -> None:
    """Print the players as a list that `import` reads back."""
    # With a byte order mark, a spreadsheet reads names in any script as they are.
    text = write_players(stored_memory(games_folder(data)).roster)
    click.echo(text.encode("ascii" if text.isascii() else "utf-8-sig"), nl=False)


@players.command("add")
@click.argument("name")
@data_option
def add_player(name: str, data: Path) -> None:
    """Add a player called NAME. The table's menu can give them a token."""
    send(games_folder(data, must_exist=False), AddPlayer(name := clean_name(name)))
    click.echo(f"Added {name}.")


@players.command("merge")
@click.argument("name")
@click.argument("into")
@data_option
def merge_players(name: str, into: str, data: Path) -> None:
    """Make one player of two records of the same person. INTO gets the games of NAME."""
    send(games_folder(data), MergePlayers(name := clean_name(name), into := clean_name(into)))
    click.echo(f"{into} now has the games of {name}.")


@players.command("remove")
@click.argument("name")
@data_option
def remove_player(name: str, data: Path) -> None:
    """Remove the player called NAME. Their games stay, unnamed."""
    send(games_folder(data), RemovePlayer(name := clean_name(name)))
    click.echo(f"Removed {name}. Their games stay, unnamed.")
    click.echo("Older backups, and stores that were set aside, still hold the name.")


def _table(ranks: list[Rank]) -> Iterator[str]:
    """The name comes last, so that no script's width can push the columns about."""
    yield _ROW.format("Rating", "Change", "Games", "Wins", "Draws", "Gave away", "Name")
    for rank in ranks:
        tally, points = rank.tally, rank.points_per_game
        figures = rank.rating, f"{round(rank.change):+}", tally.games, tally.wins, tally.draws
        yield _ROW.format(*figures, "" if points is None else f"{points:.1f}", rank.player.name)
    if any(rank.unreviewed for rank in ranks):
        yield '\nGames not yet reviewed, which "Gave away" leaves out'
        yield from (
            f"{rank.unreviewed:>6}  {rank.player.name}" for rank in ranks if rank.unreviewed
        )


def _head_to_head(rank: Rank) -> Iterator[str]:
    if rank.against:
        yield "\nHead to head (won, drawn, lost)"
    for rival, tally in rank.against.items():
        other = f"Charon ({rival})" if isinstance(rival, Level) else rival.name
        yield f"{tally.wins:>6}{tally.draws:>4}{tally.losses:>4}  against {other}"
