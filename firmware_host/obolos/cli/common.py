"""Options and arguments that several commands share. `obolos run` waits for these imports."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import click
from click.core import ParameterSource

from obolos.files.errors import BadFile
from obolos.model.languages import LANGUAGES
from obolos.pi import paths
from obolos.rules import Deal, IllegalDeal
from obolos.system.text import LIMIT

F = TypeVar("F", bound=Callable[..., Any])

INSTALLED = Path(paths.DATA)


def default_data() -> Path:
    # systemd joins several state directories with colons.
    if state := os.environ.get("STATE_DIRECTORY", "").partition(":")[0]:
        return Path(state)
    if INSTALLED.is_dir():
        return INSTALLED
    import platformdirs

    return platformdirs.user_data_path("obolos")


def emulator_data() -> Path:
    import platformdirs

    return platformdirs.user_data_path("obolos-emulator")


def games_folder(data: Path, *, must_exist: bool = True) -> Path:
    """For a command on games or players. `data` is what `data_option` gave.

    With no --data, and no table or games of its own, this computer's games are the emulator's.
    """
    if _data_was_given():
        return existing(data) if must_exist else data
    if os.environ.get("STATE_DIRECTORY") or data == INSTALLED:
        return data
    emulators = emulator_data()
    if not emulators.is_dir() or _has_games(data) or not _has_games(emulators):
        return data
    used = click.format_filename(emulators)
    click.echo(f"Using the emulator's games, in {used}. --data DIR chooses another.", err=True)
    return emulators


def existing(data: Path) -> Path:
    """For a command that only reads, to which a mistyped --data would look like an empty store."""
    with suppress(PermissionError):  # Reading the store tells what to do about that.
        if _data_was_given() and not data.absolute().exists():
            raise BadFile(f"there is no folder {click.format_filename(data)}: check --data")
    return data


def _data_was_given() -> bool:
    return click.get_current_context().get_parameter_source("data") is not ParameterSource.DEFAULT


def _has_games(data: Path) -> bool:
    from obolos.store.history import stored_memory

    memory = stored_memory(data)
    return memory.highest_number > 1 or bool(
        memory.filed or (memory.sitting and memory.sitting.begun)
    )


def data_option(command: F) -> F:
    """Adds `--data DIR`, and passes it as `data: Path`."""
    return click.option(
        "--data",
        metavar="DIR",
        type=click.Path(file_okay=False, readable=False, path_type=Path),
        default=default_data,
        help=f"The data folder. Default: $STATE_DIRECTORY, else {INSTALLED} if it exists, "
        "else your own data folder.",
    )(command)


def language_option(meaning: str) -> Callable[[F], F]:
    """Adds `--language CODE`, and passes it as `language: str | None`."""
    return click.option(
        "--language",
        metavar="CODE",
        type=click.Choice(list(LANGUAGES), case_sensitive=False),
        help=f"{meaning} One of {', '.join(LANGUAGES)}.",
    )


def port_option(port: int) -> Callable[[F], F]:
    return click.option(
        "--port",
        type=click.IntRange(0, 65535),
        metavar="N",
        default=port,
        show_default=True,
        help="The page's port; 0 picks a free one.",
    )


def page_options(port: int) -> Callable[[F], F]:
    """Adds `--port N` and `--no-browser`."""
    browser_option = click.option(
        "--no-browser", is_flag=True, help="Only print the page's address."
    )
    return lambda command: port_option(port)(browser_option(command))


def one_format(as_json: bool, as_csv: bool) -> None:
    if as_json and as_csv:
        raise click.UsageError("--json and --csv both want standard output: choose one")


def read_input(path_or_dash: str) -> bytes:
    """A small file's bytes. `-` is standard input."""
    name = "standard input" if path_or_dash == "-" else click.format_filename(path_or_dash)
    try:
        if path_or_dash != "-":
            with Path(path_or_dash).open("rb") as file:
                data = file.read(LIMIT + 1)
        else:
            data = sys.stdin.buffer.read(LIMIT + 1) if sys.stdin else b""
    except OSError as error:
        raise BadFile(f"cannot read {name}: {str(error.strerror).lower()}") from error
    if len(data) > LIMIT:
        raise BadFile(f"{name} is over 1 MB, far too large to be the right file")
    return data


def _deal(value: str | Deal) -> Deal:
    try:
        return value if isinstance(value, Deal) else Deal.parse(value)
    except IllegalDeal as error:
        raise click.BadParameter(str(error)) from error


DEAL = click.types.FuncParamType(_deal)
DEAL.name = "deal"
