import json
from dataclasses import replace

import pytest

from obolos.model.effects import Save
from obolos.model.facts import GivenAway, Why
from obolos.model.sitting import BySeat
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


def load(data, text):
    return obolos("players", "import", "-", "--data", data, stdin=text)


def roster(data):
    return [(p.id, p.name, p.token, p.language) for p in stored_memory(data).roster.players]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffPlayer;Token UID;Lang\r\nIris ;04ef0000000001;Deutsch\r\n;;\r\n"
        "Penelope of Ithaca;;\r\n",
        "Thursday club\n\nLanguage\tPlayer's name\tTag\nGerman\tIris\t04 EF 00 00 00 00 01\n"
        "\tPenelope of Ithaca\t-",
        f"```csv\n{CLEAN}Total: 2,,\n```\n",
        CLEAN.replace("Iris,", "\x1b[1;32mIris\x1b[0m\uff0c"),
        "Name;Vorname;UID;Sprache\n;Iris;04EF0000000001;de\nof Ithaca;Penelope;;\n",
        "Prénom;Nom;UID;Langue\nIris;;04EF0000000001;de\nPenelope;of Ithaca;;\n",
        "Last name,First name,Tag,Language\n,Iris,04EF0000000001,de\nof Ithaca,Penelope,,\n",
        "名前,UID,言語\nIris,04EF0000000001,de\nPenelope\u3000of Ithaca,,\n",
        "No.,Name,NFC,Language,Phone\n1,Iris,04EF0000000001,de-DE,x\n2,Penelope of Ithaca\n",
    ],
)
def test_a_list_reads_as_people_save_it(tmp_path, text):
    assert load(tmp_path, text).output == "Added 2 and changed 0 of 2 players.\n"
    assert roster(tmp_path) == [
        (1, "Iris", "04EF0000000001", "de"),
        (2, "Penelope of Ithaca", None, None),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Name\nPenelope of Ithaca\nIris\n",
        "Player name\nPenelope of Ithaca\nIris\n",
        "First name, Last name\nPenelope, of Ithaca\nIris\n",
    ],
)
def test_a_list_of_names_alone(tmp_path, text):
    load(tmp_path, text)
    assert [name for _, name, *_ in roster(tmp_path)] == ["Penelope of Ithaca", "Iris"]


@pytest.mark.parametrize("header", ["Name,New name", "Old name,New name", "was,name"])
def test_a_list_of_new_names_renames_and_can_be_imported_twice(tmp_path, header):
    load(tmp_path, CLEAN)
    for changed in (1, 0):
        assert f"Added 0 and changed {changed}" in load(tmp_path, f"{header}\nIris,Selene").output
        assert roster(tmp_path)[0] == (1, "Selene", "04EF0000000001", "de")


def test_a_name_keeps_its_spelling(tmp_path):
    names = ["Iris² 👩\u200d🔬", "Médée № 2", "ｷﾙｹ", "Max", "Total Midas"]
    load(tmp_path, "\n".join(["name", *names]))
    assert [name for _, name, *_ in roster(tmp_path)] == names


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Орфей", "cp1251"), ("キルケ", "ascii")],
)
def test_a_name_that_an_old_encoding_garbled_is_refused(tmp_path, name, encoding):
    result = load(tmp_path, f"name\n{name}\n".encode(encoding, "replace"))
    assert result.exit_code == 1 and "line 2" in result.output and "CSV UTF-8" in result.output


def test_a_name_in_an_old_western_encoding_is_read_with_a_warning(tmp_path):
    assert "misspelled: Médée." in load(tmp_path, "name\nIris\nMédée\n".encode("cp1252")).stderr
    assert [name for _, name, *_ in roster(tmp_path)] == ["Iris", "Médée"]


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
        "\nHead to head (won, drawn, lost)\n"
        "     1   0   0  Selene against Circe\n"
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
        ("Atlas\natlas", "line 3: this player, or their token, is on line 2 too"),
        (",04EF0000000009", "line 2: a name cannot be empty"),
        ("x" * 41, "line 2: a name has at most 40"),
        (f"Atlas,{TAGS.tags[0].uid}", "is already gold 2"),
        ("Atlas,08A1B2C3", "random UID"),
        ("Atlas,04EF", "8, 14 or 20 hex digits"),
        ("Atlas,,Klingon", "line 2: language is 'Klingon'"),
        ("Penelope of Ithaca,04EF0000000001", "already a player called Penelope"),
        ("Atlas,,,the Titan", "more cells than the header"),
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
    data = tmp_path / "nowhere"
    assert obolos("players", "--data", data).output.startswith("Nobody is named")
    assert obolos("players", "--data", data, "--json").output == "[]\n"
    assert "nobody is called Iris" in obolos("players", "remove", "Iris", "--data", data).output
    assert not data.exists()
