"""Reviewing a finished game. `findings` says what the figures mean."""

from __future__ import annotations

from obolos.charon.chances import chance
from obolos.charon.findings import Review, ReviewedRound, check_finished
from obolos.charon.mistakes import Choice
from obolos.charon.solver.objective import Objective
from obolos.charon.solver.solution import Progress, Solution
from obolos.rules import ROUNDS, Colour, Game


def review(game: Game, progress: Progress | None = None) -> Review:
    """Review a finished game. `progress` is as for `solve`."""
    return review_with(Solution(Game(game.deal), Objective.WIN, progress), game)


def review_with(solution: Solution, game: Game) -> Review:
    """Review a finished game, with a solution for the win that may have been begun already."""
    check_finished(game)
    return Review(game, tuple(reviewed_round(solution, game, turn) for turn in range(ROUNDS)))


def reviewed_round(solution: Solution, game: Game, turn: int) -> ReviewedRound:
    """`turn` counts from 0."""
    now, played = Game(game.deal, game.bids[:turn]), game.rounds[turn]
    bids = [(colour, Choice(solution, now, colour), played.bid(colour)) for colour in Colour]
    return ReviewedRound(
        number=turn + 1,
        played=played,
        before=chance(solution.value(now)),
        after=chance(solution.value(now.play(played.gold, played.silver))),
        cost={colour: choice.cost(coin) for colour, choice, coin in bids},
        odds={colour: choice.odds for colour, choice, _ in bids},
        points={colour: choice.points(coin) for colour, choice, coin in bids},
        lessons={colour: it for colour, choice, coin in bids if (it := choice.lesson(coin))},
    )
