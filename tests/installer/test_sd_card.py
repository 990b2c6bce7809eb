"""`systemd/sd-card` on made-up boot partitions, with real pip and made-up libraries."""

import gzip
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from functools import cache
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from installer import hook, source
from installer.laptop import card, command, load
from installer.machine import Stop
from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.pi.partition import Partition
from obolos.store.backup import take
from obolos.store.backup_file import read
from obolos.store.restoring import restore_backup
from obolos.system.build import build_name
from tests.support.checkouts import copy_of_checkout
from tests.support.fake_pi import CHECKOUT
from tests.support.flashed import GROWS, flash
from tests.support.made_up_wheels import builder, source_only, wheel
from tests.support.stored import enrolment, game, keep

JOB = "obolos/next-boot"
START = f"/boot/firmware/{JOB}/start"
CONFIG = (CHECKOUT / "wiring/pi4/config.toml").read_text()
OLD_COPY = CHECKOUT / "tests/data/store-v1/good-copy.log"
KINDS = [(release, settings) for release in GROWS for settings in (True, False)]


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def is_whole(folder):
    check = ["sha256sum", "--check", "--quiet", "SHA256SUMS"]
    listed = {
        line.split("  ")[1] for line in (folder / JOB / "SHA256SUMS").read_text().splitlines()
    }
    everything = listed == files(folder / JOB).keys() - {"SHA256SUMS"}
    return everything and subprocess.run(check, cwd=folder / JOB).returncode == 0


@pytest.fixture
def bootfs(tmp_path):
    return flash(tmp_path / "boot fs", "trixie", settings=False)


@pytest.fixture
def sd_card(monkeypatch, capsys, tmp_path):
    """The command, where the wheels are at hand."""
    found = [wheel(tmp_path / "kept", "obolos")]
    monkeypatch.setattr(load.wheels, "gather", lambda _, __, pythons: dict.fromkeys(pythons, found))

    def run(*arguments):
        return command.main(["--backups", str(tmp_path / "copies"), *map(str, arguments)]), "".join(
            capsys.readouterr()
        )

    return run


def test_pip_gets_the_pis_wheels_as_the_lock_has_them_and_only_once(tmp_path, bootfs):
    checkout, index = copy_of_checkout(tmp_path / "checkout"), tmp_path / "index"
    tags = [
        f"cp{v}-cp{v}-manylinux_2_28_{cpu}" for v in (311, 313) for cpu in ("aarch64", "x86_64")
    ]
    # Were pip to resolve anything, it would look for what only this machine needs.
    native = [wheel(index, "gpiod", tag, needs=["absent; sys_platform=='linux'"]) for tag in tags]
    locked = {
        "gpiod": native,
        "pydes": [source_only(index, "pydes")],
        "setuptools": [builder(index)],
    }
    with (checkout / "systemd/libraries.lock").open("w", newline="\r\n") as lock:
        for name, paths in locked.items():
            sums = (hashlib.sha256(path.read_bytes()).hexdigest() for path in paths)
            print(f"{name}==1.0", *(f"--hash=sha256:{s}" for s in sums), sep=" \\\n    ", file=lock)
    script = checkout / "systemd/card/start"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))  # as git on Windows leaves it
    offline = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    offline |= {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(index)}
    # People have such settings, in the environment or in pip's own file.
    (settings := tmp_path / "pip.conf").write_text("[global]\nuser = 1\nrequire-virtualenv = 1\n")
    offline |= {"PIP_CONFIG_FILE": str(settings), "PIP_NO_CACHE_DIR": "1", "PIP_USER": "1"}
    offline |= {"PIP_REQUIRE_VIRTUALENV": "1", "PIP_CONSTRAINT": str(tmp_path / "gone")}

    def run(*python):
        words = [*python, checkout / "systemd/sd-card", bootfs]
        return subprocess.run(words, env=offline, cwd="/", capture_output=True, text=True)

    before, genuine = files(bootfs), native[2].read_bytes()
    native[2].write_bytes(genuine + b"\0")
    refused = run(sys.executable)
    assert (refused.returncode, files(bootfs)) == (1, before)
    assert "DO NOT MATCH THE HASHES" in refused.stderr, refused.stderr
    assert "Traceback" not in refused.stderr

    native[2].write_bytes(genuine)
    done = run(sys._base_executable)  # as people do, in no virtual environment
    assert done.returncode == 0, done.stderr
    shutil.rmtree(index)
    assert run(sys.executable, "-I", "-S").returncode == 0
    assert is_whole(bootfs)
    assert b"\r" not in (bootfs / JOB / "start").read_bytes()
    for python, tag in (("3.11", tags[0]), ("3.13", tags[2])):
        library, program, built, _ = sorted((bootfs / JOB / "wheels" / python).iterdir())
        assert (library.name, built.name) == (f"gpiod-1.0-{tag}.whl", "pydes-1.0-py3-none-any.whl")
    zipfile.ZipFile(program).extractall(tmp_path / "site")
    assert f"OBOLOS {build_name(tmp_path / 'site/obolos')} " in done.stdout  # it lacks no file


