import json
from dataclasses import replace

import pytest

from obolos.cli import player_import
from obolos.model.effects import Save
from obolos.model.facts import GivenAway, Why
from obolos.model.seats import BySeat
from obolos.store.history import stored_memory
from tests.support.every_kind import whole
from tests.support.stored import TAGS, keep, obolos

CLEAN = "name,uid,language\nIris,04:EF:00:00:00:00:01,de\nPenelope of Ithaca,,\n"
ODD_NAMES = [
    "=1+1",
    "<b>Iris</b>",
    '"Atlas", the Titan',
    "+Ὀρφεύς",
    "ヘクトール",
    "O'Midas'",
    "@Hermes",
    "Jason;=1+1",
    "Iris² 👩\u200d🔬",
]


def load(data, text, *flags):
    return obolos("players", "import", "-", "--data", data, *flags, stdin=text)


def roster(data):
    return [(p.id, p.name, p.token, p.language) for p in stored_memory(data).roster.players]


def test_an_import_prints_whom_it_added_or_changed(tmp_path):
    assert load(tmp_path, CLEAN).output == (
        "Added 2 and changed 0 of 2 players.\n"
        "  Iris is new and has the token 04EF0000000001 and reads Deutsch.\n"
        "  Penelope of Ithaca is new.\n"
    )
    result = load(tmp_path, "name,language\nIris,Klingon\nPenelope of Ithaca,it")
    assert result.stdout.endswith("1 of 2 players.\n  Penelope of Ithaca reads Italiano.\n")
    assert "Passed over Iris's language" in result.stderr


def test_a_dry_run_shows_the_columns_and_code_page_that_were_given(tmp_path):
    flags = "--name", "Имя", "--name", "Род", "--encoding", "cp1251", "--dry-run"
    result = load(tmp_path / "new", "Род,Имя\nФеб,Аполлон".encode("cp1251"), *flags)  # noqa: RUF001
    assert "  Аполлон Феб is new.\nThis would add 1 and change 0." in result.output
    assert not (tmp_path / "new").exists()
    assert "'hex' is not an encoding" in load(tmp_path, CLEAN, "--encoding", "hex").output


@pytest.mark.parametrize(("answer", "stored"), [("y\n", 2), ("n\n", 0), ("\n", 0), ("", 0)])
def test_at_a_terminal_it_shows_the_names_and_asks(tmp_path, monkeypatch, answer, stored):
    monkeypatch.setattr(player_import, "_at_a_terminal", lambda: True)
    (file := tmp_path / "list.csv").write_text(CLEAN)
    result = obolos("players", "import", file, "--data", tmp_path, stdin=answer)
    assert "Penelope of Ithaca is new." in result.output.partition("Go on?")[0]
    assert len(roster(tmp_path)) == stored and (result.exit_code == 0) == bool(stored)


def test_a_date_past_the_year_9999_is_left_out(tmp_path):
    keep(tmp_path, [Save(Why.ROUND, (replace(whole, evening=1, date=300_000_000_000),))])
    assert "1 finished game" in obolos("history", "--data", tmp_path).output
    (listed,) = json.loads(obolos("history", "--data", tmp_path, "--json").output)
    assert listed["evening"] == 1 and "date" not in listed


def test_a_renamed_player_keeps_their_games_and_a_removed_ones_stay_unnamed(tmp_path):
    load(tmp_path, CLEAN)
    game = replace(whole, player_ids=BySeat(1, 2), evening=1, date=1_798_000_000)
    keep(
        tmp_path,
        [Save(Why.ROUND, (game,)), Save(Why.GIVEN_AWAY, (GivenAway(game.game, 1.5, 7.0),))],
    )
    renamed = load(tmp_path, "name,uid,was\nSelene,04EF0000000001\nCirce,,penelope of ithaca\n")
    assert "Iris is now Selene, and keeps their games." in renamed.output
    ranks = json.loads(obolos("players", "--data", tmp_path, "--json").output)
    assert [[rank[key] for key in ("name", "rating", "games", "wins")] for rank in ranks] == [
        ["Selene", 1516, 1, 1],
        ["Circe", 1484, 1, 0],
    ]
    assert obolos("players", "--data", tmp_path, "--evening").output == (
        "Rating  Change  Games  Wins  Draws  Gave away  Name\n"
        "  1516     +16      1     1      0        1.5  Selene\n"
        "  1484     -16      1     0      0        7.0  Circe\n"
    )
    assert obolos("players", "--data", tmp_path, "remove", "circe").exit_code == 0
    (listed,) = json.loads(obolos("history", "--data", tmp_path, "--json").output)
    assert listed["players"] == {"gold": "Selene", "silver": None}
    assert listed["date"] == "2026-12-23T04:26:40+00:00"
    assert listed["given_away"] == {"gold": 1.5, "silver": 7.0}


def test_an_undo_takes_the_game_out_of_the_standings(tmp_path):
    load(tmp_path, CLEAN)
    game = replace(whole, player_ids=BySeat(1, 2))
    keep(tmp_path, [Save(Why.ROUND, (game,)), Save(Why.UNDO, (game.undone(),))])
    ranks = json.loads(obolos("players", "--data", tmp_path, "--json").output)
    assert {(rank["rating"], rank["games"]) for rank in ranks} == {(1500, 0)}


def test_names_stay_text_in_an_export_and_come_back_unchanged(tmp_path):
    memory = stored_memory(tmp_path).roster
    for n, name in enumerate(ODD_NAMES):
        memory = memory.including(memory.newcomer(name, f"04EF00000000{n:02}" if n % 2 else None))
    keep(tmp_path, [Save(Why.PLAYERS, (memory,))])
    exported = obolos("players", "export", "--data", tmp_path).stdout_bytes
    assert not any(line[0] in "=+-@" for line in exported.decode("utf-8-sig").splitlines())
    assert '"Jason;=1+1"' in exported.decode()
    assert load(tmp_path, exported).output == "Added 0 and changed 0 of 9 players.\n"


def test_a_control_character_never_reaches_a_terminal(tmp_path):
    load(tmp_path, "name\nIris\x1b[2J\u202e\n")
    assert obolos("players", "--data", tmp_path).output.endswith("  Iris[2J\n")


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (f"Atlas,{TAGS.tags[0].uid}", "is already gold 2"),
        ("Penelope of Ithaca,04EF0000000001", "already a player called Penelope"),
        ("\n".join(f"Midas {n}" for n in range(199)), "line 200: a table knows at most 200"),
    ],
)
def test_a_bad_list_names_its_line_and_changes_nothing(tmp_path, rows, cause):
    keep(tmp_path, [Save(Why.IMPORT, (TAGS,))])
    load(tmp_path, CLEAN)
    before = roster(tmp_path)
    result = load(tmp_path, f"name,uid,language\n{rows}\n")
    assert result.exit_code == 1 and cause in result.output
    assert roster(tmp_path) == before


def test_an_empty_store_has_nobody(tmp_path):
    data = tmp_path
    assert obolos("players", "--data", data).output.startswith("Nobody is named")
    assert obolos("players", "--data", data, "--json").output == "[]\n"
    assert "Nobody is called Iris" in obolos("players", "remove", "Iris", "--data", data).output
