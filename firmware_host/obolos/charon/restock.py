"""Regenerates the stock of fair deals and its opening book: `python -m obolos.charon.restock`."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from pathlib import Path
from random import Random
from zipfile import ZipFile

import click

from obolos.charon.book import BOOK, write_page
from obolos.charon.openings import page_of
from obolos.charon.solver.objective import Objective
from obolos.charon.solver.solution import Solution, solve
from obolos.charon.stock import FAIR, STOCK
from obolos.model.evenness import guessed_margin
from obolos.rules import Deal
from obolos.system.output import guard_output


def find_fair_deals(rng: Random) -> Iterator[Solution]:
    """Different fair deals without end, each solved for the win.

    Two cheap sieves spare most of the solving. Only the exact win value admits a deal.
    """
    seen: set[Deal] = set()
    while True:
        deal = Deal.shuffled(rng)
        if deal in seen or abs(guessed_margin(deal)) > 1.5:
            continue
        seen |= {deal, deal.mirrored()}
        if abs(solve(deal, Objective.MARGIN).value()) > 1.2:
            continue
        if abs((solution := solve(deal, Objective.WIN)).value()) <= FAIR:
            yield solution


@click.command()
@click.option("--count", type=click.IntRange(min=1), default=300, show_default=True)
@click.option("--seed", default=1, show_default=True, help="The same seed finds the same deals.")
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default=STOCK,
    help="Where to write. By default the table's own stock is replaced.",
)
@click.option(
    "--book",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the opening book. By default the table's own is replaced with its stock.",
)
def restock(count: int, seed: int, output: Path, book: Path | None) -> None:
    """Solve shuffled deals until enough fair ones are found. Each takes a few seconds."""
    if not book and output.resolve() == STOCK.resolve():
        book = BOOK
    if book and book.resolve() == output.resolve():
        raise click.UsageError("--book and --output must be different files")
    with ExitStack() as stack:
        rows = stack.enter_context(_replacing(output))
        pages = book and stack.enter_context(ZipFile(stack.enter_context(_replacing(book)), "w"))
        found = click.progressbar(islice(find_fair_deals(Random(seed)), count), count)
        lines = ["deal,win_value\n"]
        for solution in stack.enter_context(found):
            lines.append(f"{solution.start.deal},{solution.value():.6f}\n")
            if pages:
                write_page(pages, solution.start.deal, page_of(solution))
        with _naming(output):
            rows.write_text("".join(lines), encoding="ascii", newline="\n")
    click.echo(f"{count} fair deals are in {output}")
    if book:
        click.echo(f"Their opening book is {book}")


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A draft, which replaces the file only once it is whole."""
    draft = path.with_name(f"{path.name}.part")
    with _naming(path):
        draft.touch()
        try:
            yield draft
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise click.ClickException(f"cannot write {path}: {error.strerror}") from error


if __name__ == "__main__":
    guard_output()
    restock()
