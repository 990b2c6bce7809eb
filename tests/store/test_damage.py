"""Damage of each kind, one at a time. test_power_loss.py deals it at random."""

import errno
import os
import shutil
import time
from itertools import count
from pathlib import Path

import pytest

from obolos.model.events import Restored, Unsaved
from obolos.model.facts import Memory
from obolos.store.entry import entries_in
from obolos.store.errors import DamagedStore
from obolos.store.folder import Folder
from obolos.store.history import stored_games, stored_memory
from obolos.store.journal import Store
from tests.support.stored import (
    COPY,
    MAIN,
    TAGS,
    WAL,
    announces,
    contents,
    evening,
    game,
    games_after,
    keep,
    killed_after,
    memory_after,
    play,
    spoil,
)

SAVES = evening()


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    keep(folder := tmp_path_factory.mktemp("original"), SAVES)
    return folder


@pytest.fixture
def kept(data, original):
    """The data folder holds the evening's saves, which are written only once."""
    shutil.copytree(original, data)


def overwrite(file, at, raw):
    with file.open("r+b") as stream:
        stream.seek(at)
        stream.write(raw)


HARMS = {
    "missing": Path.unlink,
    "empty": lambda file: os.truncate(file, 0),
    "cut at a page": lambda file: os.truncate(file, 8192),
    "cut in a page": lambda file: os.truncate(file, file.stat().st_size - 100),
    "zeros": lambda file: overwrite(file, 0, bytes(file.stat().st_size)),
    "not a database": lambda file: file.write_bytes(b"gibberish" * 999),
    "gibberish after the magic": lambda file: overwrite(file, 16, b"gibberish" * 20),
    "write version": lambda file: overwrite(file, 18, b"\x06"),
    "a bit of the version": lambda file: overwrite(file, 61, b"\x10"),
    "root page": lambda file: overwrite(file, 4096, bytes(64)),
    "enrolment": lambda file: spoil(file, 1),
    "last round": lambda file: spoil(file, len(SAVES)),
}


@pytest.mark.parametrize("harm", [harm for harm in HARMS if harm != "missing"])
def test_a_damaged_main_file_is_set_aside_and_restored(data, kept, harm):
    HARMS[harm](data / MAIN)
    wreck = contents(data).get(MAIN)
    assert stored_games(data) == games_after(SAVES)
    with Store(data) as store:
        assert announces(store) and store.saving
        assert store.memory == memory_after(SAVES)
    assert contents(data).get(f"damaged-1/{MAIN}") == wreck
    with Store(data) as store:
        play(store, game(5))
        assert not announces(store)
    assert stored_games(data) == games_after(SAVES + game(5))


def test_damage_a_second_time_leaves_the_first_wreck_alone(data, kept):
    for wreck in (b"first", b"second"):
        (data / MAIN).write_bytes(wreck)
        keep(data, [])
    assert [contents(data)[f"damaged-{n}/{MAIN}"] for n in (1, 2)] == [b"first", b"second"]


def test_rows_that_sqlite_cannot_reach_are_salvaged_with_no_copy(data):
    killed_after(data, SAVES)
    (data / COPY).unlink()
    overwrite(data / MAIN, 0, bytes(8192))
    overwrite(data / WAL, 0, bytes(32))
    before = contents(data)
    with Store(data) as store:
        assert announces(store) and store.memory == memory_after(SAVES)
    assert stored_games(data) == games_after(SAVES)
    assert all(contents(data)[f"damaged-1/{name}"] == before[name] for name in (MAIN, WAL))


def test_rounds_behind_a_bad_frame_of_the_log_are_not_silently_dropped(data):
    killed_after(data, SAVES[:3], SAVES[3:9])
    at = (data / WAL).read_bytes().index(b"obolos/3 5 ")
    overwrite(data / WAL, at, b"x")
    with Store(data) as store:
        assert announces(store) and store.memory == memory_after(SAVES[:9])


