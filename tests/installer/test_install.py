import io
import json
import os
import re
import shutil
import stat
import subprocess
import sys
import zipfile
from importlib.metadata import packages_distributions

import pytest
from packaging.utils import canonicalize_name

from installer import source, wheels
from tests.support.fake_pi import (
    BOARDS,
    CHECKOUT,
    CMDLINE,
    CMDLINE_TXT,
    CONFIG_TXT,
    HCIUART,
    OVERLAYS,
    STOCK,
    FakePi,
    needs_systemd,
)

pytestmark = needs_systemd

CONFIG = "/etc/obolos/config.toml"
GAMES = "/var/lib/obolos/obolos.db"


@pytest.fixture
def pi(tmp_path):
    return FakePi(tmp_path, "pi4")


UNITS = "/etc/systemd/system"
OUR_UNITS = {path.name for path in (CHECKOUT / "systemd").glob("obolos*")}


def shipped(model):
    return (CHECKOUT / "wiring" / model / "config.toml").read_text()


def overlays(pi):
    lines = (line.partition("=") for line in pi.boot_lines())
    return {value for key, _, value in lines if key == "dtoverlay"} - {"vc4-kms-v3d"}


@pytest.mark.parametrize("model", BOARDS)
def test_installs_twice_over_and_uninstalls_leaving_the_games(tmp_path, model):
    pi = FakePi(tmp_path, model)
    before = pi.files()

    said = pi.install()
    assert "sudo reboot" in said
    assert "apt-get" not in said
    assert "--system-site-packages /opt/obolos/venv" in said
    assert "restart" not in said
    assert pi.read(CONFIG) == shipped(model)
    assert overlays(pi) == OVERLAYS[model]
    assert {"dtparam=i2c_arm=on", "dtparam=i2c_arm_baudrate=400000"} <= set(pi.boot_lines())
    held = {"pi4": ["core_freq_min=500"], "pi5": []}.get(model, ["core_freq_min=400"])
    assert [line for line in pi.boot_lines() if line.startswith("core_freq")] == held
    assert pi.read(CMDLINE_TXT) == CMDLINE.removeprefix("console=serial0,115200 ")
    assert pi.read("/etc/modules-load.d/obolos.conf") == "i2c-dev\n"
    assert pi.has("/etc/systemd/system/multi-user.target.wants/obolos.service")
    assert {path.name for path in pi.path(UNITS).glob("obolos*")} == OUR_UNITS
    enabled = {path.name for path in pi.path(UNITS).glob("*.wants/obolos*")}
    assert enabled == {"obolos.service", "obolos-install.service", "obolos-care.socket"}
    assert not pi.has(HCIUART)
    assert pi.groups_of("maker") == {"obolos", "dialout", "gpio", "i2c"}
    assert "\nobolos:" in pi.read("/etc/passwd")
    assert stat.S_IMODE(pi.path("/var/lib/obolos").stat().st_mode) == 0o2770
    for name in (CONFIG_TXT, CMDLINE_TXT):
        assert pi.read(name + ".before-obolos") == STOCK[name]
        assert f"write {name} " in said

    pi.write(GAMES, "games")
    once = pi.files()
    said = pi.install()
    assert pi.files() == once
    assert "write" not in said
    assert "sudo reboot" in said  # it is still owed

    pi.install("--uninstall")
    after = pi.files()
    accounts = ("/etc/passwd", "/etc/group", "/etc/shadow", "/etc/gshadow", "/etc/.pwd.lock")
    changed = {name for name in before | after if before.get(name) != after.get(name)}
    assert {name for name in changed if not name.startswith(accounts)} == {
        GAMES,
        CONFIG_TXT + ".before-obolos",
        CMDLINE_TXT + ".before-obolos",
    }
    assert pi.read(GAMES) == "games"


