"""`obolos review`: where a game was won and lost."""

from __future__ import annotations

import json
import re
from pathlib import Path

import click

from obolos.charon.findings import Review
from obolos.cli.common import data_option, language_option, read_input
from obolos.cli.solve import progress_bar
from obolos.club.counted import as_counted
from obolos.files.records import read_record
from obolos.model.sitting import Sitting
from obolos.reports.audience import Audience, audience_of
from obolos.rules import Colour, ObolosError
from obolos.store.history import stored_game, stored_history, stored_memory
from obolos.words.language import language_of


@click.command()
@click.argument("source", metavar="FILE_OR_GAME")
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
    source: str, side: str | None, as_json: bool, html: str | None, language: str | None, data: Path
) -> None:
    """Show what a finished game has to teach, and where it was won and lost.

    FILE_OR_GAME is a game record, - for standard input, or a number from `obolos history`.
    The lessons come first, then each bid's cost and the better coin, then the chance of winning.
    """
    from obolos.charon import hindsight  # NumPy is too slow for `obolos --help`
    from obolos.reports import review_html, review_text

    if as_json and html == "-":
        raise click.UsageError("--json and --html - both want standard output: choose one")
    sitting = stored_game(data, int(source)) if re.fullmatch("[0-9]{1,18}", source) else None
    game = sitting.game if sitting else read_record(read_input(source), order_matters=True)
    if html and html != "-" and _same_file(Path(html), Path(source)):
        raise ObolosError(f"the page would overwrite the record {source}: give it another name")
    with progress_bar("Reviewing") as progress:
        found = hindsight.review(game, progress)
    colour, spoken = Colour(side) if side else None, language_of(language)
    reader = _stored_reader(sitting, found, colour, data) if sitting else Audience(side=colour)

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


def _stored_reader(sitting: Sitting, found: Review, side: Colour | None, data: Path) -> Audience:
    games, points_by_game = stored_history(data)
    counted_games = filter(None, map(as_counted, games))
    return audience_of(
        sitting, found, stored_memory(data).roster, side, counted_games, points_by_game
    )


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:
        return False
