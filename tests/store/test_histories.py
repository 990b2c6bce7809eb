"""Two histories are never merged: both are kept, the fuller goes on, and people are told."""

import os
import shutil

import pytest

from obolos.model.effects import Save
from obolos.model.events import HistoriesMet, Recalled, Unsaved
from obolos.model.facts import Draft, Setup, Why
from obolos.store.backup import take
from obolos.store.history import Follower, stored_games, stored_memory
from obolos.store.journal import Store
from obolos.store.restoring import restore_backup
from tests.support import every_kind
from tests.support.stored import (
    COPY,
    ENROL,
    MAIN,
    V1,
    WAL,
    announces,
    enrolment,
    evening,
    game,
    games_after,
    keep,
    killed_after,
    memory_after,
    obolos,
    play,
    spoil,
)

OURS = evening(1)
LONGER = [Save(Why.ENROL, (enrolment("04F0"),)), *game(1, evening=2), *game(2), *game(3)]
OTHER = "other-history-1"


def assert_all_read(data, saves):
    """`history`, the scoreboard and `backup` give what a writer will."""
    scoreboard = Follower(data)
    scoreboard.catch_up()
    restore_backup(restored := data.with_name("restored"), take(data))
    followed = scoreboard.sittings(scoreboard.games.numbers)
    for games in stored_games(data), followed, stored_games(restored):
        assert games == games_after(saves)
    assert stored_memory(data) == scoreboard.memory == memory_after(saves)


def assert_met(data, fuller, other, caplog):
    assert_all_read(data, fuller)
    assert "Two histories" in caplog.text
    with Store(data) as store:
        assert store.memory == memory_after(fuller)
        assert [store.news(), store.news()] == [[HistoriesMet()], []]
    assert stored_games(data) == games_after(fuller)
    assert stored_games(data / OTHER) == games_after(other)


