"""The Pi's side of a card's job, on a made-up root whose systemd and program are played by us."""

import json
import re
import shutil
import subprocess
from contextlib import suppress
from itertools import count

import pytest

from installer import command, hook, source, trial
from installer.machine import Machine, Stop
from installer.program import PYTHON
from obolos.pi.partition import Partition
from obolos.system.build import build_name
from obolos.upkeep.backup_folder import add_backup
from tests.support.fake_pi import CHECKOUT, CMDLINE_TXT, CONFIG_TXT, FakePi, needs_systemd
from tests.support.flashed import NO_USER
from tests.support.made_up_wheels import wheel
from tests.support.soak import WHOLE

pytestmark = needs_systemd

OURS = "/boot/firmware/obolos"
JOB, REPORT = f"{OURS}/next-boot", f"{OURS}/install.txt"
CONFIG, GAMES = "/etc/obolos/config.toml", "/var/lib/obolos/obolos.db"
WENT_BACK, RESTORE_FAILED = "/var/lib/obolos/went-back", "/var/lib/obolos/restore-failed"
UNITS, REBOOT = "/etc/systemd/system", "/run/obolos-needs-reboot"
KIND = f"lib/python{PYTHON}/site-packages/obolos/kind"
TICKETS = count()


class PowerCut(BaseException):
    pass


class Table(FakePi):
    """A version's one file says how it behaves. Each that starts marks the store with its name."""

    kernel_log = ""
    cut_at = None  # the power goes at the change that says this

    @property
    def version(self):
        return self.read(f"/opt/obolos/venv/{KIND}")

    @property
    def lasting(self):
        """All that going back must leave as it was."""
        passing = ("/run", "/proc", "/dev", "/sys", OURS, WENT_BACK, "/opt/obolos/last-ticket")
        passing += ("/opt/obolos/abandoned-store", "/opt/obolos/change.")
        files = self.files().items()
        return {n: data for n, data in files if not n.startswith(passing) and n[-4:] != ".new"}

    def give(self, kind, **files):
        """As sd-card does."""
        wheel(self.path(f"{JOB}/wheels/{PYTHON}"), "obolos", files={"obolos/kind": kind})
        self.write(f"{JOB}/wheels/{PYTHON}/._obolos-1.0-py3-none-any.whl", "as macOS adds")
        for name, text in {"ticket": str(next(TICKETS)), "SHA256SUMS": "", **files}.items():
            self.write(f"{JOB}/{name.replace('_toml', '.toml').replace('_', '-')}", text)
        hook.arm(partition := Partition(self.path("/boot/firmware")))
        self.write(CMDLINE_TXT, partition.read("cmdline.txt"))

    def main(self, *options):
        return command.main(["--root", str(self.root), *map(str, options)], self._machine)

    def switch_on(self):
        """As obolos-install.service and at-boot do. Gives the number of boots."""
        for boots in (1, 2, 3):
            self.reboot()
            if self.has(f"{JOB}/SHA256SUMS"):
                assert self.main("--from-card") == 0
            if not self.has(REBOOT) and self.has("/opt/obolos/change"):
                assert self.main("--settle") == 0
            if not self.has(REBOOT):
                return boots
        raise AssertionError("it loops")

    def _machine(self, root, dry_run):
        table = self

        class Played(Machine):
            restarts = 0

            def will(self, change):
                if table.cut_at and table.cut_at in change:
                    raise PowerCut
                table.before_a_change()
                return super().will(change)

            def run(self, *command, user=None):
                self.will(" ".join(command))
                return table.play(command, user)

            def ask(self, *command):
                if "NRestarts" in command:
                    self.restarts += table.version == "stops later"
                    return str(self.restarts)
                if "--dmesg" in command:
                    return table.kernel_log
                return "success" if "Result" in command else "Traceback: the log"

            def wait(self, seconds):
                table.waited(seconds)

        return Played(root, dry_run)

    def waited(self, seconds):
        pass

    def before_a_change(self):
        pass

    def play(self, command, user):
        if "obolos.upkeep.imports" in command:
            if self.read(f"/opt/obolos/venv.new/{KIND}") == "lacks a library":
                raise Stop("ImportError: libthing.so")
        elif command[:2] == ("systemctl", "restart"):
            games = self.read(GAMES) if self.has(GAMES) else ""
            if self.version != "good":
                self.write(GAMES, f"{games.partition(' in ')[0]} in {self.version}")
                self.write(GAMES + "-wal", self.version)
            if self.version == "never starts":
                raise Stop("the start failed")
        elif "restore" in command:
            assert user == "obolos"
            if (backup := self.read(command[2])) == "junk":
                raise Stop("that is no backup")
            self.write(GAMES, backup)
        elif command[1:2] == ("backup",):
            if not self.has(GAMES):
                raise Stop("nothing is stored")
            self.write(command[2], self.read(GAMES))
        elif command[1:3] == ("players", "import"):
            assert user == "obolos"
            if (players := self.read(command[3])) == "junk":
                raise Stop("line 1 has no name")
            self.append(GAMES, f" of {players}")
        return ""


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    table = Table(tmp_path_factory.mktemp("used"), "pi4")
    table.give("good")
    table.switch_on()
    table.write(GAMES, "games")
    table.append(CONFIG, "# edited\n")
    return table


