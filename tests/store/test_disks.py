"""Disks that are full, read-only or shared between users."""

import errno
import os
import shutil
import stat
from types import SimpleNamespace

import pytest

from obolos.model.effects import Save
from obolos.model.events import Recalled, Unsaved
from obolos.model.facts import Draft, Memory, Settings, Setup, Why
from obolos.model.players import Player, Roster
from obolos.model.sitting import BySeat
from obolos.store.errors import StoreUnavailable
from obolos.store.history import stored_games, stored_memory
from obolos.store.journal import Store
from tests.support.every_kind import ROSTER
from tests.support.stored import (
    COPY,
    ENROL,
    MAIN,
    TAGS,
    announces,
    as_user,
    contents,
    enrolment,
    evening,
    game,
    games_after,
    keep,
    killed_after,
    memory_after,
    play,
    renumbered,
    run,
)

SERVICE, OWNER = 4001, 4002
WIRING = Save(Why.DRAFT, (Draft(Setup.WIRING, checks=2),))


@pytest.fixture
def data(public):
    with as_user(SERVICE):
        yield public / "data"


def allow(data, folder, files):
    data.chmod(0o700)
    for file in data.iterdir():
        file.chmod(files)
    data.chmod(folder)


def test_a_full_disk_loses_nothing_once_there_is_room(tmp_path):
    run("fill_the_disk", tmp_path / "disks")


@pytest.mark.parametrize("killed", [False, True], ids=["closed", "killed"])
def test_a_read_only_store_is_read_and_later_gets_the_backlog(data, killed):
    saves = evening(2)
    killed_after(data, saves[:7], saves[7:9]) if killed else keep(data, saves[:9])
    allow(data, 0o500, 0o400)
    before = contents(data)
    assert stored_games(data) == games_after(saves[:9])
    with Store(data) as store:
        assert store.memory == memory_after(saves[:9]) and not store.saving
        play(store, saves[9:])
        assert store.unsaved is Unsaved.READ_ONLY and contents(data) == before
        allow(data, 0o700, 0o600)
        assert store.news() == []
        assert (store.unsaved, store.trouble) == (None, None) and not announces(store)
    assert stored_games(data) == games_after(saves)


def test_a_folder_that_cannot_be_made_is_made_later(data, caplog):
    data.touch()
    with Store(data / "below") as store:
        play(store, evening(1))
        assert store.unsaved is Unsaved.FAILING
        assert len(caplog.records) == 1
        data.unlink()
        store.tend()
        assert store.saving
    assert stored_games(data / "below") == games_after(evening(1))


@pytest.mark.parametrize("folder", [0o700, 0o000])
def test_games_played_over_an_unreadable_store_follow_its_own(data, folder):
    keep(data, evening(2))
    allow(data, folder, 0o000)
    with pytest.raises(StoreUnavailable, match="group obolos"):
        stored_games(data)
    with Store(data) as store:
        assert store.memory == Memory() and store.unsaved is Unsaved.FAILING
        play(store, [WIRING, Save(Why.SETTINGS, (Settings(),)), *game(1), *game(2, rounds=2)])
        allow(data, 0o700, 0o600)
        [recalled] = store.news()
        assert store.saving
    first, second = games_after(game(1, evening=1) + game(2, rounds=2, evening=1))
    played = [renumbered(first, 4), renumbered(second, 5)]
    assert stored_games(data) == [*games_after(evening(2)), *played]
    assert recalled.memory == stored_memory(data) == memory_after(evening(2)).with_fact(played[1])


@pytest.mark.parametrize("writable", [True, False])
@pytest.mark.parametrize("folder", [0o700, 0o000])
def test_a_store_that_becomes_readable_before_anybody_plays_is_recalled(data, folder, writable):
    keep(data, saves := evening(2))
    allow(data, folder, 0o000)
    with Store(data) as store:
        play(store, [WIRING, *game(1, rounds=0)])
        allow(data, *((0o700, 0o600) if writable else (0o500, 0o400)))
        store.save([WIRING])  # the table has not heard yet
        assert [store.news(), store.news()] == [[Recalled(memory_after(saves))], []]
        assert store.saving == writable and store.memory == memory_after(saves)
        allow(data, 0o700, 0o600)
        assert stored_memory(data) == memory_after(saves)
        play(store, game(3)[6:])
        assert store.news() == []
    assert stored_games(data) == games_after(saves + game(3))


