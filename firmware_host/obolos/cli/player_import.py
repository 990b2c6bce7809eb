"""`obolos players import`."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import click

from obolos.cli.common import data_option, games_folder, read_input
from obolos.files.playerlists import read_players
from obolos.model.languages import LANGUAGES
from obolos.model.players import Player
from obolos.model.requests import PlayerChange
from obolos.service.sending import rehearse, send
from obolos.store.history import stored_memory
from obolos.table.actions.players import ImportPlayers


def _encoding(name: str) -> str:
    try:
        b"name".decode(name, errors="replace")
    except (LookupError, ValueError):
        raise click.BadParameter(f"{name!r} is not an encoding, such as cp1252 or utf-8") from None
    return name


@click.command("import")
@click.argument("file")
@click.option(
    "--name",
    "titles",
    metavar="COLUMN",
    multiple=True,
    help="The column that holds the name. Repeat it to join several, in order.",
)
@click.option(
    "--encoding",
    metavar="NAME",
    type=_encoding,
    help="The file's code page, such as cp1252. Default: detected.",
)
@click.option("--dry-run", is_flag=True, help="Only show what would change.")
@data_option
def import_players(
    file: str, titles: tuple[str, ...], encoding: str | None, dry_run: bool, data: Path
) -> None:
    """Add and rename players from FILE, or - for standard input. Nobody is removed.

    FILE is CSV with a column name, and perhaps uid and language, or a sign-up form's answers.
    A row with a known uid renames that player, who keeps their games; so does one with their
    present name in a column was. At a terminal, it shows the names and asks before it stores any.
    """
    tell = partial(click.echo, err=True)
    rows = read_players(read_input(file), name_titles=titles, encoding=encoding, tell=tell)
    data = games_folder(data, must_exist=False)
    if dry_run or _at_a_terminal():
        changes = rehearse(stored_memory(data), ImportPlayers(rows)).players
        told = {each.now.name: _told(each.was, each.now) for each in changes if each.now}
        click.echo("The list has these names:")
        for row in rows:
            click.echo(f"  {told.get(row.name, f'{row.name} is known already.')}")
        added, changed = _counts(changes)
        summary = f"This would add {added} and change {changed}."
        if dry_run or not changes:
            click.echo(f"{summary} Nothing was stored.")
            return
        if not click.confirm(f"{summary} Go on?"):
            raise click.ClickException("nothing was stored: --name chooses other columns")
    changes = send(data, ImportPlayers(rows)).players
    added, changed = _counts(changes)
    known = len(stored_memory(data).roster.players)
    click.echo(f"Added {added} and changed {changed} of {known} players.")
    for each in changes:
        if each.now:
            click.echo(f"  {_told(each.was, each.now)}")


def _at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _counts(changes: Sequence[PlayerChange]) -> tuple[int, int]:
    """How many are added, and how many changed."""
    added = sum(each.was is None for each in changes)
    return added, len(changes) - added


def _told(was: Player | None, now: Player) -> str:
    news = [] if was else ["is new"]
    if was and was.name != now.name:
        news.append(f"is now {now.name}")
    if now.token != (was and was.token):
        news.append(f"has the token {now.token}")
    if now.language and now.language != (was and was.language):
        news.append(f"reads {LANGUAGES[now.language]}")
    kept = ", and keeps their games" if was and was.name != now.name else ""
    return f"{(was or now).name} {' and '.join(news)}{kept}."
