import json

import click

from obolos.cli.common import read_input
from obolos.files.records import read_record
from obolos.rules import ROUNDS, Colour, Game, Result

_ROW = "{:>5}  {:>4}  {:<6}  {:>4}  {:>6}  {:<12}  {:>13}  {:>4}  {:>6}"


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the game as JSON.")
def score(file: str, as_json: bool) -> None:
    """Score a game record, finished or not.

    FILE is CSV with the header card,faces,gold,silver and a row for each of the 13 cards.
    Give - to read standard input.
    """
    print_score(read_record(read_input(file)), as_json)


def print_score(game: Game, as_json: bool) -> None:
    click.echo(json.dumps(game.to_json()) if as_json else "\n".join(_report(game)))


def _report(game: Game) -> list[str]:
    lines = [
        f"{'Charon':>19}  --- Bids ---{'-- Scores --':>43}",
        _ROW.format(
            "Round", "Card", "faces", "Gold", "Silver", "Taken by", "Card - coin", "Gold", "Silver"
        ),
    ]
    totals = dict.fromkeys(Colour, 0)
    for place, card in enumerate(game.deal):
        played: list[object] = [""] * 6
        if place < len(game.rounds):
            each = game.rounds[place]
            totals[each.taker] += each.points
            taker = each.taker.title() + (" (tie)" if each.tie else "")
            sum_ = f"{card.value} - {each.captured:>2} = {each.points:>+3}"
            played = [each.gold, each.silver, taker, sum_, *totals.values()]
        lines.append(_ROW.format(place + 1, card.value, card.faces.title(), *played).rstrip())
    lines.append("")
    for colour in Colour:
        lines.append(
            f"{colour.title():<6}  {game.cards_taken(colour):>3} in cards - "
            f"{game.coins_captured(colour):>2} in coins = {game.score(colour):>3}"
        )
    return [*lines, _verdict(game)]


def _verdict(game: Game) -> str:
    if game.result is None:
        return f"Unfinished, after {len(game.rounds)} of {ROUNDS} rounds. The lower score leads."
    if game.result is Result.DRAW:
        return "A draw."
    margin = abs(game.score(Colour.GOLD) - game.score(Colour.SILVER))
    return f"{game.result.title()} wins by {margin}, with the lower score."
