"""`obolos laptop` in a real browser, on emulated chips that take the radio's time."""

import json

import pytest
from playwright.sync_api import expect

from obolos.emulator.hardware.rig import Rig
from obolos.emulator.pieces import PRINTED
from tests.support.browsing import Player, serious_findings
from tests.support.laptop import FAR, NEAR, Served, coins, lay, named
from tests.support.running import BIDS, DEAL, GOLD, SILVER
from tests.support.stored import obolos


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path / "rig", paced=True, install=False) as rig:
        yield rig


def test_from_an_empty_folder_to_the_end_of_a_game(browser, rig, tmp_path):
    data, rounds = (
        tmp_path / "data",
        list(zip(coins("gold", GOLD), coins("silver", SILVER), strict=True)),
    )

    def reads(words, whose="your"):
        expect(page.locator(f"#{whose}-station")).to_contain_text(words)

    def play(first, last):
        for done, (gold, silver) in enumerate(rounds[first:last], first + 1):
            lay(rig, NEAR, gold)
            lay(rig, FAR, silver)
            expect(you.taken).to_have_count(done)

    with Served("laptop", data, *named(rig)) as first:
        you = Player(browser, first.url, 1366, 680, newcomer=True, reduced_motion="reduce")
        page = you.page
        you.click("Play", "#help")
        for done, coin in enumerate(PRINTED.coins):
            reads(f"{done} of 26")
            lay(rig, NEAR, coin.uid)
        reads("CARDS TAGGED TOO?")
        lay(rig, NEAR)
        page.locator("#their-station .push").click(delay=1800)  # a hold

        you.click("Enter your own cards")
        you.click("5", "#your-station")
        you.click("Step back")
        for card in DEAL.split():
            you.click(card[:-1], "#your-station" if card[-1] == "G" else "#their-station")
        reads("Bid for the 10")
        assert not serious_findings(page)
        page.wait_for_function("() => document.documentElement.scrollHeight <= innerHeight")

        # From here on, no key is pressed and nothing is clicked. Gold thinks better of a 9.
        lay(rig, NEAR, *coins("gold", [9]))
        lay(rig, FAR, rounds[0][1])
        page.wait_for_function("() => document.body.innerText.includes('REVEALING IN')")
        lay(rig, NEAR)
        reads("Waiting for them", "their")
        play(0, 3)

        rig.faults.set("unplugged", True, FAR)
        reads("some only charge", "their")
        rig.faults.set("unplugged", False, FAR)
        play(3, 6)
        lay(rig, NEAR, rounds[6][0])
        reads("Waiting for them")

    with Served("laptop", data, port=first.port):  # it was killed, and is not told its readers
        reads("Lift it, lay it again")
        lay(rig, NEAR)
        reads("Bid for the 8")
        play(6, 13)
        reads("You win!")
        reads("They win.", "their")
        expect(page.locator(".plate .score")).to_have_text(["14", "6"])
        you.is_sound()
        page.context.close()

    (game,) = json.loads(obolos("history", "--json", "--data", data).stdout)
    assert tuple((each["gold"], each["silver"]) for each in game["rounds"]) == BIDS
    assert [error for error in you.errors if "ERR_CONNECTION_" not in error] == []
