"""Reviews, practice, the tutor and fair rows, from the page."""

import json
import re

from playwright.sync_api import expect

from obolos.browser.past import AT_A_TIME
from obolos.model.evenness import evened
from obolos.model.facts import GivenAway
from obolos.model.seats import Seat
from obolos.model.sitting import Dealt, Level, Solo
from obolos.rules import Deal, Game
from tests.support.browsing import REVIEW_MS, serious_findings
from tests.support.running import BIDS, DEAL, answer, store_game
from tests.support.waiting import until


def test_each_window_keeps_its_own_review_and_can_try_a_round_again(emulate, sit, data):
    store_game(data, 13, GivenAway(Game(Deal.parse(DEAL), BIDS), 3.0, 4.0))
    store_game(data, 12, number=2)
    table = emulate(None, deal=None)
    gold, silver = sit(table.url), sit(table.url + "far", width=360, height=640)
    gold.hand.press("Enter")
    expect(gold.page.locator("main")).to_be_focused()  # the hand has no coin left to take it
    silver.bids(10, "silver")
    expect(gold.review.locator("body")).to_contain_text("You (Gold)", timeout=REVIEW_MS)
    expect(silver.review.locator("body")).to_contain_text("You (Silver)")
    expect(silver.review.locator("body")).to_contain_text("game by game")
    assert not serious_findings(silver.page)

    gold.review.locator(".retry").first.focus()
    gold.page.keyboard.press("d")
    expect(gold.page.locator("#drawer")).to_be_visible()
    gold.click("Mirror rematch")
    expect(gold.page.locator("#review")).to_be_hidden()
    expect(gold.page.locator("main")).to_be_focused()
    expect(silver.hand).to_have_count(13)
    expect(silver.review.locator("body")).to_contain_text("You (Silver)")
    assert table.history()[-1]["deal"] == str(Deal.parse(DEAL).mirrored())

    table.both_bid(5, 6)
    expect(silver.page.locator("#review")).to_be_hidden()
    before = table.history()
    silver.opens("Past games")
    silver.page.get_by_role("button", name="Game 1").click()
    silver.review.locator(".retry[data-round='12']").last.click()
    expect(silver.page.locator("#practise")).to_contain_text("set aside")
    silver.click("Practise")
    expect(silver.page.locator("#practice")).to_be_in_viewport()
    expect(gold.page.locator("#waiting")).to_be_visible()
    expect(silver.hand).to_have_text(["4", "10"])
    for played, coin in enumerate((10, 4), 12):
        silver.bids(coin, "silver")
        expect(silver.taken).to_have_count(played)
    silver.click("Back to the game", "#ending")
    expect(gold.hand).to_have_count(12)
    expect(silver.page.locator("#practice")).to_be_hidden()
    assert table.history() == before

    gold.page.goto(table.url + "review?game=1")  # by itself, its links lead back to the table
    gold.page.locator(".retry[data-round='12']").last.click()
    expect(gold.page.locator("#practise")).to_be_visible()


def test_the_switches_and_the_tutor(emulate, sit, data):
    store_game(data, 10, solo=Solo(Seat.FAR, Level.EASY))
    table = emulate(None)
    you = sit(table.url, width=375, height=553)
    tutor = you.page.locator("#tutor")
    expect(you.hand).to_have_count(3)
    assert table.near.scene()["settings"] == {"fair_deals": True, "tutor": False}
    expect(tutor).to_be_empty()

    you.opens("Options")
    you.page.get_by_role("checkbox", name="Fair deals").uncheck()
    you.page.get_by_role("checkbox", name="The tutor").check()
    until(lambda: table.near.scene()["settings"] == {"fair_deals": False, "tutor": True})
    you.click("Close", "#options")
    expect(tutor).to_contain_text("10 (100%)", timeout=REVIEW_MS)
    you.bids(10)
    expect(tutor.locator("p")).to_have_count(2)
    expect(you.hand.last).to_be_in_viewport(ratio=0.99)

    table.near.act("opponent", name="person")
    expect(tutor).to_be_empty()
    you.opens("Options")
    expect(you.page.get_by_role("checkbox", name="The tutor")).to_be_hidden()


def test_a_lopsided_row_is_evened_with_one_click(emulate, sit, data):
    lopsided = Deal.parse("2G 3G 4G 5G 6G 7S 8S 9S 10S 11S 12S 13S 14S")
    store_game(data, 0, deal=lopsided, dealt=Dealt.TAGGED, real_cards=True)
    table = emulate(None, deal=None)
    you = sit(table.url)
    turned = [str(a.value) for a, b in zip(lopsided, evened(lopsided), strict=True) if a != b]
    expect(you.page.locator("#even:visible")).to_have_count(1)
    expect(you.page.locator(".to-turn")).to_have_count(0)  # not before the table has turned them
    you.click("Even the row")
    expect(you.page.locator(".to-turn .value")).to_have_text(turned)
    expect(you.page.locator("#even:visible")).to_have_count(0)
    assert table.history()[-1]["deal"] == str(evened(lopsided))


def test_every_past_game_is_within_reach_from_the_players_side(emulate, data):
    count = AT_A_TIME + 2
    for number in range(1, count + 1):
        store_game(data, 13, number=number, solo=Solo(Seat.NEAR, Level.EASY))
    store_game(data, 3, number=count + 1)
    window = emulate(None).near  # where Charon sat in those games
    first = json.loads(answer(f"{window.url}/games")[1])
    rest = json.loads(answer(f"{window.url}/games?before={first['before']}")[1])
    games = first["games"] + rest["games"]
    assert [game["title"] for game in games] == [f"Game {n}" for n in range(count, 0, -1)]
    assert rest["before"] is None
    assert re.match(r"\WSilver\W \S+ · \WCharon, easy", games[0]["scores"])

    assert "when the game is over" in window.refusal(
        "practise", game=count + 1, round=1, colour="gold"
    )
    window.act("practise", game=2, round=13, colour="silver")
    assert [coin["value"] for coin in window.hand()] == [BIDS[-1][1]]
