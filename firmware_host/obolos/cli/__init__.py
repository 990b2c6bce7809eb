"""The `obolos` command. Each subcommand is the function of that name in the module of that name."""

import atexit
import gc
import logging
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from obolos.rules import ObolosError
from obolos.system.build import build_name
from obolos.system.output import guard_output

COMMANDS = (
    "run",
    "emulate",
    "laptop",
    "score",
    "replay",
    "history",
    "games",
    "players",
    "scoreboard",
    "export",
    "tags",
    "backup",
    "restore",
    "doctor",
    "deal",
    "solve",
    "review",
)


class _Commands(click.Group):
    """Imports only the command that was asked for: a Pi Zero starts slowly."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f"obolos.cli.{cmd_name}"), cmd_name)
        return command

    def main(self, *args: Any, **kwargs: Any) -> Any:
        guard_output()
        atexit.register(gc.freeze)  # or Python searches all its objects for cycles as it ends
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        _warn_once(ctx, logging.getLogger("obolos.store.reading"))
        try:
            return super().invoke(ctx)
        except ObolosError as error:
            raise click.ClickException(str(error)) from error
        except FileNotFoundError:
            _check_working_directory()
            raise


def _warn_once(ctx: click.Context, log: logging.Logger) -> None:
    """A command may read the store several times, and find the same thing wrong each time."""
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        new = record.getMessage() not in said
        said.add(record.getMessage())
        return new

    log.addFilter(is_new)
    ctx.call_on_close(lambda: log.removeFilter(is_new))


def _check_working_directory() -> None:
    try:
        Path.cwd()
    except FileNotFoundError:
        raise click.ClickException(
            "the working directory has been deleted: cd to another, and try again"
        ) from None


def _tell_version(ctx: click.Context, option: click.Parameter, asked: bool) -> None:
    if asked:
        click.echo(f"obolos, version {build_name()}")
        ctx.exit()


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_tell_version,
    help="Show the version and the build, and exit.",
)
def main() -> None:
    """A table for OBOLOS, the blind-bidding game for two."""
