import gc
import logging
import os
import signal
import sys
from pathlib import Path
from types import FrameType

import click

from obolos.cli.common import DEAL, data_option, language_option
from obolos.rules import Deal

_STOP = (signal.SIGTERM, signal.SIGINT)
_FORMAT = "%(levelname)s %(message)s"
_PRIORITIES = {logging.DEBUG: 7, logging.INFO: 6, logging.WARNING: 4, logging.ERROR: 3}


class _ForJournal(logging.Formatter):
    """The journal makes an entry of each line, and takes its priority from a leading <N>."""

    def format(self, record: logging.LogRecord) -> str:
        priority = _PRIORITIES.get(record.levelno, 2)
        return "\n".join(f"<{priority}>{line}" for line in super().format(record).splitlines())


def _logs_to_journal() -> bool:
    """A desktop's terminal may inherit JOURNAL_STREAM, so it must name this very stream."""
    try:
        stream = os.fstat(sys.stderr.fileno())
    except (AttributeError, OSError):
        return False
    return os.environ.get("JOURNAL_STREAM") == f"{stream.st_dev}:{stream.st_ino}"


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
@language_option("The screen's language, until someone chooses another at the table.")
@click.option(
    "--log-level",
    type=click.Choice(["debug", "info", "warning", "error"], case_sensitive=False),
    default="info",
    show_default=True,
    help="No level shows a sealed bid.",
)
def run(config: Path, data: Path, deal: Deal | None, language: str | None, log_level: str) -> None:
    """Run the table on its hardware, until SIGTERM or Ctrl-C."""
    stops: list[int] = []

    def note_stop(number: int, frame: FrameType | None) -> None:
        stops.append(number)

    # The imports take seconds on a small Pi, and a stop meanwhile must be as clean as any other.
    for number in _STOP:
        signal.signal(number, note_stop)
    gc.disable()  # Nearly all that they make is for good, so searching it for garbage is a waste.
    from obolos.config import BadConfig, load_config
    from obolos.service.loop import Service
    from obolos.service.surroundings import Surroundings
    from obolos.upkeep.root_requests import RootUnit

    gc.freeze()  # Nor does a later search hold up a reveal.
    gc.enable()
    log = logging.StreamHandler()
    log.setFormatter((_ForJournal if _logs_to_journal() else logging.Formatter)(_FORMAT))
    logging.basicConfig(level=log_level.upper(), handlers=[log])
    # Python keeps megabytes of freed tuples until a full search, which play never sets off.
    given = Surroundings(between_games=gc.collect)
    try:
        service = Service(
            load_config(config), data.absolute(), deal=deal, language=language, surroundings=given
        )
    except BadConfig as error:
        if root := RootUnit.of_this_process():  # so nobody is watching a terminal
            from obolos.upkeep import bad_config

            bad_config.tell(root, config, error, stopped=lambda: stops)
        if not stops:
            raise
        return
    for number in _STOP:
        signal.signal(number, lambda *_: service.stop())
    if not stops:
        with service:
            service.run()
    if service.lost_rounds:  # The log has said how many.
        sys.exit(1)
