"""Where a finished game was won and lost, as plain values: holding them needs no NumPy.

Everything is counted in Gold's *chance*: how often Gold would win from there if both played
perfectly, with a draw as half. It starts at what the deal is worth and ends at 1, ½ or 0, and

    deal − Gold's mistakes + Silver's mistakes + luck = outcome.

A bid's *cost* is the chance that it gives away against the perfect opponent who punishes it most.
So it does not depend on the coin that it happened to meet, and a bid that perfect play sometimes
makes costs nothing. The rest of the round's swing is luck.

Its *points* are judged in the same way, as if both played for the margin. Playing for the win
may spend points, so they alone make no *mistake*: `mistakes.py` says what does.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from math import fsum
from typing import Any

from obolos.charon.solver.position import Odds
from obolos.model.lessons import Lesson, Verdict
from obolos.rules import ROUNDS, Colour, Game, ObolosError, Round

MOST_LESSONS = 3


class UnfinishedGame(ObolosError, ValueError):
    """A review during play would be a hint."""


@dataclass(frozen=True)
class ReviewedRound:
    number: int  # from 1
    played: Round
    before: float  # Gold's chance
    after: float
    cost: dict[Colour, float]  # of each bid, to the player who made it
    odds: dict[Colour, Odds]  # how perfect play bids here
    points: dict[Colour, float] = field(default_factory=lambda: dict.fromkeys(Colour, 0.0))
    lessons: dict[Colour, Lesson] = field(default_factory=dict)  # for each bid that was a mistake

    @property
    def better(self) -> dict[Colour, int | None]:
        """The coin to have bid; None where the bid was no mistake."""
        return dict.fromkeys(Colour) | {c: lesson.better for c, lesson in self.lessons.items()}

    @property
    def luck(self) -> float:
        """Positive where it favoured Gold."""
        return self.after - self.before + self.cost[Colour.GOLD] - self.cost[Colour.SILVER]


@dataclass(frozen=True)
class Review:
    game: Game
    rounds: tuple[ReviewedRound, ...]

    @property
    def deal(self) -> float:
        """Gold's chance before the first bid."""
        return self.rounds[0].before

    @property
    def luck(self) -> float:
        return fsum(each.luck for each in self.rounds)

    @property
    def outcome(self) -> float:
        return self.rounds[-1].after

    def mistakes(self, colour: Colour) -> float:
        """All the chance that a player gave away. Luck can hand it back, so this may pass 1."""
        return fsum(each.cost[colour] for each in self.rounds)

    def costliest(self, colour: Colour) -> ReviewedRound | None:
        """The round of a player's worst bid; None after flawless play."""
        worst = max(self.rounds, key=lambda each: each.cost[colour])
        return worst if worst.cost[colour] else None

    def points(self, colour: Colour) -> float:
        """All the points that a player's mistakes gave away."""
        return fsum(each.points[colour] for each in self.rounds if colour in each.lessons)

    def lessons(self, colour: Colour) -> tuple[Lesson, ...]:
        """A player's weightiest mistakes: by the chance that they cost, and then by points."""
        every = (each.lessons[colour] for each in self.rounds if colour in each.lessons)
        told = [lesson for lesson in every if lesson.worth_telling]
        told.sort(key=lambda it: (0 if it.by_points else it.chance, it.points), reverse=True)
        return tuple(told[:MOST_LESSONS])

    def to_json(self) -> dict[str, Any]:
        """The review as `obolos review --json` prints it."""
        game = self.game.to_json()
        for entry, each in zip(game["rounds"], self.rounds, strict=True):
            entry |= {
                "before": each.before,
                "after": each.after,
                "cost": {colour.value: each.cost[colour] for colour in Colour},
                "luck": each.luck,
                "odds": {colour.value: each.odds[colour] for colour in Colour},
                "points": {colour.value: each.points[colour] for colour in Colour},
                "better": {colour.value: each.better[colour] for colour in Colour},
            }
        costliest = {colour.value: self.costliest(colour) for colour in Colour}
        return game | {
            "outcome": self.outcome,
            "parts": {
                "deal": self.deal,
                "gold_mistakes": 0.0 - self.mistakes(Colour.GOLD),
                "silver_mistakes": self.mistakes(Colour.SILVER),
                "luck": self.luck,
            },
            "costliest": {name: each and each.number for name, each in costliest.items()},
        }


def verdict(review: Review) -> Verdict:
    return Verdict(
        review.deal,
        {colour: review.lessons(colour) for colour in Colour},
        {colour: review.points(colour) for colour in Colour},
    )


def check_finished(game: Game) -> None:
    if not game.finished:
        raise UnfinishedGame(
            f"this game has had {len(game.bids)} of its {ROUNDS} rounds, "
            "and only a finished game has a review"
        )
