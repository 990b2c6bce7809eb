"""tests/data/store-v2 is frozen: if a test here fails, mend the code, and never the files."""

import dataclasses
import json
import shutil

import pytest

from obolos.model.facts import Draft, Why
from obolos.model.players import Player, Roster
from obolos.model.settings import Reading, Settings
from obolos.model.sitting import Played, Sitting
from obolos.store.entry import entries_in
from obolos.store.history import stored_games, stored_history
from obolos.store.journal import Store
from tests.support.every_kind import STORE_V2, STORE_V3, named, practice, taken_over
from tests.support.stored import (
    BACKUP,
    COPY,
    MAIN,
    V2,
    contents,
    facts,
    game,
    games_after,
    memory_after,
    obolos,
)


@pytest.mark.parametrize("files", [(MAIN, COPY), (MAIN,), (COPY,), (BACKUP,)], ids="+".join)
def test_it_opens_whole_with_no_notice_and_plays_on(data, files, caplog):
    data.mkdir()
    for name in files:
        if name == BACKUP:
            obolos("restore", V2 / name, "--data", data)
        else:
            shutil.copy(V2 / name, data)
    assert stored_games(data) == games_after(STORE_V2)
    assert stored_history(data).games.get(named.number).given_away == (1.5, 12.125)
    saves = STORE_V2 + (more := game(9, rounds=1))
    with Store(data) as store:
        assert store.memory == memory_after(STORE_V2)
        assert (store.memory.practice, store.memory.sitting) == (practice, taken_over)
        store.save(more)
        assert store.news() == [] and store.saving
    assert stored_games(data) == games_after(saves)
    assert facts(entries_in((data / COPY).read_bytes())) == facts(saves)
    assert set(contents(data)) - {"game-index"} == {MAIN, COPY} and not caplog.records


def test_the_commands_tell_of_its_players_and_games(data):
    shutil.copytree(V2, data)
    players = json.loads(obolos("players", "--json", "--data", data).output)
    games = json.loads(obolos("history", "--json", "--data", data).output)
    assert [(each["name"], each["games"], each["wins"]) for each in players] == [
        ("Ariadne", 1, 1),
        ('Ὀρφεύς / "<b>"', 1, 0),
    ]
    *_, changed, dated, latest = games
    assert [each["number"] for each in games] == [*range(1, 9)]  # and no practice
    assert changed["opponents"][1]["from_round"] == 13 and changed["tutored"]
    assert changed["given_away"] == {"gold": 3.25, "silver": 0}
    assert (dated["evening"], dated["date"]) == (3, "2026-12-30T03:06:40+00:00")
    assert latest["players"] == {"gold": "Ariadne", "silver": None}


def test_it_has_every_reason_and_every_field_off_its_default():
    def parts(value):
        if dataclasses.is_dataclass(value):
            yield value
            value = tuple(getattr(value, field.name) for field in dataclasses.fields(value))
        for each in value if isinstance(value, tuple) else ():
            yield from parts(each)

    assert {save.why for save in STORE_V3} == set(Why)
    found = list(parts(tuple(facts(STORE_V3))))
    for kind in (Settings, Reading, Draft, Sitting, Played, Roster, Player):
        for field in dataclasses.fields(kind):
            values = [getattr(each, field.name) for each in found if type(each) is kind]
            assert any(value != field.default for value in values), field
