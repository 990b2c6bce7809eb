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
from obolos.store import codec
from obolos.store.database import PAGE
from obolos.store.entry import ORIGIN, entries_in
from obolos.store.history import stored_games, stored_memory
from obolos.store.journal import Store
from tests.support.every_kind import DEAL, SAVES, SAVES_2, STORE_V3, TAGS, whole
from tests.support.stored import (
    COPY,
    MAIN,
    ROOT,
    V1,
    contents,
    facts,
    games_after,
    keep,
    memory_after,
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


def test_a_format_2_entry_is_spelled_as_the_manual_says(data):
    keep(data, SAVES_2)
    assert (data / COPY).read_text().splitlines()[12] in (ROOT / "docs/storage.md").read_text()
    *_, last = entries_in((data / COPY).read_bytes())
    assert last.body.facts[0]["previous"]["earlier_opponents"] == [None] * 12
    assert last.body.facts[0]["solo"] == ["far", "simple"]


def test_every_kind_of_save_comes_back_from_format_2(data):
    keep(data, SAVES_2)
    assert facts(entries_in((data / COPY).read_bytes())) == facts(SAVES_2)
    with closing(sqlite3.connect(data / MAIN)) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (codec.VERSION,)
        assert sql.execute("PRAGMA journal_mode").fetchone() == ("wal",)
        rows = sql.execute("SELECT entry FROM journal").fetchall()
    assert "".join(entry for (entry,) in rows) == (data / COPY).read_text()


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
    entry = ORIGIN.followed_by(Save(Why.REPLACE, (long, sitting, Draft(), Settings())))
    assert len(entry.line) < PAGE - 100