def copy(table, to):
    twin = Table.__new__(Table)
    twin.root, twin.model = to, table.model
    subprocess.run(["cp", "--archive", "--no-target-directory", table.root, to], check=True)
    return twin


@pytest.fixture
def table(used, tmp_path):
    return copy(used, tmp_path)


@pytest.fixture
def other_units(monkeypatch):
    """The new version changes one unit, and brings two."""
    units = source.units() | {"obolos-new.path": "[Install]\nWantedBy=paths.target\n"}
    units |= {"obolos-new.service": "[Service]\n", "obolos.service": units["obolos.service"] + "#"}
    monkeypatch.setattr(source, "units", lambda: units)


def test_the_first_install_learns_the_model_reboots_once_and_clears_up(tmp_path):
    table = Table(tmp_path, "pi5")
    table.give("good")
    assert table.switch_on() == 2
    assert table.read(CONFIG) == table.read(f"{OURS}/config-in-use.toml")
    assert "Raspberry Pi 5" in table.read(CONFIG)
    assert table.read(REPORT).startswith(f"Installed OBOLOS {build_name()}.")
    assert "obolos" in table.groups_of("maker")
    assert "systemd." not in table.read(CMDLINE_TXT) + table.read(CMDLINE_TXT + ".before-obolos")
    assert not (table.has(JOB) or table.has("/opt/obolos/change"))
    assert {path.name for path in table.path(UNITS).glob("obolos*")} == source.units().keys()


def test_an_update_keeps_games_and_config_and_brings_its_units(table, other_units, monkeypatch):
    table.write(f"{UNITS}/obolos-mine.service", "[Service]\n")
    table.write(WENT_BACK, "")
    table.give("newer")
    assert table.switch_on() == 1
    assert (table.version, table.read(GAMES)) == ("newer", "games in newer")
    assert table.read(CONFIG).endswith("# edited\n")
    assert table.read(REPORT).startswith("Updated to")
    assert table.has(f"{UNITS}/paths.target.wants/obolos-new.path")
    assert table.has(f"{UNITS}/obolos-new.service")
    assert not table.has(WENT_BACK)

    monkeypatch.undo()
    table.give("without them")
    table.switch_on()
    assert not [name for name in table.files() if "obolos-new" in name]
    assert table.has(f"{UNITS}/obolos-mine.service")


