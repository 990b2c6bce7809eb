"""The page's HTML, in a language."""

from __future__ import annotations

from obolos.browser.opponents import OPPONENTS
from obolos.browser.windows import Window
from obolos.model.languages import LANGUAGES
from obolos.model.settings import SWITCHES
from obolos.rules import CARDS, COINS, Colour
from obolos.table.actions import ACTIONS
from obolos.web.templates import TEMPLATES
from obolos.words.page import PageWords
from obolos.words.wording import label

_LABELLED = ("mirror", "hear-the-tutor")  # the buttons that read as the table's own items do


def index_html(window: Window, template: str) -> str:
    language, access = window.language, window.access
    words = PageWords(language)
    return TEMPLATES.get_template(f"browser/web/{template}").render(
        _=language.gettext,
        pgettext=language.pgettext,
        language=language.code,
        languages=LANGUAGES,
        title=words.title(window.seat if window.has_hand else None),
        root=access.root,
        role=access.who,
        labels={key: label(language, ACTIONS[key].label()) for key in _LABELLED},
        switches={name: it.on_page for name, it in SWITCHES.items() if it.on_page},
        seat=window.seat,
        other_page=access.page(window.seat.other) if window.seat.other in access.seats else None,
        opponents={name: words.opponent(level) for name, level in OPPONENTS.items()},
        words=words,
        colours=list(Colour),
        cards=CARDS,
        coins=COINS,
        script_words=words.for_scripts(),
    )
