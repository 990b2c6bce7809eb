"""One save, as one line of text that vouches for itself.

    obolos/2 17 {"store":"9be1f07c","why":"round","facts":[…],"latest":{…},"games":2} 5d1c0a9e

That is the format, the entry's place in the journal, its body, and a CRC-32 of all three. The
same bytes stand in the database and in the good copy, so an intact entry can be picked out of any
wreck of either. `latest` points back to the newest fact of each kind: the last entry alone leads
to the table's whole memory, with no index to trust.

An entry that passes its checksum is never damage. If it makes no sense, a newer release wrote it.
"""

from __future__ import annotations

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from obolos.model.effects import Save
from obolos.model.facts import Fact, Memory, Why
from obolos.rules import ObolosError
from obolos.store import codec
from obolos.store.codec import VERSION
from obolos.store.errors import NewerStore

# The store's own reasons, beside those of `Why`.
LOST = "lost"  # stands in for an entry that damage destroyed
RESTORED = "restored"
_WHYS = {*Why, LOST, RESTORED}

LONGEST = 131_072  # bytes: a full roster, with every name as long as it can be

# No body holds a slash, so the stump of one entry never swallows the next.
_LINE = re.compile(rb"(obolos/([0-9]{1,9}) ([0-9]{1,12}) (\{[ -.0-~]*\})) ([0-9a-f]{8})\n")
_HEAD = re.compile(rb"obolos/[0-9]{1,9} ([0-9]{1,12}) ")


class Body(NamedTuple):
    """The fields' names are the stored keys."""

    store: str | None  # the same in all of a store's entries, from its first game in format 2 on
    why: str
    facts: list[dict[str, Any]]
    latest: dict[str, int]  # for each kind of fact, the place of the newest one so far
    games: int  # the highest game number in use


@dataclass(frozen=True)
class Entry:
    place: int  # from 1, with no gaps
    line: bytes

    @classmethod
    def written(cls, place: int, body: Body) -> Entry:
        text = json.dumps(body._asdict(), separators=(",", ":")).replace("/", r"\u002f")
        line = f"obolos/{VERSION} {place} {text}".encode()
        return cls(place, b"%s %08x\n" % (line, zlib.crc32(line)))

    @classmethod
    def lost(cls, place: int) -> Entry:
        return cls.written(place, Body(None, LOST, [], {}, 0))

    def followed_by(self, save: Save) -> Entry:
        place, (store, _, _, latest, games) = self.place + 1, self.body
        facts = [codec.encode(fact) for fact in save.facts]
        if numbers := _numbers(facts):
            games = max(numbers) if save.why is Why.BACK else max(games, *numbers)
            # Tags and a shuffle tell stores apart, and the same saves still give the same bytes.
            store = store or f"{zlib.crc32(self.line + json.dumps(facts).encode()):08x}"
        latest = latest | {fact["is"]: place for fact in facts}
        return Entry.written(place, Body(store, save.why.value, facts, latest, games))

    @property
    def version(self) -> int:
        return int(self.line[len(b"obolos/") : self.line.index(b" ")])

    @property
    def checksum(self) -> int:
        return int(self.line[-9:], 16)

    @cached_property
    def body(self) -> Body:
        with self._understanding():
            keys = json.loads(self.line[self.line.index(b"{") : self.line.rindex(b" ")])
            body = Body(store=None, **keys) if self.version == 1 else Body(**keys)
            kinds = {*body.latest, *(fact["is"] for fact in body.facts)}
            if unknown := kinds - codec.FACTS.keys() or {body.why} - _WHYS:
                raise ValueError(f"unknown word {min(unknown)!r}")
            numbers = (body.games, *body.latest.values(), *_numbers(body.facts))
            if not all(isinstance(number, int) for number in numbers):
                raise TypeError("not a number")
            return body

    @property
    def numbers(self) -> list[int]:
        """The games that this entry holds. Far cheaper than `facts`."""
        return _numbers(self.body.facts)

    @cached_property
    def facts(self) -> tuple[Fact, ...]:
        stored = self.body.facts
        with self._understanding():
            return tuple(codec.decode(fact, self.version) for fact in stored)

    @contextmanager
    def _understanding(self) -> Iterator[None]:
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError, ObolosError) as error:
            raise NewerStore(f"an unknown kind of entry (number {self.place}: {error})") from error


ORIGIN = Entry.lost(0)  # what the first entry follows; never stored


def _numbers(facts: list[dict[str, Any]]) -> list[int]:
    return [fact["number"] for fact in facts if fact["is"] == "game"]


def entries_in(raw: bytes) -> Iterator[Entry]:
    """Every intact entry in these bytes, whatever lies between."""
    for match in _LINE.finditer(raw):
        if zlib.crc32(match[1]) == int(match[5], 16):
            if int(match[2]) not in range(1, VERSION + 1):
                raise NewerStore(f"format {int(match[2])}")
            yield Entry(int(match[3]), match[0])


def places_in(raw: bytes) -> list[int]:
    """The place that each entry in these bytes claims, intact or not."""
    return [int(place) for place in _HEAD.findall(raw)]


def memory_of(entries: Iterable[Entry]) -> Memory:
    """They may come in any order."""
    memory = Memory()
    for entry in sorted(entries, key=lambda each: each.place):
        for fact in entry.facts:
            memory = memory.with_fact(fact)
    return memory
