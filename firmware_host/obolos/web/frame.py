"""What stands round the scoreboard's pages and a review: the name, the links and the switch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from obolos.model.languages import LANGUAGES
from obolos.words.language import Language


class Anchor(NamedTuple):
    label: str
    address: str


def frame(language: Language, anchors: Sequence[Anchor], root: str = "") -> dict[str, object]:
    """The values for a template that extends frame.html. The files' addresses start with `root`."""
    return {
        "_": language.gettext,
        "pgettext": language.pgettext,
        "language": language,
        "languages": LANGUAGES,
        "anchors": anchors,
        "root": root,
    }
