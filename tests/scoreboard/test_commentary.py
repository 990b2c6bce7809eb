"""What a player hears, as the real table plays."""

from dataclasses import replace

import pytest

from obolos.model.views import Glow
from obolos.rules import Colour
from obolos.scoreboard.commentary import Commentary
from obolos.scoreboard.records import Records
from obolos.store.journal import Store
from obolos.table.actions import games
from obolos.words.language import ENGLISH
from tests.support.club import club_night, next_event, scoreboard_here
from tests.support.stored import keep
from tests.support.usual import ARIADNE, ORPHEUS, sit_down


class Ear:
    def __init__(self, table, data):
        self.table, self.data, self.records = table, data, Records(data)
        self.now = self.records.snapshot()

    def hears(self):
        """The news of all that was saved since this was last asked."""
        with Store(self.data) as store:
            store.save(self.table.saves)
        self.table.trace.clear()
        before, self.now = self.now, self.records.snapshot()
        return " ".join(Commentary(ENGLISH, self.now).news(before))

    def asks(self, what):
        return " ".join(what(Commentary(ENGLISH, self.now)))


@pytest.fixture
def table():
    table = sit_down()
    table.enrols(ARIADNE, ORPHEUS)
    return table


@pytest.fixture
def ear(table, tmp_path):
    return Ear(table, tmp_path)


def take_seats(table):
    table.gold.shows(ARIADNE.token)
    table.silver.shows(ORPHEUS.token)


def test_a_whole_game_can_be_followed_by_ear(table, ear):
    assert ear.asks(Commentary.summary) == "No game has begun yet."
    assert ear.hears() == (
        "Game 1 Gold plays against Silver. "
        "Cards to come: 10, 14, 2, 13, 7, 5, 8, 9, 12, 6, 3, 11, 4. "
        "Gold takes a tie on: 14, 2, 7, 5, 8, 11. Silver takes a tie on: 10, 13, 9, 12, 6, 3, 4. "
        "Next card: 10. Silver takes a tie."
    )
    table.gold.shows(ARIADNE.token)
    assert ear.hears() == "Ariadne plays Gold."
    table.silver.shows(ORPHEUS.token)
    assert ear.hears() == "Orpheus plays Silver."
    table.bid(4, 7)
    assert ear.hears() == (
        "Ariadne bids 4, Orpheus 7. Orpheus takes the 10. Score: Ariadne 0, Orpheus 6. "
        "Next card: 14. Ariadne takes a tie."
    )
    table.clear_up()
    table.play(2)
    assert ear.hears() == (
        "Ariadne bids 10, Orpheus 3. Ariadne takes the 14. Both bid 2. Ariadne takes the 2. "
        "Score: Ariadne 11, Orpheus 6. Next card: 13. Orpheus takes a tie."
    )
    table.play(8)
    ear.hears()
    assert ear.asks(Commentary.what_is_left) == (
        "Cards to come: 11, 4. Ariadne takes a tie on: 11. Orpheus takes a tie on: 4. "
        "Ariadne still holds: 8, 10. Orpheus still holds: 8, 10."
    )
    table.play(1)
    ear.hears()
    table.play(1)
    assert ear.hears() == (ending := ear.asks(Commentary.summary))
    assert ending == (
        "Ariadne bids 10, Orpheus 8. Ariadne takes the 4. Ariadne wins! "
        "Final score: Ariadne 8, Orpheus 21. "
        "Ariadne now has a rating of 1516. Orpheus now has a rating of 1484."
    )


def test_a_games_end_goes_out_before_the_standings_and_the_ratings_follow(tmp_path):
    *start, last, grade = club_night(1)
    keep(tmp_path, start)
    with scoreboard_here(tmp_path) as board, board.open("live") as stream:
        next_event(stream)
        keep(tmp_path, [last])
        ending, ratings = next_event(stream), next_event(stream)
        assert ending["news"][-2:] == [
            "Orpheus wins!",
            "Final score: Ariadne {}, Orpheus {}.".format(*map(last.facts[0].game.score, Colour)),
        ]
        assert ratings["since"] == ending["version"] != ratings["version"]
        assert ratings["news"] == [
            "Ariadne now has a rating of 1484.",
            "Orpheus now has a rating of 1516.",
        ]
        assert "1516" in ratings["parts"]["club"] and "1516" not in ending["parts"]["club"]
        keep(tmp_path, [grade, *club_night(1, rounds=0)[-1:]])
        assert next_event(stream)["news"][0] == "Game 2"


def test_an_ending_is_told_even_if_the_next_game_came_with_it(table, ear):
    table.start_from(11)
    table.play(1)
    ear.hears()
    table.play(1)
    table.gold.taps()
    ending, _, opening = ear.hears().partition("Game 2")
    assert "Gold takes the 4. Gold wins!" in ending and "Next card" in opening


def test_a_mirror_rematch_ends_with_who_won_the_pair(table, ear):
    table.start_from(13)
    table.gold.chooses("Mirror")
    assert ear.hears().startswith("Game 2, a mirror rematch")
    table.start_from(12)
    table.play(1)
    # The ties on the 2, the 7 and the 12 now go the other way: by 0, −3 and 7 points.
    assert ear.hears().endswith("Final score: Gold 18, Silver 11. Gold wins the pair, 26 to 32.")


def test_a_score_below_zero_is_spelt_out(table, ear):
    table.play(2)
    table.bid(10, 10)
    table.clear_up()
    table.bid(2, 4), table.clear_up()
    table.bid(10, 10), table.clear_up()
    table.bid(10, 9)
    assert "Score: Gold minus 4, Silver 17." in ear.hears()


def test_an_undo_and_an_abandoned_game_are_told(table, ear):
    take_seats(table)
    table.play(2)
    ear.hears()
    table.undo()
    assert ear.hears() == (
        "Back to round 2. Score: Ariadne 0, Orpheus 6. Next card: 14. Ariadne takes a tie."
    )
    table.clear_up()
    table.gold.chooses("Abandon")
    table.silver.agrees()
    assert "This game was abandoned." in ear.hears()


def test_a_corrected_row_is_read_out_with_the_new_scores(table, ear):
    table.start_from(10)
    table.play(1)
    ear.hears()
    sitting = ear.now.in_play
    after = replace(ear.now, in_play=sitting.corrected(sitting.game.deal.swapped(0, 11)))
    assert " ".join(Commentary(ENGLISH, after).news(ear.now)) == (
        "The row has changed. Cards to come: 10, 4. Silver takes a tie on: 10, 4. "
        "Score: Gold 12, Silver 19. Next card: 10. Silver takes a tie."
    )


def test_a_sealed_bid_reaches_neither_the_store_nor_the_ear(table, ear):
    ear.hears()
    before = ear.now
    table.gold.bids(7)
    table.wait(5)
    assert table.gold.glow is Glow.SEALED
    assert ear.hears() == "" and ear.now is before


def test_charon_and_practice_are_named(table, ear):
    table.start_from(12)
    table.play(1)
    ear.hears()
    table.ask(games.Practise(2, table.gold.colour))
    heard = ear.hears()
    assert heard.startswith("Practice on game 1 Charon (perfect) plays Silver.")
    assert heard.endswith("Next card: 14. Gold takes a tie.")
    assert ear.now.latest["result"] == "gold"  # the API keeps to real games
