import json
import os
import pty
import re
import subprocess
import sys
from contextlib import suppress
from functools import cache

import pytest
from click.testing import CliRunner

from obolos import charon
from obolos.cli import main
from obolos.rules import Colour, Deal, Game
from tests.support.positions import SOLVED, endings, is_open, played

FORCED = SOLVED[4]  # the quickest to solve

solve_once = cache(charon.solve)


@pytest.fixture(autouse=True)
def each_position_is_solved_once(monkeypatch):
    monkeypatch.setattr(charon, "solve", lambda game, name, progress=None: solve_once(game, name))


def solve(*arguments, typed=None):
    return CliRunner().invoke(main, ["solve", *arguments], input=typed)


def record(game):
    bids = [*game.bids, *[("", "")] * 13]
    rows = (f"{c.value},{c.faces},{g},{s}\n" for c, (g, s) in zip(game.deal, bids, strict=False))
    return "card,faces,gold,silver\n" + "".join(rows)


def test_a_record_is_solved_from_its_next_round(tmp_path):
    game = next(endings(6, is_open))
    (file := tmp_path / "game.csv").write_text(record(game))
    answer = json.loads(solve("--record", str(file), "--json").output)
    assert (answer["deal"], answer["round"]) == (str(game.deal), 8)
    for objective in ("win", "margin"):
        solution = charon.solve(game, objective)
        assert answer[f"{objective}_value"] == solution.value()
        odds = answer["opening"][objective]["silver"]
        assert {int(coin): p for coin, p in odds.items()} == solution.odds(Colour.SILVER)
    lines = solve("--record", "-", typed=record(game)).output.splitlines()
    assert lines[1].startswith(f"Round 8 of 13, for {game.card}.")
    assert "The position" in lines[3] and "Next bid" in lines[4]


def test_a_record_with_no_bids_is_its_deal():
    typed, margin = record(Game(Deal.parse(FORCED["deal"]))), ("--objective", "margin")
    by_deal = solve("--deal", FORCED["deal"], *margin).output
    assert solve("--record", "-", *margin, typed=typed).output == by_deal


@pytest.mark.parametrize(
    ("file", "typed", "cause"),
    [("-", record(played(0)), "obolos review"), ("-", "", "empty"), ("no.csv", "", "cannot read")],
)
def test_a_record_with_nothing_to_solve_is_refused(file, typed, cause):
    result = solve("--record", file, typed=typed)
    assert result.exit_code == 1
    assert cause in result.output


def test_json_has_both_values_and_the_opening_odds():
    answer = json.loads(solve("--deal", FORCED["deal"].lower(), "--json").output)
    assert {key: answer[key] for key in FORCED} == pytest.approx(FORCED, abs=1e-6)
    for objective in ("win", "margin"):
        for colour in ("gold", "silver"):
            assert sum(answer["opening"][objective][colour].values()) == pytest.approx(1)


def test_one_objective_gives_only_its_own_value():
    answer = json.loads(solve("--deal", FORCED["deal"], "--objective", "margin", "--json").output)
    assert answer.keys() == {"deal", "margin_value", "opening"}


def test_in_words():
    lines = solve("--deal", FORCED["deal"]).output.splitlines()
    assert lines[2] == "For the win (+1.0000): The deal is a forced win for Gold."
    assert lines[4].split() == ["Gold", *"." * 8, "100%"]
    assert lines[7] == "For the margin (-16.9942): Gold ends 16.99 points better on average."


def test_a_terminal_gets_a_progress_bar_that_stays_out_of_the_json():
    screen, terminal = pty.openpty()
    command = ["solve", "--deal", FORCED["deal"], "--objective", "margin", "--json"]
    with subprocess.Popen(
        [sys.executable, "-m", "obolos", *command], stdout=subprocess.PIPE, stderr=terminal
    ) as run:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux says that the other end has closed
            while more := os.read(screen, 4096):
                shown += more
        os.close(screen)
        assert "margin_value" in json.load(run.stdout)
    assert b"Solving for the margin" in shown
    assert shown.count(b"%") > 10
    assert b"100%" in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "--deal"),
        (["--deal", FORCED["deal"], "--record", "-"], "either --deal or --record"),
        (["--deal", "10S 14G"], "lacks 2, 3"),
        (["--deal", "10X"], "not a card"),
        (["--deal", FORCED["deal"], "--objective", "luck"], "'margin', 'win', 'both'"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    result = solve(*arguments)
    assert result.exit_code == 2
    assert cause in result.output


def test_it_stays_english_in_any_language():
    run = subprocess.run(
        [sys.executable, "-m", "obolos", "solve", "--deal", SOLVED[1]["deal"]],
        env=os.environ | {"OBOLOS_PSEUDO": "1"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert run.stdout.isascii()
    assert re.search(r"The deal favours \w+, 5\d\.\d% to 4\d\.\d%\.", run.stdout)
