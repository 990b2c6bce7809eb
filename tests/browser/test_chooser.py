"""The page's chooser shows the stored opponent, and asks before anything is lost."""

import pytest
from playwright.sync_api import expect

from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Level, Solo
from tests.support.running import BIDS, store_game


@pytest.mark.parametrize("player", SEATS)
def test_it_names_and_changes_a_charon_from_the_tables_menu(emulate, sit, player):
    table = emulate("person")
    you = sit(table.url)
    getattr(table, player).selects("Cards, games", "New match", "easy")
    expect(you.chooser).to_have_value("easy")
    if player is Seat.FAR:
        expect(you.page.locator("#table")).to_be_hidden()
        you.page.get_by_role("link", name="from the other seat").click()
    expect(you.page.locator("#them .name")).to_have_text("Charon")

    you.chooses("simple")
    expect(you.chooser).to_have_value("simple")
    yours, his = ("gold", "silver") if player is Seat.NEAR else ("silver", "gold")
    you.bids(7, yours)
    expect(you.taken).to_have_count(1)
    assert table.history()[-1]["charon"] == {"colour": his, "level": "simple"}


def test_an_arrow_key_unseats_nobody_without_a_question(emulate, sit, data):
    store_game(data, 2)
    table = emulate(None)
    you = sit(table.url)
    expect(you.chooser).to_have_value("person")
    table.far.bids(9)

    you.chooser.press("ArrowUp")
    expect(you.question).to_contain_text("Charon, perfect")
    expect(you.question).to_contain_text("loses their seat")
    expect(you.chooser).to_have_value("person")
    you.page.keyboard.press("5")  # not a bid, while the question stands
    you.page.keyboard.press("Enter")  # the harmless answer has the focus
    expect(you.question).to_be_hidden()
    expect(you.chooser).to_be_focused()
    you.bids(10)
    expect(you.taken).to_have_count(3)
    assert table.bids() == BIDS[:3]
    assert "charon" not in table.history()[-1]

    table.far.bids(5)
    you.chooser.press("ArrowUp")
    you.click("Change")
    expect(you.chooser).to_have_value("perfect")
    assert table.far.scene()["showing"] == "charons-seat"
    expect(you.page.locator("#them .hand .piece, #their-station .piece")).to_have_count(10)
    expect(you.their_pocket).to_have_count(1)  # Charon's own: the friend's has gone


def test_a_new_opponent_does_not_inherit_charons_win(emulate, sit, data):
    store_game(data, 13, solo=Solo(Seat.FAR, Level.EASY), gold_seat=Seat.FAR)
    table = emulate(None, deal=None)
    you = sit(table.url)
    expect(you.page.locator("#them .name")).to_have_text("Charon · 1 win")
    you.chooses("person")
    expect(you.question).to_contain_text("starts again")
    you.click("Change")
    expect(you.page.locator("#them .name")).to_have_text("Gold")
    expect(you.hand).to_have_count(13)
    assert [game.get("charon", {}).get("level") for game in table.history()] == ["easy", None]
