import shutil
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data ?#%é"  # SQLite is given a URI


@pytest.fixture
def public():
    """A folder that other users can reach, unlike tmp_path."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o777)
    yield folder
    for path in folder.glob("*"):
        path.chmod(0o777)
    shutil.rmtree(folder)
