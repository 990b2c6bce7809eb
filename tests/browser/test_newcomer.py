"""A first visit, on a phone and by keyboard."""

from playwright.sync_api import expect

from obolos.model.seats import Seat
from obolos.model.settings import Settings
from obolos.model.sitting import Level, Solo
from tests.support.browsing import LARGER, serious_findings
from tests.support.running import store_game


def test_the_rules_come_first_and_the_game_fits_a_phone(emulate, sit, data):
    store_game(data, 0, Settings(), solo=Solo(Seat.NEAR, Level.EASY), gold_seat=Seat.FAR)
    table = emulate(None)
    you = sit(table.url + "far/", width=375, height=553, newcomer=True)
    page, rules = you.page, you.page.locator("#help")
    expect(page).to_have_title("Far seat · Gold · Obolos")
    expect(rules.get_by_text("The lowest score wins")).to_be_in_viewport(ratio=1)
    for fact in ("the same coins", "changes ends", "unspent coins", "Pale cards face you"):
        expect(rules).to_contain_text(fact)
    expect(rules).not_to_contain_text("Charon")
    you.is_sound()

    rules.locator("dd").last.scroll_into_view_if_needed()
    you.click("Play")
    expect(page.locator("main")).to_be_focused()
    page.keyboard.press("?")
    expect(rules.get_by_text("The lowest score wins")).to_be_in_viewport(ratio=1)
    page.reload()
    expect(you.hand).to_have_count(13)
    expect(rules).to_be_hidden()
    you.has_all_in_view()

    you.resizes(*LARGER[-1])
    expect(page.locator(".bar :is(a, button, select):visible")).to_have_count(4)
    you.opens("Options")
    you.is_sound()
    page.keyboard.press("Escape")
    expect(page.locator("#more")).to_be_focused()
    you.is_sound()

    you.bids(4)
    expect(you.taken).to_have_count(1)
    for key, why in [("4", "Your 4 is spent."), ("1", "There is no coin 1.")]:
        page.keyboard.press(key)
        expect(page.locator("#trouble")).to_have_text(why)
    you.has_all_in_view()
    you.opens_drawer("faults")
    you.is_sound()
    you.click("Close", "#drawer")
    you.has_all_in_view(LARGER)
    assert not serious_findings(page)
