"""`obolos scoreboard` in a process of its own, which may read the store and not write there."""

import os
import socket

import pytest

from obolos.store.journal import Store
from tests.support.club import club_night, next_event, scoreboard
from tests.support.running import OBOLOS
from tests.support.stored import WAL, contents, keep, killed_after, obolos

# Root ignores permissions, unless it gives that power up.
UNPRIVILEGED = ("setpriv", "--bounding-set=-dac_override") if os.geteuid() == 0 else ()


def permit(data, *, writing):
    for path in (data, *data.iterdir()):
        path.chmod((0o700 if path.is_dir() else 0o600) & ~(0 if writing else 0o200))


@pytest.mark.needs(*UNPRIVILEGED[:1])
def test_it_reads_a_read_only_folder_with_the_table_stopped_running_or_killed(tmp_path):
    *start, first, second, third, fourth = club_night(1, rounds=4)
    keep(data := tmp_path / "data", [*start, first])
    permit(data, writing=False)
    with scoreboard(data, command=(*UNPRIVILEGED, *OBOLOS)) as board:
        assert board.url.startswith("http://127.0.0.1:") and not (data / WAL).exists()
        assert len(board.api("game")["rounds"]) == 1

        permit(data, writing=True)
        with Store(data) as store:
            store.save([second])
            permit(data, writing=False)
            with board.open("api/v1/events") as stream:
                assert len(next_event(stream)["rounds"]) == 2
                store.save([third])
                assert len(next_event(stream)["rounds"]) == 3
            permit(data, writing=True)

        killed_after(wreck := tmp_path / "killed", [*start, first, second, third], [fourth])
        permit(wreck, writing=False)
        before = contents(wreck)
        data.rename(tmp_path / "old"), wreck.rename(data)
        assert len(board.api("game")["rounds"]) == 4 and before[WAL]
        assert contents(data) == before


@pytest.mark.parametrize(
    ("flags", "why"),
    [
        (["--port", "70000"], "not in the range"),
        (["--language", "tlh"], "is not one of"),
        (["--host", "a..b"], "not one of this computer's addresses"),
    ],
)
def test_bad_flags_are_refused_with_the_reason(tmp_path, flags, why):
    done = obolos("scoreboard", "--data", tmp_path, *flags)
    assert done.exit_code and why in done.stderr


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        done = obolos("scoreboard", "--data", tmp_path, "--port", port := busy.getsockname()[1])
    assert done.exit_code == 1 and f"port {port} is in use" in done.stderr
