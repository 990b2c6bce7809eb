"""`make test-card`: a table's life with no network. The VM's shell is there to look with.

Each check keeps the card as it leaves it, and a later one starts from that, so any can be run
again alone. While the table installs and updates, the card is also kept as ten power cuts would
leave it.
"""

import json
import shutil

import pytest

from obolos.emulator.pieces import PRINTED
from obolos.files.taglists import write_tags
from obolos.model.upkeep import BackedUp, SwitchingOff, Written
from obolos.model.views import Notice, TwoWay
from obolos.rules import ROUNDS
from obolos.words.messages import installing, machine
from tests.support.checkouts import copy_of_checkout
from tests.support.players import Players, bid_screen, pixels
from tests.support.usual import sit_down
from tests.support.waiting import until
from tests.vm.card_image import COPIES, RUN, bookworm
from tests.vm.card_stand import PATIENCE, CardStand
from tests.vm.stand import SETTLED

X86 = ("--processor", "x86_64")
BACKUP = RUN / "backup.gz"
GAMES, VERSION = RUN / "games.json", RUN / "version"
FIRST_BACKUP = "backups/backup-0001.gz"
# Each is the installer's line for the step that the cut falls in.
IN_INSTALL = {
    "install-unpacking": "wheels into /opt/obolos/venv.new",
    "install-switching": "move /opt/obolos/venv.new",
    "install-boot-files": "write /boot/firmware/config.txt (",
    "install-clearing": "write /boot/firmware/obolos/install.txt",
    "install-trial": "run systemctl restart obolos.service",
}
IN_UPDATE = {
    "update-unhooking": "write /boot/firmware/cmdline.txt",
    "update-switching": "move /opt/obolos/venv to",
    "update-trial": "run systemctl restart obolos.service",
}
IN_BROKEN_UPDATE = {
    "broken-trial": "I am broken",
    "broken-going-back": "copy /opt/obolos/change/store",
}
# Like a version whose store no earlier one can open.
BROKEN = """
def _break(self):
    for file in self._data.glob("*.*"):
        file.write_bytes(b"of a later format")
    raise SystemExit("I am broken")

Service.__enter__ = _break
"""


def see_the_wiring_check(stand):
    twin = sit_down(enrolled=False, deal=None, language=None)
    stand.see(twin.view.picture)
    stand.hold(twin.gold.seat)  # English
    twin.gold.holds()
    stand.see(twin.view.picture)


def tap(stand, twin):
    before = stand.glass
    stand.tap(twin.gold.seat)
    until(lambda: stand.glass != before, "a tap's effect")
    twin.gold.taps()


def steps_shown(stand, say):
    notices = {done: Notice(say(), progress=(done, 5)) for done in range(6)}
    shown = {frame.value for frame in stand.frames}
    return [done for done, half in notices.items() if pixels(TwoWay(half, half)) in shown]


def was_shown(stand, message):
    return stand.shown(pixels(TwoWay(Notice(message), Notice(message))), since=0)


def games(stand):
    return json.loads(stand.machine.run("obolos history --json"))


def version(stand):
    return stand.machine.run("obolos --version").split()[-1]


def check_that_it_works(stand):
    for part in ("gold reader", "silver reader", "screen", "GPIO header"):
        until(lambda part=part: f"{part} works" in stand.news, part, PATIENCE)
    assert stand.unit("SubState") == "running"
    assert "systemd." not in stand.card.kernel_arguments
    assert not stand.machine.holds("ls -d /boot/firmware/obolos/next-boot/SHA256SUMS")
    assert not stand.machine.holds("ls -d /var/lib/obolos/damaged-*")


def check_that_it_is_updated(stand):
    assert (version(stand), games(stand)) == (VERSION.read_text(), json.loads(GAMES.read_text()))
    assert stand.machine.holds("grep 'grace_ms = 450' /etc/obolos/config.toml")


def test_a_flashed_card_boots_into_the_wiring_check():
    with CardStand("installed") as table:
        table.card.flash(bookworm(), "bookworm", settings=True)
        table.card.sd_card(*X86)
        assert table.switch_on(to=SETTLED, cuts=IN_INSTALL) == 4  # resize, Imager, install, table
        check_that_it_works(table)
        see_the_wiring_check(table)
        print(f"\nSteps on the panel: {steps_shown(table, installing.installing)}")
        assert steps_shown(table, installing.installing)
        run = table.machine.run
        assert run("cat /etc/imager-was-here") == "styx"
        assert "cfg80211.ieee80211_regdom=GR" in table.card.kernel_arguments
        assert int(run("df --output=size -BM / | tail -1").rstrip("M")) > 2500
        assert "Zero 2 W" in run("cat /etc/obolos/config.toml")
    assert "Installed OBOLOS" in table.card.sd_card("--report")


