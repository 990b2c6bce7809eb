"""Named players, their tokens, and the evenings on which they play."""

from dataclasses import replace
from datetime import datetime

import pytest

from obolos.model import events
from obolos.model.effects import AskRatings, ReadName, Sound
from obolos.model.players import MOST_PLAYERS, MYTHS, BadPlayer, Player, Roster, clean_name
from obolos.model.seats import BySeat
from obolos.model.sitting import Level
from obolos.model.views import Bid, Glow
from obolos.table.actions.games import Mirror, NewMatch
from obolos.table.actions.players import AddPlayer, MergePlayers, SeatPlayer
from obolos.words.messages import refusals
from obolos.words.names import shortened
from tests.support.usual import ARIADNE, ORPHEUS, PHONE, SPARE, reads, sit_down, uid

NOON = 1_798_000_000


@pytest.fixture
def table():
    table = sit_down(withheld=(ReadName, AskRatings))
    table.enrols(ARIADNE, ORPHEUS)
    return table


def seated(table, player):
    named = table.stored.roster.by_id.get(table.sitting.player_ids[player.seat])
    return named and named.name


@pytest.mark.parametrize("lids", [True, False])
def test_one_tap_seats_a_player_who_is_greeted_and_stays(table, me, them, lids):
    if not lids:
        me.chooses("Lid switches", "Close")
    me.shows(ARIADNE.token)
    assert reads(me) == f"Hello, Ariadne / You play {me.colour.title()}"
    assert reads(them).endswith("Ariadne sits down")
    assert table.heard() == [Sound.ACCEPTED]
    table.start_from(13)
    me.taps()
    assert (table.sitting.number, seated(table, me), seated(table, them)) == (
        2,
        "Ariadne",
        None,
    )


def test_a_token_after_a_game_leaves_that_game_its_players_and_starts_a_new_tally(table, me, them):
    me.shows(ARIADNE.token)
    table.start_from(13)
    me.shows(ORPHEUS.token)
    assert table.sitting.previous.player_ids[me.seat] == ARIADNE.id
    assert (seated(table, me), table.sitting.wins) == ("Orpheus", BySeat())
    them.shows(ORPHEUS.token)
    assert (seated(table, me), seated(table, them)) == (None, "Orpheus")


def test_a_token_in_mid_game_needs_the_others_agreement_and_never_seals(table, me, them):
    table.play(1)
    me.puts_in(ARIADNE.token)
    assert reads(me) == "Seat Ariadne? / The game becomes theirs"
    me.declines()
    assert reads(me) == "THAT IS A TOKEN / Bid a coin"
    assert seated(table, me) is None
    me.clears()
    me.shows(ARIADNE.token)
    them.agrees()
    assert seated(table, me) == "Ariadne" and table.rounds_played == 1


def test_a_token_takes_charons_seat_and_a_new_match_or_the_menu_unseats(table, me, them):
    me.chooses("Charon: easy")
    me.shows(ARIADNE.token)
    assert table.sitting.solo
    them.shows(ORPHEUS.token)
    assert not table.sitting.solo
    me.chooses("Play unnamed")
    assert (seated(table, me), seated(table, them)) == (None, "Orpheus")
    me.chooses("Two players")
    assert seated(table, them) is None
    me.chooses("Sit down", "Orpheus")
    assert seated(table, me) == "Orpheus"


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
def test_a_new_token_is_named_by_its_text_or_from_the_myths(table, me, text, taps, name):
    me.chooses("New player")
    me.shows(SPARE)
    assert table.requests[-1] == ReadName(me.seat, SPARE)
    table.post(events.NameRead(SPARE, text))
    me.taps(taps)
    me.holds()
    assert table.stored.roster.by_token[SPARE].name == seated(table, me) == name


def test_only_a_spare_can_be_a_token_and_a_token_is_no_spare(table, me, them):
    me.chooses("New player")
    for tag in uid(me.colour, 5), uid(them.colour, 5), uid("card", 5), ARIADNE.token, PHONE:
        me.shows(tag)
        assert reads(me).startswith(("THAT TAG IS IN USE", "NOT A GAME TAG"))
    me.taps()
    for way in ("Replace a coin", me.colour.title()), ("Tags and wiring", "Enrol the cards"):
        me.chooses(*way)
        me.shows(ARIADNE.token)
        assert reads(me).startswith("THAT TAG IS IN USE")
        me.taps()
    assert not table.asked(ReadName)


