"""The laptop's table, asked as its page asks. Every port that it can list is an emulated one."""

import asyncio
import json
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest
from click.testing import CliRunner

from obolos.browser.actions import act
from obolos.browser.scene import scene
from obolos.browser.windows import OPEN_ACCESS, Window
from obolos.cli import main
from obolos.devices import port, usb
from obolos.devices.usb import Adapter
from obolos.emulator import pieces
from obolos.emulator.hardware.rig import Rig
from obolos.laptop import scene as laptop_scene
from obolos.laptop.table import open_laptop
from obolos.model.facts import Setup
from obolos.model.requests import Refused
from obolos.model.seats import SEATS
from obolos.model.views import Glow
from obolos.rules import Colour
from obolos.system.serial_ports import Hindrance
from obolos.testing import open_table
from obolos.words.language import ENGLISH
from tests.support.laptop import FAR, NEAR, coins, lay
from tests.support.running import store_game
from tests.support.waiting import PATIENCE, until

WINDOW = Window(OPEN_ACCESS, NEAR, ENGLISH)
PRINTER = Adapter("/made-up/printer", "1A86:7523", "", "1-9")
TAG = pieces.BLANKS[0]


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path / "rig", install=False) as rig:
        yield rig


@pytest.fixture(autouse=True)
def plugged(monkeypatch):
    monkeypatch.setattr(usb, "plugged_in", (plugged := []).copy)
    return plugged


@pytest.fixture
def opened(monkeypatch):
    opened, open_wire = set(), port.open_wire
    monkeypatch.setattr(port, "open_wire", lambda path: opened.add(path) or open_wire(path))
    return opened


def adapters(rig):
    return [
        Adapter(str(rig.ports[seat]), "1A86:7523", "", f"1-{n}") for n, seat in enumerate(SEATS)
    ]


class Page:
    def __init__(self, table):
        self.table = table

    def reader(self, at):
        return scene(self.table, WINDOW)["stations"][at]["reader"] or {}

    async def does(self, action, **details):
        await act(self.table, WINDOW, action, details)

    async def until(self, holds):
        """Only what the table announces can end the wait, as with a real page."""
        async with asyncio.timeout(PATIENCE):
            await self.table.changes.until(holds)

    async def advises(self, words, at="you"):
        await self.until(lambda: words in self.reader(at).get("advice", ""))

    async def steadies(self):
        """A coin that is there when a reader starts is no bid."""
        pocket = self.table.service._service._table._state.pocket
        await asyncio.to_thread(until, lambda: all(pocket(seat).empty for seat in SEATS))


@asynccontextmanager
async def page_on(data, named=()):
    async with open_laptop(data, {seat: str(it) for seat, it in dict(named).items()}) as table:
        table.opened(WINDOW)
        yield Page(table)


def test_ports_are_opened_only_once_confirmed_and_the_check_learns_their_seats(
    rig, tmp_path, plugged, opened
):
    gold, silver = adapters(rig)

    async def first_evening():
        async with page_on(tmp_path / "data") as page:
            service = page.table.service
            await page.advises("some only charge")
            plugged.extend([gold, silver, PRINTER])
            await page.advises("Which of these")
            assert len(page.reader("them")["ports"]) == 3 and not opened
            with pytest.raises(Refused):
                await page.does("port", name="/made-up/other")
            await page.does("port", name=silver.device)  # the wrong way round
            await page.does("port", name=gold.device, at="them")
            await page.steadies()
            lay(rig, NEAR, TAG)
            await page.until(lambda: "Lift it off" in json.dumps(scene(page.table, WINDOW)))
            lay(rig, NEAR)
            await page.until(lambda: service.memory.draft.checks == 1)
            lay(rig, FAR, TAG)
            await page.until(lambda: service.memory.draft.setup is Setup.COINS)
            assert service.memory.draft.uids == ()
        async with page_on(tmp_path / "data") as page:
            assert page.table.devices.ports.path(NEAR) == gold.device

    asyncio.run(first_evening())
    assert opened == {gold.device, silver.device}


