"""`make test-boot`: one table's life in a VM, in order. Each check goes on from the one before.

A second table is left alone meanwhile, because the screen takes ten real minutes to go dark.
"""

import json
import re
import shutil
import time
from contextlib import contextmanager
from http import HTTPStatus
from itertools import pairwise
from statistics import median

import pytest

from obolos.devices.signals import TUNES
from obolos.emulator.pieces import BLANKS, PRINTED
from obolos.files.taglists import write_tags
from obolos.model.seats import SEATS
from obolos.rules import ROUNDS
from tests.support.players import PARTS, Players, bid_screen, result_screen
from tests.support.usual import sit_down
from tests.support.waiting import until
from tests.vm import image
from tests.vm.host import CHECKOUT
from tests.vm.machine import PATIENCE
from tests.vm.stand import SETTLED, VmStand

NEAR, FAR = SEATS
RUN = CHECKOUT / "build/boot"  # the consoles stay here afterwards
INSTALLED = RUN / "installed.img"
INSTALL = "sudo /mnt/obolos/systemd/install --wheels /mnt/wheels"
# A quick run starts from an earlier run's disk, whose program may be out of date.
REFRESH = """
    new=/mnt/obolos/firmware_host/obolos; old=$(echo /opt/obolos/venv/lib/*/site-packages/obolos)
    systemctl start mnt.mount
    diff -rq -x __pycache__ $new $old && exit
    systemctl stop obolos; rm -r $old; cp -r $new $old; python3 -m compileall -q $old; sync
    systemctl start obolos
"""
FETCH = """
import http.client, json, sys
(scoreboard := http.client.HTTPConnection("127.0.0.1", 8014)).request("GET", sys.argv[1])
reply = scoreboard.getresponse()
print(json.dumps([reply.status, reply.read().decode()]))
"""
SCOREBOARD = "obolos-scoreboard"
DARK_AFTER = 600  # seconds
WAKE_UPS_LIT, WAKE_UPS_DARK = 150, 50


@contextmanager
def _stand(name, root):
    shutil.rmtree(folder := RUN / name, ignore_errors=True)
    folder.mkdir(parents=True)
    disks = image.copy(root, folder / "root.img"), image.checkout(folder / "checkout.img")
    with VmStand(folder, image.system(), *disks) as stand:
        yield stand


@pytest.fixture(scope="module")
def blank():
    with _stand("blank", image.system() / "root.img") as stand:
        stand.power_up(readers=())
        stand.machine.run("systemctl is-system-running --wait")
        yield stand


@pytest.fixture(scope="module")
def installed():
    """The disk that the installer's check has left, in this run or an earlier one."""
    assert INSTALLED.exists(), "run `make test-boot` whole, once"
    return INSTALLED


@pytest.fixture(scope="module")
def sleeper(blank):
    """The machine that the installer ran on. Another boot would only put off its dark screen."""
    return blank


@pytest.fixture(scope="module")
def table(installed):
    with _stand("table", installed) as stand:
        stand.rig.faults.set("screen-unplugged", True)
        stand.power_up(readers=())
        stand.machine.run(REFRESH)
        stand.wait_until_ready()
        yield stand


@pytest.fixture(scope="module")
def players(table):
    return seated(table)


@pytest.fixture(autouse=True)
def _one_field_at_a_time(request):
    table = request.getfixturevalue("table") if "table" in request.fixturenames else None
    yield
    assert not (table and table.rig.overlaps)


def owner(stand, command, given=""):
    return stand.machine.run(command, given, user="owner")


def seated(stand):
    """Players who have learnt the row that the table dealt."""
    players = Players(stand, until(lambda: stand.stored.sitting, "a deal"))
    players.see(bid_screen(players.sitting), "the row")
    return players


def fetch(stand, path):
    """A page of the scoreboard, asked for inside the VM as soon as it listens and has the page."""

    def answered():
        failed, said = stand.machine.attempt(f"python3 -IS - {path}", FETCH)
        if failed or (reply := json.loads(said))[0] == HTTPStatus.ACCEPTED:
            assert not failed or "ConnectionRefusedError" in said, said
            assert stand.unit("NRestarts", SCOREBOARD) == "0", stand.log[-3000:]
            return time.sleep(3)
        return reply

    status, body = until(answered, f"the scoreboard's {path}", PATIENCE)
    assert status == HTTPStatus.OK, body
    return body