def test_a_backup_that_cannot_be_read_yet_is_waited_for(data):
    keep(data, saves := evening(1))
    (data / MAIN).unlink()
    allow(data, 0o700, 0o000)
    with pytest.raises(StoreUnavailable, match="log is unreadable"):
        stored_games(data)
    with Store(data) as store:
        assert store.news() == [] and not store.saving
        allow(data, 0o700, 0o600)
        assert store.news() == [Recalled(memory_after(saves))] and store.saving


@pytest.mark.parametrize("blank", [True, False])
def test_players_and_tags_from_meanwhile_are_kept_only_where_the_store_has_none(data, blank):
    keep(data, [*game(1), *([] if blank else [ENROL, Save(Why.PLAYERS, (ROSTER,))])])
    allow(data, 0o000, 0o000)
    added, coins = Roster((Player(1, "Circe"), Player(2, "Ariadne")), 2), enrolment("04F0")
    with Store(data) as store:
        play(store, [Save(Why.ENROL, (coins, added)), *game(1, 1, player_ids=BySeat(1, 2))])
        allow(data, 0o700, 0o600)
    memory = stored_memory(data)
    assert (memory.enrolment, memory.roster) == ((coins, added) if blank else (TAGS, ROSTER))
    assert (memory.sitting.number, memory.sitting.player_ids) == (
        2,
        BySeat(1, 2) if blank else BySeat(),
    )


@pytest.mark.parametrize(("room", "cause"), [(0, Unsaved.FULL), (1000, Unsaved.FAILING)])
def test_a_bare_write_error_is_put_down_to_a_full_disk_only_if_it_is(
    data, room, cause, monkeypatch
):
    def failing(*_):
        raise OSError(errno.EIO, "Input/output error")

    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=room * 4096))
    monkeypatch.setattr(os, "fsync", failing)
    with Store(data) as store:
        assert (store.unsaved, store.trouble) == (cause, "input/output error")


def test_a_game_resumed_from_a_lagging_copy_does_not_hide_the_stored_one(data):
    saves = [ENROL, *game(1)]
    killed_after(data, saves[:5], saves[5:])
    allow(data, 0o700, 0o000)
    (data / COPY).chmod(0o600)
    with Store(data) as store:
        assert store.memory == memory_after(saves[:5])
        play(store, saves[5:6])
        allow(data, 0o700, 0o600)
    assert [(s.number, len(s.played)) for s in stored_games(data)] == [(1, 13), (2, 4)]


def test_a_copy_that_cannot_be_written_does_not_stop_saving(data):
    keep(data, [ENROL])
    (data / COPY).chmod(0o400)
    with Store(data) as store:
        play(store, game(1))
        assert store.saving


@pytest.mark.parametrize("maker", ["service", "owner", "root"])
def test_files_made_by_the_service_its_owner_or_root_serve_them_all(public, maker):
    users = {
        "service": lambda: as_user(SERVICE, umask=0o007),
        "owner": lambda: as_user(OWNER, groups=[SERVICE], umask=0o077),
        "root": lambda: as_user(0, umask=0o077),
    }
    data = public / "obolos"
    with users["service"]():
        data.mkdir()
        data.chmod(0o2770)
    (data / MAIN).touch()  # damaged, so that a folder is made as well
    os.chown(data / MAIN, data.stat().st_uid, -1)
    (data / MAIN).chmod(0o660)

    with users[maker]():
        store = Store(data)
        play(store, evening(1))
    with store:
        assert len(list(data.iterdir())) == 8
        for path in data.iterdir():
            assert stat.S_IMODE(path.stat().st_mode) == (0o2770 if path.is_dir() else 0o660)
            assert path.stat().st_gid == data.stat().st_gid
    for number, user in enumerate(users.values(), 3):
        with user():
            keep(data, game(number))
            assert stored_games(data)[-1].number == number


def test_a_file_takes_the_folders_group_without_the_setgid_bit_too(public):
    with as_user(SERVICE):
        (data := public / "obolos").mkdir()
        data.chmod(0o770)
    with as_user(OWNER, groups=[SERVICE]):
        keep(data, [ENROL])
    assert {path.stat().st_gid for path in data.iterdir()} == {data.stat().st_gid}
