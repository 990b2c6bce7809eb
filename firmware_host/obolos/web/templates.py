"""Fills every HTML template. It needs no server, so a review can be written to a file."""

from __future__ import annotations

import re
from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from obolos.system.dates import iso_date
from obolos.words.language import number


def source(path: str) -> str:
    """A file of the package, for a page to hold whole."""
    return files("obolos").joinpath(path).read_text("utf-8")


def style_hash(style: str) -> str:
    """For a content security policy's style-src, in single quotes."""
    return f"sha256-{b64encode(sha256(style.encode()).digest()).decode()}"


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
