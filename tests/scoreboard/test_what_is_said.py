"""What the pages say of a game, of a table that is not saving, and of an address that is wrong."""

import re
from html import unescape

from obolos.emulator import disk
from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.model.match import Match
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Dealt, Level, Mark, Played, Sitting, Solo
from obolos.rules import COINS, Deal, Game
from obolos.scoreboard.records import Records
from obolos.scoreboard.rendering import Renderer
from obolos.words.language import ENGLISH
from tests.support.club import club_night, next_event, scoreboard_here
from tests.support.running import BIDS, DEAL
from tests.support.stored import keep

# Every round is a tie, and each player takes five points.
DRAWN = Game(
    Deal.parse("2G 3G 4G 5G 6G 7G 8G 9G 10G 11G 12S 13S 14G"), tuple(zip(COINS, COINS, strict=True))
)


def links(html):
    return re.findall(r'<a href="([^"]*)"', html)


def test_both_lists_mark_each_game_and_the_standings_set_the_unrated_apart(tmp_path):
    def stored(number, game=None, **fields):
        game = game or Game(Deal.parse(DEAL), BIDS)
        sitting = Sitting(number, game, (Played(),) * 13, player_ids=BySeat(1, 2), **fields)
        return Save(Why.IMPORT, (sitting,))

    def notes(html):
        lines = html.partition('class="past"')[2].split("<li>")[1:]
        return [[unescape(it) for it in re.findall("<i>(.*?)</i>", line)] for line in lines]

    games = [
        stored(1, DRAWN),
        stored(2, marks=frozenset((Mark.VOID, Mark.PAPER))),
        stored(3, earlier_opponents=(Solo(Seat.FAR, Level.EASY),)),
        stored(4, dealt=Dealt.MIRRORED, match=Match(first_leg=BySeat(100, 0))),
    ]
    keep(tmp_path, [*club_night(0), *games])
    now, renderer = Records(tmp_path).snapshot(), Renderer(ENGLISH, None)
    gold, silver = now.in_play.both_legs.near, now.in_play.both_legs.far
    pair = f"Orpheus wins the pair, {silver} to {gold}."
    assert (
        notes(renderer.table(now))
        == notes(renderer.games(now, None))
        == [
            [pair],
            ["does not count", "opponent changed"],
            ["does not count", "void", "on paper"],
            ["a draw"],
        ]
    )
    assert pair in renderer.live_message(None, now)["parts"]["game"]

    rated, _, unrated = renderer.standings(now).partition("Not yet rated")
    assert ("Orpheus" in rated, "Circe" in rated) == (True, False)
    assert ("Orpheus" in unrated, "Circe" in unrated) == (False, True)
    assert "Circe" not in renderer.table(now)


def test_it_says_that_it_is_behind_while_the_table_is_not_saving(tmp_path):
    *start, last = club_night(0, rounds=2)
    behind = "The table is not saving, so the scoreboard is behind."
    with disk.FillableStore(tmp_path) as store, scoreboard_here(tmp_path) as board:
        store.save(start)
        with board.open("live") as live, board.open("api/v1/events") as events:
            assert behind not in str(next_event(live)) and "behind" not in next_event(events)
            disk.set_full(True)
            try:
                store.save([last])
                told = next_event(live)
                assert told["news"] == [behind] and behind in told["parts"]["trouble"]
                assert next_event(events)["behind"]
                assert all(behind in board.text(page) for page in ("", "standings", "games"))
            finally:
                disk.set_full(False)
        store.tend()
        assert behind not in board.text() and len(board.api("game")["rounds"]) == 2


def test_a_wrong_address_and_a_refused_name_each_get_a_page_that_leads_on(tmp_path):
    with scoreboard_here(tmp_path) as board:
        for path, status in [("standings/", 404), ("games/x", 404), ("games?before=x", 400)]:
            with board.open(path) as reply:
                assert (reply.status, reply.headers.get_content_type()) == (status, "text/html")
                assert links(reply.read().decode()) == ["/", "/standings", "/games"]
        assert "gibt es keine Seite" in board.text("nothing?language=de")
        refused = board.text(Host="example.org")
        assert "does not answer to this name" in refused and links(refused) == [board.url]