def test_the_launcher_works_from_a_cards_zip_and_any_folder_with_a_bare_python(
    pi, tmp_path_factory
):
    program = tmp_path_factory.mktemp("program")
    zipfile.ZipFile(io.BytesIO(source.packed())).extractall(program)
    words = [sys.executable, "-I", "-S", program / "systemd/install", "--root", pi.root]
    done = subprocess.run(words, cwd="/", capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert pi.read(CONFIG) == shipped("pi4")
    assert not any(program.rglob("__pycache__"))  # root would own it


def test_an_upgrade_restarts_the_service_and_keeps_an_edited_config(pi):
    pi.install()
    pi.reboot()
    edited = shipped("pi4").replace("400", "900")
    pi.write(CONFIG, edited)
    pi.write("/etc/systemd/system/obolos.service", "[Service]\nExecStart=/an/older/release\n")
    said = pi.install()
    assert "Kept your edited" in said
    assert "No reboot is needed" in said
    assert "systemctl restart obolos.service" in said
    assert "Type=notify" in pi.read("/etc/systemd/system/obolos.service")
    assert pi.read(CONFIG) == edited
    pi.install("--uninstall")
    assert pi.read(CONFIG) == edited


def test_a_card_moved_to_another_model_gets_that_models_wiring(pi):
    pi.install()
    pi.write("/proc/device-tree/model", BOARDS["pi5"])
    pi.install()
    assert pi.read(CONFIG) == shipped("pi5")
    assert overlays(pi) == OVERLAYS["pi5"]
    assert pi.read(CONFIG_TXT + ".before-obolos") == STOCK[CONFIG_TXT]


def test_a_dry_run_lists_the_real_runs_changes_and_makes_none(pi):
    def changes(said):
        return [line.replace("would ", "") for line in said.splitlines() if line[0] == " "]

    for options in ((), ("--uninstall",)):
        before = pi.files()
        rehearsed = changes(pi.install("--dry-run", *options))
        assert pi.files() == before
        assert rehearsed == changes(pi.install(*options)) != []


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("/proc/device-tree/model", "Raspberry Pi Zero W Rev 1.1\0", "Pi Zero W Rev 1.1"),
        ("/proc/device-tree/model", "Raspberry Pi 400 Rev 1.0\0", "--model"),
        ("/proc/device-tree/model", "", "no Raspberry Pi"),
        ("/etc/os-release", "VERSION_CODENAME=bullseye\n", "bullseye"),
        ("/etc/passwd", "root:x:0:0::/root:/bin/sh\n", "no user maker"),
        ("/proc/mounts", "overlayroot / overlay rw 0 0\n", "read-only overlay"),
        ("/opt/obolos/installed.json", "\0\0\0", "damaged"),
        ("/etc/os-release", "ID=raspbian\nVERSION_CODENAME=trixie\n", "Lite (64-bit)"),
        ("/usr/bin/dpkg", "\x7fELF\x01", "a 32-bit system"),
        (CONFIG_TXT, "overlay_prefix=none/\n", "no /boot/firmware/none/disable-bt.dtbo"),
        (CONFIG_TXT, "cmdline=gone.txt\n", "gone.txt is missing"),
        (CONFIG_TXT, "arm_boost=1\n".encode("utf-16"), "not plain text"),
        (CMDLINE_TXT, "\nroot=/dev/sda2\n", "missing or empty"),
        (CMDLINE_TXT, "", "missing or empty"),
        (CONFIG_TXT, "arm_boost=1\n# obolos end\n", "only part of the block"),
    ],
    ids=lambda text: ascii(text[-14:]),
)
def test_stops_before_changing_anything(pi, name, text, cause):
    pi.write(name, text)
    before = pi.files()
    done = pi.installer()
    assert done.returncode == 1
    assert cause in done.stderr
    assert pi.files() == before


def test_can_be_told_which_model_to_assume(pi):
    pi.write("/proc/device-tree/model", "Raspberry Pi 500 Rev 1.0\0")
    pi.write("/etc/os-release", 'VERSION_CODENAME="trixie"\n')
    pi.install("--model", "pi5")
    assert pi.read(CONFIG) == shipped("pi5")


def test_turns_off_only_what_clashes_and_restores_a_windows_file_exactly(pi):
    config = "dtoverlay=w1-gpio\r\ndtoverlay=w1-gpio,gpiopin=21\r\ndtoverlay=miniuart-bt\r\n"
    pi.write(CONFIG_TXT, b"# caf\xe9\r\n" + config.encode())
    before = pi.files()[CONFIG_TXT]
    pi.install()
    installed = pi.files()[CONFIG_TXT]
    assert [line for line in installed.split(b"\r\n") if line.startswith(b"dtoverlay")] == [
        b"dtoverlay=w1-gpio,gpiopin=21",
        b"dtoverlay=disable-bt",
        b"dtoverlay=uart3",
    ]
    pi.install("--uninstall")
    assert pi.files()[CONFIG_TXT] == before


def test_the_owners_later_edits_to_the_boot_files_outlive_it(pi):
    pi.install()
    pi.append(CONFIG_TXT, "dtparam=audio=off\n")
    pi.write(CMDLINE_TXT, pi.read(CMDLINE_TXT).replace("rootwait", "rootwait quiet"))
    pi.install()
    pi.install("--uninstall")
    assert "dtparam=audio=off" in pi.boot_lines()
    assert pi.read(CMDLINE_TXT) == CMDLINE.replace("rootwait", "rootwait quiet")


