"""A removed player's names leave every file of the store, which still knows its older copies."""

import errno
import gzip
import shutil
from dataclasses import replace

import pytest

from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.model.players import Player, Roster
from obolos.store import erasure
from obolos.store.backup import take
from obolos.store.history import Follower, stored_games, stored_memory
from obolos.store.journal import Store
from tests.support.platter import find_vfs
from tests.support.stored import (
    COPY,
    MAIN,
    V2,
    contents,
    evening,
    game,
    games_after,
    keep,
    memory_after,
    obolos,
    play,
    run,
)

CIRCE, MEDEA = Player(1, "Circe"), Player(2, "Medea", "04CD00000000EE")
ROSTERS = [Roster((CIRCE, each), 2) for each in (MEDEA, replace(MEDEA, name="Hecate"))]
SAVES = [*(Save(Why.PLAYERS, (roster,)) for roster in ROSTERS), *evening(2)]
REMOVAL = Save(Why.PLAYERS, (ROSTERS[-1].without(2),))


def traces(*files, words=(b"Medea", b"Hecate", b"04CD00000000EE")):
    return [word for word in words if any(word in file for file in files)]


def test_both_names_and_the_token_go_and_nothing_else_does(data):
    follower = Follower(data)
    with Store(data) as store:
        play(store, SAVES)
        follower.catch_up()
        assert len(traces(*contents(data).values())) == 3
        store.save([REMOVAL])
        assert traces(gzip.decompress(take(data).file)) == []
        assert store.news() == [] and store.saving
        assert traces(*contents(data).values()) == []
        erased = (data / MAIN).stat().st_ino
        play(store, game(4))
    saves = [*SAVES, REMOVAL, *game(4)]
    with Store(data) as store:
        assert store.memory == memory_after(saves) and store.news() == []
    assert follower.catch_up() and follower.sittings(follower.games.numbers) == games_after(saves)
    assert (data / MAIN).stat().st_ino == erased and set(contents(data)) == {MAIN, COPY}


def test_an_older_copy_and_backup_are_still_the_stores_own(data, tmp_path):
    keep(data, SAVES)
    obolos("backup", file := tmp_path / "backup", "--data", data)
    older = (data / COPY).read_bytes()
    keep(data, [REMOVAL])
    assert obolos("backup", file, "--data", data).exit_code == 0
    (data / COPY).write_bytes(older)
    with Store(data) as store:
        assert store.news() == []
    (data / MAIN).unlink()
    keep(data, [])
    assert traces(*contents(data).values()) == []


def test_names_in_format_2_entries_go_too(data):
    shutil.copytree(V2, data)
    games, roster = stored_games(data), stored_memory(data).roster
    keep(data, [Save(Why.PLAYERS, (roster.without(roster.named("Ariadne").id),))])
    assert traces(*contents(data).values(), words=[b"Ariadne", b"obolos/2"]) == [b"obolos/2"]
    assert stored_games(data) == games


def test_with_no_room_to_erase_the_table_saves_on_and_erases_later(data, monkeypatch, caplog):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with Store(data) as store, monkeypatch.context() as disk:
        disk.setattr(erasure, "prepare", full)
        play(store, [*SAVES, REMOVAL, *game(4)])
        assert store.saving and caplog.text.count("not erased yet") == 1
    assert traces(*contents(data).values()) == []


@pytest.mark.skipif(not find_vfs(), reason="this Python hides SQLite's C interface")
def test_a_power_cut_at_any_point_loses_nothing_and_the_next_start_finishes_it(tmp_path):
    keep(data := tmp_path / "data", SAVES[:8])
    run("pull_plugs_in_an_erasure", data)
    cuts = {tuple(sorted(contents(cut).items())): cut for cut in tmp_path.glob("cuts/*")}
    half_done = 0
    for cut in cuts.values():
        half_done += bool(traces(*contents(cut).values()))
        with Store(cut) as store:
            assert store.memory == memory_after([*SAVES[:8], REMOVAL]) and store.news() == [], cut
        assert traces(*contents(cut).values()) == [], cut
    assert 3 < half_done < len(cuts)
