"""A host puts the game book right from the page."""

from playwright.sync_api import expect

from obolos.files import read_record
from tests.support.running import store_game
from tests.support.stored import RECORDS


def test_a_paper_game_is_clicked_in_given_to_another_voided_and_its_players_merged(
    emulate, sit, data
):
    store_game(data, 0)
    table = emulate(None)
    for name in ("Ariadne", "Orpheus", "Circe"):
        table.near.act("add-player", name=name)
    you, game = sit(table.url), read_record((RECORDS / "clean.csv").read_text())
    page = you.page

    def click(heading, value):
        page.get_by_role("group", name=heading).get_by_text(str(value), exact=True).click()

    you.opens("Past games")
    you.click("Edit")
    you.click("Add a paper game")
    page.locator("#paper [data-side=gold]").select_option("Ariadne")
    page.locator("#paper [data-side=silver]").select_option("Orpheus")
    for heading in ("facing Silver", "Gold’s coin", "Silver’s coin"):  # a slip
        click(heading, 2)
    you.click("Undo last round", "#paper")
    for played in game.rounds:
        expect(page.locator("#paper .primary")).to_be_disabled()
        click(f"facing {played.card.faces.title()}", played.card.value)
        click("Gold’s coin", played.gold)
        click("Silver’s coin", played.silver)
    you.is_sound()
    page.locator("#paper .primary").dblclick()
    expect(page.locator("#games li")).to_have_count(1)
    stored = table.history()[-1]
    assert (stored["number"], stored["paper"], stored["deal"]) == (2, True, str(game.deal))
    assert stored["score"] == {"gold": 6, "silver": 23}

    you.is_sound()
    you.click("Put right")
    you.is_sound()
    page.locator("#amend [data-side=silver]").select_option("Circe")
    page.get_by_label("Void").check()
    you.click("Save")
    expect(page.locator("#games li")).to_contain_text("Circe")
    assert table.history()[-1]["void"]
    you.click("Close", "#games")

    you.opens("Players")
    page.locator("#players summary").nth(1).click()
    you.click("Merge", "#players")
    you.is_sound()
    page.get_by_label("Give their games to").select_option("Orpheus")
    you.click("Merge", "#merge")
    expect(page.locator("#players li")).to_have_count(2)
    assert table.history()[-1]["players"] == {"gold": "Ariadne", "silver": "Orpheus"}
