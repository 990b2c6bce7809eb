import gzip
import io
import signal

import pytest

from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.model.settings import Settings
from obolos.store import backup_file, recovery
from obolos.store.backup import take
from obolos.store.entry import entries_in
from obolos.store.errors import BadBackup
from obolos.store.history import stored_games
from obolos.store.journal import Store
from tests.support import every_kind
from tests.support.stored import (
    COPY,
    MAIN,
    V1,
    announces,
    contents,
    enrolment,
    evening,
    game,
    games_after,
    keep,
    killed_after,
    line,
    memory_after,
    obolos,
    run,
)

OLD = evening(2)
NEW = [Save(Why.ENROL, (enrolment("04F0"),)), *game(1), *game(2, rounds=3)]


@pytest.fixture
def data(tmp_path):
    killed_after(tmp_path / "data", OLD[:-2], OLD[-2:])
    return tmp_path / "data"


@pytest.fixture
def backup(tmp_path):
    keep(tmp_path / "other", NEW)
    return take(tmp_path / "other").file


def restore(data, content):
    (file := data.with_name("file")).write_bytes(content)
    return obolos("restore", file, "--data", data)


def opens_as(data, saves):
    with Store(data) as store:
        assert store.memory == memory_after(saves) and not announces(store) and store.saving
    assert stored_games(data) == games_after(saves) and not list(data.glob("damaged*"))


def test_it_keeps_what_it_replaces_and_that_can_be_put_back(data, backup, caplog):
    said = restore(data, backup).output
    assert "2 games" in said and str(data / "replaced-1") in said
    assert (data / COPY).read_bytes() == (data.with_name("other") / COPY).read_bytes()
    opens_as(data, NEW)
    restore(data, take(data / "replaced-1").file)
    opens_as(data, OLD)
    assert stored_games(data / "replaced-2") == games_after(NEW)
    assert "damage" not in (said + caplog.text).replace(str(data), "")


def test_an_earlier_backup_of_the_same_store_takes_it_back_in_time(tmp_path):
    keep(data := tmp_path / "data", OLD[:9])
    earlier = take(data).file
    keep(data, OLD[9:])
    restore(data, earlier)
    opens_as(data, OLD[:9])


def test_over_a_wreck_whose_repair_was_never_announced(data, backup):
    for _ in range(2):
        (data / MAIN).write_bytes(b"gibberish")
        Store(data).close()
    (data / MAIN).write_bytes(b"gibberish")
    restore(data, backup)
    with Store(data) as store:
        assert store.memory == memory_after(NEW) and not announces(store)


def test_a_format_1_good_copy(data):
    assert restore(data, (V1 / COPY).read_bytes()).exit_code == 0
    opens_as(data, every_kind.SAVES)


def recopied(text):
    """As a good copy is after a power cut tore a line, and after an early line rotted."""
    _, *lines = text.splitlines(keepends=True)
    return b"".join([lines[0], lines[1][:-20], *lines[1:], *lines[3:]])


SAVED_AS = {
    "unzipped": lambda text: text,
    "by Notepad": lambda text: text.decode().replace("\n", "\r\n").encode("utf-8-sig"),
    "by PowerShell": lambda text: text.decode().replace("\n", "\r\n").encode("utf-16"),
    "as UTF-16 with no mark": lambda text: text.decode().encode("utf-16-le"),
    "packed twice": lambda text: gzip.compress(gzip.compress(text)),
    "with no last line end": bytes.rstrip,
    "with blank lines": lambda text: b"\n" + text + b"\n \n",
    "with lines copied again": recopied,
}


@pytest.mark.parametrize("how", SAVED_AS)
def test_a_backup_as_people_keep_it(data, backup, how):
    assert restore(data, SAVED_AS[how](gzip.decompress(backup))).exit_code == 0
    opens_as(data, NEW)


def test_a_file_is_read_no_further_than_the_limit(data, backup, monkeypatch):
    length = len(gzip.decompress(backup))
    monkeypatch.setattr(backup_file, "MOST_TEXT", length - 1)
    assert "holds over" in restore(data, backup).output
    monkeypatch.setattr(backup_file, "MOST_TEXT", length)
    assert restore(data, backup).exit_code == 0


