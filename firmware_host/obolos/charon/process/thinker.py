"""What the solver does next. It works in short steps, so that urgent work never waits for long."""

from __future__ import annotations

from obolos.charon import levels
from obolos.charon.findings import Review, ReviewedRound
from obolos.charon.hindsight import reviewed_round
from obolos.charon.mistakes import lessons_for_each_coin
from obolos.charon.process.worklist import Advice, Answer, Report, Worklist
from obolos.charon.solver.objective import Objective
from obolos.charon.solver.position import Position
from obolos.charon.solver.solution import Solution
from obolos.model.effects import AskCharon, AskTutor
from obolos.model.events import Tutored
from obolos.rules import ROUNDS, Deal, Game


class Thinker:
    """Work that has to give way is kept, for as long as its deal is on the worklist."""

    def __init__(self) -> None:
        self._solutions: dict[Deal, Solution] = {}  # each from its deal's first round
        self._shortcut: Solution | None = None  # from a later round of the game on the table
        self._advised: AskCharon | None = None  # the latest that was sent odds for the margin
        self._reviewed: dict[Game, list[ReviewedRound]] = {}  # so far

    def step(self, worklist: Worklist) -> Report:
        self._forget_all_but(worklist)
        if worklist.ask:
            return Report(self._advise(worklist.ask))
        if worklist.tutor:
            return Report(self._tutor(worklist.tutor))
        if worklist.review:
            return Report(self._review(worklist.review))
        if worklist.deal and not _advance(self._whole(worklist.deal), Game(worklist.deal)):
            return Report()
        if worklist.old_game:
            return Report(self._review(worklist.old_game))
        return Report(idle=True)

    def _advise(self, ask: AskCharon) -> Answer | None:
        """The margin comes first: it is the answer in a hurry, and it breaks the win's ties."""
        margin = self._whole(ask.game.deal).by_margin
        if not _advance(margin, ask.game):
            return None
        for_win = levels.OBJECTIVES[ask.level] == Objective.WIN
        solution = self._quickest_for(ask.game) if for_win else margin
        if not solution.knows(ask.game):
            if ask == self._advised:
                solution.step()
                return None
            solution, self._advised = margin, ask
        return Advice(ask, solution.objective, solution.odds(ask.colour, ask.game))

    def _tutor(self, ask: AskTutor) -> Answer | None:
        solution = self._quickest_for(ask.game)
        if not _advance(solution, ask.game):
            return None
        odds = solution.odds(ask.colour, ask.game)
        lessons = lessons_for_each_coin(solution, ask.game, ask.colour)
        return Tutored(ask.game, ask.colour, tuple(odds.items()), lessons)

    def _review(self, game: Game) -> Answer | None:
        solution = self._whole(game.deal)
        if not _advance(solution, solution.start):
            return None
        rounds = self._reviewed.setdefault(game, [])
        rounds.append(reviewed_round(solution, game, len(rounds)))
        return Review(game, tuple(self._reviewed.pop(game))) if len(rounds) == ROUNDS else None

    def _whole(self, deal: Deal) -> Solution:
        return self._solutions.setdefault(deal, Solution(Game(deal), Objective.WIN))

    def _quickest_for(self, game: Game) -> Solution:
        """For the win: a solve that is under way, unless it is less work to begin at this round."""

        def work_left(solution: Solution) -> float:
            if solution.knows(game):
                return 0
            return (1 - solution.share_done()) * Position.of(solution.start).pairs_to_come

        whole = self._whole(game.deal)
        begun = [each for each in (whole, self._shortcut) if each and each.covers(game)]
        quickest = min(*begun, whole.narrowed_to(game), key=work_left)
        self._shortcut = None if quickest is whole else quickest
        return quickest

    def _forget_all_but(self, worklist: Worklist) -> None:
        """A solved deal takes up to 50 MB, so no more than two are kept."""
        game = worklist.review or worklist.old_game
        deals = worklist.deal, game and game.deal
        self._solutions = {deal: each for deal, each in self._solutions.items() if deal in deals}
        self._reviewed = {each: so_far for each, so_far in self._reviewed.items() if each == game}
        if self._shortcut and self._shortcut.start.deal != worklist.deal:
            self._shortcut = None


def _advance(solution: Solution, game: Game) -> bool:
    """True if it knows this position, for the margin too. If not, it takes one step to that end."""
    for each in (solution.by_margin, solution):
        if not each.knows(game):
            each.step()
            return False
    return True
