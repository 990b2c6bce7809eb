import logging
import signal
from pathlib import Path
from types import FrameType

import click

from obolos.cli.common import DEAL, data_option
from obolos.rules import Deal

_STOP = (signal.SIGTERM, signal.SIGINT)


@click.command()
@click.option(
    "--config",
    metavar="FILE",
    required=True,
    type=click.Path(readable=False, path_type=Path),
    help="Which port and pin each part is on.",
)
@data_option
@click.option("--deal", type=DEAL, help="The first game's row. An unfinished game comes first.")
@click.option(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    show_default=True,
    help="No level shows a sealed bid.",
)
def run(config: Path, data: Path, deal: Deal | None, log_level: str) -> None:
    """Run the table on its hardware, until SIGTERM or Ctrl-C."""
    stops: list[int] = []

    def note_stop(number: int, frame: FrameType | None) -> None:
        stops.append(number)

    # The imports take seconds on a small Pi, and a stop meanwhile must be as clean as any other.
    for number in _STOP:
        signal.signal(number, note_stop)
    from obolos.service.config import load_config
    from obolos.service.loop import Service

    logging.basicConfig(level=log_level.upper(), format="%(levelname)s %(message)s")
    service = Service(load_config(config), data, deal=deal)
    for number in _STOP:
        signal.signal(number, lambda *_: service.stop())
    if not stops:
        with service:
            service.run()