def test_a_file_that_is_not_whole_changes_nothing(data, backup, tmp_path):
    head, *lines = gzip.decompress(backup).splitlines(keepends=True)
    copy, after = b"".join(lines), len(lines) + 1
    body = {
        "store": next(entries_in(copy)).body.store,
        "why": "round",
        "facts": [],
        "latest": {},
        "games": 0,
    }
    before = contents(data)
    for content, cause in [
        (b"", "is no backup"),
        (b"uid,kind,value\n", "is no backup"),
        ((data / MAIN).read_bytes(), "is no backup"),
        (gzip.compress(bytes(20_000_000), 1), "is no backup"),
        (copy + bytes(2_000_000) + b"\n" + copy, "over 1 MB"),
        (backup[:-1], "cut short"),
        (backup[:-8] + bytes(4) + backup[-4:], "checksum"),
        (head + b"".join(lines[:-1]), f"entry {len(lines)} is missing"),
        (copy.replace(b' 5 {"store', b' 5 {"stork'), "entry 5 is missing"),
        (copy[:-30], f"from line {len(lines)} on"),
        (copy + line(2, after, body | {"why": "lost"}), "is not whole"),
        (copy + line(2, 10**11, body), f"entry {after} is missing"),
        (copy + (data / COPY).read_bytes(), "mixes two stores"),
        (copy + line(9, after, body), "newer obolos"),
        (copy + line(2, after, body | {"facts": [{"is": "enrolment", "x": 1}]}), "newer obolos"),
    ]:
        for folder in (data, tmp_path / "new"):
            result = restore(folder, content)
            assert result.exit_code == 1 and cause in result.output, cause
            assert "Nothing was changed" in result.output
    assert "cannot read" in obolos("restore", tmp_path / "none", "--data", data).output
    assert contents(data) == before and not (tmp_path / "new").exists()


def test_a_newer_releases_game_is_refused_wherever_it_stands(data, backup):
    _, *lines = gzip.decompress(backup).splitlines(keepends=True)
    last, after, before = next(entries_in(lines[-1])).body._asdict(), len(lines) + 1, contents(data)
    game = {"why": "deal", "facts": [{"is": "game", "number": 99, "stakes": 1}]}
    newer = b"".join(
        [*lines, line(3, after, last | game), line(3, after + 1, last | {"facts": []})]
    )
    assert "from a newer obolos" in restore(data, newer).output
    assert contents(data) == before
    with pytest.raises(BadBackup, match="from a newer obolos"):  # as `sd-card` reads it
        backup_file.read(io.BytesIO(newer))


def test_a_running_table_is_left_alone_and_the_message_says_how_to_stop_it(data, backup):
    with Store(data):
        result = restore(data, backup)
    assert result.exit_code == 1 and "systemctl stop obolos" in result.output
    opens_as(data, OLD)


def test_a_full_disk_changes_nothing(data, backup):
    before = contents(data)
    assert "Nothing was changed" in run("restore_with_no_room", data)
    assert contents(data) == before


def test_it_leaves_the_scoreboard_off(data, tmp_path):
    on = Settings(sound=False, scoreboard=True)
    keep(tmp_path / "other", [*NEW, Save(Why.SETTINGS, (on,))])
    restore(data, take(tmp_path / "other").file)
    opens_as(data, [*NEW, Save(Why.SETTINGS, (Settings(sound=False),))])


@pytest.mark.parametrize(("step", "late"), [("building", False), ("install", True)])
def test_ctrl_c_tells_the_truth(data, backup, monkeypatch, step, late):
    def interrupted(*arguments, real=getattr(recovery, step)):  # noqa: B008
        signal.raise_signal(signal.SIGINT)
        return real(*arguments)

    monkeypatch.setattr(recovery, step, interrupted)
    said = restore(data, backup).output
    assert ("Restored" in said, "Aborted" in said) == (late, not late)
    assert stored_games(data) == games_after(NEW if late else OLD)
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


@pytest.mark.parametrize("counted", [True, False], ids=["a backup", "a good copy"])
def test_one_entry_over_and_over_is_refused_at_once(backup, counted):
    head, first, *_ = gzip.decompress(backup).splitlines(keepends=True)
    file = io.BytesIO(head * counted + first * 5000)
    file.close = lambda: None
    with pytest.raises(BadBackup, match="repeats entry 1"):
        backup_file.read(file)
    assert file.tell() <= 100 * len(first) + io.DEFAULT_BUFFER_SIZE
