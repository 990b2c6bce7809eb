"""Fills every HTML template. It needs no server, so a review can be written to a file."""

from __future__ import annotations

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from obolos.system.dates import iso_date
from obolos.words.language import number


def _with_bold(sentence: str) -> Markup:
    """<b> is the only markup that a catalogue may bring."""
    return Markup(re.sub("&lt;(/?b)&gt;", r"<\1>", str(escape(sentence))))


# A template lies beside the code that fills it, and is named by its path in the package.
TEMPLATES = Environment(
    loader=PackageLoader("obolos", ""),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    auto_reload=False,
)
TEMPLATES.filters |= {"iso_date": iso_date, "number": number, "with_bold": _with_bold}