def test_the_first_game_is_played_and_backed_up_and_the_table_switched_off():
    shutil.rmtree(COPIES, ignore_errors=True)
    with CardStand("played", after="installed") as table:
        table.switch_on(to="screen works")
        check_that_it_works(table)
        table.machine.run("obolos tags import -", write_tags(PRINTED), user="owner")
        players = Players(table, until(lambda: table.stored.sitting, "a deal", PATIENCE))
        players.see(bid_screen(players.sitting), "the row")
        while len(players.sitting.played) < ROUNDS:
            players.play_round()
        players.see_final_score()
        GAMES.write_text(json.dumps(games(table)))

        twin = table.twin()
        table.choose(twin.gold, "The table", "Back up")
        twin.post(BackedUp(Written.CARD))
        table.see(twin.view.picture)
        # An equal backup would not be written again.
        table.machine.run(f"cd /boot/firmware/obolos; mv {FIRST_BACKUP} from-the-menu.gz")
        tap(table, twin)
        table.choose(twin.gold, "Switch off")
        tap(table, twin)
        table.hold(twin.gold.seat)
        twin.gold.holds()
        twin.post(SwitchingOff(Written.CARD, computer=True))
        print(f"\nOff {table.wait_until_off():.1f} s after the screen went dark")
        assert table.shown(pixels(twin.view.picture), since=0)
        assert "reboot: Power down" in table.log
    with table.card.in_laptop() as bootfs:
        backup = (bootfs / "obolos" / FIRST_BACKUP).read_bytes()
        assert backup == (bootfs / "obolos/from-the-menu.gz").read_bytes()
    assert "Copied to" in table.card.sd_card("--report")
    [copy] = COPIES.glob("*/backup-0001.gz")
    assert copy.read_bytes() == backup
    BACKUP.write_bytes(backup)


def test_the_root_unit_takes_the_tables_reports():
    with CardStand("reports", after="played") as table:
        table.switch_on(to="screen works")
        check_that_it_works(table)
        twin, holds = table.twin(), table.machine.holds
        table.choose(twin.gold, "The table", "Check")
        until(lambda: holds("ls /boot/firmware/obolos/check.txt"), "its report", PATIENCE)
        table.machine.run("sed -i 's/lid = 17/lid = 99/' /etc/obolos/config.toml")
        table.machine.run("systemctl --no-block restart obolos")
        until(lambda: was_shown(table, installing.bad_config()), "the news of it", PATIENCE)
    report = table.card.sd_card("--report")
    print(report)
    assert table.card.read("obolos/check.txt").strip(), "the power cut has emptied it"
    assert "gold.lid is 99" in report


def test_an_update_keeps_the_game_and_takes_a_changed_config(tmp_path):
    with CardStand("updated", after="played") as table:
        config = table.card.read("obolos/config-in-use.toml").replace("= 400", "= 450")
        (mine := tmp_path / "mine.toml").write_text(config)
        newer = copy_of_checkout(tmp_path / "newer", {"service/loop.py": "# newer\n"})
        said = table.card.sd_card(*X86, "--update", "--config", mine, checkout=newer)
        assert table.switch_on(to=SETTLED, cuts=IN_UPDATE) == 1
        check_that_it_works(table)
        assert steps_shown(table, installing.updating)
        assert f"Putting OBOLOS {version(table)} on it" in said
        VERSION.write_text(version(table))
        check_that_it_is_updated(table)


def test_a_broken_update_is_rolled_back_with_its_store(tmp_path):
    with CardStand("gone-back", after="updated") as table:
        broken = copy_of_checkout(tmp_path / "broken", {"service/loop.py": BROKEN})
        assert "Updated to" in table.card.sd_card(*X86, checkout=broken)
        assert table.switch_on(to=SETTLED, cuts=IN_BROKEN_UPDATE) == 1
        check_that_it_works(table)
        check_that_it_is_updated(table)
        until(lambda: was_shown(table, machine.went_back()), "the news of it")
    report = table.card.sd_card("--report")
    print(report)
    assert all(words in report for words in ("FAILED", "I am broken", "went back"))


def test_the_backup_is_restored_on_a_fresh_card():
    with CardStand("restored") as table:
        table.card.flash(bookworm(), "bookworm", settings=False)
        table.card.sd_card(*X86, "--restore", BACKUP)
        assert table.switch_on(to=SETTLED) == 3
        check_that_it_works(table)
        assert games(table) == json.loads(GAMES.read_text())
        assert table.stored.enrolment == PRINTED
        assert table.machine.run("ls /boot/firmware/obolos/backups") == "backup-0002.gz"


def test_a_restore_and_players_from_another_folder_leave_the_version_alone(tmp_path):
    with CardStand("kept", after="updated") as table:
        (players := tmp_path / "club.csv").write_text("name\r\nPasiphaë\r\n", encoding="utf-16")
        table.card.sd_card(*X86, "--restore", BACKUP, "--players", players)
        assert table.switch_on(to=SETTLED) == 1
        check_that_it_works(table)
        check_that_it_is_updated(table)
        assert "Pasiphaë" in table.machine.run("obolos players", user="owner")
    report = table.card.sd_card("--report")
    print(report)
    assert "kept its own version" in report and "FAILED" not in report
    assert any(COPIES.glob("*/replaced-by-*.gz"))


@pytest.mark.parametrize("cut", IN_INSTALL | IN_UPDATE | IN_BROKEN_UPDATE)
def test_a_power_cut_ends_in_a_working_table(cut):
    with CardStand(f"after-{cut}", after=cut) as table:
        table.switch_on(to=SETTLED)
        check_that_it_works(table)
        if cut in IN_INSTALL:
            see_the_wiring_check(table)
        else:
            check_that_it_is_updated(table)
        failed = table.card.read("obolos/install.txt").startswith("FAILED")
        assert failed == (cut in IN_BROKEN_UPDATE)
    table.card.file.unlink()
