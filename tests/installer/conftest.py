import os

import pytest


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """Here the power goes between steps. tests/upkeep/test_root.py checks the syncs of a write."""
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
