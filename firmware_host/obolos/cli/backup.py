import sys
from pathlib import Path

import click

from obolos.cli.common import data_option, games_folder
from obolos.store.backup import take
from obolos.store.backup_file import Backup, precedes
from obolos.store.folder import Folder
from obolos.system.whole_files import write_whole


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, readable=False, allow_dash=True))
@click.option("--force", is_flag=True, help="Replace FILE, whatever it holds.")
@data_option
def backup(file: str, force: bool, data: Path) -> None:
    """Write all that the table stores to FILE: games, tags, players and settings.

    The table may be running. An earlier backup of the same store is replaced, once the new one is
    whole. Only you can read FILE. Give - for standard output. `obolos restore` puts a backup back.
    """
    data = games_folder(data)
    if file == "-":
        if sys.stdout.isatty():
            raise click.UsageError("a backup is not text: name a file, or redirect the output")
        click.echo(take(data).file, nl=False)
        return
    name, taken = click.format_filename(file), take(data)
    try:
        _write(Path(file), taken, data, force)
    except OSError as error:
        raise click.ClickException(f"cannot write {name}: {str(error.strerror).lower()}") from error
    click.echo(f"Backed up {contents(taken)} to {name}.")


def contents(backup: Backup) -> str:
    games = "1 game" if backup.games == 1 else f"{backup.games or 'no'} games"
    return f"the tags, players, settings and {games}"


def _write(file: Path, backup: Backup, data: Path, force: bool) -> None:
    folder = Folder(data.resolve())
    if file.exists() and not file.is_file():  # a pipe or a device
        file.write_bytes(backup.file)
        return
    if file.resolve() in (*folder.files, folder.incoming, folder.index, *folder.path.glob("lock*")):
        raise click.ClickException(f"{file.name} is one of the store's own files: name another")
    if not force and file.exists() and file.stat().st_size:
        with file.open("rb") as old:
            if not precedes(old, backup):
                raise click.ClickException(
                    f"{click.format_filename(file)} is not an earlier backup of this store, and "
                    "was left as it is. Name another file, or give --force to replace it. "
                    "To put a backup back, use `obolos restore`"
                )
    write_whole(file.resolve(), backup.file, private=True)