def test_a_reader_that_does_not_work_is_given_its_cause(rig, tmp_path, monkeypatch):
    def forbid(path):
        raise PermissionError(13, "Permission denied")

    async def visit():
        async with page_on(tmp_path / "data", rig.ports) as page:
            for fault, words in [("port-held", "Another program"), ("silent", "No PN532 reader")]:
                rig.faults.set(fault, True, NEAR)
                await page.advises(words)
                rig.faults.clear()
            monkeypatch.setattr(port, "open_wire", forbid)
            rig.faults.set("renumbered", True, NEAR)
            await page.advises("usermod -aG dialout")
            await page.does("port", name="")
            for hindrance, words in [(Hindrance.DRIVER, "CH340"), (Hindrance.BRLTTY, "brltty")]:
                monkeypatch.setattr(laptop_scene, "hindrance", lambda it=hindrance: it)
                await page.advises(words)
            assert not page.reader("them")

    asyncio.run(visit())


def test_the_page_is_sent_no_uid_and_the_same_whichever_coin_is_sealed(rig, tmp_path):
    store_game(data := tmp_path / "data", 2)

    async def seen_with(page, value):
        service = page.table.service
        lay(rig, FAR, *coins("silver", [value]))
        await page.until(lambda: service.view.glows[1] is Glow.SEALED)
        seen = scene(page.table, WINDOW) | {"tone": None}
        lay(rig, FAR)
        await page.until(lambda: service.view.glows[1] is not Glow.SEALED)
        return seen

    async def visit():
        async with page_on(data, rig.ports) as page:
            await page.steadies()
            await page.does("tap")  # for the news of the restart to go
            await page.until(
                lambda: "Bid for" in scene(page.table, WINDOW)["stations"]["you"]["screen_label"]
            )
            five, eight = await seen_with(page, 5), await seen_with(page, 8)
            assert five == eight and five["leds"] == {"you": False, "them": True}
            assert not [uid for uid in pieces.UIDS if uid in json.dumps(five)]
            with pytest.raises(Refused):
                await page.does("bid", piece=pieces.UIDS[0])

    asyncio.run(visit())


def test_nothing_is_revealed_once_the_page_has_been_closed(rig, tmp_path):
    store_game(data := tmp_path / "data", 0)

    async def visit():
        async with page_on(data, rig.ports) as page:
            await page.steadies()
            await page.table.closed(WINDOW)
            lay(rig, NEAR, *coins("gold", [4]))
            lay(rig, FAR, *coins("silver", [7]))
            await asyncio.sleep(2.2)
            assert not page.table.service.memory.sitting.begun
            page.table.opened(WINDOW)
            await page.until(lambda: page.table.service.memory.sitting.begun)
            await page.until(lambda: page.table.tone)

    asyncio.run(visit())


def test_a_game_is_finished_against_charon_and_reviewed(rig, tmp_path):
    store_game(data := tmp_path / "data", 12)

    async def visit():
        async with page_on(data, rig.ports) as page:
            service = page.table.service
            await page.steadies()
            await page.does("opponent", name="easy")
            lay(rig, NEAR, pieces.unspent(service.memory, Colour.GOLD)[0].uid)
            await page.until(lambda: service.memory.sitting.game.finished)
            assert service.memory.sitting.solo.seat is FAR
            game = service.memory.sitting.game
            assert (await asyncio.wrap_future(service.charon.review(game))).game == game

    asyncio.run(visit())


def test_a_pi_with_usb_readers_learns_which_is_whose(plugged):
    with open_table(wires=True, enrolled=False, lids=False) as table:
        stage, gold, silver = table.stage, table.gold, table.silver
        plugged.extend(reversed(adapters(stage.rig)))
        pockets = {seat: replace(it, reader="usb") for seat, it in stage.config.pockets.items()}
        stage.config = replace(stage.config, pockets=pockets)
        table.restart()
        for player in (gold, silver) * 2:  # the buttons and the LEDs
            player.taps()
        gold.shows(TAG)
        table.until(lambda: stage.memory.draft.checks == 5)
        table.restart()
        silver.shows(TAG)
        table.until(lambda: stage.memory.draft.setup is Setup.COINS)


@pytest.mark.parametrize(
    ("readers", "cause"),
    [(("a", "b", "c"), "and no more"), (("a", "./a"), "the same port"), ((" ",), "name of a port")],
)
def test_readers_that_cannot_be_right_are_refused(readers, cause, tmp_path):
    flags = [part for name in readers for part in ("--reader", name)]
    result = CliRunner().invoke(main, ["laptop", "--data", str(tmp_path), *flags])
    assert (result.exit_code, cause in result.output) == (2, True)