def test_the_lock_is_current():
    """If not: make lock"""
    entries = re.findall(
        r"^(\S+)==(\S+) (.*(?:\n .*)*)", source.text("systemd/libraries.lock"), re.M
    )
    direct = {name: version for name, version, rest in entries if "obolos (pyproject" in rest}
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    needs = [Requirement(line) for line in project["dependencies"]]
    pi = {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "aarch64"}
    wanted = {
        canonicalize_name(need.name): need.specifier
        for need in needs
        for python in ("3.11", "3.13")
        if not need.marker or need.marker.evaluate(pi | {"python_version": python})
    }
    assert wanted.keys() == direct.keys(), "run: make lock"
    assert all(direct[name] in wanted[name] for name in wanted), "run: make lock"
    assert all("--hash=sha256:" in rest for *_, rest in entries)


@pytest.mark.parametrize(("release", "settings"), KINDS)
def test_arranges_the_first_boot_and_keeps_all_else(tmp_path, sd_card, release, settings):
    before = files(bootfs := flash(tmp_path / "bootfs", release, settings))
    assert sd_card(bootfs)[0] == 0
    once = files(bootfs)
    assert is_whole(bootfs)
    hooked = "firstrun.sh" if "firstrun.sh" in before else "cmdline.txt"
    assert {name for name in before if once[name] != before[name]} == {"config.txt", hooked}
    assert once["config.txt"].startswith(before["config.txt"])
    assert b"[all]\ndtparam=i2c_arm=on\n" in once["config.txt"]
    assert once["config.txt.before-obolos"] == before["config.txt"]
    if hooked == "firstrun.sh":
        first, ours, rest = once[hooked].decode().split("\n", 2)
        assert (ours, f"{first}\n{rest}") == (f"sh {START} --later", before[hooked].decode())
    else:
        [line] = once[hooked].decode().splitlines()
        assert line.startswith(before[hooked].decode().strip() + f" systemd.run={START} ")
        assert re.findall(r"systemd.run_\w+_action=(\w+)", line) == ["none", "none"]
        hook.disarm(partition := Partition(bootfs))
        assert partition.read(hooked).encode() == before[hooked]

    assert sd_card(bootfs)[0] == 0
    changed = {name for name, data in files(bootfs).items() if once.get(name) != data}
    assert changed == {f"{JOB}/ticket", f"{JOB}/SHA256SUMS"}


def test_hooks_the_line_that_the_firmware_reads(sd_card, bootfs):
    (bootfs / "config.txt").write_bytes(b"cmdline=mine.txt\r\n")
    (bootfs / "mine.txt").write_bytes(b"root=/dev/sda2\r\nroot=parked\r\n")
    sd_card(bootfs)
    first, second, _ = (bootfs / "mine.txt").read_bytes().decode().split("\r\n")
    assert (START in first, second) == (True, "root=parked")
    assert START not in (bootfs / "cmdline.txt").read_text()


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("issue.txt", None, "not the boot partition"),
        ("issue.txt", b"Ubuntu 24.04", "not the boot partition"),
        ("config.txt", None, "not the boot partition"),
        ("issue.txt", b"Raspberry Pi reference 2023-05-03", "before Bookworm"),
        ("kernel7l.img", b"", "32-bit"),
        ("cmdline.txt", None, "no root="),
        ("cmdline.txt", b"\nroot=/dev/sda2", "no root="),
        ("cmdline.txt", b"root=x systemd.run=/boot/other.sh", "/boot/other.sh"),
        ("config.txt", "arm_boost=1".encode("utf-16"), "not plain text"),
        ("config.txt", b"# obolos end\n", "only part of the block"),
    ],
)
def test_refuses_anything_else_untouched(sd_card, bootfs, name, content, cause):
    (bootfs / name).unlink() if content is None else (bootfs / name).write_bytes(content)
    before = files(bootfs)
    status, said = sd_card(bootfs)
    assert (status, cause in said, files(bootfs)) == (1, True, before), said


