"""The right people get the right result."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from obolos.model.players import BadPlayer, Player, Roster
from obolos.model.requests import Asker, Who
from obolos.model.seats import BySeat
from obolos.model.sitting import Level
from obolos.rules import COINS, Colour
from obolos.store.history import stored_memory
from obolos.table.actions.games import HearTheTutor, NewMatch
from obolos.table.actions.players import AddPlayer, RemovePlayer
from obolos.table.actions.settings import Setting
from obolos.table.requests import request_for
from obolos.testing import open_table
from obolos.words.language import offered
from obolos.words.page import PageWords
from obolos.words.scoreboard import ScoreboardWords
from tests.support.stored import obolos

DEAL = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"
GOLD_WINS = list(
    zip(
        (4, 10, 2, 6, 10, 3, 10, 9, 5, 10, 7, 8, 10),
        (7, 3, 2, 10, 10, 9, 4, 10, 5, 6, 10, 10, 8),
        strict=True,
    )
)
TOKENS = {"Ariadne": "04EF0000000001", "Orpheus": "04EF0000000002", "Circe": "04EF0000000003"}
NEW_YEAR = datetime(2027, 1, 1, 20, tzinfo=UTC)
WEEK = 7 * 24 * 3600


def ask(table, action):
    answered = table.stage.service.ask(request_for(action, Asker(Who.OWNER)))
    table.until(answered.done)
    return answered.result().refusal


@pytest.fixture
def table():
    """Ariadne sits in the near seat, and Orpheus in the far one."""
    with open_table(DEAL) as table:
        for name, token in TOKENS.items():
            ask(table, AddPlayer(name, token))
        table.gold.shows(TOKENS["Ariadne"])
        table.silver.shows(TOKENS["Orpheus"])
        yield table


def play(table, rounds=13):
    start = len(table.game.bids)
    for gold, silver in GOLD_WINS[start : start + rounds]:
        table.gold.bids(gold)
        table.silver.bids(silver)
    table.clear_up()
    table.wait(5)


def rematch(table):
    number = sitting(table).number
    for _ in range(2):  # the first tap may only wake the screen
        if sitting(table).number == number:
            table.gold.taps()
    assert sitting(table).number == number + 1


def sitting(table):
    return stored_memory(table.data).sitting


def printed(table, command):
    return json.loads(obolos(command, "--json", "--data", table.data).output)


def standings(table):
    return {each["name"]: (each["games"], each["rating"]) for each in printed(table, "players")}


def test_a_second_ariadne_is_asked_for_another_name(table):
    table.silver.chooses("New player")
    table.silver.shows(table.token("Ariadne"))
    assert "taken" in table.silver.text.lower()
    table.silver.holds()  # it only puts the notice away
    assert "Ariadne 2" in table.silver.text
    table.silver.holds()
    memory = stored_memory(table.data)
    assert memory.roster.named("Ariadne").token == TOKENS["Ariadne"]
    assert [memory.seated(each.seat).name for each in table.players] == ["Ariadne", "Ariadne 2"]


def left_on(table):
    table.wait(WEEK)


def asleep(table):
    table.date += timedelta(seconds=WEEK)


def switched_off_with_no_date(table):
    table.date = None
    table.restart()


@pytest.mark.parametrize("a_week_passes", [left_on, asleep, switched_off_with_no_date])
def test_strangers_a_week_later_are_not_taken_for_the_last_players(table, a_week_passes):
    table.date = NEW_YEAR
    play(table)
    rated = standings(table)
    a_week_passes(table)
    table.wait(5)
    rematch(table)
    play(table)
    first, second = printed(table, "history")
    assert (first["evening"], second["evening"]) == (1, 2)
    assert first["players"] == {"gold": "Ariadne", "silver": "Orpheus"} and "players" not in second
    assert standings(table) == rated


def test_the_seats_outlast_a_restart_and_those_who_come_back_stay_seated(table):
    table.date = NEW_YEAR
    play(table)
    rematch(table)
    table.restart()
    table.wait(60)
    assert sitting(table).player_ids == BySeat(1, 2)
    asleep(table)
    table.silver.shows(TOKENS["Circe"])
    play(table, 1)
    assert (sitting(table).player_ids, sitting(table).evening) == (BySeat(0, 3), 2)


@pytest.mark.parametrize(("minutes", "seated"), [(1, BySeat(0, 3)), (30, BySeat())])
def test_whoever_sits_down_just_before_an_evening_ends_stays_seated(table, minutes, seated):
    table.date = NEW_YEAR
    play(table)
    table.wait((4 * 60 - minutes) * 60)
    table.silver.shows(TOKENS["Circe"])
    table.wait((minutes + 5) * 60)
    play(table, 1)
    assert (sitting(table).player_ids, sitting(table).evening) == (seated, 2)


def test_a_laptop_that_learns_the_date_after_a_game_and_then_sleeps_has_two_evenings(table):
    play(table, 1)
    table.date = NEW_YEAR
    asleep(table)
    play(table, 1)
    assert sitting(table).evening == 2


def test_four_hours_since_switching_on_end_an_evening_with_no_date(table):
    play(table, 1)
    table.restart()
    left_on(table)
    play(table, 1)
    assert sitting(table).evening == 2


def test_a_date_that_is_lost_after_a_restart_has_still_bridged_it(table):
    table.date = NEW_YEAR
    play(table)
    table.restart()
    table.date = None
    table.wait(60)
    rematch(table)
    play(table, 1)
    assert (sitting(table).player_ids, sitting(table).evening) == (BySeat(1, 2), 1)


@pytest.mark.parametrize("rounds", [0, 5])
def test_a_removed_players_seat_is_unnamed(table, rounds):
    play(table, rounds)
    assert ask(table, RemovePlayer("Orpheus")) is None
    play(table)
    assert printed(table, "history")[0]["players"] == {"gold": "Ariadne", "silver": None}
    assert standings(table)["Ariadne"] == (1, 1500)


def test_naming_a_seat_keeps_the_tally_and_the_first_leg():
    with open_table(DEAL) as table:
        ask(table, AddPlayer("Circe", TOKENS["Circe"]))
        play(table)
        table.gold.chooses("Mirror rematch")
        match = sitting(table).match
        assert match.wins == BySeat(1, 0) and match.first_leg
        table.gold.shows(TOKENS["Circe"])
        assert sitting(table).match == match and sitting(table).player_ids == BySeat(1, 0)


def test_the_tally_and_the_mirror_follow_players_who_change_ends(table):
    play(table)
    scores = sitting(table).scores
    table.gold.chooses("Mirror rematch")
    table.silver.shows(TOKENS["Ariadne"])
    table.gold.shows(TOKENS["Orpheus"])
    now = sitting(table)
    assert (now.player_ids, now.match.wins) == (BySeat(2, 1), BySeat(0, 1))
    assert now.match.first_leg == scores.swapped()
    assert str(now.game.deal) == DEAL  # so each card faces the other person than it did


def test_a_token_on_the_wrong_pocket_is_put_right_without_losing_the_match(table):
    play(table)
    table.gold.chooses("Mirror rematch")
    mirror = sitting(table)
    table.silver.shows(TOKENS["Ariadne"])
    table.silver.shows(TOKENS["Orpheus"])
    table.gold.shows(TOKENS["Ariadne"])
    assert sitting(table) == mirror


def test_a_match_outlasts_changing_ends_and_then_going_back_to_the_last_game(table):
    play(table)
    table.silver.shows(TOKENS["Ariadne"])
    table.gold.shows(TOKENS["Orpheus"])
    table.gold.chooses("Back to the last game")
    table.silver.agrees()
    table.wait(5)
    rematch(table)
    assert (sitting(table).player_ids, sitting(table).wins) == (BySeat(2, 1), BySeat(0, 1))


def test_going_back_to_a_game_against_charon_gives_him_his_seat_again(table):
    table.gold.chooses("Charon: easy")
    for coin in COINS:
        table.gold.bids(coin)
    table.clear_up()
    table.silver.shows(TOKENS["Circe"])
    table.gold.chooses("Back to the last game")
    table.silver.agrees()
    table.wait(5)
    rematch(table)
    assert printed(table, "history")[1]["players"] == {"gold": "Ariadne", "silver": None}


def test_an_old_game_that_is_undone_to_its_start_is_no_longer_its_players(table):
    play(table, 1)
    left_on(table)
    table.gold.chooses("Undo last round")
    table.silver.agrees()
    assert "players" not in printed(table, "history")[0]


def test_a_new_opponent_starts_a_new_match_and_unseats_only_the_other(table):
    play(table)
    table.silver.shows(TOKENS["Circe"])
    assert (sitting(table).player_ids, sitting(table).wins) == (BySeat(1, 3), BySeat())
    table.gold.chooses("Charon: easy")
    table.gold.chooses("Charon: hard")
    assert sitting(table).player_ids == BySeat(1, 0)


def test_a_new_token_changes_no_seat_and_no_tally(table):
    play(table)
    rematch(table)
    table.silver.chooses("Replace a token", "Ariadne")
    table.silver.shows(spare := table.token())
    assert stored_memory(table.data).roster.named("Ariadne").token == spare
    assert (sitting(table).player_ids, sitting(table).wins) == (BySeat(1, 2), BySeat(1, 0))


@pytest.mark.parametrize("change", [NewMatch(), Setting("tutor", on=False)])
@pytest.mark.parametrize("spoke", [False, True])
def test_a_game_is_tutored_only_if_the_tutor_spoke_in_it(table, change, spoke):
    ask(table, NewMatch(Level.EASY))
    ask(table, Setting("tutor", on=True))
    if spoke:
        assert ask(table, HearTheTutor()) is None
    assert ask(table, change) is None
    assert sitting(table).tutored == spoke


@pytest.mark.parametrize("way", [("Undo last round",), ("Turn a card", "Card 4")])
def test_a_game_against_charon_that_is_taken_back_is_marked_and_not_rated(table, way):
    table.gold.chooses("Charon: easy")
    table.charon_bids(*COINS)
    for coin in COINS:
        table.gold.bids(coin)
    table.clear_up()
    assert standings(table)["Ariadne"][0] == 1
    table.gold.chooses(*way)
    table.gold.agrees()
    if not table.game.finished:
        table.gold.bids(10)
    assert printed(table, "history")[0]["undone"] and standings(table)["Ariadne"] == (0, 1500)
    assert "as a round against Charon was undone" in obolos("history", "--data", table.data).output


def test_laying_out_the_same_row_does_not_take_a_mark_off_the_game(table):
    table.gold.chooses("Charon: easy")
    table.gold.bids(4)
    table.gold.chooses("Undo last round")
    table.gold.agrees()
    table.clear_up()
    table.deal_tagged(DEAL)
    (game,) = printed(table, "history")
    assert (game["dealt"], game.get("undone")) == ("tagged", True)


def test_an_undo_between_two_people_is_only_a_mistake_put_right(table):
    play(table)
    table.gold.chooses("Undo last round")
    table.silver.agrees()
    play(table)
    assert "undone" not in printed(table, "history")[0] and standings(table)["Ariadne"] == (1, 1516)


@pytest.mark.parametrize(("name", "player_id"), [("Ariadne", 1), ("Circe", 3)])
def test_the_first_to_sit_down_after_switching_on_with_no_date_stays_seated(table, name, player_id):
    play(table)
    table.restart()
    table.gold.shows(TOKENS[name])
    table.wait(60)
    play(table, 1)
    assert (sitting(table).player_ids, sitting(table).evening) == (BySeat(player_id, 0), 2)


def test_the_rating_on_the_screen_follows_an_earlier_game_that_is_voided(table):
    for _ in range(2):
        table.gold.taps(table.stage.memory.sitting.over)
        for gold, silver in GOLD_WINS:
            table.gold.bids(gold)
            table.silver.bids(silver)
        table.clear_up()
        table.wait(5)
    before = table.gold.sees.rating[0]
    assert table.run("games", "void", "1").returncode == 0
    table.wait(5)
    assert table.gold.sees.rating[0] == standings(table)["Ariadne"][1] != before


def test_no_rating_is_shown_that_leaves_out_a_game_which_waits_for_the_disk(table):
    play(table, 12)
    table.disk_full = True
    for rounds in GOLD_WINS[12:], GOLD_WINS:
        table.gold.taps(table.stage.memory.sitting.over)
        for gold, silver in rounds:
            table.gold.bids(gold)
            table.silver.bids(silver)
        table.clear_up()
        table.wait(5)
    assert table.gold.sees.rating is None
    table.disk_full = False
    table.until(lambda: table.gold.sees.rating)
    assert table.gold.sees.rating[0] == standings(table)["Ariadne"][1]


def test_nobody_can_take_a_name_that_the_table_uses_in_any_language(table):
    names = {"silver", "Charon (easy)", "charon easy"}
    for language in offered():
        words = PageWords(language)
        names |= {words.charon(), *map(words.colour, Colour)}
        names |= {words.opponent(level) for level in Level}
        names |= set(ScoreboardWords(language).names((Level.EASY, 0), Roster()).values())
    for name in names:
        assert "itself uses" in ask(table, AddPlayer(name)).lines()[0], name
    assert [ask(table, AddPlayer(name)) for name in ("Goldie", "Charon 2", "Or L.")] == [None] * 3


def test_such_a_name_in_an_older_store_stays_usable():
    roster = Roster((Player(1, "Silver"),), 1)
    assert roster.including(Player(1, "Silver", language="de")).players[0].language == "de"
    with pytest.raises(BadPlayer):
        roster.including(Player(1, "Gold"))


def test_the_seats_outlast_a_restart_on_a_pi_that_is_slow_to_learn_the_date(table):
    table.date = NEW_YEAR
    play(table, 1)
    table.gold.chooses("Abandon")
    table.silver.agrees()
    table.date = None
    table.restart()
    table.wait(20)
    table.date = NEW_YEAR + timedelta(minutes=5)
    table.wait(60)
    assert sitting(table).player_ids == BySeat(1, 2)
