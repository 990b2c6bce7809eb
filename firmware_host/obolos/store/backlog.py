"""Saves that wait for the disk, and how they join a store that the table has not seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from functools import reduce
from typing import TypeGuard

from obolos.model.effects import Save
from obolos.model.facts import Draft, Fact, Memory, Setup, Why
from obolos.model.players import NOBODY, BadPlayer, Roster
from obolos.model.seats import SEATS, BySeat
from obolos.model.settings import Settings
from obolos.model.sitting import Sitting
from obolos.model.tags import BadEnrolment, Enrolment


class Backlog:
    def __init__(self, believed: Memory) -> None:
        self._saves: list[Save] = []
        self._believed: Memory | None = believed  # to be in the store; None once we have written
        self._shift = 0  # from the table's game numbers to the store's

    def __bool__(self) -> bool:
        return bool(self._saves)

    def add(self, saves: Sequence[Save]) -> None:
        self._saves += saves

    def as_stored(self) -> list[Save]:
        return [Save(save.why, tuple(map(self._numbered, save.facts))) for save in self._saves]

    def written(self) -> None:
        self._saves, self._believed = [], None

    def join(self, stored: Memory, games: int) -> Memory | None:
        """The store turns out to hold this. Gives the memory to start again from, if any."""
        believed = self._believed
        if believed is None or believed == stored:
            return None
        self._believed = stored
        if not any(map(_is_play, self._saves)):
            self._saves = list(_deliberate(self._saves, believed, stored))
            return reduce(Memory.with_fact, _facts(self._saves), stored)
        if stored.sitting != believed.sitting:
            first = min(fact.number for fact in _facts(self._saves) if _is_game(fact))
            self._shift = max(0, games + 1 - first)
        if stored.enrolment.tags and not believed.enrolment.tags:
            self._saves = [
                Save(save.why, facts)
                for save in self._saves
                if (facts := tuple(_kept(f, stored.enrolment) for f in save.facts if _counts(f)))
            ]
        self._saves = [
            Save(save.why, tuple(_among(f, believed.roster, stored.roster) for f in save.facts))
            for save in self._saves
        ]
        return None

    def _numbered(self, fact: Fact) -> Fact:
        return _shifted(fact, self._shift) if self._shift and _is_game(fact) else fact


def _facts(saves: list[Save]) -> list[Fact]:
    return [fact for save in saves for fact in save.facts]


def _is_game(fact: Fact) -> TypeGuard[Sitting]:
    return isinstance(fact, Sitting)


def _shifted(sitting: Sitting, by: int) -> Sitting:
    previous = sitting.previous and _shifted(sitting.previous, by)
    return replace(sitting, number=sitting.number + by, previous=previous)


def _is_play(save: Save) -> bool:
    """The table deals and starts the wiring check by itself. Only people bid."""
    return any(_is_game(fact) and (fact.begun or save.why is Why.UNDO) for fact in save.facts)


def _deliberate(saves: list[Save], believed: Memory, stored: Memory) -> Iterator[Save]:
    """What people did short of playing, done over again to what the store holds."""
    for save in saves:
        for fact in save.facts:
            if isinstance(fact, Enrolment):
                yield Save(save.why, (_kept(fact, stored.enrolment),))
            elif isinstance(fact, Roster):
                yield Save(save.why, (_among(fact, believed.roster, stored.roster),))
            elif isinstance(fact, Settings) and save.why is Why.SETTINGS:
                now = {field.name: getattr(fact, field.name) for field in fields(fact)}
                changed = {k: v for k, v in now.items() if v != getattr(believed.settings, k)}
                yield Save(save.why, (replace(stored.settings, **changed),))


def _among(fact: Fact, believed: Roster, stored: Roster) -> Fact:
    """Newcomers join the stored players. The ids that they were given may be others' there."""
    if believed == stored:
        return fact
    if isinstance(fact, Roster):
        for player in (each for each in fact.players if each.id not in believed.by_id):
            with suppress(BadPlayer):  # the store has that name or token already
                stored = stored.including(replace(player, id=stored.last_id + 1))
        return stored
    if isinstance(fact, Sitting):
        ids = (fact.player_ids[seat] for seat in SEATS)
        return replace(
            fact, player_ids=BySeat(*(n if n in believed.by_id else NOBODY for n in ids))
        )
    return fact


def _counts(fact: Fact) -> bool:
    """A first boot that began only because the enrolment could not be read is not resumed."""
    return not (isinstance(fact, Draft) and fact.setup in (Setup.WIRING, Setup.COINS))


def _kept(fact: Fact, stored: Enrolment) -> Fact:
    """Coins enrolled meanwhile are the ones on the table. The rest of the stored set stays."""
    if isinstance(fact, Enrolment) and not fact.cards:
        with suppress(BadEnrolment):  # a card's tag has become a coin
            return Enrolment(fact.coins + stored.cards) if fact.tags else stored
    return fact
