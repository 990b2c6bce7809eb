from obolos.words.captions import caption
from tests.support.usual import sit_down


def told(player):
    return " ".join(caption(player.table.view, player.seat)[:2])


def test_a_result_is_told_from_each_side():
    table = sit_down()
    table.bid(4, 7)
    assert told(table.gold) == "They take the 10. Your 4 met their 7, so 10 − 4 = +6 for them."
    assert told(table.silver) == "You take the 10. Your 7 met their 4, so 10 − 4 = +6 for you."


def test_a_tie_says_whom_the_card_faces():
    table = sit_down()
    table.bid(10, 10)
    assert told(table.gold).endswith("and the card faces them, so 10 − 10 = 0 for them.")
    assert told(table.silver).endswith("the card faces you, so 10 − 10 = 0 for you.")


def test_the_end_is_told_from_each_side():
    table = sit_down()
    table.start_from(13)
    assert told(table.gold) == "You win! Your score is 8, theirs 21."
    assert told(table.silver) == "They win. Your score is 21, theirs 8."


def test_a_reopened_lid_has_words():
    table = sit_down()
    table.gold.bids(4)
    table.gold.opens()
    assert told(table.gold) == "NOT SEALED Shut your lid to bid"


def test_a_menu_names_its_item_and_whom_it_faces():
    table = sit_down()
    table.gold.holds()
    assert told(table.gold) == "MENU: Cards, games, players Tap: next · Hold: select"
    assert told(table.silver).startswith("MENU: Cards, games, players (facing them)")


def test_a_question_about_the_row_names_the_cards_that_would_face_you():
    table = sit_down()
    table.gold.chooses("Turn a card", "Card 10")
    assert "These would face you: 10 14 2 7 5 8 11 · They answer" in told(table.gold)
