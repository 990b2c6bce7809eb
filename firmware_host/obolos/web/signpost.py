"""The page for an address that leads nowhere: it says why, and where to go instead.

It needs no other file, since whoever is refused a page is refused its style sheets too.
"""

from __future__ import annotations

from collections.abc import Sequence

from obolos.web.frame import Anchor
from obolos.web.templates import TEMPLATES, source
from obolos.words.language import Language

STYLE = source("web/signpost.css")


def signpost(language: Language, why: str, anchors: Sequence[Anchor]) -> str:
    return TEMPLATES.get_template("web/signpost.html").render(
        language=language, why=why, anchors=anchors, style=STYLE
    )


def no_such_page(language: Language) -> str:
    return language.gettext("There is no page at this address.")
