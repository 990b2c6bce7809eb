"""A seeded random walk over all that people can do, compared with a model after every step.

OBOLOS_WALK=7 pytest tests/walk takes only the walk with that seed, at its full length.
"""

import os

import pytest
from PIL import Image

from obolos.table.actions import ACTIONS
from obolos.testing import open_table
from obolos.testing.projector import RememberingProjector
from tests.support.soak import TIMEOUT, WHOLE
from tests.walk.steps import STEPS, next_step
from tests.walk.walk import Walk

# The options of `open_table`, which the seeds take in turn.
TABLES = ({}, {"seal": "time"}, {"lids": False}, {})
SEEDS, LENGTH = (range(24), 150) if WHOLE else (range(3), 55)
if "OBOLOS_WALK" in os.environ:
    SEEDS, LENGTH = [int(os.environ["OBOLOS_WALK"])], 150


@pytest.fixture(autouse=True)
def _no_pixels(monkeypatch):
    """The walk reads the screen's values, and drawing them would take a fifth of its time."""
    blank = Image.new("1", (128, 64))
    monkeypatch.setattr(RememberingProjector, "image", lambda *_: blank)


def test_every_action_has_a_step():
    tried = {action for step in STEPS for action in step.actions}
    missing = [action.__name__ for action in ACTIONS.values() if action not in tried]
    assert not missing, (
        f"The walk never tries {', '.join(missing)}. In tests/walk/steps.py, add a function under "
        f"@step(1, {missing[0]}, when=[...]) that asks for it with `walk.asks`, and then tells "
        "`walk.model` what the manual says it does. If it changes nothing, use `only_looks`."
    )


@pytest.mark.soak
@pytest.mark.timeout(TIMEOUT)
@pytest.mark.parametrize("seed", SEEDS)
def test_the_table_agrees_with_the_model(seed, tmp_path):
    options = TABLES[seed % len(TABLES)]
    with open_table(seed=seed, **options) as table:
        walk = Walk(table, seed, tmp_path)
        walk.rest()
        try:
            for _ in range(LENGTH):
                walk.take(next_step(walk).do)
        except Exception as error:
            story = (f"{n:4}. {'; '.join(told)}" for n, told in enumerate(walk.story, 1))
            heading = f"OBOLOS_WALK={seed}, on a table with {options}, failed at its last step:"
            error.add_note("\n".join((heading, *story)))
            raise
    print(f"\nwalk {seed}: {LENGTH} steps, {walk.finished_games} games finished")
