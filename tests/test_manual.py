"""The names that the manual shows, which must go on working. Other tests check what they do."""

import json
import re
import shlex
import shutil
from inspect import signature
from operator import attrgetter
from pathlib import Path

import click
import pytest

from obolos import charon, rules
from obolos.charon.restock import restock
from obolos.cli import main
from obolos.config import load_config
from obolos.emulator.hardware.rig import Seat
from tests.support.manual import examples, is_a_test, never_ends
from tests.support.running import answer, emulating
from tests.support.stored import obolos

ROOT = Path(__file__).parents[1]
LOPSIDED = "2G 3G 4G 5G 6G 7G 8G 9S 10S 11S 12S 13S 14S"  # A forced win is solved at once.

# A name, and the keywords that a call of it may begin with.
OFFERED = {
    rules: """
        CARDS COINS ROUNDS IllegalBid IllegalDeal ObolosError Result.DRAW Colour.GOLD.other
        Colour.GOLD.letter Card(value,faces) Card.turned() Deal(cards) Deal.parse(text)
        Deal.shuffled(rng) Deal.mirrored() Deal.turned(place) Deal.swapped(first,second)
        Game(deal,bids) Game.play(gold,silver) Game.undo() Game.hand(colour) Game.score(colour)
        Game.cards_taken(colour) Game.coins_captured(colour) Game.to_json() Game.rounds Game.card
        Game.finished Game.result Round(card,gold,silver) Round.bid(colour) Round.taker Round.tie
        Round.captured Round.points
    """,
    charon: """
        fair_deals() solve(start,objective,progress) review(game,progress) UnfinishedGame
        Objective.WIN Objective.MARGIN Solution.value(game) Solution.odds(colour,game)
        Solution.outcomes(game) Solution.knows(game) Review(game,rounds) Review.deal Review.luck
        Review.outcome Review.mistakes(colour) Review.costliest(colour) Review.to_json()
        ReviewedRound(number,played,before,after,cost,odds) ReviewedRound.luck
    """,
}
FLAGS = {
    "run": "--config --data --deal --log-level=debug,info,warning,error",
    "emulate": "--data --port --no-browser --deal --seed --blank "
    "--opponent=simple,easy,medium,perfect,person",
    "solve": "--deal --json --objective=win,margin,both",
    "review": "--data --json --html",
    "doctor": "--config --data",
}


# Those that are tests are run by pytest, from an installed wheel, in test_installed.py.
# The overlay never ends, and follows a real scoreboard in scoreboard/test_api.py.
SCRIPTS = {
    name: code for name, code in examples().items() if not (is_a_test(code) or never_ends(code))
}


@pytest.mark.parametrize("package", OFFERED, ids=attrgetter("__name__"))
def test_each_offered_name_is_there_with_its_keywords(package):
    for name, call, keywords in re.findall(r"([\w.]+)(\(([\w,]*)\))?", OFFERED[package]):
        offered = attrgetter(name)(package)
        if call:
            taken = [each for each in signature(offered).parameters if each != "self"]
            assert f"{','.join(taken)},".startswith(f"{keywords}," if keywords else ""), name


@pytest.mark.parametrize("name", FLAGS)
def test_each_flag_and_choice_is_taken(name):
    command = main.get_command(click.Context(main), name)
    options = {flag: option for option in command.params for flag in option.opts}
    for flag, _, choices in (each.partition("=") for each in FLAGS[name].split()):
        assert flag in options
        for choice in filter(None, choices.split(",")):
            options[flag].type(choice)


def test_the_short_help_and_the_restockers_flags():
    assert "score" in obolos("-h").output
    assert {"--count", "--seed", "--output"} <= {option.opts[0] for option in restock.params}


@pytest.fixture
def run_example(monkeypatch, tmp_path):
    """Runs one in a folder of its own, and gives the names that it made."""
    monkeypatch.setattr(charon, "fair_deals", lambda: [rules.Deal.parse(LOPSIDED)])
    monkeypatch.chdir(tmp_path)

    def run(name):
        exec(compile(SCRIPTS[name], name, "exec"), names := {"__name__": "__main__"})
        return names

    return run


def check_faults(names):
    faults = names["rig"].faults
    assert faults.is_on("unplugged", Seat.FAR) and not faults.is_on("unplugged", Seat.NEAR)


def check_solving(names):
    solution = names["solution"]
    assert (solution.start, solution.objective) == (rules.Game(names["deal"]), "win")
    assert solution.value() == pytest.approx(1) and solution.by_margin.value() < 0


@pytest.mark.parametrize("name", SCRIPTS)
def test_each_example_runs(run_example, name):
    names = run_example(name)
    for made, check in {"rig": check_faults, "solution": check_solving}.items():
        if made in names:
            check(names)


def shortened(example):
    """A pattern for it, in which a line of … stands for any others."""
    return re.escape(example).replace("…\\\n", "(?:.*\n)*")


@pytest.mark.parametrize("name", examples("console"))
def test_each_command_prints_what_the_manual_shows(name, monkeypatch, tmp_path):
    shutil.copytree(ROOT / "tests/data", tmp_path / "tests/data")
    monkeypatch.chdir(tmp_path)
    typed, shown = examples("console")[name].split("\n", 1)
    assert re.fullmatch(shortened(shown), obolos(*shlex.split(typed)[2:]).output)


def test_each_file_that_the_manual_shows_is_as_the_program_reads_or_writes_it(tmp_path):
    (config,), (game,) = (examples(language).values() for language in ("toml", "json"))
    (tmp_path / "config.toml").write_text(config, encoding="utf-8")
    assert load_config(tmp_path / "config.toml") == load_config(ROOT / "wiring/pi4/config.toml")
    shown = json.loads(game)
    assert shown == rules.Game(rules.Deal.parse(shown["deal"])).play(4, 7).to_json()

    data, (record, tags, players) = tmp_path / "data", examples("csv").values()
    assert re.fullmatch(shortened(record), (ROOT / "tests/data/records/clean.csv").read_text())
    obolos("tags", "import", ROOT / "tests/data/tags/clean.csv", "--data", data)
    assert re.fullmatch(shortened(tags), obolos("tags", "export", "--data", data).stdout)
    obolos("players", "import", "-", "--data", data, stdin=players)
    assert obolos("players", "export", "--data", data).stdout.lstrip("\ufeff") == players


def test_the_first_releases_emulator_folder_opens_with_its_review(tmp_path):
    data = shutil.copytree(ROOT / "tests/data/emulator-v1", tmp_path / "data")
    [*_, game] = json.loads(obolos("history", "--json", "--data", data).output)
    found = json.loads(obolos("review", game["number"], "--json", "--data", data).stdout)
    parts = [found["parts"][key] for key in ("deal", "gold_mistakes", "silver_mistakes", "luck")]
    assert found["score"] == game["score"]
    assert sum(parts) == pytest.approx(found["outcome"], abs=1e-4)
    keys = {"card", "gold", "silver", "taker", "before", "after", "luck", "cost", "odds"}
    assert all(keys <= {*each} for each in found["rounds"])
    with emulating(data, "--opponent", "person") as table:
        assert "<html" in answer(f"{table.url}far")[1]
        assert "<svg" in answer(f"{table.url}review")[1]
