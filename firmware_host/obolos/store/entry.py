"""One save, as one line of text that vouches for itself.

    obolos/3 17 {"store":"9be1f07c…","why":"round","facts":[…],"latest":{…},"games":2} 5d1c0a9e

That is the format, the entry's position in the journal, its body, and a CRC-32 of all three. The
same bytes stand in the database and in the good copy, so an intact entry can be picked out of any
wreck of either. `latest` points back to the newest fact of each kind: the last entry alone leads
to the table's whole memory, with no index to trust.

An entry that passes its checksum is never damage. If it makes no sense, a newer release wrote it.
"""

from __future__ import annotations

import json
import os
import re
import zlib
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple

from obolos.model.effects import Save
from obolos.model.facts import Fact, Filed, Memory, Why
from obolos.model.sitting import Sitting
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
_ROSTER = b'{"is":"roster"'
_START = re.compile(rb"obolos/([0-9]{1,9}) ([0-9]{1,12}) \{")
_ID = re.compile(rb'[^{]*\{"store":"([0-9a-f]+)"')
_ROUND = re.compile(rb'[^[]*"why":"round","facts":\[\{"is":"game","number":([0-9]+),')
_HEAD = re.compile(rb"obolos/[0-9]{1,9} ([0-9]{1,12}) ")


class Body(NamedTuple):
    """The fields' names are the stored keys."""

    store: str | None  # its id. Only a lost entry, and early ones of older formats, have none
    why: str
    facts: list[dict[str, Any]]
    latest: dict[str, int]  # for each kind of fact, the position of the newest one so far
    games: int  # the highest game number in use


@dataclass(frozen=True)
class Entry:
    position: int  # from 1, with no gaps
    line: bytes

    @classmethod
    def written(cls, position: int, body: Body) -> Entry:
        return cls._spelled(VERSION, position, body._asdict())

    @classmethod
    def _spelled(cls, version: int, position: int, keys: dict[str, Any]) -> Entry:
        text = json.dumps(keys, separators=(",", ":")).replace("/", r"\u002f")
        line = f"obolos/{version} {position} {text}".encode()
        return cls(position, b"%s %08x\n" % (line, zlib.crc32(line)))

    @classmethod
    def lost(cls, position: int) -> Entry:
        return cls.written(position, Body(None, LOST, [], {}, 0))

    def followed_by(self, save: Save) -> Entry:
        position, (store, _, _, latest, games) = self.position + 1, self.body
        facts = [codec.encode(fact) for fact in save.facts]
        # Going back frees a number, but a game on paper may have a higher one.
        freed = save.why is Why.BACK and "filed" not in latest
        games = max([0 if freed else games, *_numbers(facts)])
        latest = latest | {fact["is"]: position for fact in facts}
        body = Body(store or new_store_id(), save.why.value, facts, latest, games)
        return Entry.written(position, body)

    @property
    def version(self) -> int:
        return int(self.line[len(b"obolos/") : self.line.index(b" ")])

    @property
    def fingerprint(self) -> int:
        """Tells this entry from any other at its position. An erasure does not change it."""
        if _ROSTER not in self.line:
            return int(self.line[-9:], 16)
        return int(self.naming_only(()).line[-9:], 16)

    def naming_only(self, ids: Container[int]) -> Entry:
        """This entry, in its own format, with all other players taken out of its rosters."""
        if _ROSTER not in self.line:
            return self
        keys = self._keys()
        for roster in (fact for fact in keys["facts"] if fact["is"] == "roster"):
            roster["players"] = [each for each in roster.get("players", []) if each[0] in ids]
        return Entry._spelled(self.version, self.position, keys)

    def game(self, number: int) -> Sitting:
        games = (fact.sitting if isinstance(fact, Filed) else fact for fact in self.facts)
        return [each for each in games if isinstance(each, Sitting) and each.number == number][-1]

    def _keys(self) -> Any:
        return json.loads(self.line[self.line.index(b"{") : self.line.rindex(b" ")].decode())

    @cached_property
    def body(self) -> Body:
        with self._understanding():
            keys = self._keys()
            body = Body(store=None, **keys) if self.version == 1 else Body(**keys)
            kinds = {*body.latest, *(fact["is"] for fact in body.facts)}
            if unknown := kinds - codec.FACTS.keys() or {body.why} - _WHYS:
                raise ValueError(f"unknown word {min(unknown)!r}")
            numbers = (body.games, *body.latest.values(), *_numbers(body.facts))
            if not all(isinstance(number, int) for number in numbers):
                raise TypeError("not a number")
            return body

    @property
    def store(self) -> str | None:
        return match[1].decode() if (match := _ID.match(self.line)) else self.body.store

    @property
    def is_lost(self) -> bool:
        return b'"why":"lost"' in self.line and self.body.why == LOST

    @property
    def round_of(self) -> int | None:
        """The game's number, if this is a round. Most entries are, and this spares parsing them."""
        match = _ROUND.match(self.line)
        return int(match[1]) if match else None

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
            raise NewerStore(
                f"an unknown kind of entry (number {self.position}: {error})"
            ) from error


ORIGIN = Entry.lost(0)  # what the first entry follows; never stored


def _numbers(facts: list[dict[str, Any]]) -> list[int]:
    games = (fact for fact in facts if fact["is"] in ("game", "filed"))
    return [fact.get("sitting", fact)["number"] for fact in games]


def new_store_id() -> str:
    return os.urandom(8).hex()


def following(last: Entry, saves: Sequence[Save]) -> list[Entry]:
    return list(accumulate(saves, Entry.followed_by, initial=last))[1:]


def entries_in(raw: bytes) -> Iterator[Entry]:
    """Every intact entry in these bytes, whatever lies between."""
    if (start := _START.match(raw)) and raw[-10:] == b" %08x\n" % zlib.crc32(raw[:-10]):
        yield _intact(start[1], start[2], raw)  # As a rule they are one entry, and need no search.
        return
    for match in _LINE.finditer(raw):
        if zlib.crc32(match[1]) == int(match[5], 16):
            yield _intact(match[2], match[3], match[0])


def _intact(version: bytes, position: bytes, line: bytes) -> Entry:
    if not 1 <= int(version) <= VERSION:
        raise NewerStore(f"format {int(version)}")
    return Entry(int(position), line)


def positions_in(raw: bytes) -> list[int]:
    """The position that each entry in these bytes claims, intact or not."""
    return [int(position) for position in _HEAD.findall(raw)]


def memory_of(entries: Iterable[Entry]) -> Memory:
    """They may come in any order."""
    memory = Memory()
    for entry in sorted(entries, key=lambda each: each.position):
        for fact in entry.facts:
            memory = memory.with_fact(fact)
    return memory
