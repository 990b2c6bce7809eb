import subprocess
import sys
import threading

import pytest

from obolos.files.taglists import write_tags
from obolos.model.effects import Sound
from obolos.model.events import Restored
from obolos.model.views import Bid, Reveal, View
from obolos.screens import draw
from obolos.screens.showing import Showing
from obolos.service.devices import Devices
from obolos.store.database import Database
from obolos.store.errors import StoreUnavailable
from obolos.store.history import stored_games
from obolos.testing.stage import Stage
from obolos.words.language import language_of
from tests.support.stand import ROOT
from tests.support.usual import COINS_ONLY, reads, sit_down


@pytest.fixture
def table():
    return sit_down()


def test_the_deal_and_a_round_are_stored_before_they_are_seen_or_heard(monkeypatch):
    stored_by_then = {}

    def note(stage, thing):
        if isinstance(thing, View | Sound):
            rounds = [len(sitting.played) for sitting in stored_games(stage.build.data)]
            stored_by_then.setdefault(getattr(thing, "picture", thing), rounds)

    monkeypatch.setattr(Stage, "note", note)
    table = sit_down()
    assert stored_by_then[table.view.picture] == [0]
    table.bid(4, 7)
    assert isinstance(table.gold.sees, Reveal)
    assert stored_by_then[table.view.picture] == stored_by_then[Sound.SILVER_TAKES] == [1]


def test_each_seat_reads_its_language_and_long_text_takes_turns_by_itself(table):
    table.silver.chooses("Large print", "Deutsch")
    assert isinstance(table.silver.sees, Bid)
    near, far = Showing(), Showing(language_of("de"), large=True)
    assert table.picture().tobytes() == draw(table.view.picture, near=near, far=far).tobytes()
    table.post(Restored())
    assert "STORAGE" in reads(table.gold)
    first, view = table.picture(), table.view
    table.until(lambda: table.picture() != first)
    assert table.view == view


def test_a_slow_save_says_that_the_bids_are_locked_then_shows_the_result(monkeypatch):
    """On wires, for the real clock's timer."""
    table, stored, append = sit_down(wires=True, grace_ms=0), threading.Event(), Database.append
    gold, silver, chip = table.gold, table.silver, table.stage.rig.chips[table.silver.seat]
    monkeypatch.setattr(
        Database, "append", lambda *it, **named: stored.wait(20) and append(*it, **named)
    )
    gold.bids(4)
    silver.lays(silver.coin(7))
    silver.pocket.shut()
    table.until(lambda: "LOCKED" in reads(gold))
    assert table.picture().tobytes() == draw(table.view.picture).tobytes()
    for player in table.players:
        player.pocket.open()
        player.pocket.clear()
    silver.pocket.drop(silver.coin(9))
    silver.pocket.shut()
    polls = chip.polls
    table.until(lambda: chip.polls > polls + 12)
    stored.set()
    table.until(lambda: isinstance(gold.sees, Reveal) and gold.sees.coins == (4, 7))
    table.until(lambda: isinstance(gold.sees, Bid))
    assert "NOT SEALED" in reads(silver)


def test_a_bid_made_on_sight_of_the_result_stands_though_the_loop_then_stalls(monkeypatch):
    table, show, bid_again = sit_down(wires=True, grace_ms=0), Devices.show, threading.Event()
    gold, silver, chip = table.gold, table.silver, table.stage.rig.chips[table.silver.seat]
    shown = threading.Event()

    def show_and_stall(devices, view, image):
        show(devices, view, image)
        if isinstance(view.picture.near, Reveal):
            shown.set()
            bid_again.wait(20)

    monkeypatch.setattr(Devices, "show", show_and_stall)
    gold.bids(4)
    silver.lays(silver.coin(7))
    silver.pocket.shut()
    table.until(shown.is_set)
    for player in table.players:
        player.pocket.open()
        player.pocket.clear()
    silver.pocket.drop(silver.coin(9))
    silver.pocket.shut()
    polls = chip.polls
    table.until(lambda: chip.polls > polls + 6)
    bid_again.set()
    table.until(lambda: isinstance(gold.sees, Bid) and gold.sees.them_sealed)


def test_a_restart_resumes(table):
    table.bid(4, 7)
    table.stage.stop()
    table.restart()
    assert table.gold.sees.coins == (4, 7)
    table.bid(2, 3)
    assert stored_games(table.data)[0].game.bids == ((4, 7), (2, 3))


def test_a_round_that_cannot_be_saved_is_marked_and_saved_later(table, monkeypatch):
    def failing(*_):
        raise StoreUnavailable("the disk is failing")

    with monkeypatch.context() as disk:
        disk.setattr(Database, "append", failing)
        table.bid(4, 7)
        assert not table.view.saving and isinstance(table.gold.sees, Reveal)
    table.until(lambda: table.view.saving)
    assert table.game.bids == ((4, 7),)


def test_restored_storage_is_announced(table):
    table.bid(4, 7)
    table.stage.stop()
    (table.data / "obolos.db").write_bytes(bytes(4096))
    table.restart()
    assert "DAMAGED" in reads(table.gold)
    assert table.sitting.game.bids == ((4, 7),)


def test_tags_imported_while_it_runs_end_the_first_boot():
    table = sit_down(enrolled=False, language=None)
    table.run("tags", "import", "-", input=write_tags(COINS_ONLY)).check_returncode()
    assert isinstance(table.gold.sees, Bid)


def test_the_service_imports_only_what_the_table_needs():
    """With the emulated wires that the benchmark weighs along with it."""
    code = "import sys, tests.support.guest, obolos.cli.run, obolos.service.loop"
    command = [sys.executable, "-c", f"{code}; print(*sys.modules)"]
    imported = {*subprocess.check_output(command, text=True, cwd=ROOT).split()}
    assert "obolos.table" in imported
    assert not imported & {
        *("numpy", "aiohttp", "jinja2", "chardet", "asyncio", "_ssl", "_hashlib"),
        *("usb1", "ndef", "nfc.llcp", "PIL.ImageDraw", "PIL._imagingft", "cbor2"),
        *("obolos.emulator.hardware.rig", "obolos.testing", "obolos.reports"),
    }


def test_a_lid_is_awaited_only_while_the_round_waits_for_nothing_else(table):
    def awaited():
        notes = (thing for _, thing in reversed(table.stage.trace) if type(thing) is tuple)
        return next((seat for what, seat in notes if what == "awaited"), None)

    table.gold.seals(4)
    assert awaited() is None  # A card or a token may yet be tapped.
    table.silver.bids(7)
    table.gold.seals(5)
    assert awaited() is None  # Silver's coin has yet to be seen to leave.
    table.silver.opens()
    table.silver.clears()
    table.wait(2)
    assert awaited() is table.silver.seat
    table.gold.opens()
    table.wait(0.1)
    assert awaited() is None
    table.gold.shuts()
    table.wait(0.2)
    assert awaited() is table.silver.seat
    table.silver.holds()
    assert awaited() is None  # A menu may ask for a tag.
