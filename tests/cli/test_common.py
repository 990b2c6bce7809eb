import io
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import click
import pytest
from click.testing import CliRunner

from obolos.cli import common
from obolos.rules import ObolosError
from tests.support.stored import RECORDS, obolos

ROW = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"


@click.command()
@common.data_option
@click.option("--deal", type=common.DEAL)
def show(data, deal):
    assert isinstance(data, Path)
    click.echo(deal or data, nl=False)


def shown(*arguments):
    return CliRunner().invoke(show, arguments).output


def test_the_data_folder_is_the_first_of_flag_systemd_installed_and_the_users(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(common, "INSTALLED", tmp_path / "installed")
    monkeypatch.delenv("STATE_DIRECTORY", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    assert Path(shown()).is_relative_to(tmp_path / "home") and shown().endswith("obolos")
    common.INSTALLED.mkdir()
    assert shown() == str(common.INSTALLED)
    monkeypatch.setenv("STATE_DIRECTORY", "/state/one:/state/two")
    assert shown() == "/state/one"
    assert shown("--data", "here") == "here"


def test_a_deal_may_have_commas_and_lower_case():
    assert shown("--deal", ROW.lower().replace(" ", ",")) == ROW
    assert "Invalid value for '--deal'" in (refusal := shown("--deal", ROW[4:]))
    assert "lacks 10" in refusal


def test_input_may_be_1_mb_and_no_more(tmp_path):
    (file := tmp_path / "big").write_bytes(bytes(1_000_000))
    assert len(common.read_input(str(file))) == 1_000_000
    file.write_bytes(bytes(1_000_001))
    with pytest.raises(ObolosError, match="big is over 1 MB"):
        common.read_input(str(file))


def test_endless_input_is_refused(monkeypatch):
    class Endless(io.RawIOBase):
        def readable(self):
            return True

        def readinto(self, buffer):
            return len(buffer)

    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BufferedReader(Endless())))
    with pytest.raises(ObolosError, match="standard input is over 1 MB"):
        common.read_input("-")


def test_a_file_that_cannot_be_read_is_named(tmp_path):
    with pytest.raises(ObolosError, match="absent: no such file"):
        common.read_input(str(tmp_path / "absent"))
    with pytest.raises(ObolosError, match="is a directory"):
        common.read_input(str(tmp_path))


def printing_to(output, *arguments):
    command = [sys.executable, "-m", "obolos", *map(str, arguments)]
    return subprocess.run(command, stdout=output, stderr=subprocess.PIPE, text=True, timeout=60)


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["--version"],
        ["tags", "export", "--help"],
        ["score", RECORDS / "clean.csv"],
        ["emulate", "--no-browser", "--port", "0", "--opponent", "person", "--data", "."],
    ],
    ids=lambda arguments: arguments[0],
)
def test_a_full_standard_output_is_refused_in_one_line(arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with Path("/dev/full").open("w") as full:
        done = printing_to(full, *arguments)
    assert done.stderr == "Error: cannot write to standard output: no space left on device\n"
    assert done.returncode == 1


def test_a_closed_pipe_is_quiet():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "w") as pipe:
        assert printing_to(pipe, "score", RECORDS / "clean.csv").stderr == ""


@pytest.mark.parametrize("command", ["history", "players", "export 1", "tags export", "backup b"])
def test_a_deleted_working_directory_is_named(command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    result = obolos(*command.split(), "--data", "here")
    assert result.exit_code == 1 and "working directory has been deleted" in result.output


def test_the_imports_are_light():
    code = "import sys, obolos.cli.common; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "aiohttp", "PIL", "platformdirs", "sqlite3", "csv", "chardet"} & set(
        modules
    )
