"""`obolos run`'s log, as the journal and as a terminal get it."""

import os
import subprocess
import sys

import pytest

from tests.support.fake_pi import CHECKOUT

# The command, with a service that only logs.
SCRIPT = """
import logging
from unittest.mock import MagicMock, patch
from obolos.cli import main

def log():
    logging.info("it works")
    logging.warning("two\\nlines")
    logging.error("it broke", exc_info=ValueError("why"))

with patch("obolos.service.loop.Service", return_value=MagicMock(run=log, lost_rounds=0)):
    main()
"""


@pytest.mark.parametrize(
    ("journal", "lines"),
    [
        (
            "{0.st_dev}:{0.st_ino}",
            [
                "<6>INFO it works",
                "<4>WARNING two",
                "<4>lines",
                "<3>ERROR it broke",
                "<3>ValueError: why",
            ],
        ),
        ("8:1", ["INFO it works", "WARNING two", "lines", "ERROR it broke", "ValueError: why"]),
    ],
    ids=["the journal", "a terminal that inherited its variable"],
)
def test_each_line_has_its_priority_in_the_journal_alone(tmp_path, journal, lines):
    config = CHECKOUT / "wiring/pi4/config.toml"
    command = [sys.executable, "-c", SCRIPT, "run", "--config", config, "--data", tmp_path]
    with (tmp_path / "log").open("w") as log:
        stream = journal.format(os.fstat(log.fileno()))
        subprocess.run(command, stderr=log, env=os.environ | {"JOURNAL_STREAM": stream}, check=True)
    assert (tmp_path / "log").read_text().splitlines() == lines