def test_refuses_a_bad_file_or_a_full_card_untouched(sd_card, bootfs, tmp_path, monkeypatch):
    (bad := tmp_path / "bad.toml").write_text(CONFIG.replace("lid = 17", "lid = 99"))
    (empty := tmp_path / "empty").touch()
    (ansi := tmp_path / "ansi.csv").write_text("name\nPasiphaë\n", encoding="cp1252")
    (cut := tmp_path / "cut.gz").write_bytes(gzip.compress(OLD_COPY.read_bytes())[:-100])
    before = files(bootfs)
    full = shutil.disk_usage("/")._replace(free=0)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: full)
    for arguments, cause in [
        ((bootfs, "--config", bad), "gold.lid is 99"),
        ((bootfs, "--restore", tmp_path / "gone"), "no file"),
        ((bootfs, "--restore", empty), "no backup"),
        ((bootfs, "--restore", bad), "no backup"),
        ((bootfs, "--restore", cut), "cut short"),
        ((bootfs, "--players", empty), "is empty"),
        ((bootfs, "--players", ansi), "CSV UTF-8"),
        ((bootfs, "--players", cut), "CSV UTF-8"),
        ((tmp_path / "gone",), "no folder"),
        ((bootfs,), "MB more room"),
    ]:
        status, said = sd_card(*arguments)
        assert (status, cause in said, files(bootfs)) == (1, True, before), said


def test_a_backup_and_a_config_wait_on_the_card_until_it_has_booted(sd_card, bootfs, tmp_path):
    (config := tmp_path / "mine.toml").write_text(CONFIG, encoding="utf-16")
    sd_card(bootfs, "--restore", OLD_COPY)
    assert "backup that you gave last time" in sd_card(bootfs, "--config", config)[1]
    assert is_whole(bootfs)
    assert gzip.decompress((bootfs / JOB / "backup").read_bytes()).endswith(OLD_COPY.read_bytes())
    assert (bootfs / JOB / "config.toml").read_bytes() == config.read_bytes()
    (bootfs / JOB / "SHA256SUMS").unlink()
    sd_card(bootfs)
    assert not (bootfs / JOB / "backup").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_takes_a_list_of_players(sd_card, bootfs, tmp_path, encoding):
    (players := tmp_path / "club.csv").write_text("name\r\nPasiphaë\r\n", encoding=encoding)
    assert sd_card(bootfs, "--players", players)[0] == 0
    assert is_whole(bootfs) and (bootfs / JOB / "players").read_bytes() == players.read_bytes()


def test_usb_readers_change_only_the_readers_and_bring_this_version(sd_card, bootfs):
    def waiting():
        assert sd_card(bootfs, "--readers", "usb")[0] == 0
        assert is_whole(bootfs) and not (bootfs / JOB / "keep-version").exists()
        return tomllib.loads((bootfs / JOB / "config.toml").read_text())

    def on_usb(text):
        config = tomllib.loads(text)
        return config | {side: config[side] | {"reader": "usb"} for side in ("gold", "silver")}

    shipped = [on_usb(file.read_text()) for file in CHECKOUT.glob("wiring/*/config.toml")]
    assert shipped == [waiting()] * 4
    (bootfs / "obolos/config-in-use.toml").write_text(own := CONFIG.replace("lid = 17", "lid = 6"))
    assert waiting() == on_usb(own)