@pytest.mark.parametrize("options", [(), ("--uninstall",)])
def test_lines_that_were_edited_inside_the_block_are_kept_and_named(pi, options):
    pi.install()
    edits = "baudrate=100000\ndtparam=audio=off\n[pi5]\narm_boost=1\n"
    pi.write(CONFIG_TXT, pi.read(CONFIG_TXT).replace("baudrate=400000\n", edits))
    pi.append(CONFIG_TXT, "gpu_mem=16\n")
    said = pi.install(*options)
    theirs = ["dtparam=i2c_arm_baudrate=100000", "dtparam=audio=off"]
    assert pi.boot_lines()[-3:] == [*theirs, "gpu_mem=16"]
    assert all(f"Moved your line {line} out" in said for line in (*theirs, "arm_boost=1"))
    once = pi.files()
    assert "Moved" not in pi.install(*options) and pi.files() == once


def test_a_slower_core_inside_the_block_is_not_replaced_in_silence(pi):
    pi.install()
    pi.write(CONFIG_TXT, pi.read(CONFIG_TXT).replace("core_freq_min=500", "core_freq_min=300"))
    assert "Replaced core_freq_min=300" in pi.install()


def test_leaves_a_command_that_is_not_its_own(pi):
    pi.write("/usr/local/bin/obolos", "another")
    assert "was left" in pi.install()
    pi.install("--uninstall")
    assert pi.read("/usr/local/bin/obolos") == "another"


def test_uninstalling_what_is_not_there_changes_nothing(pi):
    before = pi.files()
    assert "No reboot" in pi.install("--uninstall")
    assert pi.files() == before


