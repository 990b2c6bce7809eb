"""A language: English sentences go in, and its own come out with their blanks filled.

A sentence is whole, with named blanks in braces, and is never glued from parts. A comment that
starts with "Translators:" just above it goes into the catalogue. A catalogue is read when
it is first needed, from the .mo file that Poedit or `make words` writes beside the .po.
"""

from __future__ import annotations

import os
import re
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from obolos.model.languages import LANGUAGES

CATALOGUES = Path(__file__).with_name("catalogues")
PSEUDO_OPENS, PSEUDO_CLOSES = "⟦", "⟧"

_ACCENTED = str.maketrans("AEIOUYaeiouyCNcn", "ÅÉÎÖÜÝåéîöüýÇÑçñ")
_NOT_WORDS = re.compile(r"(\{[^{}]*\}|<[^<>]*>|&\w+;|%\(\w+\)s)")  # blanks and markup
_WISH = re.compile(r"(?:^|,)\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.\d*)?))?")


class Language:
    def __init__(self, code: str, catalogue: NullTranslations) -> None:
        self.code = code  # as HTML's lang attribute takes it
        self.catalogue = catalogue

    def gettext(self, sentence: str, /, **blanks: object) -> str:
        return self._filled(self.catalogue.gettext(sentence), sentence, blanks)

    def pgettext(self, context: str, sentence: str, /, **blanks: object) -> str:
        """Translate a short text that English uses in two senses, which `context` tells apart."""
        return self._filled(self.catalogue.pgettext(context, sentence), sentence, blanks)

    def ngettext(self, one: str, many: str, count: int, /, **blanks: object) -> str:
        """`count` chooses the form, and fills the blank {count}."""
        translated = self.catalogue.ngettext(one, many, count)
        return self._filled(translated, one if count == 1 else many, {"count": count, **blanks})

    def fraction(self, value: float, spec: str) -> str:
        """As `format` gives it, with this language's decimal mark and per cent sign."""
        written = format(value, spec).replace("-", "−")
        if self.code.startswith("en"):
            return written
        # Translators: what stands between the 4 and the 5 of four and a half
        written = written.replace(".", self.pgettext("decimal mark", "."))
        if not written.endswith("%"):
            return written
        # Translators: a percentage. Where a space belongs before the sign, use a no-break space
        return self.gettext("{number}%", number=written[:-1])

    def _filled(self, translated: str, english: str, blanks: dict[str, object]) -> str:
        blanks = {
            name: _Fraction(self, it) if isinstance(it, float) else it
            for name, it in blanks.items()
        }
        try:
            return translated.format(**blanks)
        except (AttributeError, LookupError, TypeError, ValueError):
            return english.format(**blanks)  # a mistyped blank must not stop a game


class _Fraction:
    def __init__(self, language: Language, value: float) -> None:
        self._language, self._value = language, value

    def __format__(self, spec: str) -> str:
        return self._language.fraction(self._value, spec)


class _Pseudo(NullTranslations):
    """Bracketed, accented and a third longer: whatever stays plain has missed the catalogue."""

    def gettext(self, message: str) -> str:
        parts = _NOT_WORDS.split(message)
        padding = "~" * (sum(map(len, parts[::2])) // 3)
        parts[::2] = [words.translate(_ACCENTED) for words in parts[::2]]
        return f"{PSEUDO_OPENS}{''.join(parts)}{padding}{PSEUDO_CLOSES}"

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)

    def pgettext(self, context: str, message: str) -> str:
        return self.gettext(message)


ENGLISH = Language("en", NullTranslations())
PSEUDO = Language("en-XA", _Pseudo())


@cache
def _translated(code: str) -> Language:
    try:
        with (CATALOGUES / f"{code}.mo").open("rb") as file:
            return Language(code, GNUTranslations(file))
    except FileNotFoundError:
        return Language(code, NullTranslations())


def language_of(code: str | None) -> Language:
    """The language with this code, or English if we do not have it."""
    return _translated(code) if code in LANGUAGES and code != "en" else default_language()


def offered() -> tuple[Language, ...]:
    """Every language that a player can choose, English first. This reads every catalogue."""
    return tuple(map(language_of, LANGUAGES))


def preferred(accept_language: str | None) -> str | None:
    """Of our languages, the one that a browser's Accept-Language header likes best."""
    wishes = _WISH.findall((accept_language or "")[:1000].lower())
    ours = [(float(weight or 1), code) for code, weight in wishes if code in LANGUAGES]
    weight, code = max(ours, key=lambda wish: wish[0], default=(0, None))
    return code if weight else None


@cache
def default_language() -> Language:
    """English, unless a developer has set OBOLOS_PSEUDO=1."""
    return PSEUDO if os.environ.get("OBOLOS_PSEUDO") == "1" else ENGLISH


def number(value: int, *, plus: bool = False) -> str:
    """A number with a true minus sign. With `plus`, one above zero gets a plus sign."""
    return f"−{-value}" if value < 0 else f"+{value}" if plus and value else str(value)
