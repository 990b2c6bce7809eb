"""The games and the standings, narrowed and for a spreadsheet, by command and by address."""

import csv
import io
import json
import shutil
from urllib.parse import quote

import pytest

from obolos.charon import hindsight
from obolos.cli import common
from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.model.sitting import Played, Sitting
from tests.support.club import club_night, scoreboard_here
from tests.support.positions import EVEN, played, solved
from tests.support.stored import ENROL, game, keep, obolos

NAMES = ("Ariadne", "=1+1", 'Dvořák, "J"; @x', "天照")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Two evenings, of ten games and three, and a game under way. Ariadne has every other."""
    keep(data := tmp_path_factory.mktemp("data"), club_night(13, rounds=2, names=NAMES))
    return data


@pytest.fixture(scope="module")
def board(data):
    with scoreboard_here(data) as board:
        yield board


def rows(sheet):
    assert sheet.startswith(b"\xef\xbb\xbf"), "or Excel would misread the accents"
    return list(csv.DictReader(io.StringIO(sheet.decode("utf-8-sig"))))


def as_text(name):
    return name and name.replace("=", "'=")


def test_the_games_sheet_has_what_the_json_has(data, board):
    sheet = obolos("history", "--csv", "--data", data).stdout_bytes
    games = json.loads(obolos("history", "--json", "--data", data).stdout)
    for row, told in zip(rows(sheet), games, strict=True):
        assert (row["number"], row["result"]) == (str(told["number"]), told["result"] or "")
        assert row["counts"] == ("yes" if told["result"] else "no")
        for colour, name in told["players"].items():
            assert row[colour] == as_text(name)
            assert int(row[f"{colour}_score"]) == told["score"][colour]
            points = row[f"{colour}_gave_away"]
            assert (points and float(points)) == told.get("given_away", {}).get(colour, "")
    with board.open("games.csv") as reply:
        assert (reply.read(), reply.headers.get_content_type()) == (sheet, "text/csv")
    assert 'href="/games.csv"' in board.text("games")


@pytest.mark.parametrize(("flags", "query"), [((), ""), (("--evening",), "?evening=latest")])
def test_the_standings_sheet_has_what_the_json_has(data, board, flags, query):
    sheet = obolos("players", "--csv", *flags, "--data", data).stdout_bytes
    for row, told in zip(rows(sheet), board.api(f"players{query}"), strict=True):
        assert row.pop("name") == as_text(told["name"])
        assert {key: float(cell) for key, cell in row.items()} == {key: told[key] for key in row}
    with board.open(f"standings.csv{query}") as reply:
        assert reply.read() == sheet
    assert f'href="/standings.csv{query}"' in board.text("standings")


@pytest.mark.parametrize(
    ("asked", "numbers"),
    [
        ({"player": " ARIADNE"}, [1, 4, 6, 7, 10, 12, 13]),
        ({"evening": "2"}, [11, 12, 13, 14]),
        ({"evening": "9"}, []),
        ({"last": "2"}, [13, 14]),
        ({"player": "天照", "evening": "1", "last": "2"}, [6, 9]),
    ],
)
def test_the_command_and_the_api_narrow_alike(data, board, asked, numbers):
    flags = [part for key, value in asked.items() for part in (f"--{key}", value)]
    games = json.loads(obolos("history", "--json", *flags, "--data", data).stdout)
    assert [each["number"] for each in games] == numbers
    assert board.api("games?" + "&".join(f"{k}={quote(v)}" for k, v in asked.items())) == games
    text = obolos("history", *flags, "--data", data).stdout
    listed = [int(line.split()[0]) for line in text.partition("\n\n")[0].splitlines()[1:]]
    assert listed == numbers and (numbers or text.startswith("No such games"))


def test_older_games_are_narrowed_too(board):
    with board.open("api/v1/games?player=Ariadne&limit=4") as reply:
        older = reply.headers["Link"].partition("/api/v1/")[2].partition(">")[0]
    assert [each["number"] for each in board.api(older)] == [1, 4, 6]


def test_a_player_has_the_games_of_a_record_that_was_merged_into_theirs(data, tmp_path):
    shutil.copytree(data, merged := tmp_path / "data")
    obolos("players", "merge", "Ariadne", "天照", "--data", merged)
    sheet = obolos("history", "--csv", "--player", "天照", "--last", 3, "--data", merged)
    assert [row["number"] for row in rows(sheet.stdout_bytes)] == ["11", "12", "13"]


@pytest.mark.parametrize(
    ("address", "status", "why"),
    [
        ("games?plaeyr=Ariadne", 400, "'plaeyr' is no key of this address, which takes player,"),
        ("games?player=Ariadne&player=x", 400, "only once"),
        ("games?player=Circe", 404, "no player called Circe"),
        ("games?evening=first", 400, "evening must be"),
        ("players?last=1", 400, "takes player, evening"),
        ("game?player=Ariadne", 400, "takes none"),
    ],
)
def test_the_api_ignores_nothing(board, address, status, why):
    assert board.status(f"api/v1/{address}") == status and why in board.api(address)["error"]


def test_head_to_head_is_only_for_the_player_who_is_asked_about(data, board):
    assert "against" not in obolos("players", "--data", data).stdout
    text = obolos("players", "--player", "ariadne", "--data", data).stdout
    (rank,) = board.api("players?player=Ariadne")
    assert len(rank["against"]) == text.count("against") == 3
    for each in rank["against"]:
        assert "{wins:>6}{draws:>4}{losses:>4}  against {name}\n".format(**each) in text
    page = board.text("standings")
    assert "Head to head" not in page and 'href="/standings?player=%3D1%2B1"' in page
    assert "Head to head" in board.text("standings?player=%3D1%2B1")
    assert "no player called Circe" in obolos("players", "--player", "Circe", "--data", data).stderr


@pytest.mark.parametrize(
    "command",
    ["history", "players", "players export", "tags export", "export 1", "review", "scoreboard"],
)
def test_a_command_that_only_reads_says_that_a_folder_is_not_there(command, tmp_path):
    ran = obolos(*command.split(), "--data", tmp_path / "dtaa")
    assert ran.exit_code == 1 and f"there is no folder {tmp_path / 'dtaa'}" in ran.stderr


def test_with_no_games_of_its_own_a_computer_has_the_emulators(tmp_path, monkeypatch):
    def games():
        ran = obolos("history", "--json")
        return [each["number"] for each in json.loads(ran.stdout)], ran.stderr

    monkeypatch.setattr(common, "INSTALLED", tmp_path / "installed")
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert games() == ([], "")
    keep(common.emulator_data(), club_night(2))
    keep(common.default_data(), game(1, rounds=0))
    numbers, said = games()
    assert numbers == [1, 2] and str(common.emulator_data()) in said
    assert obolos("games", "void", 2).exit_code == 0
    keep(common.default_data(), game(1, rounds=1))  # as `obolos laptop` does
    assert games() == ([1], "")
    common.INSTALLED.mkdir()
    assert games() == ([], ""), "on a Pi, the games are the table's"


def test_review_takes_the_last_finished_game_and_points_an_unfinished_record_on(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(
        hindsight, "review", lambda game, _: hindsight.review_with(solved(EVEN), game)
    )
    assert "no game in" in obolos("review", "--data", tmp_path).stderr
    games = (Sitting(number, played(number), (Played(),) * 13) for number in (1, 2))
    keep(tmp_path, [ENROL, *(Save(Why.ROUND, (it,)) for it in games), *game(3, rounds=2)])
    last = obolos("review", "--data", tmp_path)
    assert last.stdout == obolos("review", 2, "--data", tmp_path).stdout and "game 2" in last.stderr
    record = obolos("export", 3, "--data", tmp_path).stdout
    assert "obolos solve --record -" in obolos("review", "-", stdin=record).stderr
