"""A club's years of games, written straight as a backup, since saving each round takes minutes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from obolos.emulator.pieces import PRINTED
from obolos.model.evening import Evening
from obolos.model.facts import Fact, GivenAway, Why
from obolos.model.players import MYTHS
from obolos.model.seats import BySeat
from obolos.model.sitting import Played, Sitting
from obolos.rules import COINS, ROUNDS, Deal, Game
from obolos.store.codec import encode
from obolos.store.entry import Body, Entry
from tests.support.club import roster

NAMES = [f"{MYTHS[n % len(MYTHS)]} of Knossos {n + 1}" for n in range(200)]
_AN_EVENING = 20  # games


def write(file: Path, games: int, players: int) -> None:
    """Each game has a row of its own, two players drawn at random, and its review."""
    latest: dict[str, int] = {}
    with file.open("wb") as backup:
        for position, (why, number, facts) in enumerate(_saves(games, players), 1):
            latest |= {fact["is"]: position for fact in facts}
            body = Body("0b0105c0ffee0003", why, facts, latest, number)
            backup.write(Entry.written(position, body).line)


def _saves(games: int, players: int) -> Iterator[tuple[Why, int, list[dict[str, Any]]]]:
    luck = Random(games + players)
    start: tuple[Fact, ...] = PRINTED, roster(NAMES[:players])
    yield Why.IMPORT, 0, [*map(encode, start)]
    for number in range(1, games + 1):
        coins = [*zip(*(luck.sample(range(ROUNDS), ROUNDS) for _ in range(2)), strict=True)]
        evening = Evening(1 + (number - 1) // _AN_EVENING, 1_640_000_000 + 15_000 * number, True)
        sitting = Sitting(
            number,
            game := Game(Deal.shuffled(luck), tuple((COINS[g], COINS[s]) for g, s in coins)),
            tuple(Played(PRINTED.tags[g].uid, PRINTED.tags[ROUNDS + s].uid) for g, s in coins),
            player_ids=BySeat(*luck.sample(range(1, players + 1), 2)),
            evening=evening.number,
            date=evening.date,
        )
        whole = encode(sitting)
        for done in range(ROUNDS + 1):
            so_far = {"game": whole["game"] | {"bids": game.bids[:done]}}
            facts = [whole | so_far | {"played": whole["played"][:done]}]
            yield Why.ROUND if done else Why.DEAL, number, facts
        points = GivenAway(game, *(round(luck.uniform(0, 30), 3) for _ in range(2)))
        yield Why.GIVEN_AWAY, number, [encode(points), encode(evening)]
