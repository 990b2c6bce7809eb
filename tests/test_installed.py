"""Installed far from the checkout, `obolos emulate` plays a game and the manual's tests pass."""

import importlib.util
import os
import re
import subprocess
import sys
import sysconfig
import venv
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tests.support.manual import examples, is_a_test
from tests.support.running import BIDS, DEAL, emulating, fetch
from tests.support.waiting import until

CHECKOUT = Path(__file__).parents[1]
PACKAGE = CHECKOUT / "firmware_host/obolos"
ELSEWHERE = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
# With the build backend at hand, nothing is fetched.
BUILD = ["--no-deps", *["--no-build-isolation"] * bool(importlib.util.find_spec("hatchling"))]


def run(*command, cwd):
    ran = subprocess.run(command, cwd=cwd, env=ELSEWHERE, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout.strip()


def from_a_wheel(folder):
    run(sys.executable, "-m", "pip", "wheel", *BUILD, CHECKOUT, cwd=folder)
    return next(folder.glob("obolos-*.whl"))


def from_git(folder):
    """The working tree as it would be committed, so that an ignored file is missed here too."""
    run("git", "init", "--bare", "obolos.git", cwd=folder)
    git = ("git", f"--git-dir={folder / 'obolos.git'}", f"--work-tree={CHECKOUT}")
    run(*git, "add", "pyproject.toml", "README.md", "LICENSE", "firmware_host", cwd=CHECKOUT)
    settings = ("user.name=obolos", "user.email=", "commit.gpgsign=false")
    run(*git, *(word for each in settings for word in ("-c", each)), "commit", "-m.", cwd=CHECKOUT)
    return f"git+{(folder / 'obolos.git').as_uri()}"


def new_environment(home):
    """It borrows our third-party packages. Their .pth files, ours among them, are not followed."""
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/python*/site-packages")
    borrowed = {sysconfig.get_path(kind) for kind in ("purelib", "platlib")}
    (packages / "borrowed.pth").write_text("\n".join(borrowed))
    return home / "bin/python"


def pass_the_manuals_tests(python, project):
    """In a project that has nothing else, so the fixture comes from the wheel's entry point."""
    project.mkdir()
    (project / "pytest.ini").touch()
    for place, code in enumerate(filter(is_a_test, examples().values())):
        (project / f"test_{place}.py").write_text(code, encoding="utf-8")
    report = run(python, "-m", "pytest", "-rA", cwd=project)
    for way in ("virtual", "wires"):
        assert re.search(rf"^PASSED .*\[{way}\]$", report, re.MULTILINE), report


@pytest.mark.parametrize(
    "source", [from_a_wheel, pytest.param(from_git, marks=pytest.mark.needs("git"))]
)
def test_the_installed_emulator_plays_a_game(source, tmp_path):
    home = tmp_path / "home"
    python = new_environment(home)
    install = ("-m", "pip", "install", "--ignore-installed", "--no-compile", *BUILD)
    run(python, *install, source(tmp_path), cwd=tmp_path)
    found = run(python, "-c", "import obolos; print(obolos.__file__)", cwd=tmp_path)
    assert Path(found).is_relative_to(home)

    flags = ("--deal", DEAL, "--opponent", "person")
    options = {"command": [home / "bin/obolos"], "cwd": tmp_path, "env": ELSEWHERE}
    with emulating(tmp_path / "data", *flags, **options) as table, ThreadPoolExecutor() as pool:
        if source is from_a_wheel:  # meanwhile, since both mostly wait
            manuals_tests = pool.submit(pass_the_manuals_tests, python, tmp_path / "project")
        for file in PACKAGE.glob("*/web/**/*.*"):
            owner, _, *parts = file.relative_to(PACKAGE).parts
            url = table.scoreboard if owner == "scoreboard" else table.url
            if file.suffix in (".txt", ".html"):  # the font's licence, and the template
                assert (Path(found).parent / file.relative_to(PACKAGE)).exists()
            else:
                with fetch(f"{url}page/{'/'.join(parts)}") as reply:
                    assert reply.read() == file.read_bytes()

        with fetch(table.url) as reply:
            assert b"The lowest score wins" in reply.read()

        for played, (gold, silver) in enumerate(BIDS, 1):
            golds = pool.submit(table.near.bids, gold)
            table.far.bids(silver)
            golds.result()
            until(lambda played=played: table.near.rounds() == played)
        assert table.bids() == BIDS
        assert table.near.scene()["screen"]["pixels"].strip("A=")  # not all dark
    if source is from_a_wheel:
        manuals_tests.result()
