"""`obolos games`: adding a game that was played on paper, and putting one right."""

from collections.abc import Callable
from pathlib import Path

import click

from obolos.cli.common import F, data_option, games_folder, read_input
from obolos.files.records import read_record
from obolos.reports.as_json import names
from obolos.rules import Colour
from obolos.service.sending import send
from obolos.store.history import stored_game, stored_memory
from obolos.table.actions.book import AddGame, AssignGame, VoidGame


def _side(colour: Colour) -> Callable[[F], F]:
    meaning = f'Who played {colour.title()}, as `obolos players` names them. "" is nobody named.'
    return click.option(f"--{colour}", metavar="NAME", help=meaning)


@click.group()
def games() -> None:
    """Add a game that was played on paper, or put a stored one right."""


@games.command("add")
@click.argument("file")
@_side(Colour.GOLD)
@_side(Colour.SILVER)
@data_option
def add_game(file: str, gold: str | None, silver: str | None, data: Path) -> None:
    """Store the finished record in FILE, or - for standard input, as a game played on paper."""
    record = read_record(read_input(file), order_matters=True)
    data = games_folder(data, must_exist=False)
    filed = send(data, AddGame(record, gold or "", silver or "")).filed
    click.echo(f"Added {_told(data, filed)}." if filed else "Added it.")


@games.command("assign")
@click.argument("game", type=int)
@_side(Colour.GOLD)
@_side(Colour.SILVER)
@data_option
def assign_game(game: int, gold: str | None, silver: str | None, data: Path) -> None:
    """Change who played GAME, which is its number in `obolos history`. The ratings follow."""
    if gold is None and silver is None:
        raise click.UsageError("say who played, with --gold NAME, --silver NAME or both")
    send(data := games_folder(data), AssignGame(game, gold, silver))
    click.echo(f"It is now {_told(data, game)}.")


@games.command("void")
@click.argument("game", type=int)
@click.option("--undo", is_flag=True, help="Put it back.")
@data_option
def void_game(game: int, undo: bool, data: Path) -> None:
    """Take GAME out of the standings. It stays in `obolos history`, which gives its number."""
    send(data := games_folder(data), VoidGame(game, undo))
    click.echo(f"{'Put back' if undo else 'Voided'} {_told(data, game)}.")


def _told(data: Path, number: int) -> str:
    sitting = stored_game(data, number)
    named = names(sitting, stored_memory(data).roster)
    if sitting.solo:
        named[sitting.colour(sitting.solo.seat)] = "Charon"
    sides = (f"{named[each] or each.title()} {sitting.game.score(each)}" for each in Colour)
    return f"game {number}: {', '.join(sides)}"