@contextmanager
def sounding(stand):
    """Whatever is done meanwhile makes a sound, which ends with the buzzer's pin low."""
    since = len(stand.wires.buzzer)
    yield
    until(lambda: len(stand.wires.buzzer) > since, "a sound")
    fall_silent(stand)


def fall_silent(stand):
    def is_still():
        before = len(stand.wires.buzzer)
        time.sleep(1)
        return len(stand.wires.buzzer) == before

    until(is_still, "silence")
    assert not stand.wires.buzzer[-1].high


@contextmanager
def restarting(stand):
    """Whatever is done meanwhile ends in a new service that has all its parts."""
    logged, pid = len(stand.log), stand.pid
    yield
    until(lambda: stand.pid not in (0, pid), "a new service", PATIENCE)
    wait_for_every_part(stand, logged)


def wait_for_every_part(stand, logged):
    works = [f"{part} works" for part in PARTS]
    until(lambda: all(each in stand.log[logged:] for each in works), "every part", PATIENCE)


def count_wake_ups(stand, state):
    """The polls are told too: a VM that is short of CPU falls behind, and so wakes less."""
    chips = stand.rig.chips.values()
    polled, began = sum(chip.polls for chip in chips), time.monotonic()
    threads = stand.wake_ups()
    polls = (sum(chip.polls for chip in chips) - polled) / (time.monotonic() - began)
    print(f"\nWake-ups a second, {state}: {sum(threads):.0f}, at {polls:.1f} polls: {threads}")
    return sum(threads)


def test_the_installer_refuses_a_machine_that_is_no_pi(blank):
    hidden = f"unshare --mount sh -c 'mount -t tmpfs none /proc/device-tree; {INSTALL}'"
    status, said = blank.machine.attempt(hidden)
    assert (status, "no Raspberry Pi" in said) == (1, True), said
    assert not blank.machine.holds("test -e /opt/obolos")


def test_the_installer_needs_no_network_and_asks_for_a_reboot(blank):
    said = owner(blank, INSTALL)
    blank.cut_power()
    assert "Zero 2 W" in said
    assert "sudo reboot" in said


def test_the_installer_sees_the_table_stay_up_at_the_next_boot(blank):
    blank.power_up()
    until(lambda: SETTLED in blank.log, "the end of the trial", PATIENCE)
    until(lambda: blank.unit("ActiveState", "obolos-install") != "active", "its end", PATIENCE)
    assert (blank.unit("SubState"), blank.unit("NRestarts")) == ("running", "0")
    blank.machine.run("sync")
    with blank.machine.frozen():
        image.copy(RUN / "blank/root.img", INSTALLED)


def test_the_sleeper_is_given_tags_by_its_owner_and_plays_a_round(sleeper):
    owner(sleeper, "obolos tags import -", write_tags(PRINTED))
    wait_for_every_part(sleeper, logged=0)
    players = seated(sleeper)
    players.play_round()
    until(lambda: sleeper.wires.buzzer, "a sound")
    players.clear_up()


def test_it_is_ready_with_no_reader_or_screen_and_warns_of_them(table):
    assert table.unit("NRestarts") == "0"
    warnings = "journalctl --priority warning --unit obolos --output cat"
    for part in ("gold reader", "silver reader", "screen"):
        until(lambda part=part: part in table.machine.run(warnings), f"a warning of the {part}")
    until(lambda: "GPIO header works" in table.log)
    assert "GPIO header works" not in table.machine.run(warnings)


def test_it_runs_as_obolos_with_no_network(table):
    run, pid = table.machine.run, table.pid
    assert run(f"ps -o user= -p {pid}") == "obolos"
    assert run(f"readlink /proc/{pid}/ns/net") != run("readlink /proc/1/ns/net")
    assert run("stat -c '%U:%G %a' /var/lib/obolos") == "obolos:obolos 2770"
    assert not table.machine.holds(f"grep lgpio /proc/{pid}/maps")