@pytest.mark.parametrize(
    ("kind", "cause"),
    [
        ("never starts", "did not start. Its log ends:\n    Traceback"),
        ("stops later", "and then stopped"),
        ("lacks a library", "libthing.so"),
    ],
)
def test_a_broken_update_goes_back_and_says_so(table, other_units, kind, cause):
    before = table.lasting
    table.give(kind, backup="other games", config_toml=table.read(CONFIG) + "# again\n")
    assert table.switch_on() == 1
    assert (table.lasting, backups(table)) == (before, {})
    assert table.has(WENT_BACK)
    assert table.read(f"{OURS}/config-in-use.toml") == table.read(CONFIG)
    assert table.read(REPORT).startswith("FAILED")
    assert cause in table.read(REPORT) and "went back" in table.read(REPORT)
    assert table.switch_on() == 1


def test_what_was_played_on_a_version_that_failed_is_kept_aside(table):
    table.give("stops later")
    table.switch_on()
    assert table.read("/opt/obolos/abandoned-store/obolos.db") == "games in stops later"


def test_going_back_takes_the_boot_files_back_too(table):
    table.write(CONFIG_TXT, table.read(CONFIG_TXT).replace("core_freq_min=500\n", ""))
    before = table.read(CONFIG_TXT)
    table.give("never starts")
    assert table.switch_on() == 3
    assert (table.version, table.read(CONFIG_TXT)) == ("good", before)


def test_a_version_that_takes_the_pi_down_is_given_up(table):
    table.give("newer")
    table.cut_at = "systemctl restart"
    for _ in range(trial.MOST_TRIALS):
        with pytest.raises(PowerCut):
            table.switch_on()
    table.switch_on()
    assert (table.version, "went down 5 times" in table.read(REPORT)) == ("good", True)


def test_a_version_still_on_trial_is_not_one_to_go_back_to(table):
    table.give("stops later")
    table.cut_at = "systemctl restart"
    with pytest.raises(PowerCut):
        table.switch_on()
    table.cut_at = None
    table.give("never starts")
    table.switch_on()
    assert (table.version, table.read(GAMES)) == ("good", "games")


@pytest.mark.soak
@pytest.mark.parametrize("kind", ["first", "newer", "never starts"])
def test_a_power_cut_before_any_step_changes_nothing_of_the_end(used, tmp_path, other_units, kind):
    """The root is copied as a cut would leave it, during one run. Each copy is then booted."""
    unbroken = Table(tmp_path / "pi", "pi4") if kind == "first" else copy(used, tmp_path / "pi")
    unbroken.give(kind)
    steps, cuts = count(), []

    def keep_a_cut():
        if (step := next(steps)) % (1 if WHOLE else 3) == 0:
            cuts.append(copy(unbroken, tmp_path / f"cut-at-{step}"))

    unbroken.before_a_change = keep_a_cut
    unbroken.switch_on()
    lasting, heading = unbroken.lasting, unbroken.read(REPORT).split("\n")[0]
    assert next(steps) > 20
    for table in cuts:
        table.switch_on()
        assert table.lasting == lasting, table.root
        assert table.has(WENT_BACK) == unbroken.has(WENT_BACK), table.root
        assert table.read(REPORT).split("\n")[0] == heading, table.root
        assert ("Kept your edited" in table.read(REPORT)) == (kind == "newer"), table.root
        assert not table.has(f"{JOB}/SHA256SUMS")


def test_a_backup_and_a_config_are_taken_however_the_config_was_saved(table):
    config = table.read(CONFIG).replace("= 400", "= 900")
    table.give(
        "good", backup="other games", config_toml=config.replace("\n", "\r\n").encode("utf-16")
    )
    table.switch_on()
    assert (table.read(GAMES), table.read(CONFIG)) == ("other games", config)