def test_a_run_that_failed_half_way_is_finished_by_the_next(pi, tmp_path_factory, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", os.devnull)
        done = pi.installer()
    assert done.returncode == 1
    assert "systemctl" in done.stderr
    assert pi.read(CONFIG_TXT) == STOCK[CONFIG_TXT]
    pi.install()
    unbroken = FakePi(tmp_path_factory.mktemp("unbroken"), "pi4")
    unbroken.install()
    assert pi.files() == unbroken.files()


@pytest.mark.parametrize("model", BOARDS)
def test_stops_where_an_overlay_that_it_names_is_missing(tmp_path, model):
    pi, file = FakePi(tmp_path, model), f"/boot/firmware/overlays/{max(OVERLAYS[model])}.dtbo"
    pi.path(file).unlink()
    before = pi.files()
    done = pi.installer()
    assert done.returncode == 1
    assert file in done.stderr and "Flash the card" in done.stderr
    assert pi.files() == before


def test_imports_the_drivers_before_it_touches_a_boot_file(pi):
    said = pi.install()
    [trial] = [line for line in said.splitlines() if "obolos.upkeep.imports" in line]
    assert said.index("pip install") < said.index(trial) < said.index(CONFIG_TXT)
    # A Pi has only what the lock lists.
    locked = set(re.findall(r"^(\S+)==", source.text(wheels.LOCK), re.MULTILINE))
    owners = packages_distributions().items()
    absent = [
        name for name, of in owners if not {*map(canonicalize_name, of)} & {"obolos", *locked}
    ]
    code = f"import runpy, sys; sys.modules.update(dict.fromkeys({absent!r}))"
    code += f"; runpy.run_module({trial.split()[-1]!r}, run_name='__main__')"
    code += "; print(*filter(sys.modules.get, sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"gpiod", "gpiozero", "luma.oled.device", "nfc", "serial", "PIL._imaging"} <= set(loaded)


def boot_files(pi):
    files = pi.files().items()
    return {name: data for name, data in files if name.startswith("/boot") and name[-4:] == ".txt"}


def test_follows_include_and_cmdline_and_undoes_it_all(pi):
    pi.write(CONFIG_TXT, "include hats/clock.txt\n[pi4]\ncmdline=four.txt\n[all]\n")
    pi.write("/boot/firmware/hats/clock.txt", "dtoverlay=i2c-rtc,ds3231\ndtoverlay=pps-gpio")
    pi.write("/boot/firmware/four.txt", "console=tty1 console=ttyAMA0,115200 rootwait\n")
    before = boot_files(pi)
    said = pi.install()
    assert "pps-gpio in hats/clock.txt: it takes GPIO 18, which is table.buzzer" in said
    assert "\ndtoverlay=pps-gpio" not in pi.read("/boot/firmware/hats/clock.txt")
    assert pi.read("/boot/firmware/four.txt") == "console=tty1 rootwait\n"
    assert pi.read(CMDLINE_TXT) == CMDLINE
    once = pi.files()
    pi.install()
    assert pi.files() == once

    # Even a file that config.txt has since stopped naming.
    pi.write(CONFIG_TXT, pi.read(CONFIG_TXT).replace("include", "#include"))
    pi.install("--uninstall")
    assert boot_files(pi) == before | {CONFIG_TXT: b"#" + before[CONFIG_TXT]}


def test_a_parked_second_line_stays_parked_and_the_consoles_keep_their_order(pi):
    parked = "\r\nconsole=serial0,9600 root=/dev/sda2\r\n"
    pi.write(CMDLINE_TXT, "console=tty1  console=serial0,115200 rootwait" + parked)
    before = boot_files(pi)
    pi.install()
    assert pi.read(CMDLINE_TXT) == "console=tty1 rootwait" + parked
    pi.install("--uninstall")
    assert boot_files(pi) == before


def test_what_the_first_release_installed_is_upgraded_and_removed(pi):
    line = "console=tty1 console=serial0,115200 rootwait\n"
    pi.write(CMDLINE_TXT + ".before-obolos", line)
    pi.write(CMDLINE_TXT, "console=tty1 rootwait\n")
    pi.write(
        CONFIG_TXT,
        "#obolos-off# dtoverlay=w1-gpio\ndtparam=gpiopin=21\n"
        "# obolos begin: its installer rewrites these lines\n"
        "[all]\ndtoverlay=uart3\n# obolos end\n",
    )
    record = {"version": 1, "consoles": ["console=serial0,115200"], "disabled": ["hciuart.service"]}
    pi.write("/opt/obolos/installed.json", json.dumps(record))
    pi.path(HCIUART).unlink()
    pi.install()
    assert "dtoverlay=w1-gpio" in pi.boot_lines()
    pi.install("--uninstall")
    assert pi.read(CMDLINE_TXT) == line
    assert pi.read(CONFIG_TXT) == "dtoverlay=w1-gpio\ndtparam=gpiopin=21\n"
    assert pi.has(HCIUART)


def test_clashes_are_judged_by_the_owners_own_config(pi):
    pi.write(CONFIG_TXT, "dtoverlay=pps-gpio\ndtoverlay=gpio-fan\ndtoverlay=mcp2515-can0\n")
    pi.install()
    assert overlays(pi) - OVERLAYS["pi4"] == {"gpio-fan"}
    four_pin = shipped("pi4").replace("reset =", "#").replace("buzzer = 18", "buzzer = 12")
    pi.write(CONFIG, four_pin)
    pi.install()
    assert overlays(pi) - OVERLAYS["pi4"] == {"pps-gpio", "mcp2515-can0"}
    assert pi.read(CONFIG) == four_pin


def test_turning_a_line_off_changes_nothing_else(pi):
    config = (
        "dtparam=i2s=on\ndtparam=spi=on,i2s=on,act_led_gpio=17\n"
        "dtoverlay=w1-gpio,gpiopin=21\ndtoverlay=pps-gpio\ndtparam=gpiopin=4\n"
        "[pi5]\ndtoverlay=gpio-shutdown\n"
    )
    pi.write(CONFIG_TXT, config)
    pi.install()
    assert pi.boot_lines()[:4] == [
        "dtparam=spi=on",
        "dtoverlay=w1-gpio,gpiopin=21",
        "dtoverlay=",  # or 1-Wire would move to GPIO 4
        "dtparam=gpiopin=4",
    ]
    assert "\ndtoverlay=gpio-shutdown\n" in pi.read(CONFIG_TXT)
    pi.install("--uninstall")
    assert pi.read(CONFIG_TXT) == config


@pytest.mark.parametrize(
    ("owners", "held"),
    [("core_freq=250", 250), ("core_freq=600", 500), ("core_freq=600\ncore_freq_min=600", 600)],
)
def test_the_core_is_held_within_what_the_owner_set(pi, owners, held):
    pi.write(CONFIG_TXT, owners)
    pi.install()
    assert f"core_freq_min={held}\nenable_uart" in pi.read(CONFIG_TXT)


def test_names_a_later_line_that_undoes_one_of_its_own(pi):
    pi.install()
    pi.append(CONFIG_TXT, "dtparam=i2c_baudrate=10000\n")
    assert "Left dtparam=i2c_baudrate=10000 (config.txt, line 15), which undoes" in pi.install()


def test_fetches_venv_where_the_system_lacks_it(pi):
    shutil.rmtree(pi.path("/usr/lib/python3.11"))
    assert "apt-get install --yes python3-venv\n" in pi.install()


def test_frees_every_command_line_that_the_firmware_may_choose(pi):
    pi.write(CONFIG_TXT, "[boot_partition=1]\ncmdline=a.txt\n[boot_partition=2]\ncmdline=b.txt\n")
    pi.path(CMDLINE_TXT).unlink()
    files = ("/boot/firmware/a.txt", "/boot/firmware/b.txt")
    for name in files:
        pi.write(name, "console=serial0,115200 rootwait\n")
    pi.install()
    assert [pi.read(name) for name in files] == ["rootwait\n"] * 2
    assert not pi.has(CMDLINE_TXT)
