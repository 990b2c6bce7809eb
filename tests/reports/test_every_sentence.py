"""The pseudo-language shows that all that a review says has been through the catalogue."""

import re
from gettext import NullTranslations
from html.parser import HTMLParser
from itertools import product

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from hardware.art import rules_card
from obolos.reports.review_html import Retry, as_html
from obolos.reports.review_text import as_text
from obolos.rules import Colour
from obolos.words import lessons
from obolos.words import review as words
from obolos.words.language import PSEUDO, PSEUDO_CLOSES, PSEUDO_OPENS, Language

SPOKEN = {"alt", "title", "placeholder", "label", "aria-label", "aria-description"}
TRANSLATED = re.compile(f"{PSEUDO_OPENS}[^{PSEUDO_OPENS}{PSEUDO_CLOSES}]*{PSEUDO_CLOSES}")
CARD = re.compile(r"\b\d+[GS]\b")  # written alike in every language
RETRY = Retry(lambda round_, colour: "/")


@pytest.fixture(scope="module")
def every_kind(made_up):
    odds = {3: 0.6, 9: 0.399, 5: 0.001}
    kinds = [
        made_up("gold", deal=1),
        made_up("silver", deal=0),
        made_up("draw", deal=0.5, slips=Colour, cost=0.0001, points=2.0),
        made_up("gold", deal=0.6, slips=Colour, odds=odds),
        made_up("silver", deal=0.4, slips=[Colour.SILVER], cost=0.7),
    ]
    readers = [
        {},
        {"names": dict.fromkeys(Colour, "42")},
        {"side": Colour.GOLD, "charon": Colour.SILVER, "progress": [3.0, 1.5], "unreviewed": 2},
    ]
    return list(product(kinds, readers))


def texts_of(html):
    texts = []
    parser = HTMLParser()
    parser.handle_data = texts.append
    parser.handle_starttag = lambda tag, attributes: texts.extend(
        value for name, value in attributes if name in SPOKEN
    )
    style = re.search("<style>.*</style>", html, re.DOTALL)[0]
    assert not re.search(r"\bcontent:", style)
    parser.feed(html.replace(style, "").replace("<br>", " "))
    return texts


def missed(text):
    """Words outside the brackets, and unaccented ones that were put into a blank."""
    unaccented = re.findall(r"\w*[aeiouy]\w*", text, re.ASCII | re.IGNORECASE)
    while TRANSLATED.search(text):
        text = TRANSLATED.sub("", text)
    return unaccented + re.findall(r"[^\W\d]+", CARD.sub("", text))


def test_the_text_misses_no_sentence(every_kind):
    for found, reader in every_kind:
        assert missed(as_text(found, PSEUDO, **reader)) == []


def test_the_page_misses_no_sentence(every_kind):
    for found, reader in every_kind:
        texts = texts_of(as_html(found, PSEUDO, retry=RETRY, **reader))
        assert len(texts) > 200
        assert [word for text in texts for word in missed(text)] == []


class Listener(NullTranslations):
    def __init__(self):
        super().__init__()
        self.heard = set()

    def gettext(self, message):
        self.heard.add(message)
        return message

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, count):
        return self.gettext(one)


def test_those_reviews_say_just_the_sentences_that_babel_finds(every_kind):
    language = Language("en", listener := Listener())
    for found, reader in every_kind:
        as_text(found, language, **reader)
        as_html(found, language, retry=RETRY, **reader)
    words.table_stopped(language)
    words.review_failed(language)
    reasons = {
        m for _, m, _, _ in extract_from_file("python", lessons.__file__, {"translatable": None})
    }
    extracted = extract_from_file("python", words.__file__)
    assert listener.heard - reasons == {
        m if isinstance(m, str) else m[0] for _, m, _, _ in extracted
    }


@pytest.mark.parametrize("module", [words, lessons, rules_card])
def test_every_sentence_reaches_a_translator_with_its_note(module):
    """Babel drops a comment that stands inside the call's brackets."""
    keywords = DEFAULT_KEYWORDS | {"translatable": None}
    found = extract_from_file("python", module.__file__, keywords, ["Translators:"])
    assert found and [sentence for _, sentence, notes, _ in found if not notes] == []
