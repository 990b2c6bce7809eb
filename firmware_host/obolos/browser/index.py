"""The page's HTML, in a language."""

from __future__ import annotations

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from obolos.browser.windows import Window
from obolos.emulator.opponents import OPPONENTS
from obolos.model.languages import LANGUAGES
from obolos.words.page import PageWords


def _with_bold(sentence: str) -> Markup:
    """<b> is the only markup that a catalogue may bring."""
    return Markup(re.sub("&lt;(/?b)&gt;", r"<\1>", str(escape(sentence))))


_TEMPLATES = Environment(
    loader=PackageLoader("obolos.browser", "web"), autoescape=True, undefined=StrictUndefined
)
_TEMPLATES.filters["with_bold"] = _with_bold


def index_html(window: Window) -> str:
    language, access = window.language, window.access
    words = PageWords(language)
    return _TEMPLATES.get_template("index.html").render(
        _=language.gettext,
        pgettext=language.pgettext,
        language=language.code,
        languages=LANGUAGES,
        title=words.title(window.seat if access.role.has_hand else None),
        root=access.root,
        role=access.role,
        seat=window.seat,
        other_page=access.page(window.seat.other) if window.seat.other in access.seats else None,
        opponents={name: words.opponent(level) for name, level in OPPONENTS.items()},
        script_words=words.for_scripts(),
    )
