"""Saves that wait for the disk, and how they join a store that the table has not seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from obolos.model.effects import Save
from obolos.model.facts import Draft, Fact, Filed, Memory, Why
from obolos.model.seats import BySeat
from obolos.model.sitting import Mark, Sitting


@dataclass
class Backlog:
    believed: Memory  # what the table takes the store to hold
    saves: Sequence[Save] = ()

    @property
    def memory(self) -> Memory:
        """As the table has it."""
        return reduce(Memory.with_fact, _facts(self.saves), self.believed)

    def join(self, stored: Memory, games: int) -> Memory | None:
        """The store turns out to hold this. If that is news, gives the memory to start again from.

        What is stored stands, and the games that were played meanwhile follow it.
        """
        if stored == self.believed:
            return None
        self.believed, self.saves = stored, list(_kept(self, stored, games))
        return self.memory


def _kept(backlog: Backlog, stored: Memory, games: int) -> Iterator[Save]:
    table, believed = backlog.memory, backlog.believed
    if table.enrolment.tags and not stored.enrolment.tags:
        yield Save(Why.ENROL, (table.enrolment, Draft()))
    same_players = stored.roster == believed.roster  # Otherwise an id may mean somebody else.
    if same_players and table.roster != stored.roster:
        yield Save(Why.PLAYERS, (table.roster,))
    for game in _played(backlog.saves):
        resumed = stored.sitting == believed.sitting and stored.sitting
        if resumed and resumed.number == game.number:
            number = game.number
        else:
            number = games = games + 1
        ids = game.player_ids if same_players else BySeat()
        game = replace(game, number=number, player_ids=ids, evening=stored.evening.number)
        if Mark.PAPER in game.marks:
            yield Save(Why.FILED, (Filed(game, last_paper=number),))
        else:
            yield Save(Why.ROUND, (game,))


def _played(saves: Sequence[Save]) -> list[Sitting]:
    """Each new game as it last stood. The table deals by itself, so a deal alone is no game."""
    games: dict[int, Sitting] = {}
    for fact in _facts(saves):
        if isinstance(fact, Sitting):
            games[fact.number] = fact
        elif isinstance(fact, Filed) and (
            fact.sitting.number in games or Mark.PAPER in fact.sitting.marks
        ):
            games[fact.sitting.number] = fact.sitting
    return [game for _, game in sorted(games.items()) if game.begun]


def _facts(saves: Sequence[Save]) -> list[Fact]:
    return [fact for save in saves for fact in save.facts]
