import os

import pytest

from obolos.emulator.hardware.rig import Rig
from tests.support.root_unit import root_unit


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "sync", lambda: None)  # it would wait for this machine's own disks
    with root_unit(tmp_path / "pi") as made_up:
        yield made_up


@pytest.fixture
def installed(pi, monkeypatch):
    for name, value in pi.environment.items():
        monkeypatch.setenv(name, value)
    return pi


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path / "rig", grace_ms=0) as rig:
        yield rig


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"
