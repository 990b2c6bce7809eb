"""The page's HTML, in a language."""

from __future__ import annotations

from obolos.browser.windows import Window
from obolos.emulator.opponents import OPPONENTS
from obolos.model.languages import LANGUAGES
from obolos.web.templates import TEMPLATES
from obolos.words.page import PageWords


def index_html(window: Window) -> str:
    language, access = window.language, window.access
    words = PageWords(language)
    return TEMPLATES.get_template("browser/web/index.html").render(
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
