"""What the solver says of shuffled deals: `python -m bench.solver_survey [DEALS]`."""

from __future__ import annotations

import sys
from random import Random

import numpy as np

from obolos.charon import solve
from obolos.charon.stock import FAIR
from obolos.rules import CARDS, Colour, Deal


def main(count: int = 400) -> None:
    rng = Random(6)
    deals = [Deal.shuffled(rng) for _ in range(count)]
    margin = np.array([solve(deal, "margin").value() for deal in deals])
    win = np.array([solve(deal, "win").value() for deal in deals])
    favourite = (1 + abs(win)) / 2

    print(f"{count} shuffled deals; a draw counts as half a win; ± is one standard error")
    print(f"median favourite's chance  {np.median(favourite):.1%}")
    print(
        f"median |margin|            {np.median(abs(margin)):.1f}, at most {max(abs(margin)):.1f}"
    )
    for name, which in {
        "fair": abs(win) <= FAIR,
        "within 60/40": favourite <= 0.6,
        "beyond 75/25": favourite > 0.75,
        "beyond 90/10": favourite > 0.9,
        "forced wins": favourite == 1,
    }.items():
        print(f"{name:<26} {which.mean():.1%} ± {which.std() / count**0.5:.1%}")

    # +1 where a card faces Gold, −1 where it faces Silver; lowest card first.
    faces = np.array(
        [
            [1 if card.faces == Colour.GOLD else -1 for card in sorted(deal, key=lambda c: c.value)]
            for deal in deals
        ]
    )
    seven = (1 + win * faces.sum(axis=1)) / 2
    print(f"chance when facing seven   {seven.mean():.1%} ± {seven.std() / count**0.5:.1%}")
    two = (1 + win * faces[:, 0]) / 2
    print(f"chance when facing the 2   {two.mean():.1%} ± {two.std() / count**0.5:.1%}")

    half = count // 2
    weights = np.linalg.lstsq(faces[:half], margin[:half], rcond=None)[0]
    guess = faces[half:] @ weights
    explained = 1 - np.mean((margin[half:] - guess) ** 2) / margin[half:].var()
    print("points that facing a card adds to your margin, fitted on half of the deals:")
    print("  " + "  ".join(f"{card}: {w:+.1f}" for card, w in zip(CARDS, weights, strict=True)))
    print(f"  on the other half it explains {explained:.1%} of the margin's variance,")
    print(f"  and names the favourite in {np.mean(guess * win[half:] < 0):.1%} of deals")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