@pytest.mark.parametrize("synced", [False, True], ids=["torn by a power cut", "spoilt later"])
@pytest.mark.parametrize("harm", ["cut in a page", "last entry"])
def test_a_bad_final_commit_is_damage_only_if_it_had_been_synced(data, harm, synced, caplog):
    with Store(live := data.with_name("live")) as store:
        play(store, SAVES[:3])
        index = (live / f"{MAIN}-shm").read_bytes()
        store.save(SAVES[3:4])
        shutil.copytree(live, data)
    if not synced:
        (data / f"{MAIN}-shm").write_bytes(index)
    spoil(data / WAL, 4) if harm == "last entry" else HARMS[harm](data / WAL)
    assert stored_games(data) == games_after(SAVES[:3])
    assert ("lost its last saves" in caplog.text) == synced
    with Store(data) as store:
        assert announces(store) == synced and store.memory == memory_after(SAVES[:3])


def test_with_nothing_left_the_table_starts_afresh(data, kept):
    for name in (MAIN, COPY):
        HARMS["zeros"](data / name)
    with pytest.raises(DamagedStore, match="is damaged"):
        stored_memory(data)
    with Store(data) as store:
        assert announces(store) and store.saving and store.memory == Memory()


def test_history_says_what_both_files_have_lost(data, kept, caplog):
    for name in (MAIN, COPY):
        spoil(data / name, 16)  # the first game's last round
    assert stored_games(data) == games_after(SAVES[:15] + SAVES[16:])
    assert "Game 1 may lack its last moves" in caplog.text
    caplog.clear()
    with Store(data) as store:
        store.tend()
        assert announces(store)
    assert stored_games(data) == games_after(SAVES[:15] + SAVES[16:])
    assert "Game 1 may lack its last moves" in caplog.text


@pytest.mark.parametrize("name", [MAIN, WAL])
@pytest.mark.parametrize("harm", ["missing", "empty", "zeros"])
def test_damage_while_running_costs_no_round(data, name, harm):
    later = game(4)[6:] + game(5) + game(6)
    with Store(data) as store:
        play(store, SAVES[:-1])
        store.save(SAVES[-1:])
        HARMS[harm](data / name)
        play(store, later)
        assert announces(store) and store.saving
    assert stored_games(data) == games_after(SAVES + later)
    assert stored_memory(data).enrolment == TAGS


def test_a_folder_removed_while_running_is_made_again(data):
    with Store(data) as store:
        play(store, SAVES[:-1])
        shutil.rmtree(data)
        store.save(SAVES[-1:])
        assert not store.saving
        store.tend()
        assert store.saving
    assert stored_games(data) == games_after(SAVES)


@pytest.mark.parametrize("harm", ["empty", "cut in a page", "zeros", "enrolment"])
def test_a_damaged_copy_is_mended_without_troubling_the_players(data, kept, harm):
    HARMS[harm](data / COPY)
    for _ in range(2):
        with Store(data) as store:
            for _ in range(3):
                store.tend()
            assert not announces(store)
        mended = (data / COPY).read_bytes()
        assert {entry.position for entry in entries_in(mended)} == set(range(1, len(SAVES) + 1))
    keep(data, [])
    assert (data / COPY).read_bytes() == mended


@pytest.mark.parametrize("length", [1, 8, 12, 200, "zeros"])
def test_rounds_cut_from_both_the_log_and_the_copy_are_announced(data, length, caplog):
    killed_after(data, SAVES[:9])
    lines = (data / COPY).read_bytes().splitlines(keepends=True)
    stump = bytes(300) if length == "zeros" else lines[6][:length]
    (data / COPY).write_bytes(b"".join(lines[:6]) + stump)
    os.truncate(data / WAL, (data / WAL).read_bytes().index(lines[6]))
    assert stored_games(data) == games_after(SAVES[:6])
    assert "Game 1 may lack its last moves" in caplog.text
    with Store(data) as store:
        assert announces(store) and store.memory == memory_after(SAVES[:6])
    with Store(data) as store:
        assert not announces(store)


def test_several_spoilt_lines_at_the_end_of_a_backup_are_each_marked_as_lost(data, caplog):
    keep(data, SAVES[:9])
    (data / MAIN).unlink()
    for place in (7, 8, 9):
        spoil(data / COPY, place)
    with Store(data) as store:
        assert announces(store) and store.memory == memory_after(SAVES[:6])
    assert "its good copy: 3" in caplog.text