def test_the_unit_may_open_every_kind_of_port_that_the_config_accepts(table):
    inside = "echo $$ >/sys/fs/cgroup/system.slice/obolos.service/cgroup.procs"
    assert table.machine.holds(f"{inside}; : </dev/ttyS0")
    assert not table.machine.holds(f"{inside}; : </dev/vda")


def test_parts_that_are_plugged_in_later_are_taken_up(table):
    table.rig.faults.clear()
    for seat in SEATS:
        table.plug(seat)
    wait_for_every_part(table, logged=0)
    assert len(set(table.machine.run("readlink -e /dev/obolos/usb{,-*-2}").split())) == 1


def test_first_boot_asks_the_language_checks_the_wiring_and_enrols_every_piece(table):
    rig, twin = table.rig, sit_down(enrolled=False, deal=None, language=None)

    def show(player, uid):
        table.see(twin.view.picture)
        rig.pockets[player.seat].clear()
        rig.pockets[player.seat].drop(uid)
        player.shows(uid)

    table.see(twin.view.picture)
    table.hold(NEAR)  # English
    twin.gold.holds()
    for player in twin.players:
        table.see(twin.view.picture)
        table.tap(player.seat)
        player.taps()
    for player in twin.players:
        table.see(twin.view.picture)
        until(lambda seat=player.seat: rig.led(seat) and not rig.led(seat.other), "the LED")
        table.tap(player.seat)
        player.taps()
    for player in twin.players:
        table.see(twin.view.picture)
        rig.pockets[player.seat].shut()
        player.shuts()
    for player, blank in zip(twin.players, BLANKS, strict=False):
        table.see(twin.view.picture)
        rig.pockets[player.seat].open()
        player.opens()
        show(player, blank)
    table.see(twin.view.picture)
    rig.pockets[FAR].clear()
    for tag in PRINTED.tags:
        show(twin.gold, tag.uid)
    table.see(twin.view.picture)
    table.hold(NEAR)  # play
    until(lambda: "Game 1" in table.unit("StatusText"), "the first game")
    rig.pockets[NEAR].clear()
    assert table.stored.enrolment == PRINTED


@pytest.mark.parametrize("seat", SEATS)
def test_a_seal_is_seen_and_heard_and_no_spike_breaks_it(table, players, seat):
    rig, bids = table.rig, players.choose()
    players.clear_up()
    if players.sitting.begun:
        players.see(bid_screen(players.sitting), "the next bid")
    fall_silent(table)
    with sounding(table):
        players.bid(seat, bids[seat])
        players.see(bid_screen(players.sitting, seat), "the seal")
    assert (rig.led(seat), rig.led(seat.other)) == (True, False)

    before = len(table.frames), len(table.leds[seat]), len(table.wires.buzzer)
    rig.faults.set("lid-spike", True)
    table.machine.run(f"kill -STOP {(pid := table.pid)}")
    rig.faults.set("lid-spike", True)
    table.machine.run(f"sleep 1; kill -CONT {pid}")
    players.let_the_table_notice()
    assert (len(table.frames), len(table.leds[seat]), len(table.wires.buzzer)) == before

    with sounding(table):
        players.bid(seat.other, bids[seat.other])
        players.see_result(bids)
    until(lambda: not (rig.led(NEAR) or rig.led(FAR)), "dark LEDs")


def test_a_reader_is_replugged_under_a_shut_lid(table, players):
    latencies = "cat /sys/bus/usb-serial/devices/*/latency_timer"
    assert table.machine.run(latencies).split() == ["1", "1"]
    bids = players.choose()
    players.clear_up()
    table.unplug(FAR)
    until(lambda: "silver reader" in table.unit("StatusText"), "the loss of the reader")
    for seat, coin in bids.items():
        players.bid(seat, coin)
    players.wait_for_polls(10, (NEAR,))
    assert table.stored.sitting == players.sitting
    table.plug(FAR)
    players.see_result(bids)
    assert table.machine.run(latencies).split() == ["1", "1"]


