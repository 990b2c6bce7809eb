import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import fmean

import click

from obolos.cli.common import data_option, games_folder, one_format
from obolos.club.brief import GameInBrief
from obolos.model.facts import Memory
from obolos.model.players import Roster
from obolos.model.sitting import Level, Mark, Sitting, Solo
from obolos.reports.as_csv import games_csv
from obolos.reports.as_json import game_json, names, spells
from obolos.rules import ROUNDS, Colour, Result
from obolos.store.history import stored_history
from obolos.system.dates import iso_date
from obolos.words.language import ENGLISH
from obolos.words.results import pair_result, pair_totals

_ROW = "{:>5}  {:>4}  {:>6}  {:<26}  {:<8}  {}"

_Scores = list[tuple[int, int]]
_Points = list[tuple[float, float] | None]  # None for a game that is not yet reviewed
_LATEST = 10
_NOT_COUNTED = {
    Mark.VOID: "it was voided",
    Mark.TUTORED: "the tutor helped",
    Mark.UNDONE: "a round against Charon was undone",
}


def _evening(text: str) -> int | str:
    if text != "latest" and not (text.isascii() and text.isdigit()):
        raise click.BadParameter("give an evening's number, or latest")
    return text if text == "latest" else int(text)


@click.command()
@data_option
@click.option("--player", metavar="NAME", help="Only this player's games.")
@click.option(
    "--evening",
    metavar="N",
    type=_evening,
    help="Only this evening's games: its number, as --csv and --json have it, or latest.",
)
@click.option("--last", metavar="N", type=click.IntRange(1), help="Only the latest N of those.")
@click.option("--json", "as_json", is_flag=True, help="Print the games as a JSON list.")
@click.option("--csv", "as_csv", is_flag=True, help="Print them for a spreadsheet.")
def history(
    data: Path,
    player: str | None,
    evening: int | str | None,
    last: int | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """List the stored games, oldest first, with wins and averages."""
    one_format(as_json, as_csv)
    every_game = player is None and evening is None and last is None
    stored = stored_history(data := games_folder(data), thorough=every_game)
    memory, roster = stored.memory, stored.memory.roster
    evening = memory.latest_evening if isinstance(evening, str) else evening
    asked = None if player is None else roster.called(player)
    listed = stored.games.narrowed(roster, asked, evening, last)
    if as_csv:
        click.echo(games_csv(listed, roster), nl=False)
    elif as_json:
        # All are read before any is printed, so that an error leaves no half of a list.
        games = [
            json.dumps(game_json(sitting, roster, brief.given_away))
            for sitting, brief in stored.whole(listed.numbers)
        ]
        click.echo("[", nl=False)
        for place, game in enumerate(games):
            click.echo(f", {game}" if place else game, nl=False)
        click.echo("]")
    elif lines := _report(stored.whole(listed.numbers), memory):
        click.echo("\n".join(line.rstrip() for line in lines))
    else:
        click.echo(
            f"No {'such games' if stored.games else 'games yet'} in {click.format_filename(data)}."
        )


def _report(games: Iterable[tuple[Sitting, GameInBrief]], memory: Memory) -> list[str]:
    """A row for each game, then sums of those that count. Empty if there are none."""
    rows, any_charon, any_notes, left_out = [], False, False, Counter[str]()
    scores: dict[Level | None, _Scores] = defaultdict(list)
    given_away: dict[Level | None, _Points] = defaultdict(list)
    by_name: dict[str, list[float | None]] = defaultdict(list)
    roster, on_table = memory.roster, memory.sitting and memory.sitting.number
    for sitting, brief in games:
        given = brief.given_away
        charon, notes = _charon(sitting), _notes(sitting, roster, given)
        any_charon, any_notes = any_charon or bool(charon), any_notes or bool(notes)
        points = brief.scores if brief.rounds else ("", "")
        outcome = _outcome(brief, current=sitting.number == on_table)
        last = "; ".join(filter(None, (charon, *notes)))
        rows.append(_ROW.format(sitting.number, *points, outcome, sitting.dealt, last))
        if sitting.counts:
            solo = sitting.solo
            first, level = (solo.seat.other, solo.level) if solo else (sitting.gold_seat, None)
            scores[level].append(brief.scores if first is sitting.gold_seat else brief.scores[::-1])
            given_away[level].append(
                given and (given if first is sitting.gold_seat else given[::-1])
            )
            for side, name in enumerate(names(sitting, roster).values()):
                if name:
                    by_name[name].append(given[side] if given else None)
        elif sitting.game.finished:
            marks = (why for mark, why in _NOT_COUNTED.items() if mark in sitting.marks)
            left_out[next(marks, "the opponent changed in mid-game")] += 1
    last = " and ".join(["Charon"] * any_charon + ["notes"] * any_notes).capitalize()
    head = _ROW.format("Game", "Gold", "Silver", "Result", "Deal", last)
    sums = *_summary(scores, given_away, left_out), *_progress(by_name)
    return [head, *rows, *sums] if rows else []


def _notes(sitting: Sitting, roster: Roster, given: tuple[float, float] | None) -> list[str]:
    """Names come last, as their width is anybody's guess."""
    notes = [mark.value for mark in sorted(sitting.marks - {Mark.ABANDONED})]
    if sitting.game.finished and (totals := pair_totals(sitting)):
        colours = {colour: colour.title() for colour in Colour}
        notes.append(pair_result(ENGLISH, totals, colours).rstrip(".").replace("−", "-"))
    if given:
        notes.append("gave away {:.1f} and {:.1f}".format(*given))
    if date := iso_date(sitting.date, local=True):
        notes.append(date[:10])
    named = names(sitting, roster).items()
    return notes + [f"{colour.title()} is {name}" for colour, name in named if name]


def _outcome(game: GameInBrief, current: bool) -> str:
    if game.result is Result.DRAW:
        return "a draw"
    if game.result:
        return f"{game.result.title()} won by {max(game.scores) - min(game.scores)}"
    state = "abandoned" if game.over else "playing" if current else "unfinished"
    if not game.rounds:
        return "dealt, not begun" if state == "playing" else f"{state}, not begun"
    return f"{state}, {game.rounds} of {ROUNDS} rounds"


def _charon(sitting: Sitting) -> str:
    def name(solo: Solo | None) -> str:
        return f"{sitting.colour(solo.seat).title()}, {solo.level}" if solo else "two players"

    if sitting.opponent_changed:
        each = (f"{name(solo)} from round {first}" for first, solo in spells(sitting))
        words = "opponent changed: " + "; ".join(each)
    elif sitting.solo:
        words = name(sitting.solo)
    else:
        return ""
    hurried = sum(not played.exact for played in sitting.played)
    return words + (f", {_count(hurried, 'bid')} not exact" if hurried else "")


def _summary(
    scores: dict[Level | None, _Scores], points: dict[Level | None, _Points], left_out: Counter[str]
) -> Iterator[str]:
    """Games against Charon say nothing of Gold against Silver."""
    if None in scores:
        yield from _tally("between two players", ("Gold", "Silver"), scores[None], points[None])
    for level in filter(scores.__contains__, Level):
        yield from _tally(
            f"against Charon ({level})", ("You", "Charon"), scores[level], points[level]
        )
    for reason, games in left_out.items():
        yield ""
        yield f"{_count(games, 'finished game')} not counted, as {reason}"


def _tally(title: str, sides: tuple[str, str], scores: _Scores, points: _Points) -> Iterator[str]:
    wins = Counter(pair.index(min(pair)) for pair in scores if pair[0] != pair[1])
    draws = len(scores) - wins.total()
    yield ""
    yield f"{_count(len(scores), 'finished game')} {title}" + (f", {draws} drawn" if draws else "")
    for side, name in enumerate(sides):
        own = [pair[side] for pair in scores]
        yield f"  {name:<6}  won {wins[side]:<4}  average score {fmean(own):5.1f}   best {min(own)}"
    for side, name in enumerate(sides if any(points) else ()):
        yield f"  {name:<6}  {_given_away([pair[side] if pair else None for pair in points])}"


def _progress(by_name: dict[str, list[float | None]]) -> Iterator[str]:
    if by_name:
        yield ""
        yield "Each named player, against anybody"
    for name in sorted(by_name, key=str.casefold):
        yield f"  {name} {_given_away(by_name[name])}"


def _given_away(games: list[float | None]) -> str:
    points = [each for each in games if each is not None]
    unreviewed = f"{_count(len(games) - len(points), 'game')} not yet reviewed"
    if not points:
        return f"has {unreviewed}"
    but = f", leaving out {unreviewed}" if len(points) < len(games) else ""
    latest = " ".join(f"{each:.1f}" for each in points[-_LATEST:])
    return f"gave away {fmean(points):.1f} points a game{but}; lately {latest}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
