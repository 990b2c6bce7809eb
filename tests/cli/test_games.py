"""A host puts the game book right, whether or not the table is playing."""

import json
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import UTC, datetime

import pytest

from obolos.files import read_record
from obolos.model.requests import Asked, Asker, Who
from obolos.model.seats import BySeat
from obolos.store.history import stored_memory
from tests.support.club import club_night, scoreboard_here
from tests.support.stored import RECORDS, contents, keep, obolos

GOLD_WINS = RECORDS / "clean.csv"


@pytest.fixture
def run(tmp_path):
    def run(*words):
        return obolos(*words, "--data", tmp_path)

    for name in ("Ariadne", "Orpheus", "Circe"):
        assert run("players", "add", name).output == f"Added {name}.\n"
    return run


def ratings(run):
    return {each["name"]: each["rating"] for each in json.loads(run("players", "--json").output)}


def history(run):
    return json.loads(run("history", "--json").output)


def add(run, gold, silver):
    return run("games", "add", GOLD_WINS, "--gold", gold, "--silver", silver)


def test_a_paper_game_is_stored_marked_and_rated(run):
    assert add(run, "ariadne", "Orpheus").output == "Added game 1: Ariadne 6, Orpheus 23.\n"
    (game,) = history(run)
    assert game["paper"] and game["players"] == {"gold": "Ariadne", "silver": "Orpheus"}
    assert ratings(run) == {"Ariadne": 1516, "Circe": 1500, "Orpheus": 1484}
    assert read_record(run("export", 1).output) == read_record(GOLD_WINS.read_text())
    assert len(json.loads(run("players", "--evening", "--json").output)) == 2


def test_every_rating_follows_an_assignment_and_a_void_and_its_undoing(run):
    add(run, "Ariadne", "Orpheus")
    add(run, "Ariadne", "Circe")
    before = ratings(run)
    assert "Circe 6, Orpheus 23" in run("games", "assign", 1, "--gold", "Circe").output
    assert ratings(run) == {"Ariadne": 1517, "Circe": 1499, "Orpheus": 1484}
    run("games", "assign", 1, "--gold", "Ariadne")
    assert run("games", "void", 1).output.startswith("Voided game 1")
    assert ratings(run) == {"Ariadne": 1516, "Orpheus": 1500, "Circe": 1484}
    assert [game.get("void") for game in history(run)] == [True, None]
    run("games", "void", 1, "--undo")
    assert ratings(run) == before and "void" not in history(run)[0]


def test_merged_players_have_one_record_and_their_game_together_counts_for_nothing(run):
    for gold, silver in ("Ariadne", "Orpheus"), ("Circe", "Orpheus"), ("Circe", "Ariadne"):
        add(run, gold, silver)
    assert run("players", "merge", "Circe", "Ariadne").exit_code == 0
    assert ratings(run) == {"Ariadne": 1531, "Orpheus": 1469}
    assert [game["players"]["gold"] for game in history(run)] == ["Ariadne"] * 3
    run("players", "remove", "Ariadne")
    assert ratings(run) == {"Orpheus": 1469}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (("games", "add", RECORDS / "unfinished.csv"), "Only a finished game"),
        (("games", "add", GOLD_WINS, "--gold", "Ariadme"), "Nobody is called Ariadme"),
        (("games", "add", GOLD_WINS, "--gold", "Circe", "--silver", "circe"), "both sides"),
        (("games", "assign", 1, "--silver", "Ariadne"), "both sides"),
        (("games", "assign", 1), "say who played"),
        (("games", "assign", 2, "--gold", "Circe"), "no finished game 2"),
        (("games", "void", 10**30), "no finished game"),
        (("players", "add", "CIRCE"), "already a player called Circe"),
        (("players", "merge", "Circe", "circe"), "one player already"),
        (("players", "merge", "Circe", "Medea"), "Nobody is called Medea"),
    ],
)
def test_a_mistake_is_refused_with_its_cause_and_changes_nothing(run, tmp_path, words, cause):
    add(run, "Ariadne", "Orpheus")
    before = contents(tmp_path)
    result = run(*words)
    assert result.exit_code and cause in result.output and contents(tmp_path) == before


def test_the_scoreboard_stays_with_the_tables_own_game(tmp_path):
    keep(tmp_path, club_night(2, rounds=3))
    obolos("games", "add", GOLD_WINS, "--gold", "Circe", "--silver", "Hermes", "--data", tmp_path)
    with scoreboard_here(tmp_path) as board:
        assert board.api("game")["number"] == 3 and board.api("games/4")["paper"]
    assert "playing, 3 of 13" in obolos("history", "--data", tmp_path).output


@pytest.fixture
def playing(obolos_table):
    """A table, and commands that are run beside it."""

    def run(*words):
        with ThreadPoolExecutor(1) as pool:
            ran = pool.submit(obolos, *words, "--data", obolos_table.data)
            while wait([ran], timeout=0.005).not_done:
                obolos_table.wait(1)
        assert ran.result().exit_code == 0, ran.result().output
        return ran.result()

    obolos_table.date = datetime(2027, 1, 1, 20, tzinfo=UTC)
    for name in ("Ariadne", "Orpheus"):
        run("players", "add", name)
    return obolos_table, run


def play_out(table):
    for colour_bids in read_record(GOLD_WINS.read_text()).bids[len(table.game.bids) :]:
        for player, bid in zip(table.players, colour_bids, strict=True):
            player.bids(bid)
    table.clear_up()
    table.wait(5)


def test_a_paper_game_disturbs_no_bid_and_the_table_numbers_on_after_it(playing):
    table, run = playing
    table.gold.bids(10)
    add(run, "Ariadne", "Orpheus")
    table.silver.bids(10)
    play_out(table)
    table.gold.taps()
    table.restart()
    games = history(run)
    assert [(it["number"], it.get("paper")) for it in games] == [(1, None), (2, True), (3, None)]
    assert games[0]["evening"] == games[1]["evening"] and games[1]["date"].startswith("2027")
    practice = {"game": 2, "round": 5, "colour": "gold"}
    answered = table.stage.service.ask(Asked(Asker(Who.OWNER), "practise", practice))
    table.until(answered.done)
    assert table.stage.memory.practice.game.bids == read_record(GOLD_WINS.read_text()).bids[:4]


@pytest.mark.parametrize("rematch", [False, True])
def test_at_the_table_the_last_game_is_given_to_others_or_voided(playing, rematch):
    table, run = playing
    play_out(table)
    won = stored_memory(table.data).sitting.wins
    if rematch:
        table.gold.taps()
    for player, name in zip(table.players, ("Orpheus", "Ariadne"), strict=True):
        player.chooses("Change who played", name)
        player.other.agrees()
    table.gold.chooses("Change who played", "Ariadne")
    table.silver.agrees()
    assert history(run)[0]["players"] == {"gold": "Ariadne", "silver": "Orpheus"}
    assert sorted(ratings(run).values()) == [1484, 1516]
    table.gold.chooses("Void the last game")
    table.silver.agrees()
    assert set(ratings(run).values()) == {1500}
    assert stored_memory(table.data).sitting.wins == won
    assert stored_memory(table.data).seating.player_ids == BySeat()