def test_a_bad_backup_config_or_list_heads_the_report_and_the_rest_is_done(table):
    before = table.read(CONFIG)
    bad_config = before.replace("lid = 17", "lid = 4")
    table.give("good", backup="junk", players="junk", config_toml=bad_config)
    table.switch_on()
    assert (table.read(GAMES), table.read(CONFIG)) == ("games", before)
    config, backup, players, done, *_ = table.read(REPORT).splitlines()
    assert re.match("FAILED: the config .* NOT taken.*gold.lid is GPIO 4", config)
    assert re.match("FAILED: the backup .* NOT restored. that is no backup", backup)
    assert re.match("FAILED: the players .* NOT taken. line 1", players)
    assert done.startswith("Updated to") and table.has(RESTORE_FAILED)
    assert "backup-0001.gz" not in backups(table)


def backups(table):
    return {path.name: path.read_text() for path in table.path(OURS).glob("backups/*")}


@pytest.mark.parametrize("cut_at", [None, "backup-0008.gz"])
def test_a_restore_keeps_what_it_replaces_on_the_card_and_the_numbers_go_on(table, cut_at):
    table.give("good", backup="other games", backup_number="8", players="Circe")
    table.cut_at = cut_at
    with suppress(PowerCut):
        table.switch_on()
    table.cut_at = None
    table.switch_on()
    assert table.read(GAMES) == "other games of Circe" and not table.has(RESTORE_FAILED)
    assert backups(table) == {"replaced-by-0008.gz": "games", "backup-0008.gz": "other games"}
    assert "obolos/backups/replaced-by-0008.gz" in table.read(REPORT)
    add_backup(table.path(f"{OURS}/backups"), b"later")
    assert backups(table)["backup-0009.gz"] == "later"


def test_nothing_is_restored_over_what_cannot_be_kept(table):
    table.write(f"{OURS}/backups/.replaced-by-0001.gz.part/in the way", "")
    table.give("good", backup="other games")
    table.switch_on()
    assert table.read(GAMES) == "games" and "cannot be kept" in table.read(REPORT)


@pytest.mark.parametrize("cut_at", [None, "move /opt/obolos/venv.new"])
def test_a_job_that_only_brings_files_leaves_the_version_alone(table, other_units, cut_at):
    table.append(f"{CONFIG}.shipped", "# from a newer version\n")
    before, config = table.lasting, table.read(CONFIG) + "# again\n"
    table.give("older", keep_version="", config_toml=config, backup="other games")
    table.cut_at = cut_at
    with suppress(PowerCut):
        table.switch_on()
    table.cut_at = None
    table.switch_on()
    assert table.lasting == before | {CONFIG: config.encode(), GAMES: b"other games"}
    assert table.read(REPORT).startswith("The table kept its own version")


def test_such_a_job_installs_where_there_is_no_table(tmp_path):
    table = Table(tmp_path, "pi4")
    table.give("good", keep_version="", backup="other games", backup_number="8")
    table.switch_on()
    assert (table.version, table.read(GAMES)) == ("good", "other games")
    assert backups(table) == {"backup-0008.gz": "other games"}


def test_the_report_names_under_voltage(table):
    assert "voltage" not in table.read(REPORT)
    table.kernel_log = "hwmon hwmon1: Undervoltage detected!\n"
    table.give("good")
    table.switch_on()
    assert "under-voltage. A weak supply" in table.read(REPORT)


def test_a_first_install_that_cannot_be_leaves_a_report_and_an_ordinary_boot(tmp_path):
    table = Table(tmp_path, "pi4")
    table.write("/proc/device-tree/model", "Raspberry Pi 2 Model B Rev 1.2\0")
    before = table.read(CMDLINE_TXT)
    table.give("good")
    assert table.switch_on() == 1
    assert table.read(REPORT).startswith("FAILED: This is a Raspberry Pi 2")
    assert (table.read(CMDLINE_TXT), table.has(JOB)) == (before, False)


def test_a_job_that_cannot_be_cleared_away_is_not_done_again(table, tmp_path_factory):
    table.give("good", backup="other games")
    shutil.copytree(table.path(JOB), kept := tmp_path_factory.mktemp("kept") / "job")
    table.switch_on()
    table.write(GAMES, "later games")
    shutil.copytree(kept, table.path(JOB))
    table.switch_on()
    assert table.read(GAMES) == "later games"


