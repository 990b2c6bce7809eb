import errno
import gzip
import os
import shutil

import pytest

from obolos.store.backup import take
from obolos.store.database import Database
from obolos.store.history import stored_games, stored_memory
from obolos.store.journal import Store
from tests.support import every_kind
from tests.support.stored import (
    BACKUP,
    COPY,
    MAIN,
    V1,
    V2,
    contents,
    evening,
    game,
    games_after,
    keep,
    memory_after,
    obolos,
    spoil,
)

SAVES = evening(1)


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


def restored(file):
    new = file.with_name("new")
    assert obolos("restore", file, "--data", new).exit_code == 0
    return stored_memory(new), stored_games(new)


def test_a_running_table_is_backed_up_to_its_last_save(data, tmp_path):
    with Store(data) as store:
        store.save(SAVES[:-1])  # and no good copy has been made yet
        result = obolos("backup", tmp_path / "file", "--data", data)
        store.save(SAVES[-1:])
        assert store.saving
    assert "2 games" in result.output
    assert restored(tmp_path / "file") == (memory_after(SAVES[:-1]), games_after(SAVES[:-1]))
    assert stored_games(data) == games_after(SAVES)


def test_a_format_1_store_is_backed_up_untouched(data, tmp_path):
    shutil.copytree(V1, data)
    obolos("backup", tmp_path / "file", "--data", data)
    assert contents(data) == contents(V1)
    saves = every_kind.SAVES
    assert restored(tmp_path / "file") == (memory_after(saves), games_after(saves))


def test_through_a_pipe(data, tmp_path):
    keep(data, SAVES)
    piped = obolos("backup", "-", "--data", data).stdout_bytes
    assert gzip.decompress(piped).startswith(b"obolos backup, entries: %d\n" % len(SAVES))
    obolos("restore", "-", "--data", tmp_path / "new", stdin=piped)
    assert stored_games(tmp_path / "new") == games_after(SAVES)

    os.mkfifo(fifo := tmp_path / "fifo")
    with os.fdopen(os.open(fifo, os.O_RDONLY | os.O_NONBLOCK), "rb") as end:
        obolos("backup", fifo, "--data", data)
        assert end.read() == piped and fifo.is_fifo()


@pytest.mark.parametrize("spoilt", [[MAIN], [MAIN, COPY]])
def test_a_damaged_store_gives_all_that_is_intact(data, tmp_path, caplog, spoilt):
    keep(data, SAVES)
    for name in spoilt:
        spoil(data / name, 5)
    assert "2 games" in obolos("backup", tmp_path / "file", "--data", data).output
    head, *lines = gzip.decompress((tmp_path / "file").read_bytes()).splitlines()
    assert head.endswith(b" %d" % len(lines))  # by which a restore knows that it is whole
    assert ("lacks 1 of its entries" in caplog.text) == (COPY in spoilt)
    assert restored(tmp_path / "file") == (memory_after(SAVES), games_after(SAVES))


def test_a_failure_spoils_neither_an_older_backup_nor_the_store(data, tmp_path):
    keep(data, SAVES)
    (tmp_path / "file").write_bytes(b"older")
    before = contents(tmp_path)
    for file, folder, cause in [
        (tmp_path / "file", tmp_path / "mistyped", "there is no folder"),
        (tmp_path / "no/such/folder", data, "no such file"),
        (data / MAIN, data, "the store's own"),
        (data / ".." / "data" / COPY, data, "the store's own"),
        (tmp_path, data, "is a directory"),
    ]:
        result = obolos("backup", file, "--data", folder)
        assert result.exit_code and cause in result.output
    assert contents(tmp_path) == before


def test_it_replaces_only_an_earlier_backup_of_the_same_store_unless_forced(data, tmp_path):
    keep(data, SAVES[:5])
    earlier = take(data).file
    shutil.copytree(data, later := tmp_path / "later")
    keep(data, SAVES[5:9])
    keep(later, SAVES[5:])
    keep(twin := tmp_path / "twin", SAVES[:5])
    file, now = tmp_path / "file", take(data).file
    for old in b"", earlier, now:
        file.write_bytes(old)
        assert obolos("backup", file, "--data", data).exit_code == 0
        assert file.read_bytes() == now
    for old in take(later).file, take(twin).file, earlier[:-9], b"a letter":
        file.write_bytes(old)
        result = obolos("backup", file, "--data", data)
        assert result.exit_code == 1 and "--force" in result.output and file.read_bytes() == old
        assert obolos("backup", file, "--force", "--data", data).exit_code == 0
        assert file.read_bytes() == now


@pytest.mark.parametrize("old", [V1, V2])
def test_a_backup_from_before_the_upgrade_is_still_of_the_same_store(data, tmp_path, old):
    shutil.copytree(old, data)
    (file := tmp_path / "file").write_bytes(
        (V2 / BACKUP).read_bytes() if old is V2 else take(data).file
    )
    keep(data, game(20))
    assert obolos("backup", file, "--data", data).exit_code == 0


def test_only_its_owner_can_read_it(data, tmp_path):
    for saves in SAVES[:5], [], SAVES[5:]:
        keep(data, saves)
        obolos("backup", file := tmp_path / "file", "--data", data)
        assert file.stat().st_mode & 0o777 == 0o600
        file.chmod(0o644)


def test_while_saves_wait_the_command_fails_and_the_tables_own_holds_them(
    data, tmp_path, monkeypatch
):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with Store(data) as store:
        store.save(SAVES[:4])
        with monkeypatch.context() as disk:
            disk.setattr(Database, "append", full)
            store.save(SAVES[4:])
            result = obolos("backup", file := tmp_path / "file", "--data", data)
            assert result.exit_code == 1 and "is not saving" in result.output and not file.exists()
            file.write_bytes(store.backup()().file)
        assert restored(file) == (memory_after(SAVES), games_after(SAVES))
        store.tend()
        assert obolos("backup", file, "--data", data).exit_code == 0
