"""Naming players from the page."""

from playwright.sync_api import expect

from tests.support.running import BIDS, store_game

MISCHIEF = "<b>Circe</b> {name} =1+1"


def test_players_are_added_renamed_seated_and_removed(emulate, sit, data):
    store_game(data, 0)
    table = emulate(None)
    you = sit(table.url)
    page, names = you.page, you.page.locator(".plate .name")
    you.opens_drawer()
    page.get_by_label("A name for a blank tag").fill("Ēchō")
    you.click("Write")
    table.near.selects("Cards, games", "Players", "New player")
    you.leaves("tag with the name Ēchō")
    you.reads("Ēchō?")  # the table has read it, through the driver
    table.near.act("hold")
    expect(names).to_have_text(["Silver", "Ēchō"])
    table.near.act("empty")
    table.near.act("remove-player", name="Ēchō")

    you.opens("Players")
    field = page.get_by_label("A new player’s name")
    for name in ("Medea 2", MISCHIEF):
        field.press_sequentially(name)  # and its keys bid nothing
        field.press("Enter")
        expect(field).to_be_empty()
    field.fill("medea  2")
    you.click("Add")
    expect(page.locator("#players #trouble")).to_contain_text("already a player called Medea 2")
    page.locator("#players").get_by_label("Your side").select_option(label=MISCHIEF)
    expect(names).to_have_text(["Silver", MISCHIEF])
    page.keyboard.press("Escape")
    expect(you.hand).to_have_count(13)

    you.taps("Medea 2’s token", "their pocket")
    expect(names).to_have_text(["Medea 2", MISCHIEF])
    you.opens("Players")
    heading, name = page.locator("#players summary"), page.get_by_label("Name", exact=True).last
    heading.last.click()
    name.fill("Gold")
    page.keyboard.press("Enter")
    expect(page.locator("#players #trouble")).to_be_visible()
    expect(heading).to_have_text([MISCHIEF, "Medea 2"])
    page.keyboard.press("Escape")
    you.opens("Players")
    heading.last.click()
    expect(name).to_have_value("Medea 2")  # and not what was typed
    name.fill("Ἶρις")
    page.keyboard.press("Enter")
    expect(names).to_have_text(["Ἶρις", MISCHIEF])
    heading.first.click()
    you.click("Remove", "#players")
    expect(page.locator("#leaver")).to_have_text(MISCHIEF)
    you.click("Remove", "#removal")
    expect(names).to_have_text(["Ἶρις", "You"])
    expect(page.locator("#players :focus")).to_have_count(1)

    table.both_bid(*BIDS[0])
    page.locator("#players").get_by_label("Your side").select_option(label="Ἶρις")
    expect(names).to_have_text(["Silver", "Ἶρις"])  # A seat may change hands in mid-game.
    heading.click()
    you.is_sound()
