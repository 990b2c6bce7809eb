import os
import signal
import time

import pytest

from obolos.config import DisplayConfig, load_config
from obolos.devices.panel import Panel
from obolos.model.views import Notice, TwoWay
from obolos.screens import draw
from obolos.service.loop import Service
from obolos.upkeep import bad_config
from obolos.upkeep.bad_config import likely_display
from obolos.words.messages import installing
from tests.support.stored import obolos
from tests.support.waiting import until


@pytest.fixture
def run(rig, data, monkeypatch):
    """Runs on a spoilt config, and gives the result and what reached the glass."""
    monkeypatch.setattr(bad_config, "PAGE_SHOWS", 0)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    config, show, seen = rig.config_path.with_name("bad.toml"), Panel.show, []
    config.write_text(rig.config_path.read_text().replace("lid = 17", "lid = 71"))

    def showing(panel, image, light):
        show(panel, image, light)
        until(lambda: rig.panel.lit and rig.panel.picture().tobytes() == image.tobytes())
        seen.append(image.tobytes())

    def run():
        seen.clear()
        with monkeypatch.context() as patch:
            patch.setattr(Panel, "show", showing)
            return obolos("run", "--config", config, "--data", data), seen

    run.config = config
    return run


def test_it_is_shown_and_written_once_and_the_report_goes_when_it_is_mended(
    installed, run, rig, data
):
    result, seen = run()
    notice, report = Notice(installing.bad_config()), installed.card / "bad-config.txt"
    assert result.exit_code == 1 and "gold.lid is 71" in result.output
    assert seen[0] == draw(TwoWay(notice, notice)).tobytes() and len(set(seen)) == 3
    assert not rig.panel.lit
    assert "gold.lid is 71. Set it to" in report.read_text()

    def stamps():
        return [(path.stat().st_ino, path.stat().st_mtime_ns) for path in (report, report.parent)]

    before = stamps()
    run()
    assert stamps() == before
    with Service(load_config(rig.config_path), data):
        until(lambda: not report.exists())


def test_the_panel_is_spared_once_nobody_is_likely_to_look(installed, run, monkeypatch):
    monkeypatch.setattr(bad_config, "SHOWN_FOR", 1)
    os.utime(run.config, (0, time.time() - 2))
    result, seen = run()
    assert result.exit_code == 1 and not seen and (installed.card / "bad-config.txt").exists()


def test_by_hand_the_terminal_is_told_and_nothing_else(pi, run):
    result, seen = run()
    assert "gold.lid is 71" in result.output and not seen and not pi.card.exists()


@pytest.mark.parametrize(
    ("text", "display"),
    [
        ("", ("ssd1309", 1, 0x3C, None)),
        ("driver = “SH1106”\ni2c_bus: 3\naddress = 0x7A\nreset = '24'", ("sh1106", 3, 0x3D, 24)),
        ('# ssd1309\ndriver = "ssd1306"\nlid = 25\nreset = 25', ("ssd1306", 1, 0x3C, None)),
        ("reset = 14", ("ssd1309", 1, 0x3C, None)),
        ("reset = 99", ("ssd1309", 1, 0x3C, None)),
    ],
)
def test_the_display_is_found_in_a_broken_file_and_no_doubtful_pin_is_driven(
    tmp_path, text, display
):
    (tmp_path / "config").write_text(text)
    assert likely_display(tmp_path / "config") == DisplayConfig(*display)