def test_files_alone_do_not_change_the_version(sd_card, bootfs):
    config = ("--config", CHECKOUT / "wiring/pi4/config.toml")

    def keeps(*options):
        assert sd_card(bootfs, *options)[0] == 0
        return (bootfs / JOB / "keep-version").exists()

    assert keeps(*config) and keeps("--restore", OLD_COPY)
    assert not keeps(*config, "--update")
    assert not keeps(*config)  # that update is still waiting
    (bootfs / JOB / "build").write_text("0.1.0+newer")
    before = files(bootfs)
    status, said = sd_card(bootfs, *config)
    assert (status, "Another version is waiting" in said, files(bootfs)) == (1, True, before)
    assert not keeps()


@pytest.fixture(scope="module")
def backup_of(tmp_path_factory):
    @cache
    def backup_of(games, maker="04A1"):
        """Those of one maker's tags are of one store, as it grows."""
        data = tmp_path_factory.mktemp("store")
        if games == 1:
            keep(data, [Save(Why.ENROL, (enrolment(maker),))])
        else:
            restore_backup(data, read(io.BytesIO(backup_of(games - 1))))
        keep(data, game(games, rounds=2))
        return take(data).file

    return backup_of


def put_backups(bootfs, **contents):
    (folder := bootfs / "obolos/backups").mkdir(parents=True, exist_ok=True)
    for name, content in contents.items():
        (folder / f"backup-{name[1:]:0>4}.gz").write_bytes(content)


def test_copies_new_backups_to_the_laptop_with_a_folder_to_a_table(
    sd_card, bootfs, tmp_path, backup_of
):
    put_backups(bootfs, n1=backup_of(1), n2=backup_of(2), n3=b"damaged")
    before, (_, said) = files(bootfs), sd_card(bootfs, "--report")
    copies = files(tmp_path / "copies")
    [ours] = {name.split("/")[0] for name in copies} - {"unreadable"}
    assert copies == {
        f"{ours}/backup-0001.gz": backup_of(1),
        f"{ours}/backup-0002.gz": backup_of(2),
        "unreadable/backup-0003.gz": b"damaged",
    }
    assert f"Copied to {tmp_path / 'copies' / ours}: backup-0001.gz, backup-0002.gz" in said
    assert files(bootfs) == before and "Copied" not in sd_card(bootfs)[1]
    assert not (tmp_path / "copies" / ours / "backup-0001.gz").stat().st_mode & 0o077

    put_backups(bootfs, n1=backup_of(1, "04FF"), n2=backup_of(3))
    sd_card(bootfs)
    now = files(tmp_path / "copies")
    assert copies.items() < now.items() and now[f"{ours}/backup-0002-2.gz"] == backup_of(3)
    assert [name.startswith(ours) for name in now if now[name] == backup_of(1, "04FF")] == [False]


def test_a_laptop_that_cannot_take_the_copies_is_told_so(sd_card, bootfs, tmp_path, backup_of):
    put_backups(bootfs, n1=backup_of(1))
    (tmp_path / "copies").touch()
    status, said = sd_card(bootfs)
    assert status == 0 and "backup-0001.gz was NOT copied" in said


def test_the_numbers_go_on_from_the_highest_on_a_new_card(sd_card, bootfs, tmp_path, backup_of):
    put_backups(bootfs, n7=backup_of(1), n9=backup_of(2))
    sd_card(bootfs, "--report")
    [older] = tmp_path.glob("copies/*/backup-0007.gz")
    new = flash(tmp_path / "new", "trixie", settings=False)
    status, said = sd_card(new, "--restore", older)
    assert (status, "replaces" in said) == (0, False)
    assert (new / JOB / "backup-number").read_text() == "10"


@pytest.mark.parametrize(
    ("games", "options", "answer", "restores"),
    [
        (1, (), "", False),
        (1, (), "n\n", False),
        (1, (), "Y\n", True),
        (1, ("--yes",), "", True),
        (3, (), "", True),
    ],
)
def test_a_restore_over_later_games_is_asked_about(
    sd_card, bootfs, tmp_path, backup_of, monkeypatch, games, options, answer, restores
):
    put_backups(bootfs, n4=backup_of(3))
    (given := tmp_path / "mine.gz").write_bytes(backup_of(games))
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    status, said = sd_card(bootfs, "--restore", given, *options)
    assert (status == 0, (bootfs / JOB).exists()) == (restores, restores)
    assert "It replaces all the games" in said
    assert ("backup-0004.gz, has play in 2 games that yours lacks" in said) == (games == 1)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
    ],
    ids=["marked, with CRLF", "UTF-16", "marked"],
)
def test_a_firstrun_that_was_saved_on_windows_can_start(sd_card, tmp_path, save):
    plain, saved = (flash(tmp_path / name, "bookworm", settings=True) for name in "ab")
    (saved / "firstrun.sh").write_bytes(save((saved / "firstrun.sh").read_text()))
    assert sd_card(plain)[0] == sd_card(saved)[0] == 0
    assert (saved / "firstrun.sh").read_bytes() == (plain / "firstrun.sh").read_bytes()


