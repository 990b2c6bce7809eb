import sqlite3
import time
import zlib
from contextlib import closing
from random import Random

import pytest

from obolos.model.effects import Save
from obolos.model.facts import Memory, Why
from obolos.model.players import MOST_PLAYERS, NAME_LIMIT, Player, Roster
from obolos.model.sitting import Dealt
from obolos.rules import Deal
from obolos.store.entry import entries_in
from obolos.store.errors import AlreadyRunning, NoSuchGame
from obolos.store.history import stored_game, stored_games, stored_memory
from obolos.store.journal import Store
from obolos.system.lock import in_use
from tests.support.stored import (
    COPY,
    ENROL,
    MAIN,
    TAGS,
    WAL,
    announces,
    child,
    contents,
    evening,
    facts,
    game,
    games_after,
    keep,
    memory_after,
    play,
)


def test_a_new_store_is_empty_and_a_restart_resumes(data):
    with Store(data) as store:
        assert (store.memory, store.saving, announces(store)) == (Memory(), True, False)
        play(store, evening())
    with Store(data) as store:
        assert store.memory == memory_after(evening())
        assert store.saving and not announces(store)


def test_an_undo_destroys_nothing(data):
    saves = game(1, rounds=3)
    saves.append(Save(Why.UNDO, (facts(saves)[-1].undone(),)))
    keep(data, saves)
    assert len(stored_game(data, 1).played) == 2
    assert facts(entries_in((data / COPY).read_bytes())) == facts(saves)


def test_saves_go_in_together_or_not_at_all(data):
    keep(data, [])
    with closing(sqlite3.connect(data / MAIN)) as sql:
        sql.execute(
            "CREATE TRIGGER no AFTER INSERT ON journal WHEN new.place = 3 "
            "BEGIN SELECT raise(FAIL, 'no'); END"
        )
    with Store(data) as store:
        store.save(game(1))
        assert not store.saving
        assert stored_games(data) == []


def test_reading_creates_and_changes_nothing(data):
    assert (stored_games(data), stored_memory(data), in_use(data)) == ([], Memory(), False)
    with pytest.raises(NoSuchGame, match="no games"):
        stored_game(data, 1)
    assert not data.exists()
    keep(data, evening())
    before = contents(data)
    assert stored_games(data) == games_after(evening())
    assert contents(data) == before


def test_nothing_is_written_while_idle(data):
    def stamps():
        return {file: file.stat().st_mtime_ns for file in (data, *data.iterdir())}, contents(data)

    with Store(data) as store:
        play(store, evening())
        store.tend()
        before = stamps()
        assert [store.news() for _ in range(50)] == [[]] * 50
        assert stamps() == before


def test_the_log_stays_short(data):
    with Store(data) as store:
        play(store, evening(7))
        assert (data / WAL).stat().st_size < 300_000


def test_opening_saving_and_idling_read_as_little_of_a_long_journal_as_of_a_short(
    data, monkeypatch
):
    def entries_read(games):
        keep(folder := data / str(games), evening(games))
        read = []
        with monkeypatch.context() as patch:
            patch.setattr(zlib, "crc32", lambda b, crc32=zlib.crc32: read.append(b) or crc32(b))
            with Store(folder) as store:
                store.save(game(games + 1)[6:7])
                at_reveal = len(read)
                for _ in range(10):
                    store.tend()
                read.clear()
                store.tend()
                return at_reveal, len(read)

    assert entries_read(40) == entries_read(1)


def test_one_game_is_found_without_reading_the_rest(data, monkeypatch):
    keep(data, saves := evening(40))
    read = []
    monkeypatch.setattr(zlib, "crc32", lambda b, crc32=zlib.crc32: read.append(b) or crc32(b))
    for expected in games_after(saves)[::20]:
        read.clear()
        assert stored_game(data, expected.number) == expected and len(read) < len(saves) / 10


def test_a_second_instance_is_refused_and_the_first_plays_on(data):
    with Store(data) as first:
        with pytest.raises(AlreadyRunning, match="already running"):
            Store(data, patience=0)
        assert in_use(data)
        first.save([ENROL])
        assert first.saving
    assert not in_use(data)
    first.save(game(1))
    assert not first.saving and not in_use(data)


def test_a_start_waits_for_a_command_that_holds_the_lock(data, monkeypatch):
    command = Store(data)
    command.save([ENROL])
    monkeypatch.setattr(time, "sleep", lambda _: command.close())
    with Store(data, patience=60) as store:
        assert store.saving and store.memory.enrolment == TAGS


def test_history_works_beside_a_service_and_a_kill_frees_the_lock(data):
    with child("serve", data) as service:
        assert service.stdout.readline() == "ready\n"
        assert in_use(data)
        assert stored_games(data) == games_after(evening(1))
        service.kill()
    with Store(data, patience=0) as store:
        assert store.memory == memory_after(evening(1)) and not announces(store)


def test_a_lock_file_that_is_removed_is_made_again(data):
    with Store(data) as store:
        (data / "lock").unlink()
        assert store.news() == [] and store.saving and in_use(data)


def test_going_back_a_game_frees_the_number_of_the_one_just_dealt(data):
    [*_, first] = facts(saves := game(1))
    given_up, second = (first.followed_by(Deal.shuffled(Random(n)), Dealt.FAIR) for n in (1, 2))
    keep(data, [*saves, Save(Why.DEAL, (given_up,))])
    assert stored_games(data) == [first, given_up]
    keep(data, [Save(Why.BACK, (first,)), ENROL])
    for state in ("sound", "damaged", "repaired"):
        assert stored_games(data) == [first] and stored_memory(data).sitting == first
        with pytest.raises(NoSuchGame, match=r"holds only game 1$"):
            stored_game(data, 2)
        keep(data, []) if state == "damaged" else (data / MAIN).write_bytes(b"gibberish")
    keep(data, [Save(Why.DEAL, (second,))])
    assert stored_games(data) == [first, second]


def test_the_longest_roster_is_copied_once_and_comes_back_from_a_backup(data):
    players = (Player(n, "\U00020bb7" * NAME_LIMIT, "04" * 10, "ja") for n in range(MOST_PLAYERS))
    roster = Roster(tuple(players), MOST_PLAYERS)
    saves = [*evening(1), *[Save(Why.PLAYERS, (roster,))] * 3]
    keep(data, saves)
    keep(data, [])
    (data / MAIN).unlink()
    assert (data / COPY).read_bytes().count(b"\n") == len(saves)
    with Store(data) as store:
        assert store.memory == memory_after(saves) and store.news() == []
