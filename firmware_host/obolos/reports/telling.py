"""What a review says, in one language and from one side. The text and the page only lay it out."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from obolos.charon.chances import CERTAIN, favourite, whole_percent
from obolos.charon.findings import Review
from obolos.charon.ledger import Ledger
from obolos.charon.solver.position import Odds
from obolos.model.lessons import LEAST_POINTS, Lesson
from obolos.model.sitting import Sitting
from obolos.reports.audience import Audience
from obolos.rules import Colour, Result
from obolos.words.language import Language
from obolos.words.lessons import why
from obolos.words.results import game_title, notes, pair_result, pair_totals
from obolos.words.review import ReviewWords
from obolos.words.width import width

Names = Mapping[Colour, str | None]

_WIDEST_NAME = 8  # over a column


class Share(NamedTuple):
    """A part of the outcome: it takes the chance from `start` to `end`."""

    name: str
    figure: str
    start: int
    end: int


class Telling:
    """Its arguments are those of an `Audience`."""

    def __init__(
        self,
        review: Review,
        language: Language,
        side: Colour | None = None,
        names: Names | None = None,
        charon: Colour | None = None,
        stored: Sitting | None = None,
    ) -> None:
        self.review, self._language, self._stored = review, language, stored
        self._side = side = side and Colour(side)
        self.words = ReviewWords(language, side)
        self.up = side or Colour.GOLD  # whose chance every percentage is
        self.colours = (self.up, self.up.other)
        self.learners = (side,) if side else self.colours
        self.ledger = Ledger.of(review, self.up)
        self.names = dict(names or {})
        self._own_name = side and self.names.get(side)
        if charon:
            self.names[charon] = self.words.charon
        if side:
            self.names[side] = self.words.you

    @classmethod
    def to(cls, audience: Audience, review: Review, language: Language) -> Telling:
        who = audience.get("side"), audience.get("names"), audience.get("charon")
        return cls(review, language, *who, audience.get("stored"))

    def player(self, colour: Colour) -> str:
        """Such as "You (Gold)", "Circe (Silver)" or "Gold"."""
        name = self.names.get(colour)
        return self.words.playing(name, colour) if name else self.words.player[colour]

    def short_name(self, colour: Colour) -> str:
        """Both players go by their names, or else both by their colours."""
        colours = self.words.player
        names = [self.names.get(each) for each in Colour]
        fit = all(it and it not in colours.values() and width(it) <= _WIDEST_NAME for it in names)
        return str(self.names[colour]) if fit or colour is self._side else colours[colour]

    def players(self) -> str:
        """Nothing, where there are only the colours to name."""
        first, second = map(self.player, self.colours)
        if self._own_name:
            first = self.words.playing(self._own_name, self.up)
        return self.words.against(first, second) if any(self.names.values()) else ""

    def which_game(self) -> str:
        """Such as "Game 3 · does not count · with the tutor". Nothing for a record."""
        if not (game := self._stored):
            return ""
        language, changed = self._language, game.opponent_changed
        said = notes(
            language, game.marks, opponent_changed=changed, counts=game.counts, drawn=False
        )
        counts = [self.words.counts] if game.counts else []
        return " · ".join((game_title(language, game.number, game.dealt), *counts, *said))

    def pair(self) -> str:
        """Who won both legs, if this game was a mirror rematch."""
        if not (totals := self._stored and pair_totals(self._stored)):
            return ""
        names = {colour: self.names.get(colour) or self.words.player[colour] for colour in Colour}
        return pair_result(self._language, totals, names, self._side)

    def headline(self) -> str:
        game = self.review.game
        if game.result is Result.DRAW:
            return self.words.draw(game.score(Colour.GOLD))
        winner = Colour(str(game.result))
        scores = game.score(winner), game.score(winner.other)
        return self.words.wins(winner, self.names.get(winner), *scores)

    def favourite(self) -> str:
        if not (found := favourite(self.review.deal)):
            return self.words.even_deal
        if found.forced:
            return self.words.forced_win(found.colour)
        return self.words.favours(found.colour, found.chance, found.others_chance)

    def lesson(self, colour: Colour, lesson: Lesson) -> list[str]:
        """The bid and the better coin, why, the cost, and the odds where perfect play mixes."""
        words, line = self.words, self.ledger.lines[lesson.round - 1]
        odds = line.round.odds[colour]
        sentences = (
            words.lesson(colour, lesson),
            why(self._language, lesson),
            words.cost_in_points(lesson.points)
            if lesson.by_points
            else words.cost_in_chance(line.cost(colour)),
            words.perfect_play(self.coins(odds)) if len(odds) > 1 else "",
        )
        return [each for each in sentences if each]

    def lessons_note(self) -> str:
        lessons = (each for colour in self.learners for each in self.review.lessons(colour))
        return self.words.by_points_note if any(each.by_points for each in lessons) else ""

    @property
    def swung_widely(self) -> bool:
        """A chance can be given away, handed back and given away again, so a sum can pass 100%."""
        sums = (*map(self.ledger.mistakes, Colour), self.ledger.luck)
        return max(map(abs, sums)) > CERTAIN

    def parts(self) -> list[Share]:
        """The parts, each starting where the one before it ended, and then their sum."""
        words, ledger = self.words, self.ledger
        if self.swung_widely:
            changes = [(words.the_play, ledger.outcome - ledger.deal)]
        else:
            changes = [(words.mistakes_of[each], ledger.mistakes(each)) for each in self.colours]
            changes.append((words.luck, ledger.luck))
        parts = [Share(words.the_deal, words.percent(ledger.deal), 0, ledger.deal)]
        for name, change in changes:
            start = parts[-1].end
            parts.append(Share(name, words.percent(change, signed=True), start, start + change))
        return [*parts, Share(words.the_outcome, words.percent(ledger.outcome), 0, ledger.outcome)]

    def coins(self, odds: Odds) -> str:
        likeliest = sorted(odds, key=odds.__getitem__, reverse=True)
        return self.words.coins([(coin, whole_percent(odds[coin])) for coin in likeliest])

    def change(self, tenths: int, nothing: str) -> str:
        return self.words.percent(tenths, signed=True) if tenths else nothing

    def points(self, round_: int, colour: Colour, written: Callable[[float], str]) -> str:
        """In brackets where the bid was no mistake, and nothing where there are none."""
        reviewed = self.review.rounds[round_ - 1]
        if (points := reviewed.points[colour]) < LEAST_POINTS:
            return ""
        return written(points) if colour in reviewed.lessons else f"({written(points)})"