def test_a_busy_cpu_breaks_nothing(table, players):
    logged = len(table.log)
    table.machine.run(
        "systemd-run --unit busy sh -c 'for n in 1 2 3 4; do yes >/dev/null & done; wait'"
    )
    for _ in range(3):
        players.play_round()
    table.machine.run("systemctl stop busy")
    assert "reader" not in table.log[logged:]


def test_a_frozen_service_is_restarted_by_the_watchdog(table, players):
    assert table.unit("NRestarts") == "0"
    with restarting(table):
        table.machine.run(f"kill -STOP {table.pid}")
    assert "Watchdog timeout" in table.log
    players.play_round()


def test_a_crash_leaves_no_output_driven(table, players):
    bids = players.choose()
    players.clear_up()
    players.bid(NEAR, bids[NEAR])
    until(lambda: table.rig.led(NEAR), "the seal's LED")
    hold = "/run/systemd/system/obolos.service.d/hold.conf"  # a new service would light it again
    table.machine.run(f"install -D -m 644 /dev/stdin {hold}", "[Service]\nRestart=no\n")
    table.machine.run(f"systemctl daemon-reload; kill -KILL {table.pid}")
    until(lambda: table.unit("ActiveState") == "failed", "its end", PATIENCE)
    until(lambda: not table.rig.led(NEAR), "the LED to be let go")
    with restarting(table):
        table.machine.run(f"rm {hold}; systemctl daemon-reload; systemctl start obolos")
    players.clear_up()  # a lid that is shut at a start seals nothing
    players.let_the_table_notice()
    players.play_round(bids)


def test_the_owner_and_root_reach_the_running_table_through_its_sandbox(table):
    table.machine.run("obolos players import -", "name\nCirce\n")
    owner(table, "obolos players import -", "name\nOrpheus\n")
    assert {"Circe", "Orpheus"} <= set(owner(table, "obolos players").split())
    assert table.unit("SubState") == "running"


def test_doctor_passes_beside_the_service_and_then_tries_every_part(table, players):
    said = owner(table, "obolos doctor")
    assert "the running service holds" in said
    assert re.search(r"ok .*/var/lib/obolos is on ext4", said)
    with restarting(table):
        table.machine.run("systemctl stop obolos")
        assert table.unit("Result") == "success"
        assert not (table.rig.panel.lit or table.rig.led(NEAR) or table.rig.led(FAR))
        said = owner(table, "cd /usr; obolos doctor")  # the last round's coins are in the pockets
        alone = owner(table, "obolos doctor --reader /dev/obolos/usb")
        table.machine.run("systemctl start obolos")
    assert re.search("^ok +one tag ", alone, re.MULTILINE), alone
    for subject in ("gold reads", "silver reads", "cross-talk", "display", "pins"):
        assert re.search(rf"^ok +{subject} ", said, re.MULTILINE), said
    assert "gold lid shut; silver lid shut" in said


def test_a_round_that_was_shown_survives_a_power_cut(table, players):
    players.play_round()
    table.cut_power()
    players.sit_down()
    assert table.machine.holds("dmesg | grep 'EXT4-fs (vda): recovery complete'")
    players.see(result_screen(players.sitting), "the last result again")
    assert (table.stored.sitting, table.stored.enrolment) == (players.sitting, PRINTED)
    assert not table.machine.holds("ls -d /var/lib/obolos/damaged-*")


def test_the_game_is_played_to_its_end(table, players):
    with sounding(table):
        while len(players.sitting.played) < ROUNDS:
            players.play_round()
        players.see_final_score()
    (told,) = json.loads(owner(table, "obolos history --json"))
    assert (len(told["rounds"]), told["result"]) == (ROUNDS, players.sitting.game.result)
    assert table.stored.sitting == players.sitting