def test_a_lost_token_is_replaced_and_the_old_one_is_a_stranger(table, me):
    me.chooses("Replace a token", "Ariadne")
    me.shows(SPARE)
    assert table.stored.roster.by_token[SPARE].id == ARIADNE.id
    me.puts_in(ARIADNE.token)
    assert reads(me).startswith("NOT A GAME COIN")


def test_a_removed_players_id_is_never_used_again(table, me):
    me.chooses("Remove a player", "Orpheus")
    me.agrees()
    roster = table.stored.roster
    assert roster.players == (ARIADNE,) and roster.newcomer("Orpheus").id > ORPHEUS.id


def test_a_seated_player_follows_an_import_that_renames_them(table, me):
    me.shows(ARIADNE.token)
    table.enrols(replace(ARIADNE, name="Daphne"))
    assert table.stored.seated(me.seat) == replace(ARIADNE, name="Daphne")


def test_the_end_shows_a_named_players_new_rating(table, me, them):
    me.shows(ARIADNE.token)
    table.start_from(13)
    assert table.asked(AskRatings) == [AskRatings(table.sitting)]
    table.post(events.Rated(table.sitting, ((me.seat, 1500, 1484),)))
    assert (me.sees.rating, them.sees.rating) == ((1484, -16), None)


def test_an_unnamed_game_meets_none_of_it(table, me):
    assert isinstance(me.sees, Bid)
    table.start_from(13)
    assert not table.asked(AskRatings)


def next_game(table):
    table.gold.chooses("Abandon")
    table.silver.agrees()
    table.play(1)
    return table.sitting.evening


def test_an_evening_needs_no_clock(table):
    table.play(1)
    assert (table.sitting.evening, table.sitting.date) == (1, None)
    table.restart()
    table.play(1)
    assert next_game(table) == 1
    table.wait(250 * 60)
    table.gold.taps()
    assert next_game(table) == 2
    table.gold.chooses("Abandon")
    table.silver.agrees()
    table.restart()
    table.play(1)
    assert table.sitting.evening == 3


@pytest.mark.parametrize(("hours_off", "number"), [(1, 1), (5, 2)])
def test_a_trusted_clock_dates_the_games_and_bridges_a_restart(table, hours_off, number):
    table.start_from(12)
    table.date = datetime.fromtimestamp(NOON)
    table.bid(10, 8)
    assert table.sitting.date - NOON in (0, 1)
    table.clear_up()
    table.gold.taps()
    table.restart()
    table.date = datetime.fromtimestamp(NOON + 3600 * hours_off)
    table.play(1)
    assert table.sitting.evening == number
    table.date = None
    next_game(table)
    assert table.sitting.date is None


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


def test_naming_the_player_does_not_send_charon_away(table, gold):
    table.ask(NewMatch(Level.EASY))
    gold.shows(ARIADNE.token)
    assert table.sitting.solo and table.sitting.player_ids == BySeat(1, 0)


def test_a_players_token_on_the_other_pocket_in_mid_game_asks_nothing(table, gold, silver):
    gold.shows(ARIADNE.token)
    table.play(1)
    silver.lays(ARIADNE.token)
    assert Glow.YOUR_TURN not in (gold.glow, silver.glow)


def test_a_game_left_overnight_keeps_its_players_through_an_undo(table, gold, silver):
    gold.shows(ARIADNE.token)
    silver.shows(ORPHEUS.token)
    table.play(1)
    table.wait(24 * 3600)
    table.play(1)
    table.undo()
    assert table.stored.seated(gold.seat) is None
    assert table.sitting.player_ids == BySeat(1, 2)


def test_a_merge_keeps_the_opponent_seated_and_reaches_the_last_game(table, gold, silver):
    table.ask(AddPlayer("Circe"))
    gold.shows(ARIADNE.token)
    silver.shows(ORPHEUS.token)
    table.start_from(13)
    table.ask(Mirror())
    table.ask(MergePlayers("Ariadne", "Circe"))
    assert table.sitting.player_ids == table.sitting.previous.player_ids == BySeat(3, 2)


def test_a_name_that_cannot_be_shown_is_refused(table):
    assert table.ask(AddPlayer(" ")).say is refusals.not_a_name


def test_a_bid_lapses_when_changing_ends_turns_a_mirrors_row(table, gold, silver):
    gold.shows(ARIADNE.token)
    silver.shows(ORPHEUS.token)
    table.start_from(13)
    table.ask(Mirror())
    mirror = table.game.deal
    gold.bids(4)
    table.ask(SeatPlayer(ARIADNE.id), silver.seat)
    table.ask(SeatPlayer(ORPHEUS.id), gold.seat)
    assert table.game.deal != mirror and gold.glow is not Glow.SEALED
