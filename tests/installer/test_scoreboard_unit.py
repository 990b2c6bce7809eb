"""The scoreboard's unit, as systemd's own tools judge it. tests/vm/boot.py runs it for real."""

import re
import shlex

from obolos.cli.common import INSTALLED
from obolos.cli.scoreboard import scoreboard
from obolos.upkeep.computers import SCOREBOARD_PORT
from tests.installer.test_unit import analyze
from tests.support.fake_pi import CHECKOUT, needs_systemd

UNIT = (CHECKOUT / "systemd/obolos-scoreboard.service").read_text()
SETTINGS = dict(re.findall(r"^(\w+)=(.*)", UNIT, re.MULTILINE))


@needs_systemd
def test_verifies_and_its_exposure_is_at_most_two(tmp_path):
    text = UNIT.replace("PartOf=obolos.service", "")  # `analyze` gives it that very name
    done = analyze(tmp_path, text, "verify", "--recursive-errors=no")
    assert done.returncode == 0, done.stderr
    report = analyze(tmp_path, text, "security", "--offline=true").stdout
    assert float(re.search(r"Overall exposure level .*: ([\d.]+)", report)[1]) <= 2


def test_it_serves_the_installed_store_where_the_tables_screen_says():
    _, command, *flags = shlex.split(SETTINGS["ExecStart"])
    asked = scoreboard.make_context(command, flags).params
    assert (command, asked["data"], asked["host"]) == ("scoreboard", INSTALLED, "0.0.0.0")
    assert f"tcp:{asked['port']}" == f"tcp:{SCOREBOARD_PORT}" == SETTINGS["SocketBindAllow"]


def test_it_is_off_until_asked_for_and_can_write_nothing_of_the_tables():
    assert not re.search(r"^\[Install\]", UNIT, re.MULTILINE)
    assert (SETTINGS["DynamicUser"], SETTINGS["SupplementaryGroups"]) == ("yes", "obolos")
    assert (SETTINGS["ProtectSystem"], SETTINGS["ReadOnlyPaths"]) == ("strict", str(INSTALLED))
    assert not {"User", "StateDirectory", "ReadWritePaths", "BindPaths", "DeviceAllow"} & {
        *SETTINGS
    }
    assert "AF_UNIX" not in SETTINGS["RestrictAddressFamilies"]
