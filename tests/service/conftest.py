import pytest

from obolos.emulator.hardware.rig import Rig


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path / "rig", grace_ms=0) as rig:
        yield rig


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"
