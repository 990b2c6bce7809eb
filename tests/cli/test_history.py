import json
from dataclasses import replace

from obolos.model.effects import Save
from obolos.model.facts import GivenAway, Why
from obolos.model.match import Match
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Dealt, Level, Mark, Solo
from tests.support.every_kind import DEAL, ROSTER, SAVES, SAVES_2, whole
from tests.support.running import store_game
from tests.support.stored import COPY, MAIN, evening, game, games_after, keep, obolos

BACK = [save.why for save in SAVES_2].index(Why.BACK)

EXPECTED = """\
 Game  Gold  Silver  Result                      Deal      Charon
    1    18      24  Gold won by 6               shuffled
    2     0       6  abandoned, 1 of 13 rounds   mirrored
    3     7       0  unfinished, 1 of 13 rounds  fair      Silver, perfect, 1 bid not exact
    4                unfinished, not begun       tagged    Gold, easy
    5     0       8  unfinished, 1 of 13 rounds  entered   Silver, medium
    6    20      12  Silver won by 8             shuffled
    7     5      29  Gold won by 24              shuffled
    8    16      20  Gold won by 4               shuffled  Gold, easy
    9    12       4  playing, 4 of 13 rounds     shuffled

3 finished games between two players
  Gold    won 2     average score  14.3   best 5
  Silver  won 1     average score  21.7   best 12

1 finished game against Charon (easy)
  You     won 0     average score  20.0   best 20
  Charon  won 1     average score  16.0   best 16
"""

CHANGED = """\
opponent changed: Silver, medium from round 1; two players from round 2
    6    18      24  Gold won by 6               shuffled  \
opponent changed: two players from round 1; Silver, simple from round 13
    7     5      29  Gold won by 24              shuffled  Silver, simple

1 finished game between two players
  Gold    won 1     average score  18.0   best 18
  Silver  won 0     average score  24.0   best 24

1 finished game against Charon (simple)
  You     won 1     average score   5.0   best 5
  Charon  won 0     average score  29.0   best 29

1 finished game not counted, as the opponent changed in mid-game
"""


def test_no_games(tmp_path):
    data = tmp_path
    assert obolos("history", "--data", data).output == f"No games yet in {data}.\n"
    assert obolos("history", "--data", data, "--json").output == "[]\n"
    assert not list(data.iterdir())


def test_json_adds_to_what_score_prints(tmp_path):
    keep(tmp_path, SAVES)
    games = json.loads(obolos("history", "--data", tmp_path, "--json").output)
    first = games_after(SAVES)[0].game.to_json()
    assert games[0] == first | {
        "number": 1,
        "abandoned": False,
        "dealt": "shuffled",
        "unreviewed": True,
    }
    assert [game["number"] for game in games] == [1, 2, 3, 4, 5]
    assert (games[1]["abandoned"], games[1]["dealt"]) == (True, "mirrored")
    assert games[2]["charon"] == {"colour": "silver", "level": "perfect"}
    assert games[2]["rounds"][0]["exact"] is False
    assert "exact" not in games[4]["rounds"][0]


def test_text_lists_the_games_and_sums_up_the_finished_ones(tmp_path):
    charon = Solo(Seat.NEAR, Level.EASY)
    keep(tmp_path, SAVES + game(6) + game(7) + game(8, solo=charon) + game(9, rounds=4))
    assert obolos("history", "--data", tmp_path).output == EXPECTED


def test_a_game_whose_opponent_changed_says_so_and_counts_for_neither(tmp_path):
    keep(tmp_path, SAVES_2[: BACK + 1] + game(7, solo=Solo(Seat.FAR, Level.SIMPLE)))
    assert obolos("history", "--data", tmp_path).output.endswith(CHANGED)
    *_, to_people, to_charon, unchanged = json.loads(
        obolos("history", "--data", tmp_path, "--json").output
    )
    medium, simple = ({"colour": "silver", "level": level} for level in ("medium", "simple"))
    assert to_people["opponent_changed"] is True and "charon" not in to_people
    assert to_people["opponents"] == [
        {"from_round": 1, "charon": medium},
        {"from_round": 2, "charon": None},
    ]
    assert to_charon["opponents"] == [
        {"from_round": 1, "charon": None},
        {"from_round": 13, "charon": simple},
    ]
    assert to_charon["charon"] == unchanged["charon"] == simple
    assert not {"opponent_changed", "opponents"} & unchanged.keys()


def test_a_deal_given_up_for_the_last_game_is_not_listed(tmp_path):
    keep(tmp_path, SAVES_2[:BACK])
    assert "dealt, not begun" in obolos("history", "--data", tmp_path).output
    keep(tmp_path, SAVES_2[BACK:-1])
    assert "dealt, not begun" not in obolos("history", "--data", tmp_path).output
    assert json.loads(obolos("history", "--data", tmp_path, "--json").output)[-1]["number"] == 6


def test_progress_names_and_the_tutor(tmp_path):
    solo = replace(whole, solo=Solo(Seat.NEAR, Level.EASY), player_ids=BySeat(0, 1))
    second = replace(solo, game=whole.corrected(DEAL.mirrored()).game, number=2)
    points_by_game = GivenAway(solo.game, 9.0, 6.0), GivenAway(second.game, 8.0, 3.0)
    facts = (
        ROSTER,
        solo,
        points_by_game[0],
        second,
        points_by_game[1],
        replace(solo, number=3).marked(Mark.TUTORED),
    )
    keep(tmp_path, [Save(Why.ROUND, (fact,)) for fact in facts])
    text = obolos("history", "--data", tmp_path).output
    assert "Gold, easy; gave away 9.0 and 6.0; Silver is Ariadne\n" in text
    assert "  You     gave away 4.5 points a game; lately 6.0 3.0\n" in text
    assert "1 finished game not counted, as the tutor helped\n" in text
    assert text.endswith("  Ariadne gave away 4.5 points a game; lately 6.0 3.0\n")


def test_damage_is_named(tmp_path):
    keep(tmp_path, evening(1))
    (tmp_path / MAIN).write_bytes(b"gibberish")
    (tmp_path / COPY).unlink()
    result = obolos("history", "--data", tmp_path)
    assert result.exit_code == 1 and "is damaged" in result.output


def test_a_mirror_rematch_names_who_won_the_pair(tmp_path):
    store_game(tmp_path, 13, dealt=Dealt.MIRRORED, match=Match(first_leg=BySeat(100, 0)))
    (game,) = json.loads(obolos("history", "--json", "--data", tmp_path).stdout)
    gold, silver = game["score"]["gold"] + 100, game["score"]["silver"]
    assert game["both_legs"] == {"gold": gold, "silver": silver}
    listed = obolos("history", "--data", tmp_path).stdout
    assert f"Silver wins the pair, {silver} to {gold}" in listed