@pytest.mark.parametrize("tail", [b"\n", b"obolos/3 3 {", b"obolos/3 99 {"])
def test_other_things_at_the_end_of_the_copy_are_no_sign_of_loss(data, tail):
    keep(data, SAVES[:9])
    with (data / COPY).open("ab") as file:
        file.write(tail)
    with Store(data) as store:
        assert not announces(store)


def test_a_notice_waits_for_somebody_to_hear_it(data, kept):
    HARMS["zeros"](data / MAIN)
    keep(data, game(5))
    with Store(data) as store:
        assert [store.news(), store.news()] == [[Restored()], []]
    with Store(data) as store:
        assert store.news() == []


def test_a_missing_main_file_is_damage_if_its_log_is_there(data):
    killed_after(data, SAVES)
    (data / MAIN).unlink()
    with Store(data) as store:
        assert announces(store) and store.memory == memory_after(SAVES)


def test_damage_to_a_store_with_nothing_in_it_yet(data):
    with Store(data) as store:
        (data / MAIN).unlink()
        assert announces(store)
        play(store, SAVES[:4])
    assert stored_games(data) == games_after(SAVES[:4])
    assert [entry.position for entry in entries_in((data / COPY).read_bytes())] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("place", [1, 20], ids=["needed at once", "found later"])
def test_a_repair_that_does_not_help_is_not_repeated(data, kept, place, monkeypatch):
    def onto_a_bad_sector(old, new, rename=Path.replace):
        rename(old, new)
        if new == data / MAIN:
            spoil(new, place)

    spoil(data / MAIN, place)
    with monkeypatch.context() as card:
        card.setattr(Path, "replace", onto_a_bad_sector)
        store = Store(data)
        for _ in range(3):
            store.tend()
        play(store, game(5))
    with store:
        assert store.memory == memory_after(SAVES) and store.unsaved is Unsaved.FAILING
        assert [path.name for path in data.glob("damaged-*")] == ["damaged-1"]
        (data / MAIN).unlink()
        assert announces(store) and store.saving
    assert stored_games(data) == games_after(SAVES + game(5))


def test_fresh_damage_straight_after_a_repair_is_repaired(data, kept):
    with Store(data) as store:
        for name in (MAIN, WAL, MAIN):
            (data / name).unlink()
            assert announces(store) and store.saving


def test_a_slow_repair_that_keeps_failing_leaves_time_for_the_game(data, kept, monkeypatch):
    def slow_and_full(_):
        clock[0] += 1
        raise OSError(errno.ENOSPC, "No space left on device")

    HARMS["zeros"](data / MAIN)
    clock = [100]
    monkeypatch.setattr(time, "monotonic", lambda: clock[0])
    with monkeypatch.context() as card:
        card.setattr(os, "fsync", slow_and_full)
        store = Store(data)
    with store:
        clock[0] = 119
        store.tend()
        assert store.unsaved is Unsaved.FULL and set(contents(data)) == {MAIN, COPY}
        clock[0] = 120
        assert announces(store) and store.saving


def test_a_repair_shows_signs_of_life(data, kept):
    signs = []
    with Store(data, alive=lambda: signs.append("alive")) as store:
        store.tend()
        assert not signs
        (data / MAIN).unlink()
        store.tend()
        assert signs


def test_so_does_reading_a_long_journal(data):
    signs = []
    read = [len(signs) for _ in Folder(data, lambda: signs.append("alive")).paced(range(2500))]
    assert read == [1] * 1000 + [2] * 1000 + [3] * 500


class PlugPulled(BaseException):
    pass


def test_a_repair_may_be_cut_short_at_any_step(tmp_path, monkeypatch):
    killed_after(wreck := tmp_path / "wreck", SAVES[:2], SAVES[2:])
    overwrite(wreck / MAIN, 0, bytes(100))
    rename = os.rename
    for steps in count():
        shutil.copytree(wreck, data := tmp_path / str(steps))
        left = iter(range(steps))

        def until_the_cut(old, new, left=left):
            if next(left, None) is None:
                raise PlugPulled
            return rename(old, new)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "rename", until_the_cut)
            patch.setattr(Path, "replace", until_the_cut)
            try:
                Store(data).close()
                break
            except PlugPulled:
                pass
        with Store(data) as store:
            assert announces(store) and store.memory == memory_after(SAVES)
        assert stored_games(data) == games_after(SAVES)
    assert steps == 5
