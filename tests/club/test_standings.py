from dataclasses import replace

import pytest

from obolos.club.brief import in_brief
from obolos.club.elo import Ratings
from obolos.club.standings import Tally, standings
from obolos.model.level_ratings import RATINGS
from obolos.model.players import NOBODY, Player, Roster
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Level, Mark, Solo
from tests.support.every_kind import whole

IRIS, ATLAS, CIRCE = PLAYERS = Player(1, "Iris"), Player(2, "Atlas"), Player(3, "Circe")
ROSTER = Roster(PLAYERS, 3)


def counted(gold, silver, result=1.0, evening=1, points=None):
    details = {"rivals": (gold, silver), "scores": (1 - 2 * result, 0), "given_away": points}
    return in_brief(whole)._replace(evening=evening, **details)


def test_elo_as_worked_out_by_hand():
    ratings = Ratings([counted(1, 2)])
    assert (ratings[1], ratings[2]) == (1516, 1484)
    ratings.play((1, 2), 0.5)  # 32 points apart, the favourite expects 0.5459
    assert ratings[1] == pytest.approx(1516 - 32 * 0.0459, abs=0.01)


def test_charons_rating_is_fixed_and_an_unnamed_opponent_changes_none():
    ratings = Ratings([counted(Level.PERFECT, 1, 0.0), counted(2, NOBODY)])
    assert ratings[Level.PERFECT] == RATINGS[Level.PERFECT]
    assert ratings[1] > 1516 and ratings[2] == 1500


def test_wins_head_to_head_and_points_for_all_time_and_for_an_evening():
    counted_games = [
        counted(1, 2, points=(2.0, 8.0)),
        counted(2, 1, 0.5, points=(4.0, 1.0)),
        counted(2, NOBODY, evening=2),
    ]
    counted_games.append(counted(Level.EASY, 2, evening=2))
    iris, atlas, circe = standings(counted_games, ROSTER)
    assert (iris.player, iris.tally, iris.points_per_game) == (IRIS, Tally(1, 1, 0), 1.5)
    assert atlas.against == {IRIS: Tally(0, 1, 1), Level.EASY: Tally(0, 0, 1)}
    assert (atlas.tally, atlas.points_per_game) == (Tally(1, 1, 2), 6.0)
    assert (circe.rating, circe.points_per_game) == (1500, None), "last, as she has not played"
    (tonight,) = standings(counted_games, ROSTER, evening=2)
    assert (tonight.tally, tonight.rating) == (Tally(1, 0, 1), atlas.rating)
    assert atlas.change < tonight.change < 0


def test_removing_a_player_changes_nobody_elses_rating():
    counted_games = [counted(1, 2), counted(3, 1)]
    before = standings(counted_games, ROSTER)
    after = standings(counted_games, ROSTER.without(ATLAS.id))
    assert [rank.rating for rank in after] == [r.rating for r in before if r.player != ATLAS]
    assert ATLAS not in after[1].against


@pytest.mark.parametrize("gold_seat", Seat)
def test_a_game_in_brief_follows_the_colours_and_only_some_games_count(gold_seat):
    game = replace(whole, gold_seat=gold_seat, player_ids=BySeat().having(gold_seat, 1))
    assert (in_brief(game).rivals, in_brief(game).gold_result) == ((1, NOBODY), 1.0)
    assert in_brief(replace(game, solo=Solo(gold_seat.other, Level.HARD))).rivals[1] is Level.HARD
    for other in (
        *map(game.marked, (Mark.TUTORED, Mark.UNDONE, Mark.VOID)),
        game.undone().marked(Mark.ABANDONED),
        game.against(Solo(Seat.FAR, Level.EASY)),
    ):
        assert not in_brief(other).counts
