"""Named players, their tokens, and the evenings on which they play."""

from dataclasses import replace

import pytest

from obolos.model import events
from obolos.model.effects import AskRatings, ReadName, Sound
from obolos.model.players import MOST_PLAYERS, MYTHS, BadPlayer, Player, Roster, clean_name
from obolos.model.seats import BySeat
from obolos.model.views import Bid
from obolos.words.names import shortened
from tests.support.evening import ARIADNE, ORPHEUS, PHONE, SPARE, Evening, uid

NOON = 1_798_000_000


@pytest.fixture
def evening():
    evening = Evening()
    evening.enrols(ARIADNE, ORPHEUS)
    return evening


def seated(evening, player):
    named = evening.stored.roster.by_id.get(evening.sitting.player_ids[player.seat])
    return named and named.name


@pytest.mark.parametrize("lids", [True, False])
def test_one_tap_seats_a_player_who_is_greeted_and_stays(evening, me, them, lids):
    if not lids:
        me.chooses("Settings", "Lid switches", "Close")
    me.shows(ARIADNE.token)
    assert me.reads == f"Hello, Ariadne / You play {me.colour.title()}"
    assert them.reads.endswith("Ariadne sits down")
    assert evening.heard() == [Sound.ACCEPTED]
    evening.start_from(13)
    me.taps()
    assert (evening.sitting.number, seated(evening, me), seated(evening, them)) == (
        2,
        "Ariadne",
        None,
    )


def test_a_token_after_a_game_leaves_that_game_its_players_and_starts_a_new_tally(
    evening, me, them
):
    me.shows(ARIADNE.token)
    evening.start_from(13)
    me.shows(ORPHEUS.token)
    assert evening.sitting.previous.player_ids[me.seat] == ARIADNE.id
    assert (seated(evening, me), evening.sitting.wins) == ("Orpheus", BySeat())
    them.shows(ORPHEUS.token)
    assert (seated(evening, me), seated(evening, them)) == (None, "Orpheus")


def test_a_token_in_mid_game_needs_the_others_agreement_and_never_seals(evening, me, them):
    evening.play(1)
    me.puts_in(ARIADNE.token)
    assert me.reads == "Seat Ariadne? / The game becomes theirs"
    me.taps()
    assert me.reads == "THAT IS A TOKEN / Bid a coin"
    assert seated(evening, me) is None
    me.empties()
    me.shows(ARIADNE.token)
    them.taps()
    assert seated(evening, me) == "Ariadne" and evening.rounds_played == 1


def test_a_token_takes_charons_seat_and_a_new_match_or_the_menu_unseats(evening, me, them):
    me.chooses("New match", "Charon: easy")
    me.shows(ARIADNE.token)
    assert evening.sitting.solo
    them.shows(ORPHEUS.token)
    assert not evening.sitting.solo
    me.chooses("Players", "Play unnamed")
    assert (seated(evening, me), seated(evening, them)) == (None, "Orpheus")
    me.chooses("New match", "Two players")
    assert seated(evening, them) is None
    me.chooses("Players", "Sit down", "Orpheus")
    assert seated(evening, me) == "Orpheus"


@pytest.mark.parametrize(
    ("text", "taps", "name"),
    [
        (" Daphne\n\x1b", 0, "Daphne"),
        ("x" * 200, 0, "x" * 40),
        ("Daphne", 1, "Circe"),
        (None, 0, "Circe"),
        ("\x00", 1, "Hermes"),
    ],
)
def test_a_new_token_is_named_by_its_text_or_from_the_myths(evening, me, text, taps, name):
    me.chooses("Players", "New player")
    me.shows(SPARE)
    assert evening.requests[-1] == ReadName(me.seat, SPARE)
    evening.send(events.NameRead(SPARE, text))
    me.taps(taps)
    me.holds()
    assert evening.stored.roster.by_token[SPARE].name == seated(evening, me) == name


def test_only_a_spare_can_be_a_token_and_a_token_is_no_spare(evening, me, them):
    me.chooses("Players", "New player")
    for tag in uid(me.colour, 5), uid(them.colour, 5), uid("card", 5), ARIADNE.token, PHONE:
        me.shows(tag)
        assert me.reads.startswith(("THAT TAG IS IN USE", "NOT A GAME TAG"))
    me.taps()
    for way in ("Replace a coin", me.colour.title()), ("Tags and wiring", "Enrol the cards"):
        me.chooses(*way)
        me.shows(ARIADNE.token)
        assert me.reads.startswith("THAT TAG IS IN USE")
        me.taps()
    assert not evening.asked(ReadName)


