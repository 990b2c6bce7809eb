"""What the solver works on, and in what order."""

import weakref
from dataclasses import replace
from itertools import groupby

import pytest

from obolos.charon import Review
from obolos.charon.hindsight import review_with
from obolos.charon.process.thinker import Thinker
from obolos.charon.process.worklist import Advice, Report, Worklist
from obolos.charon.solver.table import ValueTable
from obolos.model.effects import AskCharon, AskTutor
from obolos.model.events import Tutored
from obolos.model.sitting import Level
from obolos.rules import Colour, Game
from tests.support.positions import EVEN, endings, is_open, played, solved

OTHER = played(0, start=Game(EVEN.mirrored()))


class Desk:
    """Runs a thinker, and notes each table that he works on, by its first round."""

    def __init__(self, monkeypatch):
        self.thinker, self.steps, self.tables = Thinker(), [], weakref.WeakSet()
        step = ValueTable.step

        def noted(table):
            row = "" if table.game.deal == EVEN else "other "
            kind = type(table).__name__.removesuffix("Table").lower()
            self.steps.append(f"{row}{kind} {len(table.game.bids)}")
            self.tables.add(table)
            step(table)

        monkeypatch.setattr(ValueTable, "step", noted)

    def work(self, worklist, steps=10_000):
        """To the next answer, or for so many steps."""
        self.steps.clear()
        for _ in range(steps):
            if (report := self.thinker.step(worklist)) != Report():
                return report.answer
        return None

    @property
    def worked_on(self):
        return [name for name, _ in groupby(self.steps)]


@pytest.fixture(scope="module")
def game():
    return next(endings(8, is_open))


@pytest.fixture
def desk(monkeypatch, game):
    return Desk(monkeypatch)


def asking(ticket, game, level=Level.PERFECT):
    return Worklist(AskCharon(ticket, game, Colour.GOLD, level), deal=game.deal)


def one_round_on(game):
    return game.play(*(game.hand(colour)[0] for colour in Colour))


def test_he_solves_for_the_margin_first_and_then_from_the_position_asked(desk, game):
    worklist = asking(1, game)
    assert (desk.work(worklist).objective, desk.worked_on) == ("margin", ["margin 0"])
    odds = solved(EVEN).odds(Colour.GOLD, game)
    assert desk.work(worklist) == Advice(worklist.ask, "win", pytest.approx(odds))
    assert desk.worked_on == ["win 5"]
    assert (desk.work(asking(2, one_round_on(game))).objective, desk.steps) == ("win", [])

    desk.work(undone := asking(3, game.undo()))
    desk.work(undone, steps=1)
    assert desk.steps == ["win 4"]


def test_the_medium_level_needs_only_the_margin(desk):
    assert desk.work(asking(1, played(0, left=4), Level.MEDIUM)).objective == "margin"
    assert desk.worked_on == ["margin 0"]


def test_a_solve_gives_way_to_the_next_rounds_unless_it_is_nearly_done(desk, game):
    desk.work(asking(1, game))
    desk.work(asking(1, game), steps=1)
    later = one_round_on(game)
    desk.work(asking(2, later))
    desk.work(asking(2, later), steps=11)  # all but the last few
    assert desk.steps == ["win 6"] * 11
    assert desk.work(asking(3, one_round_on(later)), steps=1).objective in ("margin", "win")
    desk.work(asking(3, one_round_on(later)))
    assert set(desk.steps) <= {"win 6"}


def test_the_tutor_waits_for_the_bid_and_shares_its_tables(desk):
    game = played(0, left=5)
    both = replace(asking(1, game), tutor=AskTutor(game, Colour.SILVER))
    assert [desk.work(both).objective for _ in range(2)] == ["margin", "win"]
    assert isinstance(desk.work(replace(both, ask=None)), Tutored)
    assert not desk.steps


def test_the_order_is_the_bid_the_tutor_a_review_the_tables_deal_and_last_an_old_game(desk):
    game = played(0, left=3)
    worklist = replace(asking(1, game, Level.MEDIUM), tutor=AskTutor(game, Colour.GOLD))
    worklist = replace(worklist, review=OTHER)
    assert isinstance(desk.work(worklist), Advice)
    worklist = replace(worklist, ask=None)
    assert isinstance(desk.work(worklist), Tutored)
    desk.work(worklist := replace(worklist, tutor=None), steps=1)
    assert desk.steps == ["other margin 0"]
    desk.work(replace(worklist, review=None, old_game=OTHER), steps=1)
    assert desk.steps == ["margin 0"]
    desk.work(Worklist(old_game=OTHER), steps=1)
    assert desk.steps == ["other margin 0"]


def test_work_on_a_deal_that_is_gone_is_freed(desk):
    desk.work(Worklist(deal=EVEN), steps=2)
    assert desk.tables
    assert desk.thinker.step(Worklist()) == Report(idle=True)
    assert not desk.tables


def test_a_deal_solved_during_its_game_leaves_nothing_to_solve_for_the_review(desk):
    """Bids that come between take nothing from it, and no step is more than a small part."""
    finished, ahead, pondered = played(3), Worklist(deal=EVEN), []
    for left in (4, 3):
        desk.work(ahead, steps=40)
        pondered += desk.steps
        while desk.work(asking(left, played(3, left))).objective != "win":
            pondered += desk.steps
    assert desk.work(ahead) is None
    assert (pondered + desk.steps).count("win 0") > 100
    assert [table.solved == table.matrices for table in desk.tables if not table.game.bids] == [
        True
    ] * 2

    assert desk.work(Worklist(review=finished), steps=12) is None  # a round at a time
    assert not desk.steps
    review = desk.work(Worklist(review=finished), steps=1)
    assert isinstance(review, Review)
    assert review == review_with(solved(EVEN), finished)
