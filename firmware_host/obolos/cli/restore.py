import signal
from pathlib import Path

import click

from obolos.cli.backup import contents
from obolos.cli.common import data_option
from obolos.store.backup_file import Backup, read
from obolos.store.errors import BadBackup
from obolos.store.restoring import restore_backup


@click.command()
@click.argument("file")
@data_option
def restore(file: str, data: Path) -> None:
    """Put the backup in FILE in the place of all that the table stores.

    FILE comes from `obolos backup` or the table's menu, or is a good-copy.log. Give - to read
    standard input. It is checked whole first, and what it replaces is kept in the data folder,
    as replaced-N. The scoreboard is left off. A running table is not touched: stop it first.
    """
    backup = _read(file)
    kept = restore_backup(data, backup, committing=_ignore_ctrl_c)
    click.echo(f"Restored {contents(backup)} in {click.format_filename(data)}.")
    if kept:
        click.echo(f"What was there is kept in {click.format_filename(kept)}.")


def _ignore_ctrl_c() -> None:
    """It is too late to stop, and "Aborted!" would say that nothing had changed."""
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    click.get_current_context().call_on_close(lambda: signal.signal(signal.SIGINT, before))


def _read(file: str) -> Backup:
    name = "standard input" if file == "-" else click.format_filename(file)
    try:
        with click.open_file(file, "rb") as stream:
            return read(stream, to_keep=False)
    except OSError as error:
        raise BadBackup(f"cannot read {name}: {str(error.strerror).lower()}") from error
    except BadBackup as error:
        raise BadBackup(f"{name} {error}. Nothing was changed") from error
