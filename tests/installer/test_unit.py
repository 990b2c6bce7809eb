"""The unit, as systemd's own tools judge it. tests/vm/boot.py runs it for real."""

import re
import subprocess
import sys

from installer import layout
from installer.change import CHANGE
from obolos.pi import paths, power
from obolos.upkeep import release_pins
from tests.support.fake_pi import CHECKOUT, needs_systemd

UNIT = (CHECKOUT / "systemd/obolos.service").read_text()


def analyze(tmp_path, text, *arguments):
    unit = tmp_path / "obolos.service"
    unit.write_text(re.sub(r"/opt/obolos/venv/bin/\w+", sys.executable, text))
    return subprocess.run(["systemd-analyze", *arguments, unit], capture_output=True, text=True)


def setting(key):
    return " ".join(re.findall(rf"^{key}=(.*)", UNIT, re.MULTILINE))


@needs_systemd
def test_verifies_and_a_misspelt_key_would_not(tmp_path):
    verify = ("verify", "--recursive-errors=no")
    done = analyze(tmp_path, UNIT, *verify)
    assert done.returncode == 0, done.stderr
    assert analyze(tmp_path, UNIT.replace("WatchdogSec", "WatchDogSec"), *verify).returncode


@needs_systemd
def test_exposure_is_at_most_two_and_a_half(tmp_path):
    report = analyze(tmp_path, UNIT, "security", "--offline=true").stdout
    assert (
        float(re.search(r"Overall exposure level for obolos.service: ([\d.]+)", report)[1]) <= 2.5
    )


def test_is_watched_restarted_and_kept_from_root_and_the_network():
    assert (setting("Type"), setting("Restart"), setting("User")) == ("notify", "always", "obolos")
    assert int(setting("WatchdogSec")) > 0
    assert setting("StartLimitIntervalSec") == "0"
    assert setting("PrivateNetwork") == "yes"
    assert "network" not in setting("After") + setting("Wants") + setting("Requires")


def test_can_reach_the_root_unit_from_its_start():
    socket = (CHECKOUT / "systemd/obolos-care.socket").read_text()
    path = re.search("ListenStream=(.*)", socket)[1]
    assert f"OBOLOS_CARE_SOCKET={path}" in setting("Environment").split()
    assert all("obolos-care.socket" in setting(key).split() for key in ("Wants", "After"))


def test_a_refused_config_or_a_crash_is_logged_as_a_warning():
    assert setting("SyslogLevel") == "warning"


def test_the_confinement_leaves_the_table_what_it_needs():
    for kind in ("gpiochip", "i2c", "ttyAMA", "ttyS", "ttyUSB", "ttyACM"):
        assert f"char-{kind} rw" in setting("DeviceAllow")
    assert set(setting("SupplementaryGroups").split()) == {"dialout", "gpio", "i2c"}
    assert setting("PrivateDevices") == setting("ProcSubset") == ""
    assert "@resources" not in setting("SystemCallFilter")  # the solver calls nice()
    assert "GPIOZERO_PIN_FACTORY" not in UNIT  # lgpio, the usual choice, never sleeps


def test_the_pins_are_let_go_however_it_ends():
    *_, module, config = setting("ExecStopPost").split()
    assert (module, config) == (release_pins.__name__, paths.CONFIG)


def test_under_voltage_is_remembered_through_a_restart():
    assert power.NOTE.startswith(f"run/{setting('RuntimeDirectory')}/")
    assert setting("RuntimeDirectoryPreserve") == "yes"


def test_the_units_and_scripts_name_the_paths_that_the_code_does():
    assert setting("ExecStart") == f"{layout.VENV}/bin/obolos run --config {paths.CONFIG}"
    assert f"/var/lib/{setting('StateDirectory')}" == paths.DATA
    script = (CHECKOUT / "systemd/card/at-boot").read_text()
    assert all(name in script for name in (paths.DATA, paths.WENT_BACK, layout.REBOOT, CHANGE))


def test_the_installer_comes_after_every_way_of_taking_imagers_settings():
    after = re.search("^After=(.*)", (CHECKOUT / "systemd" / layout.INSTALL_UNIT).read_text(), re.M)
    assert {"kernel-command-line.service", "rpi-preseed.service"} <= set(after[1].split())
