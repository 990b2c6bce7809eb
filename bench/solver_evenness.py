"""How well turning cards evens a shuffled row: `python -m bench.solver_evenness [DEALS]`.

It exits with 1 unless 90% of the rows end within 60/40.
"""

from __future__ import annotations

import sys
from collections import Counter
from random import Random
from statistics import fmean, median

from obolos.charon import solve
from obolos.charon.chances import chance
from obolos.model.evenness import cards_to_turn, evened
from obolos.rules import Deal


def main(count: int = 200) -> int:
    rng = Random(13)
    deals = [Deal.shuffled(rng) for _ in range(count)]
    turned = Counter(len(cards_to_turn(deal)) for deal in deals)
    print(f"{count} shuffles; rows by the cards turned: {dict(sorted(turned.items()))}", flush=True)
    favourites = [chance(abs(solve(evened(deal)).value())) for deal in deals]
    print(f"the favourite's chance: median {median(favourites):.1%}, worst {max(favourites):.1%}")
    share = fmean(each <= 0.6 for each in favourites)
    print(f"within 60/40: {share:.1%}   target ≥ 90%  {'ok' if share >= 0.9 else 'MISSED'}")
    return int(share < 0.9)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
