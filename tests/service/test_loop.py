import subprocess
import sys
import threading

import pytest

from obolos.devices.panel import Panel
from obolos.devices.pins import Pins
from obolos.files.taglists import write_tags
from obolos.model.effects import Sound
from obolos.model.events import Restored
from obolos.model.seats import Seat
from obolos.model.settings import Reading, Settings
from obolos.model.views import Bid, Reveal
from obolos.screens import draw
from obolos.screens.showing import Showing
from obolos.store.database import Database
from obolos.store.errors import StoreUnavailable
from obolos.store.history import stored_games
from obolos.words.language import language_of
from tests.support.evening import COINS_ONLY, uid
from tests.support.serving import bid, enrol, on_the_glass, says, serving
from tests.support.waiting import until

COINS = (uid("gold", 4), uid("silver", 7))


def test_the_deal_and_a_round_are_stored_before_they_are_seen_or_heard(rig, data, monkeypatch):
    enrol(data)
    shown, heard, show, play = {}, {}, Panel.show, Pins.play

    def stored_rounds():
        return [len(sitting.played) for sitting in stored_games(data)]

    def showing(panel, image, light):
        shown.setdefault(image.tobytes(), stored_rounds())
        show(panel, image, light)

    def playing(pins, sound):
        heard.setdefault(sound, stored_rounds())
        play(pins, sound)

    monkeypatch.setattr(Panel, "show", showing)
    monkeypatch.setattr(Pins, "play", playing)
    with serving(rig, data) as service:
        assert shown[draw(service.view.picture).tobytes()] == [0]
        bid(rig, service, *COINS)
        on_the_glass(rig, service, lambda half: isinstance(half, Reveal))
        assert shown[rig.panel.picture().tobytes()] == [1]
    assert heard[Sound.SILVER_TAKES] == [1]


def test_each_seat_reads_its_language_and_long_text_takes_turns_by_itself(rig, data):
    enrol(data, Settings(far=Reading("de", large_print=True)))
    with serving(rig, data) as service:
        on_the_glass(rig, service, lambda half: isinstance(half, Bid))
        near, far = Showing(), Showing(language_of("de"), large=True)
        assert (
            rig.panel.picture().tobytes()
            == draw(service.view.picture, near=near, far=far).tobytes()
        )
        service.post(Restored())
        on_the_glass(rig, service, lambda half: says(half, "STORAGE"))
        first, view = rig.panel.picture().tobytes(), service.view
        until(lambda: rig.panel.picture().tobytes() != first, "the next lines")
        assert service.view == view


def test_a_slow_save_says_that_the_bids_are_locked_then_shows_the_result(rig, data, monkeypatch):
    enrol(data)
    stored, append = threading.Event(), Database.append

    def slowly(*arguments):
        stored.wait(20)
        return append(*arguments)

    near, far = rig.pockets.values()
    with serving(rig, data) as service:
        monkeypatch.setattr(Database, "append", slowly)
        for pocket, coin in zip((near, far), COINS, strict=True):
            pocket.drop(coin)
            pocket.shut()
        on_the_glass(rig, service, lambda half: says(half, "LOCKED"))
        for pocket in near, far:
            pocket.open()
            pocket.clear()
        far.drop(uid("silver", 9))
        far.shut()
        polls = rig.chips[Seat.FAR].polls
        until(lambda: rig.chips[Seat.FAR].polls > polls + 12, "the 9 to be read")
        stored.set()
        on_the_glass(rig, service, lambda half: isinstance(half, Reveal) and half.coins == (4, 7))
        on_the_glass(rig, service, lambda half: isinstance(half, Bid))
        assert says(service.view.picture.far, "NOT SEALED")


def test_a_restart_resumes(rig, data):
    enrol(data)
    with serving(rig, data) as service:
        bid(rig, service, *COINS)
    with serving(rig, data) as service:
        on_the_glass(rig, service, lambda half: isinstance(half, Reveal) and half.coins == (4, 7))
        bid(rig, service, uid("gold", 2), uid("silver", 3))
    assert stored_games(data)[0].game.bids == ((4, 7), (2, 3))


def test_a_round_that_cannot_be_saved_is_marked_and_saved_later(rig, data, monkeypatch):
    def full(*_):
        raise StoreUnavailable("the disk is full")

    enrol(data)
    with serving(rig, data) as service:
        with monkeypatch.context() as disk:
            disk.setattr(Database, "append", full)
            bid(rig, service, *COINS)
            assert not service.view.saving
            on_the_glass(rig, service, lambda half: isinstance(half, Reveal))
        until(lambda: service.view.saving, "saving again")
        assert stored_games(data)[0].game.bids == ((4, 7),)


def test_restored_storage_is_announced(rig, data):
    enrol(data)
    with serving(rig, data) as service:
        bid(rig, service, *COINS)
    (data / "obolos.db").write_bytes(bytes(4096))
    with serving(rig, data) as service:
        on_the_glass(rig, service, lambda half: says(half, "DAMAGED"))
        assert service.memory.sitting.game.bids == ((4, 7),)


def test_tags_imported_while_it_runs_end_the_first_boot(rig, data):
    command = [sys.executable, "-m", "obolos", "tags", "import", "-", "--data", data]
    with serving(rig, data) as service:
        subprocess.run(command, input=write_tags(COINS_ONLY), text=True, check=True)
        on_the_glass(rig, service, lambda half: isinstance(half, Bid))


@pytest.mark.parametrize("module", ["numpy", "aiohttp", "obolos.emulator"])
def test_the_service_imports_only_what_the_table_needs(module):
    code = f"import sys, obolos.cli.run, obolos.service.loop; sys.exit({module!r} in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
