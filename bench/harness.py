"""How long a whole game takes in `obolos.testing`, on virtual time: `python -m bench.harness`."""

import sys
import time
from random import Random

from bench.table import Row
from obolos.rules import COINS
from obolos.testing import open_table

GAMES = 9


def game(seed: int) -> float:
    """Seconds from opening the table to closing it. Each row is new, so its pictures are too."""
    luck, began = Random(seed), time.perf_counter()
    with open_table(seed=seed) as table:
        hands = (luck.sample(COINS, len(COINS)) for _ in table.players)
        for gold, silver in zip(*hands, strict=True):
            table.gold.bids(gold)
            table.silver.bids(silver)
        assert table.game.finished
    return time.perf_counter() - began


def main() -> int:
    first, *_ = seconds = [game(seed) for seed in range(GAMES)]
    detail = f"the median of {GAMES}; the first took {first:.2f} s"
    print(
        row := Row("A whole game on virtual time", sorted(seconds)[GAMES // 2], 0.5, " s", detail)
    )
    return 0 if row.met else 1


if __name__ == "__main__":
    sys.exit(main())
