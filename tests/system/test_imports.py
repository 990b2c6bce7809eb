import sys

import pytest

from obolos.system.imports import put_off


@pytest.fixture
def library(tmp_path, monkeypatch):
    (tmp_path / "heavy_part.py").write_text("WEIGHT = 7")
    (tmp_path / "some_library.py").write_text("import heavy_part")
    monkeypatch.syspath_prepend(tmp_path)
    with put_off("heavy_part"):
        import some_library
    yield some_library
    for name in ("heavy_part", "some_library"):
        sys.modules.pop(name, None)


def test_a_module_that_was_put_off_comes_when_it_is_used(library):
    assert "heavy_part" not in sys.modules
    assert library.heavy_part.WEIGHT == 7
    assert sys.modules["heavy_part"].WEIGHT == 7


def test_a_module_that_is_there_already_stays():
    with put_off("pytest"):
        assert sys.modules["pytest"] is pytest
    assert sys.modules["pytest"] is pytest
