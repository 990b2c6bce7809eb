"""The model's standings, worked out as docs/club.md tells. It too shares no code with obolos."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from tests.walk.model import SEATS

CHARON = {"easy": 1396, "medium": 1500, "simple": 1581, "hard": 1613, "perfect": 1717}
OUTCOMES = {1: "wins", 0.5: "draws", 0: "losses"}


@dataclass
class Standing:
    rating: float = 1500
    change: float = 0
    outcomes: Counter = field(default_factory=Counter)
    against: dict = field(default_factory=lambda: defaultdict(Counter))  # a person, or a level


def standings(games, listed=lambda game: True):
    """By person, removed ones too. Every game moves the ratings, and the listed ones the rest."""
    of = defaultdict(Standing)
    for game in (each for each in games if each.counts):
        sides = [game.players[s] if s in game.people else game.charon.level for s in SEATS]
        before = [CHARON.get(side) or (side and of[side].rating) for side in sides]
        for seat in (each for each in game.people if sides[each]):
            result = 0.5 if game.winner is None else int(game.winner == seat)
            own, rival, move = of[sides[seat]], sides[1 - seat], 0
            if rival:
                move = 32 * (result - 1 / (1 + 10 ** ((before[1 - seat] - before[seat]) / 400)))
            own.rating += move
            if listed(game):
                own.change += move
                own.outcomes[OUTCOMES[result]] += 1
                own.against[rival][OUTCOMES[result]] += 1
    return of
