"""`obolos emulate`: the service on emulated hardware, with a page to play on."""

from __future__ import annotations

import io
import sys
from ipaddress import IPv4Address
from pathlib import Path

import click

from obolos.browser.opponents import OPPONENTS, PERSON
from obolos.cli.common import DEAL, emulator_data, language_option, page_options
from obolos.rules import Deal

_SCOREBOARD_PORT = 8015  # 8014 is left for `obolos scoreboard`


@click.command()
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    default=emulator_data,
    help="Where games are kept. By default a folder of the emulator's own.",
)
@page_options(8013)
@click.option("--deal", type=DEAL, help="The first game's row. An unfinished game comes first.")
@click.option("--seed", type=int, metavar="N", help="Make deals and Charon's bids repeatable.")
@click.option(
    "--opponent",
    type=click.Choice(list(OPPONENTS)),
    help="Charon at one of his levels, or a person in a second window. "
    "By default the same as last time, and at first medium.",
)
@click.option("--blank", is_flag=True, help="Start with nothing enrolled. Stored games are kept.")
@click.option(
    "--share",
    is_flag=True,
    help="Let two phones on this network play: prints a link and a QR code for each seat.",
)
@click.option(
    "--host",
    type=IPv4Address,
    metavar="ADDRESS",
    help="With --share: the one address of this computer to listen on. By default all of them.",
)
@language_option("The language to start in. By default, each window follows its browser.")
def emulate(
    data: Path,
    port: int,
    no_browser: bool,
    deal: Deal | None,
    seed: int | None,
    opponent: str | None,
    blank: bool,
    share: bool,
    host: IPv4Address | None,
    language: str | None,
) -> None:
    """Play in a browser, on emulated hardware."""
    if host and not share:
        raise click.UsageError("--host needs --share: without it, only this computer can play")
    if share and opponent not in (None, PERSON):
        raise click.UsageError("--share is for two people, so Charon cannot be the --opponent")

    import asyncio  # these are too slow for `obolos --help`

    from obolos.browser.launch import Links, launch, show_in_browser
    from obolos.emulator.emulation import open_emulation
    from obolos.web.listener import EVERYWHERE, LOOPBACK

    def on_ready(links: Links) -> None:
        click.echo(f"The table is at {links.table}")
        for seat, colour, link in links.guests:
            click.echo(f"\n{colour.title()}, in the {seat} seat: {link}\n{_qr_code(link)}")
        if share:
            click.echo("Each link opens one hand. Keep the table's own link: it has the drawer.")
        if share and LOOPBACK in links.table and not host:
            click.echo("This computer seems to be on no network: if it is, give its --host.")
        if share:
            click.echo("The scoreboard has no key: the table's menu turns it on and off.")
        else:
            click.echo(f"Its scoreboard is at {links.scoreboard}")
        click.echo(f"Games are kept in {data}\nCtrl-C stops it.")
        if not no_browser:
            show_in_browser(links.to_open)

    def on_shared_scoreboard(url: str) -> None:
        click.echo(f"The scoreboard is on, at {url} for anybody on this network to read.")

    opponent = PERSON if share else opponent
    share_on = str(host or EVERYWHERE) if share else None
    emulation = open_emulation(
        data,
        opponent=opponent,
        deal=deal,
        seed=seed,
        blank=blank,
        language=language,
        share_on=share_on,
        scoreboard_port=_SCOREBOARD_PORT if port else 0,
    )
    asyncio.run(launch(emulation, port, on_ready, share_on, on_shared_scoreboard))


def _qr_code(link: str) -> str:
    """White on black whatever the terminal's colours, since a phone cannot read it inverted."""
    import segno

    drawn = io.StringIO()
    blocks = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make(link, micro=False).terminal(drawn, compact=blocks)
    lines = drawn.getvalue().splitlines()
    return "\n".join(click.style(line, fg="bright_white", bg="black") for line in lines)
