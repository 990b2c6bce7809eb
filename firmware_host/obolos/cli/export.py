from pathlib import Path

import click

from obolos.cli.common import data_option, games_folder
from obolos.files.records import write_record
from obolos.store.history import stored_game


@click.command()
@click.argument("game", type=int)
@data_option
def export(game: int, data: Path) -> None:
    """Print a stored game as a record.

    GAME is its number in `obolos history`. `obolos score` reads the record back.
    """
    sitting = stored_game(games_folder(data), game)
    inexact = [place for place, played in enumerate(sitting.played) if not played.exact]
    click.echo(write_record(sitting.game, inexact), nl=False)
