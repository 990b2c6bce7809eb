"""Facts as JSON. They are written in the newest format, and read in any.

A stored key is the name of a field, and a stored word is the value of an enum's member. Stores in
the field hold these for good, so renaming one needs a new format and a step in `old_formats.py`.
A new field needs only a default. Once a format has been released, it needs a higher `VERSION` too.
"""

from __future__ import annotations

from typing import Any

from obolos.model.evening import Evening, Seating
from obolos.model.facts import Draft, Fact, Filed, GivenAway, Receipts
from obolos.model.plain import from_plain, to_plain
from obolos.model.players import Roster
from obolos.model.settings import Settings
from obolos.model.sitting import Practice, Sitting
from obolos.model.tags import Enrolment
from obolos.store.old_formats import as_format_3

VERSION = 3

FACTS: dict[str, type[Fact]] = {
    "enrolment": Enrolment,
    "settings": Settings,
    "draft": Draft,
    "game": Sitting,
    "practice": Practice,
    "filed": Filed,
    "seating": Seating,
    "evening": Evening,
    "roster": Roster,
    "grade": GivenAway,
    "receipts": Receipts,
}
_WORDS = {kind: word for word, kind in FACTS.items()}


def encode(fact: Fact) -> dict[str, Any]:
    return {"is": _WORDS[type(fact)], **to_plain(fact)}


def decode(stored: dict[str, Any], version: int) -> Fact:
    """Raises on anything that this format does not have."""
    parts = dict(stored) if version >= 3 else as_format_3(stored)
    return from_plain(FACTS[parts.pop("is")], parts)
