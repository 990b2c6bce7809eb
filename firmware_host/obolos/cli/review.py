"""`obolos review`: where a game was won and lost."""

from __future__ import annotations

import json
import re
from pathlib import Path
from shlex import quote

import click

from obolos.charon.findings import UnfinishedGame, check_finished
from obolos.cli.common import data_option, games_folder, language_option, read_input
from obolos.cli.solve import progress_bar
from obolos.files.records import read_record
from obolos.reports.audience import Audience, audience_of
from obolos.rules import Colour, ObolosError
from obolos.store.history import Follower, stored_history
from obolos.words.language import language_of


@click.command()
@click.argument("source", metavar="[FILE_OR_GAME]", required=False)
@click.option(
    "--as",
    "side",
    type=click.Choice([colour.value for colour in Colour], case_sensitive=False),
    help="Tell it from this side. Default: yours in a stored game against Charon, else neither.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option(
    "--html",
    type=click.Path(dir_okay=False, allow_dash=True),
    metavar="FILE",
    help="Also write one self-contained page with a chart. With -, print only the page.",
)
@language_option("The language of the text and the page. Default: English.")
@data_option
def review(
    source: str | None,
    side: str | None,
    as_json: bool,
    html: str | None,
    language: str | None,
    data: Path,
) -> None:
    """Show what a finished game has to teach, and where it was won and lost.

    FILE_OR_GAME is a game record, - for standard input, or a number from `obolos history`.
    Without it, the last finished game is reviewed.
    The lessons come first, then each bid's cost and the better coin, then the chance of winning.
    """
    from obolos.charon import hindsight  # NumPy is too slow for `obolos --help`
    from obolos.reports import review_html, review_text

    if as_json and html == "-":
        raise click.UsageError("--json and --html - both want standard output: choose one")
    history = sitting = None
    if source is None or re.fullmatch("[0-9]{1,18}", source):
        history = stored_history(data := games_folder(data))
        sitting = history.sitting(int(source) if source else _last_finished(history, data))
        game = sitting.game
        solving = f"obolos export {sitting.number} | obolos solve --record -"
    else:
        game = read_record(read_input(source), order_matters=True)
        solving = f"obolos solve --record {quote(source)}"
    try:
        check_finished(game)
    except UnfinishedGame as error:
        raise UnfinishedGame(f"{error}. For the best bids from here on: {solving}") from None
    if html and html != "-" and source and _same_file(Path(html), Path(source)):
        raise ObolosError(f"the page would overwrite the record {source}: give it another name")
    with progress_bar("Reviewing") as progress:
        found = hindsight.review(game, progress)
    colour, spoken = Colour(side) if side else None, language_of(language)
    reader = Audience(side=colour)
    if history and sitting:
        reader = audience_of(sitting, found, history.memory.roster, colour, history.games)

    if html is not None:
        page = review_html.as_html(found, spoken, **reader).encode()
        if html == "-":
            click.echo(page, nl=False)
            return
        try:
            Path(html).write_bytes(page)
        except OSError as error:
            raise ObolosError(f"cannot write {html}: {error.strerror}") from error
    if as_json:
        click.echo(json.dumps(found.to_json(), indent=2))
    else:
        click.echo(review_text.as_text(found, spoken, **reader))


def _last_finished(history: Follower, data: Path) -> int:
    if not (game := next((each for each in reversed(history.games) if each.result), None)):
        raise ObolosError(f"no game in {data} is finished: give a record, or another --data")
    click.echo(f"Reviewing game {game.number}, the last that was finished.", err=True)
    return game.number


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False