def test_a_lost_token_is_replaced_and_the_old_one_is_a_stranger(evening, me):
    me.chooses("Players", "Replace a token", "Ariadne")
    me.shows(SPARE)
    assert evening.stored.roster.by_token[SPARE].id == ARIADNE.id
    me.puts_in(ARIADNE.token)
    assert me.reads.startswith("NOT A GAME COIN")


def test_a_removed_players_id_is_never_used_again(evening, me):
    me.chooses("Players", "Remove a player", "Orpheus")
    me.taps()
    roster = evening.stored.roster
    assert roster.players == (ARIADNE,) and roster.newcomer("Orpheus").id > ORPHEUS.id


def test_a_seated_player_follows_an_import_that_renames_them(evening, me):
    me.shows(ARIADNE.token)
    evening.enrols(replace(ARIADNE, name="Daphne"))
    assert evening.stored.seated(me.seat) == replace(ARIADNE, name="Daphne")


def test_the_end_shows_a_named_players_new_rating(evening, me, them):
    me.shows(ARIADNE.token)
    evening.start_from(13)
    assert evening.asked(AskRatings) == [AskRatings(evening.sitting)]
    evening.send(events.Rated(evening.sitting, ((me.seat, 1500, 1484),)))
    assert (me.sees.rating, them.sees.rating) == ((1484, -16), None)


def test_an_unnamed_game_meets_none_of_it(evening, me):
    assert isinstance(me.sees, Bid)
    evening.start_from(13)
    assert not evening.asked(AskRatings)


def next_game(evening):
    evening.gold.chooses("Abandon")
    evening.silver.taps()
    evening.play(1)
    return evening.sitting.evening


def test_an_evening_needs_no_clock(evening):
    evening.play(1)
    assert (evening.sitting.evening, evening.sitting.date) == (1, None)
    evening.power_up()
    evening.play(1)
    assert next_game(evening) == 1
    evening.skip(minutes=250)
    evening.gold.taps()
    assert next_game(evening) == 2
    evening.gold.chooses("Abandon")
    evening.silver.taps()
    evening.power_up()
    evening.play(1)
    assert evening.sitting.evening == 3


@pytest.mark.parametrize(("hours_off", "number"), [(1, 1), (5, 2)])
def test_a_trusted_clock_dates_the_games_and_bridges_a_restart(evening, hours_off, number):
    evening.start_from(12)
    evening.send(events.Dated(NOON))
    evening.bid(10, 8)
    assert evening.sitting.date - NOON in (0, 1)
    evening.clear_up()
    evening.gold.taps()
    evening.power_up()
    evening.send(events.Dated(NOON + 3600 * hours_off))
    evening.play(1)
    assert evening.sitting.evening == number
    evening.send(events.Dated(None))
    next_game(evening)
    assert evening.sitting.date is None


def test_a_name_is_one_line_of_visible_text():
    assert clean_name(" <b>=1+1\t\u202e\x07Ne\u0301stor ") == "<b>=1+1 Néstor"
    for text, cause in ("\u200b \x00", "empty"), ("x" * 41, "at most 40"):
        with pytest.raises(BadPlayer, match=cause):
            clean_name(text)


def test_no_two_players_share_a_name_or_a_token_and_the_myths_never_run_out():
    roster = Roster().including(ARIADNE)
    for player in Player(9, "ARIADNE"), Player(9, "Circe", ARIADNE.token):
        with pytest.raises(BadPlayer, match="Ariadne"):
            roster.including(player)
    while len(roster.players) < MOST_PLAYERS:
        roster = roster.including(roster.newcomer(roster.unused_myths()[0]))
    assert roster.players[len(MYTHS)].name == "Ariadne 2"
    with pytest.raises(BadPlayer, match="at most"):
        roster.including(roster.newcomer("Nobody Else"))


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Ariadne Minoa", "Ariadne Minoa"),
        ("Penelope of Ithaca", "Penelope of I."),
        ("Clytemnestra Tyndaris", "Clytemnestra"),
        ("Hecatoncheiresbriareus", "Hecatoncheire."),
        ("アリアドネーとテーセウス", "アリアドネー."),
    ],
)
def test_a_long_name_is_shortened_gracefully(name, short):
    assert shortened(name) == short
