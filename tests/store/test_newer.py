"""What a later release may have written is refused, and never taken for damage."""

import sqlite3
import zlib
from contextlib import closing

import pytest
from obolos.store.list_imports import store_enrolment

from obolos.model.events import Unsaved
from obolos.model.facts import Settings
from obolos.store import codec
from obolos.store.entry import entries_in
from obolos.store.errors import NewerStore
from obolos.store.history import stored_games, stored_memory
from obolos.store.journal import Store
from obolos.system.lock import in_use
from tests.support.stored import (
    COPY,
    MAIN,
    WAL,
    contents,
    enrolment,
    evening,
    facts,
    game,
    keep,
    line,
)

OTHER = enrolment("04F0")
SAVES = evening(0)
NEXT = len(SAVES) + 1
GAME = codec.encode(facts(SAVES)[-1])

UNKNOWN = {
    "fact": {"facts": [{"is": "weather"}]},
    "fact further back": {"latest": {"weather": 1}},
    "reason": {"why": "rain"},
    "key of the entry": {"date": 1},
    "key of a fact": {"facts": [GAME | {"practice": True}]},
    "word": {"facts": [GAME | {"solo": ["far", "godlike"]}]},
    "rule": {"facts": [GAME | {"bids": [[99, 99]]}]},
    "shape": {"games": "many"},
}


def append(data, changes, version=2, to=(MAIN, COPY)):
    *_, last = entries_in((data / COPY).read_bytes())
    body = last.body._asdict() | changes
    if version == 1:
        del body["store"]
    if MAIN in to:
        with closing(sqlite3.connect(data / MAIN)) as sql, sql:
            sql.execute(
                "INSERT INTO journal VALUES (?, ?)", (NEXT, line(version, NEXT, body).decode())
            )
    if COPY in to:
        with (data / COPY).open("ab") as file:
            file.write(line(version, NEXT, body))


def assert_refused_untouched(data, match):
    before = contents(data)
    for opener in (Store, stored_games, stored_memory, lambda data: store_enrolment(data, OTHER)):
        with pytest.raises(NewerStore, match=f"{match}.*from a newer obolos"):
            opener(data)
    assert contents(data) == before and not in_use(data)


@pytest.mark.parametrize("where", ["journal", "damaged journal", "backup"])
@pytest.mark.parametrize("unknown", UNKNOWN)
def test_an_intact_entry_with_anything_unknown_is_refused(data, unknown, where):
    keep(data, SAVES)
    append(data, UNKNOWN[unknown])
    if where == "backup":
        (data / MAIN).unlink()
    elif where == "damaged journal":
        (data / MAIN).write_bytes(b"gibberish")
    assert_refused_untouched(data, f"number {NEXT}")


def test_the_refusal_names_what_is_unknown_in_format_1_too(data):
    keep(data, SAVES)
    append(data, UNKNOWN["fact"], version=1)
    assert_refused_untouched(data, "'weather'")


def test_an_unknown_fact_is_refused_behind_later_entries(data):
    keep(data, SAVES)
    newer = line(
        2,
        2,
        {
            "store": None,
            "why": "settings",
            "facts": [codec.encode(Settings()) | {"volume": 11}],
            "latest": {},
            "games": 0,
        },
    )
    with closing(sqlite3.connect(data / MAIN)) as sql, sql:
        sql.execute("UPDATE journal SET entry = ? WHERE place = 2", (newer.decode(),))
    with pytest.raises(NewerStore, match="'volume'"):
        Store(data)


@pytest.mark.parametrize("unknown", ["fact", "word"])
def test_one_that_arrives_in_mid_game_stops_the_saving_and_starts_no_repair(data, unknown):
    keep(data, SAVES)
    with Store(data) as store:
        append(data, UNKNOWN[unknown], to=[MAIN])
        before = contents(data)
        store.save(game(2))
        assert [store.news() for _ in range(3)] == [[]] * 3
        assert store.unsaved is Unsaved.FAILING and "newer" in store.trouble
        after = contents(data)
        assert after.keys() == before.keys()
        assert all(after[name] == before[name] for name in (MAIN, WAL, COPY))


@pytest.mark.parametrize("version", [3, 4, 10, 99])
@pytest.mark.parametrize("left_open", [False, True], ids=["closed", "still in the wal"])
def test_a_newer_store_is_refused_untouched(data, version, left_open):
    keep(data, evening(1))
    with closing(sqlite3.connect(data / MAIN)) as sql:
        sql.execute(f"PRAGMA user_version = {version}")
        if not left_open:
            sql.close()
        before = contents(data)
        for opener in (Store, lambda data: store_enrolment(data, OTHER)):
            with pytest.raises(NewerStore, match=f"format {version}"):
                opener(data)
        assert contents(data) == before and not in_use(data)
        with pytest.raises(NewerStore):
            stored_games(data)


def test_the_good_copy_of_a_newer_store_is_refused_too(data):
    data.mkdir()
    (data / COPY).write_bytes(b"obolos/3 1 {} %08x\n" % zlib.crc32(b"obolos/3 1 {}"))
    with pytest.raises(NewerStore):
        Store(data)
    assert list(contents(data)) == [COPY]
