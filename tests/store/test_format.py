import dataclasses
import shutil
import sqlite3
from contextlib import closing
from typing import get_args

import pytest

from obolos.model.effects import Save
from obolos.model.facts import Draft, Fact, Why
from obolos.model.seats import Seat
from obolos.model.settings import Settings
from obolos.model.sitting import Dealt, Level, Played, Solo
from obolos.model.tags import Enrolment
from obolos.store import codec, entry
from obolos.store.database import PAGE
from obolos.store.entry import ORIGIN, entries_in
from obolos.store.history import Follower, stored_game, stored_games, stored_memory
from obolos.store.journal import Store
from tests.support.every_kind import DEAL, SAVES, SAVES_2, STORE_ID, STORE_V3, TAGS, whole
from tests.support.stored import (
    BACKUP,
    COPY,
    MAIN,
    ROOT,
    V1,
    V2,
    V3,
    contents,
    facts,
    game,
    games_after,
    keep,
    memory_after,
    obolos,
)


@pytest.mark.parametrize("files", [(MAIN, COPY), (MAIN,), (COPY,)], ids="+".join)
def test_format_1_opens_whole_with_no_notice_and_plays_on(data, files, caplog):
    data.mkdir()
    for name in files:
        shutil.copy(V1 / name, data)
    assert stored_games(data) == games_after(SAVES)
    assert stored_memory(data) == memory_after(SAVES)
    with Store(data) as store:
        assert store.memory == memory_after(SAVES)
        store.save(SAVES_2[len(SAVES) :])
        assert store.news() == [] and store.saving
    assert stored_games(data) == games_after(SAVES_2)
    assert (data / COPY).read_bytes().startswith((V1 / COPY).read_bytes())
    assert facts(entries_in((data / COPY).read_bytes())) == facts(SAVES_2)
    assert set(contents(data)) == {MAIN, COPY} and not caplog.records


def test_format_1_stays_as_it_is_until_something_is_saved(data):
    shutil.copytree(V1, data)
    keep(data, [])
    assert contents(data) == contents(V1)


def test_a_store_of_both_formats_is_repaired_whole(data):
    shutil.copytree(V1, data)
    keep(data, SAVES_2[len(SAVES) :])
    (data / MAIN).write_bytes(b"gibberish")
    keep(data, [])
    assert stored_games(data) == games_after(SAVES_2)


@pytest.mark.parametrize("name", [COPY, BACKUP, MAIN])
def test_format_3_opens_whole(data, name):
    if name == MAIN:
        shutil.copytree(V3, data)
    else:
        obolos("restore", V3 / name, "--data", data)
    assert stored_games(data) == games_after(STORE_V3)
    with Store(data) as store:
        assert store.memory == memory_after(STORE_V3) and store.news() == []


def test_the_same_saves_are_still_written_the_same(data, monkeypatch):
    """tests/data/store-v3 is frozen: any change to what is written needs a new format."""
    monkeypatch.setattr(entry, "new_store_id", lambda: STORE_ID)
    keep(data, STORE_V3)
    assert (copy := (data / COPY).read_text()) == (V3 / COPY).read_text()
    assert facts(entries_in(copy.encode())) == facts(STORE_V3)
    with closing(sqlite3.connect(data / MAIN)) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (3,)
        assert sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        assert "".join(line for (line,) in sql.execute("SELECT entry FROM journal")) == copy


def test_the_manuals_example_is_an_entry():
    [example] = entries_in((ROOT / "docs/store-format.md").read_bytes())
    assert example.line in (V3 / COPY).read_bytes()


def test_a_store_has_one_id_from_its_first_entry_or_its_upgrade(tmp_path):
    def ids(data, old=None):
        old and shutil.copytree(old, data)
        keep(data, game(20, rounds=0))
        keep(data, game(21, rounds=0))
        return {each.body.store for each in entries_in((data / COPY).read_bytes())}

    [one], [other] = ids(tmp_path / "one"), ids(tmp_path / "other")
    assert None not in (one, other) and one != other
    for old in V1, V2:
        assert len(ids(tmp_path / old.name, old) - {None}) == 1


def test_each_game_is_read_alike_by_its_number_in_the_history_and_by_a_follower(data):
    follower = Follower(data)
    with Store(data, durable=False) as store:
        for done, save in enumerate(STORE_V3, 1):
            store.save([save])
            follower.catch_up()
            games = games_after(STORE_V3[:done])
            assert follower.sittings(follower.games.numbers) == games
            if save.why in (Why.BACK, Why.FILED, Why.SEATING):
                assert [stored_game(data, each.number) for each in games] == games


def test_every_kind_of_fact_has_its_word_and_is_among_the_samples():
    assert {type(fact) for fact in facts(STORE_V3)} == set(get_args(Fact))
    assert {codec.encode(fact)["is"] for fact in facts(STORE_V3)} == set(codec.FACTS)


def test_the_largest_save_lies_on_one_page_where_salvage_can_find_it():
    long = Enrolment(tuple(dataclasses.replace(t, uid=f"{t.uid}ABCDEF") for t in TAGS.tags))
    uid = long.tags[0].uid
    sitting = dataclasses.replace(
        whole,
        played=(Played(uid, uid, exact=False),) * 13,
        earlier_opponents=(Solo(Seat.NEAR, Level.PERFECT),) * 13,
    )
    sitting = sitting.followed_by(DEAL, Dealt.MIRRORED)
    largest = ORIGIN.followed_by(Save(Why.REPLACE, (long, sitting, Draft(), Settings())))
    assert len(largest.line) < PAGE - 100
