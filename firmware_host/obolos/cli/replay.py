from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

import click

from obolos.cli.common import read_input
from obolos.cli.score import print_score
from obolos.files import BadFile, read_record
from obolos.rules import Game
from obolos.system.whole_files import write_whole

if TYPE_CHECKING:
    from PIL.Image import Image

    from obolos.testing import SimulatedTable

SCALE, MARGIN = 4, 4  # the margin is in the panel's pixels
BID_MS, SEAL_MS, RESULT_MS, LAST_MS = 1000, 600, 1800, 5000


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the game as JSON.")
@click.option(
    "--gif",
    metavar="FILE",
    type=click.Path(dir_okay=False, readable=False, path_type=Path),
    help="Write the panel's pictures as an animation.",
)
def replay(file: str, as_json: bool, gif: Path | None) -> None:
    """Play a game record through the real drivers, on emulated wires.

    It prints what `score` would, from the game that the table stored. No data folder is touched.
    Give - to read standard input.
    """
    record = read_record(read_input(file))
    if gif and not gif.parent.is_dir():
        raise BadFile(f"cannot write {gif}: there is no folder {gif.parent}")
    if gif and gif.exists() and file != "-" and gif.samefile(file):
        raise BadFile(f"{gif} is the record itself: give --gif another name")
    from obolos.testing import open_table  # only now: the help lists every command

    with open_table(record.deal, wires=True, grace_ms=0) as table:
        frames = [(table.picture(), ms) for ms in _play(table, record, filmed=bool(gif))]
        game = table.game
    if gif:
        try:
            write_whole(gif, _animation(frames))
        except OSError as error:
            raise BadFile(f"cannot write {gif}: {str(error.strerror).lower()}") from error
    print_score(game, as_json)


def _play(table: SimulatedTable, record: Game, *, filmed: bool) -> Iterator[int]:
    """Pauses at each picture that is worth showing, and gives its milliseconds."""
    for gold, silver in record.bids:
        yield BID_MS
        table.gold.bids(gold)
        yield SEAL_MS
        table.silver.bids(silver)
        yield RESULT_MS
        if filmed:  # or else the next coin simply takes the place of the last
            table.stage.leap(RESULT_MS / 1000)
            table.clear_up()
    yield LAST_MS


def _animation(frames: list[tuple[Image, int]]) -> bytes:
    from PIL import ImageOps

    framed = (ImageOps.expand(picture, MARGIN) for picture, _ in frames)
    first, *rest = (each.resize((each.width * SCALE, each.height * SCALE)) for each in framed)
    times = [ms for _, ms in frames]
    first.save(
        gif := BytesIO(),
        "GIF",
        save_all=True,
        append_images=rest,
        duration=times if rest else times[0],
        loop=0,
    )
    return gif.getvalue()
