"""`obolos laptop`: real coins on USB readers, with a page for the screen and both buttons."""

from __future__ import annotations

from pathlib import Path

import click

from obolos.cli.common import DEAL, data_option, language_option, page_options
from obolos.model.seats import SEATS
from obolos.rules import Deal

_SCOREBOARD_PORT = 8017


@click.command()
@click.option(
    "--reader",
    "readers",
    metavar="PORT",
    multiple=True,
    help="A reader's port, such as COM3 or /dev/ttyUSB0. The first is Gold's. "
    "By default those of last time, and at first the page asks.",
)
@data_option
@click.option("--deal", type=DEAL, help="The first game's row. An unfinished game comes first.")
@page_options(8016)
@language_option("The language to start in. By default, the page follows its browser.")
def laptop(
    readers: tuple[str, ...],
    data: Path,
    deal: Deal | None,
    port: int,
    no_browser: bool,
    language: str | None,
) -> None:
    """Play with real coins, on two USB readers."""
    import asyncio  # these are too slow for `obolos --help`

    from obolos.browser.launch import Links, launch, show_in_browser
    from obolos.devices import usb
    from obolos.devices.reader_ports import same_port
    from obolos.laptop.table import open_laptop

    if len(readers) > len(SEATS):
        raise click.UsageError("--reader is given once for Gold and once for Silver, and no more")
    if not all(name.strip() and name.isprintable() for name in readers):
        raise click.UsageError("--reader needs the name of a port, such as COM3 or /dev/ttyUSB0")
    if len(readers) == len(SEATS) and same_port(*readers):
        raise click.UsageError("Gold and Silver need a --reader each, but these are the same port")

    def on_ready(links: Links) -> None:
        click.echo(f"The table is at {links.table}\nIts scoreboard is at {links.scoreboard}")
        if len(readers) < len(SEATS):
            likely = [str(it) for it in usb.plugged_in() if it.usb_id in usb.CHIPS]
            click.echo(f"Likely readers: {', '.join(likely) or 'none is plugged in'}")
            click.echo("The page asks which is whose, unless it knows already.")
        click.echo(f"Games are kept in {click.format_filename(data)}\nCtrl-C stops it.")
        if not no_browser:
            show_in_browser(links.table)

    opening = open_laptop(
        data.absolute(),
        dict(zip(SEATS, readers, strict=False)),
        deal=deal,
        language=language,
        scoreboard_port=_SCOREBOARD_PORT if port else 0,
    )
    asyncio.run(launch(opening, port, on_ready))
