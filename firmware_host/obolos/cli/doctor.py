import shutil
import textwrap
from collections import Counter
from pathlib import Path

import click

from obolos.cli.common import data_option
from obolos.doctor.findings import Finding, Verdict
from obolos.doctor.host import Host
from obolos.service.config import INSTALLED_CONFIG

_COLOURS = {Verdict.OK: "green", Verdict.WARNING: "yellow", Verdict.FAILED: "red"}
_MARK, _SUBJECT = 6, 16  # the widths of the first two columns


@click.command()
@click.option(
    "--config",
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    default=INSTALLED_CONFIG,
    show_default=True,
    help="The config to check the table against.",
)
@data_option
def doctor(config: Path, data: Path) -> None:
    """Check the Pi and each part, and say how to mend what fails.

    For every check, stop the service and put one coin in each pocket. Which coins they are is
    never shown. Exits with 1 if a check fails.
    """
    from obolos.doctor.visit import examine  # it loads the drivers, and --help need not

    counts: Counter[Verdict] = Counter()
    for finding in examine(config, data, Host.here()):
        counts[finding.verdict] += 1
        click.echo(_lines(finding))
    click.echo(
        f"\n{counts[Verdict.OK]} passed, {counts[Verdict.FAILED]} failed, "
        f"{counts[Verdict.WARNING]} to look at, {counts[Verdict.SKIPPED]} not checked."
    )
    if counts[Verdict.FAILED]:
        raise SystemExit(1)


def _lines(finding: Finding) -> str:
    indent = _MARK + _SUBJECT
    width = max(shutil.get_terminal_size((100, 24)).columns - indent - 1, 40)
    paragraphs = [finding.text, *([f"> {finding.remedy}"] if finding.remedy else [])]
    lines = [
        click.format_filename(line)
        for text in paragraphs
        for line in textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    ]
    mark = click.style(finding.verdict.ljust(_MARK), fg=_COLOURS.get(finding.verdict))
    return mark + finding.subject.ljust(_SUBJECT) + f"\n{' ' * indent}".join(lines)
