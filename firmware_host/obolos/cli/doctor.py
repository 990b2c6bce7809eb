import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from obolos.cli.common import data_option
from obolos.pi import paths
from obolos.system.build import build_name
from obolos.upkeep.doctor.findings import MARK, Finding, Severity
from obolos.upkeep.doctor.host import Host

_COLOURS = {Severity.OK: "green", Severity.WARNING: "yellow", Severity.FAILED: "red"}


@click.command()
@click.option(
    "--config",
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    default=paths.CONFIG,
    show_default=True,
    help="The config to check the table against.",
)
@data_option
@click.option(
    "--reader",
    metavar="PORT",
    help="Test only the reader on this port, on any computer and with no config.",
)
def doctor(config: Path, data: Path, reader: str | None) -> None:
    """Check the Pi and each part, and say how to mend what fails.

    For every check, stop the service and put one coin in each pocket. Which coins they are is
    never shown. Exits with 1 if a check fails.
    """
    click.echo(f"OBOLOS {build_name()}\n")
    counts: Counter[Severity] = Counter()
    for finding in _of_table(config, data) if reader is None else _of_reader(reader):
        counts[finding.verdict] += 1
        click.echo(_lines(finding))
    click.echo(
        f"\n{counts[Severity.OK]} passed, {counts[Severity.FAILED]} failed, "
        f"{counts[Severity.WARNING]} to look at, {counts[Severity.SKIPPED]} not checked."
    )
    if counts[Severity.FAILED]:
        raise SystemExit(1)


def _of_table(config: Path, data: Path) -> Iterator[Finding]:
    from obolos.upkeep.doctor.visit import examine  # it loads the drivers, and --help need not

    return examine(config, data, Host.here())


def _of_reader(port: str) -> Iterator[Finding]:
    from obolos.upkeep.doctor.one_reader import examine

    return examine(port, _ask if sys.stdin and sys.stdin.isatty() else None)


def _ask(what: str) -> None:
    """On standard error, so that the findings can be saved by themselves."""
    click.prompt(f"{what}, and press Enter", "", show_default=False, prompt_suffix=". ", err=True)


def _lines(finding: Finding) -> str:
    text = click.format_filename("\n".join(finding.lines(shutil.get_terminal_size((100, 24))[0])))
    return click.style(text[:MARK], fg=_COLOURS.get(finding.verdict)) + text[MARK:]
