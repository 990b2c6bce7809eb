import re
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from obolos.system.build import PACKAGE, VERSION, build_name

FILES = {"a.py": b"one\ntwo\n", "fonts/b.mo": b"\0\r\n"}


@pytest.fixture
def name_of(tmp_path_factory):
    def name_of(files):
        folder = tmp_path_factory.mktemp("package")
        for name, content in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(content)
        return build_name(folder)

    return name_of


def test_the_same_source_has_the_same_name_wherever_it_lies(name_of):
    litter = {"__pycache__/a.pyc": b"x", "fonts/.DS_Store": b"x", "a.py": b"one\r\ntwo\r\n"}
    assert name_of(FILES | litter) == name_of(FILES)
    assert re.fullmatch(r"\d+\.\d+\.\d+\+[0-9a-f]{8}", build_name())


@pytest.mark.parametrize("change", [{"a.py": b"one\n"}, {"fonts/b.mo": b"\0\n"}, {"c.py": b""}])
def test_any_other_source_has_another(name_of, change):
    assert name_of(FILES | change) != name_of(FILES)


def test_a_wheel_has_the_name_of_its_source(tmp_path):
    """So has an installation from a git URL, which pip makes by way of this wheel."""
    [wheel] = WheelBuilder(str(PACKAGE.parents[1])).build(
        directory=str(tmp_path), versions=["standard"]
    )
    zipfile.ZipFile(wheel).extractall(tmp_path)
    assert build_name(tmp_path / "obolos") == build_name()
    assert f"obolos-{VERSION}-" in wheel