def test_a_flipped_bit_in_the_log_costs_no_reader_a_round(data, caplog):
    killed_after(data, saves := [ENROL, *game(1, rounds=6)])
    log = bytearray((data / WAL).read_bytes())
    log[len(log) // 3] ^= 1
    (data / WAL).write_bytes(log)
    (data / COPY).unlink()
    assert_all_read(data, saves)
    assert "is damaged" in caplog.text
    with Store(data) as store:
        assert store.memory == memory_after(saves) and announces(store)


@pytest.mark.parametrize("meanwhile", [0, 4], ids=["idle", "played on"])
def test_files_copied_back_from_a_second_laptop_over_a_log(data, tmp_path, meanwhile, caplog):
    with Store(first := tmp_path / "first") as store:
        play(store, common := [ENROL, *game(1)])
        shutil.copytree(first, second := tmp_path / "second")
        play(store, at_home := game(2, evening=7)[:meanwhile])
        shutil.copytree(first, data)  # as a closed terminal leaves it
    keep(second, away := [*game(2), *game(3), *game(4)])
    shutil.copytree(second, data, dirs_exist_ok=True)
    if meanwhile:
        assert_met(data, common + away, common + at_home, caplog)
    else:
        assert_all_read(data, common + away)
        keep(data, [])
        assert stored_games(data) == games_after(common + away) and not (data / OTHER).exists()


@pytest.mark.parametrize("commits", ["one", "many"])
def test_the_log_of_another_store_is_never_applied(data, tmp_path, commits, caplog):
    with Store(other := tmp_path / "other") as store:
        store.save(LONGER) if commits == "one" else [store.save([save]) for save in LONGER]
        keep(data, OURS)
        shutil.copy(other / WAL, data)
    (data / COPY).unlink()  # so that only the database itself can tell
    assert_met(data, LONGER, OURS, caplog)


@pytest.mark.parametrize("how", ["removed", "renamed", "copied over"])
@pytest.mark.parametrize("fuller", ["the old", "the new"])
def test_an_old_folder_put_in_the_place_of_a_running_tables(data, tmp_path, fuller, how):
    enrolling = [Save(Why.DRAFT, (Draft(Setup.WIRING, checks=n),)) for n in range(40)]
    new, old = (enrolling + OURS, LONGER) if fuller == "the old" else (LONGER, OURS)
    keep(tmp_path / "old", old)
    with Store(data) as store:
        play(store, new)
        if how != "copied over":
            shutil.rmtree(data) if how == "removed" else data.rename(tmp_path / "new")
        shutil.copytree(tmp_path / "old", data, dirs_exist_ok=True)
        recalled = [Recalled(memory_after(old))] if fuller == "the old" else []
        assert store.news() == [*recalled, HistoriesMet()] and store.saving
    assert stored_games(data) == games_after(LONGER)
    assert stored_games(data / OTHER) == games_after(OURS)


@pytest.mark.parametrize("damaged", [False, True])
@pytest.mark.parametrize("theirs", ["shorter", "longer", "a branch", "of format 1"])
def test_the_good_copy_of_another_history(data, tmp_path, theirs, damaged, caplog):
    keep(data, OURS[:-1])
    other = tmp_path / "other"
    if theirs == "of format 1":
        shutil.copytree(V1, other)
        saves = every_kind.SAVES
    elif theirs == "a branch":
        shutil.copytree(data, other)
        keep(other, game(8))
        saves = OURS[:-1] + game(8)
    else:
        keep(other, saves := LONGER if theirs == "longer" else game(9, rounds=0))
    keep(data, OURS[-1:])
    shutil.copy(other / COPY, data)
    if damaged:
        (data / MAIN).write_bytes(bytes(100) + (data / MAIN).read_bytes()[100:])
    both = (saves, OURS) if theirs in ("longer", "a branch") else (OURS, saves)
    assert_met(data, *both, caplog)


@pytest.mark.parametrize("command", ["history", "players", "backup -", "export 1", "tags export"])
def test_each_command_tells_of_it_until_the_other_is_moved_away(data, tmp_path, command, caplog):
    keep(data, OURS)
    (data / OTHER).mkdir()
    for told in (True, False):
        caplog.clear()
        assert obolos(*command.split(), "--data", data).exit_code == 0
        assert caplog.text.count(OTHER) == told
        shutil.rmtree(data / OTHER, ignore_errors=True)


@pytest.mark.parametrize("whose", ["ours", "theirs"])
def test_only_our_own_copy_fills_a_gap_where_no_position_is_in_common(data, tmp_path, whose):
    keep(data, OURS[:5])
    keep(tmp_path / "other", OURS[:5])
    copy = ((data if whose == "ours" else tmp_path / "other") / COPY).read_bytes()
    keep(data, OURS[5:])
    for position in range(1, 6):
        spoil(data / MAIN, position)
    (data / COPY).write_bytes(copy)
    with Store(data) as store:
        assert announces(store)
        assert bool(store.memory.enrolment.tags) == (whose == "ours")
    assert stored_games(data) == games_after(OURS)


def test_an_entry_marked_as_lost_does_not_disown_a_backup_that_has_it(data):
    keep(data, OURS)
    backup = (data / COPY).read_bytes()
    for name in (MAIN, COPY):
        spoil(data / name, len(OURS))
    keep(data, [])
    (data / COPY).write_bytes(backup)
    keep(data, [])
    assert (data / COPY).read_bytes().startswith(backup)


@pytest.mark.parametrize("saves", [[ENROL, *game(1, rounds=6)], evening()], ids=["new", "used"])
def test_a_database_that_was_copied_alone_says_so(data, tmp_path, saves, caplog):
    killed_after(tmp_path / "pi", saves)
    data.mkdir()
    shutil.copy(tmp_path / "pi" / MAIN, data)
    assert stored_games(data) != games_after(saves)
    assert f"lacks {COPY} and {WAL}" in caplog.text
    with Store(data) as store:
        assert announces(store)


@pytest.mark.parametrize("renamed", ["folder", "parent"])
def test_a_folder_that_is_renamed_in_mid_game_is_still_one_store(tmp_path, renamed):
    data, saves = tmp_path / "parent/data", [ENROL, *game(1)]
    old, new = data if renamed == "folder" else data.parent, tmp_path / "moved"
    with Store(data) as store:
        play(store, saves[:4])
        old.rename(new)
        play(store, saves[4:8])
        assert store.news() == [] and store.unsaved is Unsaved.GONE and not store.waiting
        new.rename(old)
        assert store.news() == [] and store.saving
        old.rename(new)
        play(store, saves[8:])
        restore_backup(tmp_path / "backed up", store.backup()())
    assert not os.path.lexists(old)
    for folder in new / data.relative_to(old), tmp_path / "backed up":
        with Store(folder) as store:
            assert store.memory == memory_after(saves) and store.news() == []
