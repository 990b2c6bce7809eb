"""Which language a request is answered in."""

from __future__ import annotations

from aiohttp import web

from obolos.model.languages import LANGUAGES
from obolos.words.language import Language, language_of, preferred


def code_in_address(request: web.Request) -> str | None:
    """The language of `?language=`, if it is one of ours."""
    return code if (code := request.query.get("language")) in LANGUAGES else None


def choose_language(request: web.Request, *wishes: str | None) -> Language:
    """The address comes first, then the server's own `wishes` in order, and then the browser's."""
    codes = (code_in_address(request), *wishes, preferred(request.headers.get("Accept-Language")))
    return language_of(next((code for code in codes if code in LANGUAGES), None))