def test_the_buzzer_was_driven_with_waves(table):
    """Their pitch is told and not checked: an emulated CPU on a busy host cannot keep it."""
    notes = {step for tune in TUNES.values() for step in tune if step[0]}
    rises = [level.at for level in table.wires.buzzer if level.high]
    shortest_note = min(milliseconds for _, milliseconds in notes) / 1000
    waves = [end - start for start, end in pairwise(rises) if end - start < shortest_note]
    assert waves
    print(f"\nThe buzzer made {len(waves)} waves, with a median of {1 / median(waves):.0f} Hz")


def test_the_solver_works_inside_the_confinement_at_nice_19(table):
    solver = f"$(pgrep --parent {table.pid})"
    loaded = f"sleep 2; grep numpy /proc/{solver}/maps"  # Asking without a pause would starve it.
    until(lambda: table.machine.holds(loaded), "the solver", PATIENCE)
    assert table.machine.run(f"ps -o ni= -p {solver}") == "19"


def test_after_a_game_the_table_seldom_wakes(table):
    assert count_wake_ups(table, "lit") <= WAKE_UPS_LIT
    assert table.rig.panel.lit


def test_the_menu_starts_the_scoreboard_which_serves_the_game_from_its_unit(table):
    assert table.unit("ActiveState", SCOREBOARD) == "inactive"
    twin = table.twin()
    table.choose(twin.gold, "The table", "Scoreboard", "Scoreboard: off")
    until(lambda: table.unit("ActiveState", SCOREBOARD) == "active", "its start", PATIENCE)
    assert "<html" in fetch(table, "/")
    (told,) = json.loads(owner(table, "obolos history --json"))
    assert json.loads(fetch(table, "/api/v1/game")) == told


def test_the_scoreboard_has_a_user_of_its_own_and_cannot_write_to_the_store(table):
    pid = table.unit("MainPID", SCOREBOARD)
    assert table.machine.run(f"ps -o uid= -p {pid}") not in ("0", table.machine.run("id -u obolos"))
    _, said = table.machine.attempt(f"nsenter --target {pid} --mount touch /var/lib/obolos/mine")
    assert "Read-only file system" in said


def test_the_scoreboard_reviews_a_game_inside_its_confinement(table):
    assert "<html" in fetch(table, "/games/1")


def test_it_runs_by_hand_in_a_folder_that_it_cannot_write_to(table):
    table.machine.run("systemctl stop obolos")
    logged = len(table.log)
    table.machine.run(
        "systemd-run --unit by-hand --uid owner --working-directory /usr obolos run"
        " --language en --config /etc/obolos/config.toml --data /tmp/by-hand"
    )
    wait_for_every_part(table, logged)
    with sounding(table):
        table.tap(NEAR)
    table.machine.run("systemctl stop by-hand")


def test_the_installer_upgrades_and_keeps_the_game_and_an_edited_config(table, players):
    table.machine.run("sed -i 's/grace_ms = 400/grace_ms = 900/' /etc/obolos/config.toml")
    table.machine.run("systemctl start obolos")
    with restarting(table):
        assert "No reboot" in owner(table, INSTALL)
    assert table.machine.holds("grep 'grace_ms = 900' /etc/obolos/config.toml")
    assert len(json.loads(fetch(table, "/api/v1/game"))["rounds"]) == ROUNDS
    assert table.stored.sitting == players.sitting


def test_the_installer_uninstalls_and_leaves_the_games(table, players):
    owner(table, f"{INSTALL} --uninstall")
    assert (table.unit("LoadState"), table.unit("LoadState", SCOREBOARD)) == ("not-found",) * 2
    assert not table.machine.holds("test -e /opt/obolos")
    assert table.stored.sitting == players.sitting


def test_the_sleeper_goes_dark_and_hardly_wakes(sleeper):
    until(lambda: not sleeper.rig.panel.lit, "darkness", DARK_AFTER + 60)
    assert count_wake_ups(sleeper, "dark") <= WAKE_UPS_DARK
    assert (sleeper.unit("NRestarts"), sleeper.wires.buzzer[-1].high) == ("0", False)
    sleeper.tap(FAR)
    until(lambda: sleeper.glass == bid_screen(sleeper.stored.sitting), "the game to come back")
