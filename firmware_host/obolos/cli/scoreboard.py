"""`obolos scoreboard`: the stored games, live, on any browser."""

from __future__ import annotations

from ipaddress import ip_address
from pathlib import Path

import click

from obolos.cli.common import data_option, games_folder, language_option, port_option
from obolos.upkeep.computers import SCOREBOARD_PORT


@click.command()
@data_option
@click.option(
    "--host",
    metavar="H",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. With 0.0.0.0, anybody on your network can watch.",
)
@port_option(SCOREBOARD_PORT)
@language_option("The pages' language, in place of each browser's own.")
def scoreboard(data: Path, host: str, port: int, language: str | None) -> None:
    """Serve a live scoreboard with the standings, and /api/v1. It changes nothing."""
    import asyncio  # These are too slow for `obolos --help`.

    from obolos.scoreboard.server import serving
    from obolos.system.process import on_stop
    from obolos.web.listener import listen, reachable_at

    data = games_folder(data)

    async def serve() -> None:
        stop = asyncio.Event()
        on_stop(stop.set)
        with listen(port, host) as listener:
            async with serving(data, listener, language=language, name=host):
                click.echo(f"The scoreboard is at {reachable_at(listener)}/")
                if not ip_address(listener.getsockname()[0]).is_loopback:
                    click.echo("Anybody on this network can read its names and games.")
                click.echo(f"It follows the games in {click.format_filename(data)}")
                await stop.wait()

    asyncio.run(serve())
