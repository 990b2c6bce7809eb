"""An evening of six players: from blank stickers, through the table and the store, to standings."""

import json
from itertools import combinations

from obolos.model import events
from obolos.model.effects import AskReview, ReadName
from tests.support.club import scoreboard_here
from tests.support.stored import obolos
from tests.support.usual import GOLD_BIDS, SILVER_BIDS, VERDICT, sit_down

WRITTEN = (
    "Athena",
    "<b>Nike</b>",
    "=1+1",
    None,
    None,
)  # by a phone; the table names the blank ones
NAMES = ("Athena", "<b>Nike</b>", "=1+1", "Ariadne", "Orpheus", "Circe")
TOKENS = {name: f"04EF00000000{n:02X}" for n, name in enumerate(NAMES)}
PAIRS = [pair for n, pair in enumerate(combinations(NAMES, 2)) if n % 2 == 0]


def elo(results):
    """The textbook's, to check the club's against."""
    ratings = dict.fromkeys(NAMES, 1500.0)
    for winner, loser in results:
        gain = 32 / (1 + 10 ** ((ratings[winner] - ratings[loser]) / 400))
        ratings[winner] += gain
        ratings[loser] -= gain
    return {name: round(rating) for name, rating in ratings.items()}


def test_an_evening_of_six_players():
    table, results = sit_down(), []
    gold, silver = table.players

    def command(*words):
        done = obolos(*words, "--data", table.data)
        assert done.exit_code == 0, done.output
        return done.stdout

    def standings():
        printed = json.loads(command("players", "--json"))
        assert board.api("players") == printed
        return {rank["name"]: rank for rank in printed}

    def told(*words, stdin=None):
        table.run("players", *words, input=stdin or "").check_returncode()

    def play(first, second, rounds=13):
        gold.shows(TOKENS[first])
        silver.shows(TOKENS[second])
        table.start_from(rounds - 1)
        table.bid(GOLD_BIDS[rounds - 1], SILVER_BIDS[rounds - 1])
        table.clear_up()

    def winner_first(first, second):
        cards = table.game.deal
        score = 0  # Gold's less Silver's, by the rules and not by the product
        for card, g, s in zip(cards, GOLD_BIDS, SILVER_BIDS, strict=True):
            score += card.value - s if (g, card.faces == "gold") > (s, False) else g - card.value
        assert score, "choose another seed: a draw"
        return (first, second) if score < 0 else (second, first)

    with scoreboard_here(table.data) as board:
        for token, text in zip(TOKENS.values(), WRITTEN, strict=False):
            if text:
                table.stage.stickers.write_text(token, text)
            gold.chooses("New player")
            gold.shows(token)
            assert table.requests[-1] == ReadName(gold.seat, token)
            gold.holds()
        told("import", "-", stdin=f"name,uid\r\nCirce,{TOKENS['Circe']}\r\n")
        assert {name: (it["rating"], it["games"]) for name, it in standings().items()} == (
            dict.fromkeys(NAMES, (1500, 0))
        )

        for pair in PAIRS:
            play(*pair)
            results.append(winner_first(*pair))
        table.wait(5)
        table.post(events.Reviewed(table.asked(AskReview)[-1].game, VERDICT))
        whole = standings()
        assert {name: rank["rating"] for name, rank in whole.items()} == elo(results)
        assert [rank["rating"] for rank in whole.values()] == sorted(elo(results).values())[::-1]
        for name, rank in whole.items():
            assert rank["wins"] == sum(name == winner for winner, _ in results)
            assert rank["games"] == sum(name in pair for pair in PAIRS) > 0
            beaten = {it["name"] for it in rank["against"] if it["wins"]}
            assert beaten == {loser for winner, loser in results if winner == name}
        assert whole[PAIRS[-1][0]]["given_away"] == 6.5
        assert [tuple(game["players"].values()) for game in board.api("games")] == PAIRS
        assert {game["evening"] for game in board.api("games")} == {1}

        table.undo()  # after the final score: that game no longer counts
        assert {name: rank["rating"] for name, rank in standings().items()} == elo(results[:-1])
        table.clear_up()
        table.play(1)
        assert standings() == whole

        play("Circe", "Ariadne", rounds=3)
        gold.chooses("Abandon")
        silver.agrees()
        assert standings() == whole

        told("import", "-", stdin=f"name,uid\nKirke,{TOKENS['Circe']}\n")
        told("remove", "Orpheus")
        ratings = elo(results) | {"Kirke": elo(results)["Circe"]}
        del ratings["Circe"], ratings["Orpheus"]
        assert {name: rank["rating"] for name, rank in standings().items()} == ratings
        pages = board.text("standings") + board.text("games")
        assert "&lt;b&gt;Nike" in pages and "<b>Nike" not in pages and "Orpheus" not in pages
