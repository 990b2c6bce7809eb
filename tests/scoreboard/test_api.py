"""/api/v1 says what the commands say, follows the store, and gives no UID away."""

import json
import os
import re
import shutil
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace

import pytest

from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.rules import Colour
from obolos.store.journal import Store
from tests.support.club import club_night, next_event, roster, scoreboard_here
from tests.support.every_kind import SAVES_2
from tests.support.stored import COPY, MAIN, ROOT, TAGS, V1, contents, game, keep, obolos
from tests.support.waiting import until


def printed(command, data, *flags):
    return json.loads(obolos(command, "--json", "--data", data, *flags).stdout)


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    keep(data := tmp_path_factory.mktemp("club"), club_night(12, rounds=4))
    with scoreboard_here(data) as board:
        yield data, board


def test_it_gives_what_history_and_players_print(club):
    data, board = club
    history = printed("history", data)
    assert board.api("games") == history and len(history) == 13
    assert (board.api("game"), board.api("games/3")) == (history[-1], history[2])
    assert board.api("players") == printed("players", data)
    assert board.api("players?evening=latest") == printed("players", data, "--evening")


def test_it_agrees_with_history_after_every_kind_of_save(tmp_path):
    with scoreboard_here(tmp_path) as board, Store(tmp_path) as store:
        for save in SAVES_2:
            store.save([save])
            history = printed("history", tmp_path)
            assert board.api("games") == history
            assert not history or board.api("game") == history[-1]
            assert board.api("players") == printed("players", tmp_path)
            assert {board.status(page) for page in ("", "standings", "games")} == {200}


def test_links_lead_through_all_the_games_from_the_newest_back(club):
    _, board = club
    pages, path = [], "/api/v1/games?limit=5"
    while path:
        with board.open(path[1:]) as reply:
            pages.append([each["number"] for each in json.load(reply)])
            path = reply.headers.get("Link", "<>")[1:].partition(">")[0]
    assert pages == [[9, 10, 11, 12, 13], [4, 5, 6, 7, 8], [1, 2, 3]]


@pytest.mark.parametrize(
    ("path", "status", "why"),
    [
        ("games?limit=0", 400, "from 1 to 200"),
        ("games?limit=201", 400, "from 1 to 200"),
        ("games?before=-1", 400, "whole number"),
        ("games?before=%C2%B2", 400, "whole number"),
        (f"games?before={'9' * 5000}", 400, "whole number"),
        ("players?evening=x", 400, "latest"),
        ("games/99", 404, "no game 99"),
        ("nothing", 404, "Not Found"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_request_is_told_why_in_json(club, path, status, why):
    with club[1].open(f"api/v1/{path}") as reply:
        assert reply.status == status and why in json.load(reply)["error"]


def test_nothing_served_holds_a_uid_and_nothing_in_the_store_changes(club):
    data, board = club
    before = contents(data)
    served = [board.text(path) for path in ("", "standings", "games")]
    served += [board.text(f"api/v1/{path}") for path in ("game", "games", "games/1", "players")]
    for path in ("live", "api/v1/events"):
        with board.open(path) as stream:
            served.append(json.dumps(next_event(stream)))
    uids = [tag.uid for tag in TAGS.tags] + [player.token for player in roster().players]
    assert all("Ariadne" in text for text in served)
    assert not re.search("|".join(uids), "".join(served), re.IGNORECASE)
    for method in ("POST", "PUT", "DELETE", "PATCH"):
        assert {board.status(path, method=method) for path in ("", "api/v1/game")} == {405}
    assert contents(data) == before


def test_events_bring_the_game_at_once_and_then_each_change(tmp_path):
    *start, deal, first, second = club_night(0, rounds=2)
    with scoreboard_here(tmp_path / "data") as board, board.open("api/v1/events") as stream:
        assert stream.headers["Content-Type"] == "text/event-stream"
        assert (board.status("api/v1/game"), board.api("games")) == (404, [])
        assert next_event(stream)["number"] == 0
        assert not (tmp_path / "data").exists()
        with Store(tmp_path / "data") as store:
            store.save(start)
            for save, rounds in (deal, 0), (first, 1), (second, 2), (first, 1):
                store.save([save])
                assert len(next_event(stream)["rounds"]) == rounds
            renamed = roster().including(replace(roster().players[0], name="Ἀριάδνη"))
            store.save([Save(Why.PLAYERS, (renamed,))])
            assert (last := next_event(stream))["players"]["gold"] == "Ἀριάδνη"
        with board.open("api/v1/events") as late:
            assert next_event(late) == last == board.api("game")


def test_the_manuals_overlay_shows_each_score_and_none_while_the_scoreboard_is_away(tmp_path):
    (script,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/club.md").read_text(), re.DOTALL)
    *start, last = club_night(0, rounds=2, names=("Ἀριάδνη", "Orpheus"))
    keep(data := tmp_path / "data", start)
    overlay = tmp_path / "overlay.txt"

    def shows(save):
        gold, silver = map(save.facts[0].game.score, Colour)
        line = f"Ἀριάδνη {gold} : {silver} Orpheus".encode()
        until(lambda: overlay.exists() and overlay.read_bytes() == line, "the overlay")

    with ExitStack() as first_run:
        board = first_run.enter_context(scoreboard_here(data))
        command, direct = [sys.executable, "-c", script, board.url], {"no_proxy": "*"}
        options = {"cwd": tmp_path, "env": os.environ | direct, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, **options) as process:
            try:
                shows(start[-1])
                first_run.close()
                assert b"Trying again" in process.stderr.readline()
                assert overlay.read_bytes() == b""
                keep(data, [last])
                with scoreboard_here(data, port=board.port):
                    shows(last)
            finally:
                process.terminate()


def test_a_store_that_is_damaged_replaced_or_removed_is_followed(tmp_path):
    keep(data := tmp_path / "data", club_night(2))
    with scoreboard_here(data) as board:
        assert board.api("game")["number"] == 2
        (data / MAIN).write_bytes(b"not a database" * 99)
        assert board.api("games") == printed("history", data) != []  # from the good copy
        copy = (data / COPY).rename(tmp_path / COPY)
        (data / MAIN).write_bytes(b"nor this")
        assert board.status("api/v1/game") == 503
        page = board.text()
        assert "cannot be read just now" in page and "Game 2" in page and str(data) not in page
        copy.rename(data / COPY)
        keep(data, [])  # the table repairs it
        assert board.api("game")["number"] == 2 and "cannot be read" not in board.text()
        shutil.rmtree(data)
        assert board.api("games") == board.api("players") == []
        keep(data, game(1, rounds=3))
        assert board.api("games") == printed("history", data)


def test_the_first_releases_store_is_served_whole(tmp_path):
    shutil.copytree(next(V1.rglob(MAIN)).parent, data := tmp_path / "data")
    with scoreboard_here(data) as board:
        assert board.api("games") == printed("history", data) != []
        assert {board.status(page) for page in ("", "standings", "games")} == {200}
