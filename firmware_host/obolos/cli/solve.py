"""`obolos solve`: what a deal, or a position in it, is worth."""

from __future__ import annotations

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

import click

from obolos import files
from obolos.charon.chances import chance, favourite, whole_percent
from obolos.cli.common import DEAL, read_input
from obolos.rules import COINS, ROUNDS, Colour, Deal, Game

if TYPE_CHECKING:
    from obolos.charon import Solution


@click.command()
@click.option(
    "--deal",
    type=DEAL,
    help='The cards in bidding order, each with the side that Charon faces: "10S 14G 2G …".',
)
@click.option(
    "--record",
    metavar="FILE",
    help="Or an unfinished game's record, to solve from its next round. - is standard input.",
)
@click.option(
    "--objective",
    type=click.Choice(["margin", "win", "both"]),
    default="both",
    show_default=True,
    help="Play for the best difference in score, or for the best chance of winning.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def solve(deal: Deal | None, record: str | None, objective: str, as_json: bool) -> None:
    """Show whom a deal or a position favours, and the odds for the next bid.

    win_value is P(Gold wins) - P(Silver wins). margin_value is Gold's expected score less
    Silver's; the lowest score wins, so there a negative value favours Gold.
    """
    game = _position(deal, record)
    from obolos import charon  # NumPy is too slow to load for `obolos --help`

    answer: dict[str, Any] = {"deal": str(game.deal), "opening": {}}
    told = [str(game.deal)]
    if record is not None:
        answer["round"] = len(game.bids) + 1
    if game.bids:
        gold, silver = map(game.score, Colour)
        told.append(
            f"Round {len(game.bids) + 1} of {ROUNDS}, for {game.card}. "
            f"So far Gold has {gold} and Silver {silver}."
        )
    for name in ("win", "margin") if objective == "both" else (objective,):
        with progress_bar(f"Solving for the {name}") as progress:
            solution = charon.solve(game, name, progress)
            answer[f"{name}_value"] = solution.value()
            answer["opening"][name] = {colour.value: solution.odds(colour) for colour in Colour}
        told += ["", _verdict(solution), *_opening(solution)]
    click.echo(json.dumps(answer, indent=2) if as_json else "\n".join(told))


def _position(deal: Deal | None, record: str | None) -> Game:
    if deal and record is None:
        return Game(deal)
    if deal or record is None:
        raise click.UsageError("give either --deal or --record")
    if (game := files.read_record(read_input(record), order_matters=True)).finished:
        raise click.ClickException(
            "this game is over, so there is no bid left to solve: try `obolos review`, "
            "or empty the bids from the round that you want"
        )
    return game


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """A solver's `progress`, drawn on standard error if that is a terminal."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    with click.progressbar(length=100, label=label, file=sys.stderr) as bar:
        yield lambda share: bar.update(max(int(share * 100) - bar.pos, 0))
        bar.update(100 - bar.pos)


def _verdict(solution: Solution) -> str:
    value = solution.value()
    if solution.objective == "win":
        what = "position" if solution.start.bids else "deal"
        return f"For the win ({value:+.4f}): {_favourite(value, what)}"
    if round(value, 2) == 0:
        return f"For the margin ({value:+.4f}): The scores end level on average."
    ahead = "Gold" if value < 0 else "Silver"
    return f"For the margin ({value:+.4f}): {ahead} ends {abs(value):.2f} points better on average."


def _favourite(win_value: float, what: str) -> str:
    if not (found := favourite(chance(win_value))):
        return f"The {what} is even."
    name = found.colour.title()
    if found.forced:
        return f"The {what} is a forced win for {name}."
    return f"The {what} favours {name}, {found.chance / 10}% to {found.others_chance / 10}%."


def _opening(solution: Solution) -> Iterator[str]:
    coins = sorted(set(COINS))
    title = "Next bid" if solution.start.bids else "First bid"
    yield f"  {title:<10}" + "".join(f"{coin:>6}" for coin in coins)
    for colour in Colour:
        odds = solution.odds(colour)
        cells = (f"{whole_percent(odds[coin])}%" if coin in odds else "." for coin in coins)
        yield f"  {colour.title():<10}" + "".join(f"{cell:>6}" for cell in cells)