def test_cloud_init_is_waited_for_only_where_it_has_settings(table):
    waits = []

    def waited(seconds):
        waits.append(seconds)
        table.append(CONFIG_TXT, "# from cloud-init\n")
        table.write("/run/cloud-init/result.json", "{}")

    table.waited = waited
    table.write("/run/cloud-init/enabled", "")
    for settings in ("#hostname: styx\n", "hostname: styx\n"):
        table.write("/boot/firmware/user-data", f"#cloud-config\n{settings}")
        table.write(CONFIG_TXT, "arm_boost=1\n")
        table.give("good")
        table.main("--from-card")
        assert len(waits) == table.read(CONFIG_TXT).count("cloud-init") == (settings[0] != "#")


def test_cloud_init_with_no_user_is_waited_for_only_until_it_has_taken_its_settings(table):
    stages = iter(["{", '{"v1": {"modules-config": {"finished": null}}}', None])
    finished = json.dumps({"v1": {"modules-config": {"finished": 41.5}, "modules-final": {}}})
    table.waited = lambda _: table.write("/run/cloud-init/status.json", next(stages) or finished)
    table.write("/run/cloud-init/enabled", "")
    table.write("/boot/firmware/user-data", NO_USER)
    table.give("good")
    assert table.main("--from-card") == 0
    assert next(stages, "all were waited for") == "all were waited for"


@pytest.mark.parametrize("kind", ["newer", "never starts"])
def test_the_first_releases_installation_is_updated_or_kept(table, kind):
    for name in table.files():
        if name.startswith((f"{UNITS}/obolos", "/opt/obolos/at-boot")) or "obolos-" in name:
            table.path(name).unlink()
    table.write(f"{UNITS}/obolos.service", "# Installed by systemd/install\n[Service]\n")
    table.write(
        "/opt/obolos/installed.json", json.dumps({"version": 1, "consoles": [], "disabled": []})
    )
    table.give(kind)
    table.switch_on()
    kept = kind == "never starts"
    assert (table.version, table.read(GAMES)) == (
        ("good", "games") if kept else (kind, "games in newer")
    )
    assert ("Type=notify" in table.read(f"{UNITS}/obolos.service")) != kept
    assert table.has(f"{UNITS}/multi-user.target.wants/obolos.service")


@pytest.mark.parametrize(("kind", "status"), [("newer", 0), ("never starts", 1)])
def test_the_installer_run_by_hand_updates_in_the_same_way(table, capsys, kind, status):
    wheel(table.path(f"/wheels/{PYTHON}"), "obolos", files={"obolos/kind": kind})
    assert table.main("--wheels", table.path("/wheels")) == status
    assert table.version == ("good" if status else kind)
    assert ("went back" in capsys.readouterr().err) == bool(status)


@pytest.mark.parametrize(("sums", "cause"), [("0" * 64, "are damaged"), (None, "did not run")])
def test_a_card_whose_program_is_unusable_still_gets_a_report(table, sums, cause):
    script = (CHECKOUT / "systemd/card/at-boot").read_text()
    for folder in ("/boot/", "/var/", "/run/", "/opt/"):
        script = script.replace(folder, f"{table.root}{folder}")
    table.write(
        "/run/obolos-install/at-boot", script.replace("systemctl", "false").replace("sync", ":")
    )
    table.write(f"{JOB}/program.zip", "no zip")
    real = subprocess.check_output(["sha256sum", "program.zip"], cwd=table.path(JOB), text=True)
    table.write(f"{JOB}/SHA256SUMS", f"{sums}  program.zip\n" if sums else real)
    subprocess.run(["sh", table.path("/run/obolos-install/at-boot")], check=True)
    assert table.read(REPORT).startswith("FAILED") and cause in table.read(REPORT)
    assert (table.has(f"{JOB}/SHA256SUMS"), table.has(WENT_BACK)) == (False, True)
