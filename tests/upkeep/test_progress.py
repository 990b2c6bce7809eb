from obolos.emulator.hardware.rig import Rig
from obolos.model.views import Notice, TwoWay
from obolos.screens import draw
from obolos.upkeep.progress import follow
from obolos.words.messages import installing
from tests.support.waiting import until


def test_each_line_is_shown_to_both_seats_and_the_screen_ends_dark(tmp_path):
    notices = {
        "INSTALLING 2 5\n": Notice(installing.installing(), progress=(2, 5)),
        "INSTALL_FAILED\n": Notice(installing.install_failed()),
    }

    def lines():
        for line, notice in notices.items():
            yield line
            wanted = draw(TwoWay(notice, notice), strict=True).tobytes()
            until(lambda wanted=wanted: rig.panel.picture().tobytes() == wanted, line)

    with Rig(tmp_path, seven_pin=True) as rig:
        follow(lines(), "ssd1309", "1", "60", "25")
        assert not rig.panel.lit
