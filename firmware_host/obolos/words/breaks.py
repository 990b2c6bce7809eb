"""Where a line of prose may break, and how sentences follow each other, with or without spaces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable

# Japanese breaks between any two signs, but not before a closing or small one, or after an opening.
# The pseudo-language's padding of tildes breaks in the same way.
_WIDE = "~\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef"
_OPENING = "「『\uff08"
_CLOSING = "、。」』・ーぁぃぅぇぉっゃゅょァィゥェォッャュョ\uff09\uff01\uff1f\uff1a"
_UNBROKEN = re.compile(f"[{_OPENING}]*(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSING}]* *")
_NUMBER = re.compile(r"\W*\d[\W\d]*")
_PHRASE = re.compile(f"[^ ]+?(?:[、。][{_CLOSING}]* *| +|$)")


def wrap(words: str, fits: Callable[[str], bool]) -> list[str]:
    """A word that is too long for any line gets one to itself.

    Japanese is broken only between its phrases, where that takes no more lines.
    """
    anywhere = filled(_with_numbers_tied(_UNBROKEN.findall(words), fits), fits)
    if len(anywhere) < 2 or not re.search(f"[{_WIDE}]", words):
        return anywhere
    phrased = filled(_PHRASE.findall(words), fits)
    return phrased if len(phrased) <= len(anywhere) and all(map(fits, phrased)) else anywhere


def _with_numbers_tied(pieces: list[str], fits: Callable[[str], bool]) -> list[str]:
    """A number stays with the word before it, so that it never has a line to itself."""
    tied: list[str] = []
    for piece in pieces:
        if tied and _NUMBER.fullmatch(piece) and fits((tied[-1] + piece).rstrip(" ")):
            tied[-1] += piece
        else:
            tied.append(piece)
    return tied


def filled(pieces: Iterable[str], fits: Callable[[str], bool]) -> list[str]:
    """Lines that each take as many of the pieces as fit."""
    lines: list[str] = []
    for piece in pieces:
        if lines and fits((lines[-1] + piece).rstrip(" ")):
            lines[-1] += piece
        else:
            lines.append(piece)
    return [line.rstrip(" ") for line in lines]


def joined(*sentences: str) -> str:
    """Join sentences with spaces, except after a Japanese full stop, which has its own."""
    return "".join(
        each if each.endswith("。") else f"{each} " for each in sentences if each
    ).rstrip()