@pytest.mark.parametrize("lacking", ["initramfs8", "config.txt"])
def test_with_no_initramfs_imagers_script_is_named_where_it_is(sd_card, tmp_path, lacking):
    bootfs = flash(tmp_path / "bootfs", "bookworm", settings=True)
    (bootfs / lacking).unlink()
    (bootfs / "config.txt").touch()
    for _ in range(2):
        assert sd_card(bootfs)[0] == 0
    named = (bootfs / "cmdline.txt").read_text() + (bootfs / "firstrun.sh").read_text()
    assert re.findall(r"/boot/\S+", named) == [
        f"/boot/firmware/{name}"
        for name in ("firstrun.sh", f"{JOB}/start", "firstrun.sh", "cmdline.txt")
    ]


def test_refuses_a_bullseye_card_from_2024(sd_card, tmp_path):
    bootfs = flash(tmp_path / "bootfs", "bookworm", settings=True)
    for name in ("initramfs8", "bcm2712-rpi-5-b.dtb"):
        (bootfs / name).unlink()
    (bootfs / "config.txt").write_text("arm_64bit=1\n")
    (bootfs / "issue.txt").write_text("Raspberry Pi reference 2024-07-04\n")
    before = files(bootfs)
    status, said = sd_card(bootfs)
    assert (status, "Bullseye" in said, files(bootfs)) == (1, True, before)


def test_prints_every_report_and_leaves_the_tables_own_files(sd_card, bootfs):
    assert "no reports" in sd_card(bootfs, "--report")[1]
    (bootfs / "obolos/backups").mkdir(parents=True)
    theirs = {
        "install.txt": "FAILED: no room",
        "check.txt": "I²C\x1b[2J is off",
        "._check.txt": "x",
    }
    for name, text in (theirs | {"backups/1": "games"}).items():
        (bootfs / "obolos" / name).write_text(text)
    before = files(bootfs)
    _, said = sd_card(bootfs, "--report")
    assert re.findall(r"obolos/(.*):\n +(.*)", said) == [
        ("check.txt", "I²C[2J is off"),
        ("install.txt", "FAILED: no room"),
    ]
    assert files(bootfs) == before
    assert "FAILED: no room" in sd_card(bootfs)[1]
    assert "is waiting" in sd_card(bootfs, "--report")[1]
    assert {n: d for n, d in before.items() if n.startswith("obolos")}.items() <= files(
        bootfs
    ).items()


def test_finds_the_one_card_among_the_drives(bootfs, tmp_path):
    mounts = (
        "/dev/mmcblk0p1 /boot/firmware vfat rw 0 0\n/dev/sda2 /media/ariadne/rootfs ext4 rw 0 0\n"
        "/dev/sda1 /media/ariadne/boot\\040fs vfat rw 0 0\n"
    )
    assert card.removable(mounts) == [Path("/media/ariadne/boot fs")]
    assert card.find([tmp_path, tmp_path / "Z:", bootfs]) == bootfs
    with pytest.raises(Stop, match="put it in again"):
        card.find([tmp_path])
    with pytest.raises(Stop, match="2 cards"):
        card.find([bootfs, flash(tmp_path / "second", "bookworm", settings=True)])


def test_imports_nothing_that_windows_lacks():
    code = (
        "import sys; sys.modules.update(dict.fromkeys('fcntl resource pwd grp termios'.split()));"
        "import shutil; real, sys.platform = sys.platform, 'win32';"
        "import obolos.system.disk; sys.platform = real;"
        "import installer.laptop.command"
    )
    subprocess.run(
        [sys.executable, "-S", "-B", "-c", code], cwd=CHECKOUT / "firmware_host", check=True
    )
