"""`obolos emulate` from the outside."""

import signal
import subprocess
from urllib.parse import urlsplit

from obolos.cli.common import default_data
from obolos.cli.emulate import emulate as emulate_command
from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.store.journal import Store
from tests.support.running import BIDS, OBOLOS, store_game
from tests.support.waiting import PATIENCE, until


def refusal(*flags):
    command = [*OBOLOS, "emulate", "--no-browser", *flags]
    ran = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert ran.returncode != 0
    assert "Traceback" not in ran.stderr
    return ran.stderr


def test_a_busy_port_or_folder_is_named_and_ctrl_c_exits_with_0(emulate, data, tmp_path):
    table = emulate("perfect")
    port = str(urlsplit(table.url).port)
    assert f"port {port} is in use" in refusal("--port", port, "--data", tmp_path / "other")
    assert not (tmp_path / "other").exists()
    assert str(data) in refusal("--port", "0", "--data", data)

    table.process.send_signal(signal.SIGINT)
    assert table.process.wait(PATIENCE) == 0


def test_blank_keeps_the_games_and_enrolling_brings_them_back(emulate, data):
    store_game(data, 3)
    table = emulate("simple", "--blank")
    table.near.reads("English")  # a first boot begins by asking
    assert (table.near.hand(), table.bids()) == ([], BIDS[:3])
    table.near.act("enrol")
    assert (len(table.near.hand()), table.near.rounds()) == (10, 3)
    until(lambda: table.near.scene()["table"]["them"]["name"] == "Charon")


def test_blank_leaves_a_real_tables_tags_alone(data):
    store_game(data, 0)
    with Store(data) as store:
        printed = store.memory.enrolment
        real = printed.retagged(printed.tags[0].uid, "04AABBCCDDEE80")
        store.save([Save(Why.IMPORT, (real,))])
    assert "real table" in refusal("--blank", "--port", "0", "--data", data)
    with Store(data) as store:
        assert store.memory.enrolment == real


def test_its_own_folder_is_not_the_services(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("STATE_DIRECTORY", str(tmp_path / "state"))
    folder = emulate_command.make_context("emulate", []).params["data"]
    assert folder.name == "obolos-emulator"
    assert folder != default_data()
