"""Reviews, practice, the tutor and fair rows, from the page."""

import json
import re

from playwright.sync_api import expect

from obolos.browser.past import AT_A_TIME
from obolos.model.evenness import evened
from obolos.model.facts import GivenAway
from obolos.model.match import Match
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Dealt, Level, Mark, Solo
from obolos.rules import Deal, Game
from tests.support.browsing import REVIEW_MS, serious_findings
from tests.support.running import BIDS, DEAL, answer, store_game
from tests.support.waiting import until

# As the hand comes back, notes whether a click on one of its coins would bid it.
CLICKS_AT_ONCE = """() => {
    window.underPointer = [];
    new MutationObserver((_, observer) => {
        const coin = document.querySelector("#hand button");
        if (!coin?.checkVisibility()) return;
        const { x, y, width, height } = coin.getBoundingClientRect();
        underPointer.push(coin.contains(document.elementFromPoint(x + width / 2, y + height / 2)));
        observer.disconnect();
    }).observe(document.querySelector("#table"), { subtree: true, childList: true });
}"""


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
    mirror = gold.page.locator("#mirror")
    mirror.hover()
    gold.page.evaluate(CLICKS_AT_ONCE)
    mirror.dblclick()
    expect(gold.page.locator("#review")).to_be_hidden()
    assert gold.page.evaluate("underPointer") == [False]  # A coin came there, and took no click.
    for window in (gold, silver):
        expect(window.page.locator("#leg")).to_contain_text("Second leg")
    expect(gold.page.locator("#trouble")).to_be_hidden()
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
    expect(silver.review.locator(".which")).to_have_text("Game 1 · counts")
    expect(gold.page.locator("#review")).to_be_hidden()
    assert table.history() == before

    gold.page.goto(table.url + "review")  # The next game is under way, so this is the last one's.
    expect(gold.page.locator(".which")).to_have_text("Game 2 · counts")
    expect(gold.page.get_by_role("link", name="Back to the table")).to_be_visible()
    gold.is_sound()
    gold.page.locator(".retry[data-round='12']").last.click()
    expect(gold.page.locator("#practise")).to_be_visible()


def test_a_mirror_rematch_keeps_saying_who_won_the_pair(emulate, sit, data):
    store_game(data, 13, marks=frozenset((Mark.VOID,)))
    rematch = {"dealt": Dealt.MIRRORED, "match": Match(first_leg=BySeat(100, 0))}
    store_game(data, 12, number=2, **rematch)
    table = emulate(None, deal=None)
    you = sit(table.url)
    table.both_bid(*BIDS[-1])
    gold, silver = table.history()[-1]["both_legs"].values()
    lost, won = f"You lose the pair, {gold} to {silver}.", f"You win the pair, {silver} to {gold}."
    expect(you.page.locator(".prompt")).to_contain_text(lost)
    table.far.act("hold")  # The screen goes on to something else.
    until(lambda: (table.near.scene()["leg"], table.far.scene()["leg"]) == (lost, won))
    you.opens("Past games")
    expect(you.page.locator("#games small")).to_have_text([lost, "does not count · void"])
    you.click("Close", "#games")

    # The latest review is under the table, but a practice comes back to the one that it left.
    table.near.act("practise", game=1, round=13, colour="gold")
    you.click("Back to the game", ".bar")
    expect(you.review.locator(".which")).to_contain_text("Game 1", timeout=REVIEW_MS)
    expect(you.page.locator("#review")).to_be_focused()


def test_the_switches_and_the_tutor(emulate, sit, data):
    store_game(data, 10, solo=Solo(Seat.FAR, Level.EASY))
    table = emulate(None)
    you = sit(table.url, width=375, height=553)
    tutor = you.page.locator("#tutor")
    expect(you.hand).to_have_count(3)

    def switches():
        return {name: it["on"] for name, it in table.near.scene()["settings"].items()}

    assert switches() == {"fair_deals": True, "tutor": False}
    expect(tutor).to_be_empty()

    you.opens("Options")
    you.page.get_by_role("checkbox", name="Fair deals").uncheck()
    you.page.get_by_role("checkbox", name="The tutor").check()
    until(lambda: switches() == {"fair_deals": False, "tutor": True})
    you.click("Close", "#options")
    you.click("Ask the tutor")
    expect(tutor).to_contain_text("For the 3, perfect play bids: 10 (100%)", timeout=REVIEW_MS)
    you.bids(10)
    expect(tutor.locator("p")).to_contain_text(["Your 10 was a good bid", "For the 11,"])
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
    assert re.match(r"\WYou\W \S+ · \WCharon, easy", games[0]["scores"])

    assert "no finished game" in window.refusal("practise", game=count + 1, round=1, colour="gold")
    window.act("practise", game=2, round=13, colour="silver")
    assert [coin["value"] for coin in window.hand()] == [BIDS[-1][1]]
