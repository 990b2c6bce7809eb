"""The kernel's command line. The firmware reads only the first line of its file."""

from __future__ import annotations

import re

_WORD = re.compile(r'(?:"[^"]*"|\S)+')
# ttyAMA10 is the Pi 5's debug socket, which no reader uses.
_ON_THE_HEADER = re.compile(r"console=(serial[01]|ttyAMA[0-5]|ttyS0)(,\S*)?")


def first_line(text: str) -> str:
    return re.split(r"[\r\n]", text, maxsplit=1)[0]


def words(text: str) -> list[str]:
    return _WORD.findall(first_line(text))


def consoles(text: str) -> set[str]:
    """The ports that have a console."""
    return {found[1] for word in words(text) if (found := re.match(r"console=(\w+)", word))}


def serial_consoles(text: str) -> list[str]:
    return [word for word in words(text) if _ON_THE_HEADER.fullmatch(word)]


def without_serial_consoles(text: str) -> str:
    unwanted = serial_consoles(text)
    if not unwanted:
        return text
    return _with_first_line(text, " ".join(word for word in words(text) if word not in unwanted))


def with_serial_consoles(text: str, original: str) -> str:
    """Put them back where they stood in `original`: the last console gets the boot's messages."""
    if serial_consoles(text) or not serial_consoles(original):
        return text
    if first_line(text) == without_serial_consoles(original):
        return _with_first_line(text, original)
    now, at = words(text), 0
    for word in words(original):
        if _ON_THE_HEADER.fullmatch(word):
            now.insert(at, word)
        if word in now[at:]:
            at = now.index(word, at) + 1
    return _with_first_line(text, " ".join(now))


def extended(text: str, more: str) -> str:
    return _with_first_line(text, first_line(text) + more)


def _with_first_line(text: str, line: str) -> str:
    return line + text[len(first_line(text)) :]
