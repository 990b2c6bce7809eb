import re
from pathlib import Path
from random import Random

import pytest

from obolos.charon import Bot, Level, fair_deals, play, solve
from obolos.charon.solver.table import ValueTable
from obolos.rules import Colour, Game, IllegalBid
from tests.support.positions import EVEN, endings, is_open, played

MANUAL = Path(__file__).parents[2] / "docs" / "charon.md"


def highest(game, colour):
    return game.hand(colour)[-1]


@pytest.fixture(scope="module")
def ending():
    return next(endings(6, is_open))


def test_the_manuals_bot_plays_every_level(capsys):
    blocks = re.findall(r"```python\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    (example,) = (block for block in blocks if "def my_bot" in block)
    assert len(example.splitlines()) <= 20
    exec(example.replace("[:25]", "[:1]"), {})
    printed = re.findall(r"^(\w+): won [012] of 2$", capsys.readouterr().out, re.MULTILINE)
    assert printed == list(Level)


@pytest.mark.parametrize("colour", Colour)
def test_a_perfect_bot_has_the_solvers_odds(ending, colour):
    assert Bot("perfect").odds(ending, colour) == solve(ending).odds(colour)


def test_a_bot_follows_from_row_to_row(ending):
    bot, other = Bot("perfect", solution=solve(ending)), Game(EVEN.mirrored(), ending.bids)
    for game in (other, ending):
        assert bot.odds(game, Colour.GOLD) == solve(game).odds(Colour.GOLD)


@pytest.mark.parametrize("objective", ["win", "margin"])
@pytest.mark.parametrize("level", Level)
def test_bots_that_share_a_solution_solve_its_row_once(monkeypatch, ending, level, objective):
    shared, begun = solve(ending, objective), []
    begin = ValueTable.__init__
    monkeypatch.setattr(
        ValueTable, "__init__", lambda it, game: begun.append(type(it)) or begin(it, game)
    )
    Bot(level)(Game(fair_deals()[0]), Colour.GOLD)
    assert not begun  # the book has it
    for rng in map(Random, range(8)):
        play(
            ending.play(*(rng.choice(ending.hand(c)) for c in Colour)),
            Bot(level, rng, shared),
            highest,
        )
    assert len(begun) <= 1  # the other objective


def test_a_seed_repeats_a_game():
    def game(seed):
        return play(EVEN, Bot("easy", Random(seed)), highest)

    assert game(1) == game(1) != game(2)
    assert game(1).finished


def test_a_game_under_way_is_played_on_with_neither_shown_the_others_coin(ending):
    shown = []

    def lowest(game, colour):
        shown.append((len(game.bids), colour))
        return game.hand(colour)[0]

    assert play(ending, lowest, lowest).bids[:7] == ending.bids
    assert shown == [(turn, colour) for turn in range(7, 13) for colour in Colour]


def test_misuse_is_named():
    with pytest.raises(ValueError, match=r"no level 'expert'.*easy, medium, simple, hard, perfect"):
        Bot("expert")
    with pytest.raises(IllegalBid, match="over"):
        Bot("easy")(played(0), Colour.GOLD)
    with pytest.raises(IllegalBid, match=r"(?i)silver.*2"):
        play(EVEN, highest, lambda game, colour: 2)
