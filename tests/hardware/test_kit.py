import json
import re
import shutil

import pytest
from click.testing import CliRunner

from hardware import kit, models, slicer
from hardware.assembly import HERE
from obolos.pi.models import MODELS
from tests.support.solids import TABLE, mesh
from wiring.choices import RECOMMENDED

GUIDES = [HERE.parent / "docs" / "build.md", *sorted({*HERE.glob("*.md")} - {slicer.PAGE})]


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(
        HERE, tmp_path / "hardware", ignore=shutil.ignore_patterns("__pycache__")
    )


def test_the_committed_results_are_fresh():
    assert kit.stale() == [], "run `make kit`"


@pytest.mark.parametrize(
    ("file", "stages"),
    [
        ("enclosure/parameters.scad", ["models"]),
        ("enclosure/new.scad", ["models"]),
        ("art/charon.py", ["sheets", "rules"]),
        ("art/numerals.py", ["models", "sheets", "rules"]),
        ("stl/lid.stl", ["models", "slicer", "pictures"]),
        ("print-and-play-letter.pdf", ["sheets"]),
        ("pictures/table.png", ["pictures"]),
    ],
)
def test_a_changed_file_makes_its_stages_stale(copy, file, stages):
    with (copy / file).open("ab") as changed:
        changed.write(b"\n")
    assert kit.stale(copy) == [f"{stage}: {file}" for stage in stages]


def test_no_result_is_left_over_from_an_older_kit():
    record = json.loads((HERE / kit.RECORD).read_text())
    written = {HERE / file for stage in record.values() for file in stage["wrote"]}
    assert {f for kind in ("stl", "png", "pdf") for f in HERE.rglob(f"*.{kind}")} <= written


def test_without_openscad_the_kit_says_what_to_install(monkeypatch, copy):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(models, "SOURCE", copy / "enclosure" / "obolos.scad")
    result = CliRunner().invoke(kit.main, ["models"])
    assert result.exit_code == 1
    assert "openscad is not installed" in result.output


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: guide.name)
def test_a_guides_links_into_the_kit_lead_somewhere(guide):
    links = re.findall(r"\]\(([^)#:]+)[)#]", guide.read_text())
    targets = [(guide.parent / link).resolve() for link in links]
    ours = [target for target in targets if HERE in target.parents]
    assert ours
    assert [target for target in ours if not target.exists()] == []


def test_the_print_list_gives_every_part_and_how_many():
    rows = re.findall(r"\]\(stl/(.+?)\.stl\) \| (\d+) ", (HERE / "README.md").read_text())
    assert {shape: int(count) for shape, count in rows} == TABLE.printed


def test_the_slicers_figures_are_read_for_all_the_copies():
    gcode = "; filament used [g] = 2.5\n; estimated printing time (normal mode) = 1d 2h 30m 36s\n"
    job = slicer.read(gcode, "lid", 2)
    assert (job.grams, job.hours) == pytest.approx((5, 53.02))
    with pytest.raises(models.KitError, match="no weight or time for lid"):
        slicer.read("", "lid", 2)


def test_each_part_weighs_no_more_than_if_solid_and_the_guide_gives_the_total():
    page = slicer.PAGE.read_text()
    rows = re.findall(r"^\| (\S+) \| (\d+) \| (\d+) \|", page, re.MULTILINE)
    assert {shape: int(copies) for shape, copies, _ in rows} == TABLE.printed
    for shape, copies, grams in rows:
        assert 0.3 < int(grams) / (int(copies) * mesh(shape).volume * 1.24e-3) < 1.15, shape
    grams, hours = re.findall(r"\*\*(\d+)\*\*", page)
    assert f"about {round(int(grams), -1)} g of filament and {hours} hours" in GUIDES[0].read_text()


def test_the_baskets_total_is_the_sum_of_its_lines_and_the_guide_gives_it():
    page = (HERE / "parts.md").read_text()
    total = sum(map(int, re.findall(r"\| (\d+) \|$", page, re.MULTILINE)))
    for text in (page, GUIDES[0].read_text()):
        assert f"about US${round(total, -1)}" in text


def test_the_guide_follows_the_recommended_pi_and_opens_no_shell_on_it():
    guide = GUIDES[0].read_text()
    assert MODELS[RECOMMENDED].title in guide[:500]
    assert f"(../wiring/{RECOMMENDED}/header.svg)" in guide
    assert not re.findall("sudo|ssh |journalctl|raspi-config|obolos doctor", guide)
