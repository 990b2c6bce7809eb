"""The main view, in a real browser."""

import base64
import io
import re

from PIL import Image
from playwright.sync_api import expect

from obolos.rules import Colour, Deal, Game
from tests.support.browsing import REVIEW_MS
from tests.support.running import BIDS, DEAL, GOLD
from tests.support.stored import obolos
from tests.support.waiting import until

HEAR_PITCHES = """() => {
    const set = AudioParam.prototype.setValueAtTime;
    window.pitches = new Set();
    AudioParam.prototype.setValueAtTime = function (hertz, when) {
        pitches.add(hertz);
        return set.call(this, hertz, when);
    };
}"""


def score(player, side):
    return int(player.page.locator(f"#{side} .score").inner_text().replace("−", "-"))


def test_a_default_game_takes_one_click_a_round_and_counts_as_against_charon(emulate, sit):
    table = emulate(None)
    you = sit(table.url, reduced_motion="no-preference", sound=True)
    you.reads("Bid for the 10")
    assert you.page.locator(".ferry").evaluate_all(
        "cards => cards.map(card => card.matches('.you') ? 'G' : 'S')"
    ) == [card[-1] for card in DEAL.split()]

    you.page.evaluate(HEAR_PITCHES)

    for played, coin in enumerate(GOLD, 1):
        you.bids(coin)
        expect(you.taken).to_have_count(played)

    game = Game(Deal.parse(DEAL), table.bids())
    assert tuple(gold for gold, _ in game.bids) == GOLD
    assert [score(you, "you"), score(you, "them")] == [game.score(colour) for colour in Colour]
    you.reads({"gold": "You win", "silver": "Charon wins", "draw": "A draw"}[game.result])
    listed = obolos("history", "--data", table.data).stdout
    assert "1 finished game against Charon (medium)" in listed
    assert "two players" not in listed
    expect(you.pocket).to_have_count(0)
    expect(you.page.locator(".captured .piece")).to_have_count(13)
    expect(you.page.locator("#row .piece")).to_have_count(13)
    review = you.page.frame_locator("#review iframe")
    expect(review.locator("svg").first).to_be_visible(timeout=REVIEW_MS)

    you.click("Play again")
    expect(you.hand).to_have_count(13)
    expect(you.page.locator("#review")).to_be_hidden()
    assert len(table.history()) == 2
    assert you.page.evaluate("() => pitches.size") > 1
    assert all(url.startswith(table.url) for url in you.requests)


def test_two_people_by_keyboard_and_at_phone_width(emulate, sit):
    table = emulate()
    gold = sit(table.url)
    silver = sit(table.url + "far", width=360, height=740, has_touch=True)
    expect(silver.page.locator("#table")).to_be_hidden()
    silver.click("Take the seat")  # nothing is at stake yet, so nothing is asked
    expect(silver.hand).to_have_count(13)
    expect(gold.chooser).to_have_value("person")

    gold.page.keyboard.press("0")
    gold.reads("Sealed")
    gold.page.keyboard.press("l")  # a change of mind
    gold.reads("NOT SEALED")
    gold.page.keyboard.press("e")
    gold.reads("Bid for the 10")
    expect(gold.hand).to_have_count(13)
    gold.hand.nth(1).focus()
    gold.page.keyboard.press("Tab")
    gold.page.keyboard.press("Enter")
    silver.reads("They have sealed")
    expect(gold.page.locator(":focus")).to_have_text("5")
    expect(silver.their_pocket).to_have_accessible_name("gold coin, face down")
    expect(silver.page.locator("#their-station .led")).to_have_class("led lit")

    silver.page.get_by_role("button", name="Bid silver 7").tap()
    expect(gold.taken).to_have_count(1)
    assert table.bids() == BIDS[:1]
    assert (score(silver, "you"), score(silver, "them")) == (6, 0)
    silver.has_all_in_view()

    gold.page.keyboard.down("b")
    gold.reads("MENU")
    gold.page.keyboard.up("b")


def test_each_step_by_hand_and_the_panels_own_pixels(emulate, sit):
    table = emulate()
    you = sit(table.url)
    you.opens_drawer()
    you.page.get_by_label("Do each step by hand").check()

    def canvas_is_the_panel():
        png = you.page.locator("#oled").evaluate("canvas => canvas.toDataURL()").partition(",")[2]
        drawn = Image.open(io.BytesIO(base64.b64decode(png))).getchannel("A").point(bool)
        bits = base64.b64decode(table.near.scene()["screen"]["pixels"])
        panel = Image.frombytes("1", (128, 64), bits).convert("L").point(bool)
        return panel.getbbox() and drawn.tobytes() == panel.tobytes()

    until(canvas_is_the_panel)
    you.bids(3)
    you.click("Take out gold 3")
    you.bids(4)
    expect(you.pocket).to_have_text(["4"])
    you.click("Shut your lid")
    you.reads(re.compile("takes? the 10"))
    expect(you.their_pocket).to_have_text([str(table.bids()[0][1])])
    you.click("Open your lid")
    you.click("Take out gold 4")
    you.reads("Bid for the 14")
    you.click("Your button")
    you.reads("Unspent coins")
    until(canvas_is_the_panel)
