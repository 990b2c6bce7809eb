"""What happens on a real evening, played from the drawer."""

import re

from playwright.sync_api import expect

from obolos.rules import COINS
from tests.support.running import BIDS, store_game


def test_first_boot_from_blank_tags_keeps_the_stored_game(emulate, sit, data):
    store_game(data, 2)
    table = emulate()
    you = sit(table.url)
    you.opens_drawer("power")
    you.click("Start with nothing enrolled")
    you.reads("English")
    you.does("Hold")
    you.reads("WIRING CHECK 1")
    expect(you.hand).to_have_count(0)

    sides = ("Yours", "Theirs")
    for step, (gesture, whose) in enumerate(
        [(g, w) for g in ("Tap", "Tap", "Shut") for w in sides]
    ):
        you.does(gesture, whose)
        you.reads(f"WIRING CHECK {step + 2}")
    you.taps("blank tag")
    you.taps("blank tag", "their pocket")
    you.reads("ENROL GOLD COIN")
    you.page.get_by_role("radio", name="your pocket").check()
    for coin in you.page.locator("#tray-gold button, #tray-silver button").all():
        coin.dispatch_event("click")  # faster than any finger
    you.reads("CARDS TAGGED TOO?")
    you.does("Hold")

    expect(you.hand).to_have_count(len(COINS) - 2)
    assert table.bids() == BIDS[:2]


def test_tagged_cards_then_a_colour_swap(emulate, sit):
    table = emulate()
    you = sit(table.url)
    you.opens_drawer()
    you.taps("card 2")
    expect(you.page.locator(".slot.empty")).to_have_count(12)
    you.taps("card 2", "their pocket")  # turns it
    you.page.get_by_role("radio", name="your pocket").check()
    for card in you.page.locator("#tray-card button").all()[1:]:
        card.dispatch_event("click")
    expect(you.page.locator("#even")).to_be_visible()  # and bidding on declines
    assert table.history()[-1]["deal"] == "2S " + " ".join(f"{n}G" for n in range(3, 15))

    you.click("Swap colours")
    you.bids(9, "silver")
    expect(you.taken).to_have_count(1)
    assert table.bids()[0][1] == 9
    expect(you.page.locator(".ferry.you.silver")).to_have_count(12)


def test_mistakes_a_fault_and_a_restart_use_up_no_coin(emulate, sit, data):
    store_game(data, 2)
    table = emulate("person")
    you = sit(table.url)
    you.opens_drawer("faults")
    you.bids(9)  # which also ends the table's greeting
    you.reads("Sealed")
    for piece, pocket, complaint in [
        ("gold 8", "your pocket", "TWO COINS"),
        ("gold 4, spent", "your pocket", "ALREADY SPENT"),
        ("silver 9", "your pocket", "NOT YOUR COLOUR"),
        ("phone", "your pocket", "NOT A GAME COIN"),
        ("gold 8", "both", "BOTH READERS"),
    ]:
        you.leaves(piece, pocket)
        you.reads(complaint)
        you.does("Empty")
    you.does("Empty", "Theirs")

    unplugged = you.page.locator("[data-fault=unplugged]").get_by_label("their side")
    unplugged.check()
    you.reads("THEIR READER IS OFFLINE")
    unplugged.uncheck()
    you.reads("Bid for the 2")

    you.bids(10)
    you.reads("Sealed")
    you.opens_drawer("power")
    you.click("Restart the table")
    you.reads(re.compile("take the 14|GAME GOES ON|NOT SEALED"))  # each in turn
    you.click("Open your lid")
    you.click("Shut your lid")
    table.far.bids(9)
    expect(you.taken).to_have_count(3)
    assert table.bids() == BIDS[:3]


def test_a_spare_tag_replaces_a_coin(emulate, sit, data):
    store_game(data, 0)
    table = emulate()
    you = sit(table.url)
    you.opens_drawer()
    table.near.selects("Put right", "Replace a coin", "Gold 2")
    you.taps("blank tag")
    expect(you.page.locator("#tray-stray button")).to_have_count(6)
    expect(you.page.locator("#tray-gold .unknown")).to_have_accessible_name("gold 2, not enrolled")
    you.bids(2)
    expect(you.taken).to_have_count(1)
    assert table.bids()[0][0] == 2


def test_a_full_disk_and_a_damaged_store_lose_no_round(emulate, sit, data):
    store_game(data, 2)
    table = emulate()
    you = sit(table.url)
    you.opens_drawer("power")
    you.page.get_by_role("checkbox", name="The disk is full").check()
    you.bids(10)
    you.reads("Not saving")
    assert table.bids() == BIDS[:2]
    you.page.get_by_role("checkbox", name="The disk is full").uncheck()
    expect(you.page.locator("#caption")).not_to_contain_text("Not saving")

    you.click("Restart with a damaged store")
    you.reads("STORAGE WAS DAMAGED")
    assert [gold for gold, _ in table.bids()] == [4, 2, 10]


def test_the_menu_looks_after_the_table_and_switches_off_nothing_else(emulate, sit, data):
    store_game(data, 2)
    table = emulate()
    you = sit(table.url)
    you.opens_drawer("power")
    table.near.selects("Switch off")
    table.near.agrees()
    expect(you.page.get_by_text("The table is switched off.")).to_be_visible()
    assert table.near.refusal("open") == "The table is switched off."
    assert len(list((data / "backups").iterdir())) == 1
    expect(you.page.locator("#full-disk")).to_be_visible()
    assert table.near.scene()["trays"]["gold"]  # for a window that is opened meanwhile
    you.click("Switch the table on")
    you.bids(10)
    expect(you.taken).to_have_count(3)

    table.near.selects("The table", "Check the table")
    you.reads(re.compile("NO FAULT FOUND|CHECK DONE"))
    assert (data / "reports/check.txt").read_text()
