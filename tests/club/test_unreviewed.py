"""A figure that leaves games out, for want of a review, says how many."""

import json
from dataclasses import replace

import pytest

from obolos.charon import hindsight
from obolos.model.effects import Save
from obolos.model.facts import GivenAway, Why
from obolos.model.seats import BySeat
from obolos.model.sitting import Mark, Played, Sitting
from tests.support.club import roster, scoreboard_here
from tests.support.positions import EVEN, played, solved
from tests.support.stored import ENROL, keep, obolos

FIRST, SECOND, THIRD = (player.name for player in roster().players[:3])


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """The first player has two games that are reviewed and two that are not."""
    games = [
        Sitting(number, played(number), (Played(),) * 13, player_ids=BySeat(1, other), evening=1)
        for number, other in enumerate((2, 3, 3, 2), 1)
    ]
    tutored = replace(games[1], number=5).marked(Mark.TUTORED)  # it is in no figure
    points = GivenAway(games[0].game, 20.0, 1.0), GivenAway(games[3].game, 9.8, 2.0)
    saves = (Save(Why.ROUND, (fact,)) for fact in (roster(), *games, tutored, *points))
    keep(data := tmp_path_factory.mktemp("data"), [ENROL, *saves])
    return data


def test_history(data):
    text = obolos("history", "--data", data).output
    figure = "gave away 14.9 points a game, leaving out 2 games not yet reviewed; lately 20.0 9.8\n"
    assert f"  Gold    {figure}" in text and f"  {FIRST} {figure}" in text
    assert f"  {SECOND} gave away 1.5 points a game; lately 1.0 2.0\n" in text
    assert f"  {THIRD} has 2 games not yet reviewed\n" in text
    games = json.loads(obolos("history", "--json", "--data", data).output)
    assert [game["number"] for game in games if game.get("unreviewed")] == [2, 3, 5]


def test_players(data):
    listed = obolos("players", "--data", data).output.partition("leaves out\n")[2]
    lines = listed.partition("\n\n")[0].splitlines()
    assert sorted(line.split() for line in lines) == sorted([["2", FIRST], ["2", THIRD]])
    ranks = json.loads(obolos("players", "--json", "--data", data).output)
    figures = {rank["name"]: (rank["given_away"], rank["unreviewed"]) for rank in ranks}
    assert [figures[name] for name in (FIRST, SECOND, THIRD)] == [(14.9, 2), (1.5, 0), (None, 2)]


def test_the_scoreboard(data):
    with scoreboard_here(data) as board, board.open("standings") as reply:
        page = reply.read().decode()
    for cell in ("14.9&nbsp;(2)", "1.5", "–&nbsp;(2)"):
        assert page.count(f">{cell}</td>") == 2  # this evening, and all time
    assert "In brackets is the number of games that it leaves out" in page


@pytest.mark.parametrize("flags", [(), ("--html", "-")])
def test_a_reviews_progress(data, monkeypatch, flags):
    monkeypatch.setattr(
        hindsight, "review", lambda game, _: hindsight.review_with(solved(EVEN), game)
    )

    def told(side):
        return " ".join(obolos("review", 4, "--as", side, "--data", data, *flags).output.split())

    assert "not yet reviewed, and so are left out: 2." in told("gold")
    assert "ending with this one: 1.0, " in told("silver")
    assert "not yet reviewed" not in told("silver")
