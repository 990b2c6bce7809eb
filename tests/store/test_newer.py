"""What a later release may have written is refused, and never taken for damage."""

import sqlite3
import zlib
from contextlib import closing

import pytest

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
    contents,
    evening,
    facts,
    keep,
    line,
)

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


def append(data, changes, version=codec.VERSION):
    *_, last = entries_in((data / COPY).read_bytes())
    body = last.body._asdict() | changes
    if version == 1:
        del body["store"]
    entry = line(version, NEXT, body)
    with closing(sqlite3.connect(data / MAIN)) as sql, sql:
        sql.execute("INSERT INTO journal VALUES (?, ?)", (NEXT, entry.decode()))
    with (data / COPY).open("ab") as file:
        file.write(entry)


def assert_refused_untouched(data, match):
    before = contents(data)
    for opener in (
        Store,
        stored_games,
        stored_memory,
    ):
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
        codec.VERSION,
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


@pytest.mark.parametrize("version", [4, 10, 99])
@pytest.mark.parametrize("left_open", [False, True], ids=["closed", "still in the wal"])
def test_a_newer_store_is_refused_untouched(data, version, left_open):
    keep(data, evening(1))
    with closing(sqlite3.connect(data / MAIN)) as sql:
        sql.execute(f"PRAGMA user_version = {version}")
        if not left_open:
            sql.close()
        before = contents(data)
        for opener in (Store, stored_games):
            with pytest.raises(NewerStore, match=f"format {version}"):
                opener(data)
        assert contents(data) == before and not in_use(data)


def test_the_good_copy_of_a_newer_store_is_refused_too(data):
    data.mkdir()
    (data / COPY).write_bytes(b"obolos/4 1 {} %08x\n" % zlib.crc32(b"obolos/4 1 {}"))
    with pytest.raises(NewerStore):
        Store(data)
    assert list(contents(data)) == [COPY]
