"""A best response to the solver's strategy over a whole deal.

It knows the rules, hands and forced wins for itself. From the solver it takes only the strategy:
the equilibrium of each round's matrix of stored values. The tests do the same through
`Solution.odds`, one position at a time, which is too slow for more than the last rounds.

A hand is a number: a bit for each coin from 2 to 9, plus 256 for each 10.
A position is a number too, made of both hands and Gold's lead.
"""

from __future__ import annotations

from functools import cache
from itertools import product

import numpy as np

from obolos.charon import Objective, solve
from obolos.charon.solver import matrix
from obolos.charon.solver.matrix import Ints
from obolos.charon.solver.position import Position
from obolos.charon.solver.single import Floats
from obolos.charon.solver.table import ValueTable
from obolos.charon.solver.win import WinTable
from obolos.rules import Card, Colour, Deal, Game

EVEN_DEAL = Deal.parse("10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S")

HANDS, LEADS = 1536, 512
SHAPE = HANDS, HANDS, LEADS
ZERO = LEADS // 2
COIN = np.arange(2, 11)
STEP = 1 << np.arange(9)
HOLDS = np.array([[hand & step > 0 for step in STEP[:8]] + [hand > 255] for hand in range(HANDS)])
CHOICES = np.argsort(~HOLDS, axis=1, kind="stable")  # the coins held come first
WIDTH = HOLDS.sum(axis=1)


@cache
def coins(hand: int) -> tuple[int, ...]:
    return (*(coin for coin in range(2, 10) if hand >> coin - 2 & 1), *[10] * (hand >> 8))


def gains(card: Card) -> Ints:
    gold, silver = COIN[:, None], COIN[None, :]
    gold_takes = gold >= silver if card.faces == Colour.GOLD else gold > silver
    return np.where(gold_takes, silver - card.value, card.value - gold)


def sure_leads(deal: Deal, us: int) -> Ints:
    """By hands: what we can add to our lead even if each bid of ours is seen before the answer."""
    sure = np.zeros((HANDS, HANDS), dtype=np.intp)
    size = np.array([len(coins(hand)) for hand in range(HANDS)])
    for left, card in enumerate(reversed(deal.cards), start=1):
        hands, gain = np.flatnonzero(size == left), us * gains(card)
        after = np.where(HOLDS[hands], hands[:, None] - STEP, 0)
        total = sure[after[:, None, :, None], after[None, :, None, :]] + gain
        gold_holds, silver_holds = HOLDS[hands][:, None, :, None], HOLDS[hands][None, :, None, :]
        ours, theirs = (gold_holds, silver_holds)[::us]
        total = np.where(ours, np.where(theirs, total, 999), -999)
        sure[np.ix_(hands, hands)] = total.min(axis=3 if us > 0 else 2).max(axis=2)
    return sure


def guarantee(table: ValueTable, sure: dict[int, Ints], colour: Colour) -> float:
    """What `colour` gets, by the solver's strategy, against the best response. High is good."""
    us, for_win = 1 if colour == Colour.GOLD else -1, isinstance(table, WinTable)
    game = table.game
    start = Position.of(game)
    hands = [sum(1 << coin - 2 for coin in hand) for hand in start[:2]]
    front = np.array([np.ravel_multi_index((*hands, ZERO + start.lead * for_win), SHAPE)])

    rounds = []
    for left, card in reversed([*enumerate(game.deal.cards[::-1][: start.rounds_left])]):
        gold, silver, _ = np.unravel_index(front, SHAPE)
        steps = gains(card) * for_win - (STEP[:, None] * HANDS + STEP) * LEADS
        groups = []
        for m, n in product(range(1, 10), repeat=2):
            if (members := np.flatnonzero((WIDTH[gold] == m) & (WIDTH[silver] == n))).size:
                bids = CHOICES[gold[members], :m].T[:, None], CHOICES[silver[members], :n].T
                paid = (gains(card) * (not for_win))[bids].astype(np.int8)
                groups.append((members, front[members] + steps[bids], paid))
        following = np.unique(np.concatenate([[], *(g[1].ravel() for g in groups)])).astype(np.intp)
        gold, silver, lead = np.unravel_index(following, SHAPE)
        lead = lead - ZERO
        stored = table.values(left, gold, silver, lead)

        # The search ends at a forced win: theirs is the worst for us, and ours we keep.
        result, going = np.zeros(len(following)), np.ones(len(following), dtype=bool)
        for side, leads in sure.items():
            forced = side * lead + leads[gold, silver] > 0
            assert (stored[forced] == side).all()
            result[forced], going[forced] = side * us, False
        reached = np.zeros_like(going)
        plays = []
        for members, after, paid in groups:
            indices = following.searchsorted(after).astype(np.int32)
            if us < 0:
                indices, paid = indices.transpose(1, 0, 2), -paid.transpose(1, 0, 2)
            games = us * stored[indices] + paid
            odds: Floats = matrix.equilibria(games, games.min(), games.max())[1]
            reached[indices.transpose(0, 2, 1)[odds > 0]] = True
            plays.append((members, indices, paid, odds))
        rounds.append((len(front), plays, result, going & reached))
        front = following[going & reached]

    worth = np.zeros(len(front))
    for count, plays, result, searched in reversed(rounds):
        result[searched], worth = worth, np.empty(count)
        for members, indices, paid, odds in plays:
            worth[members] = (odds[:, None] * (result[indices] + paid)).sum(axis=0).min(axis=0)
    return float(worth[0]) + us * start.lead * (not for_win)


def gain_of_best_response(game: Game, objective: Objective) -> float:
    """The most that either side's best response takes beyond the value."""
    solution, for_win = solve(game, objective), objective == Objective.WIN
    to_gold, table = solution.value() * (1 if for_win else -1), solution._tables[objective]
    sure = {side: sure_leads(game.deal, side) for side in (1, -1) if for_win}
    return max(
        abs(to_gold - guarantee(table, sure, Colour.GOLD)),
        abs(-to_gold - guarantee(table, sure, Colour.SILVER)),
    )
