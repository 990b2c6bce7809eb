"""One line of a message: a whole sentence, perhaps one of several."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from obolos.model.messages import Blank
from obolos.model.upkeep import Written
from obolos.rules import Colour
from obolos.words.language import Language, number
from obolos.words.names import shortened

GLOBE = "🌐"  # marks the way to the languages, for somebody who cannot read this one


class ByBlank:
    """A sentence for each value of a blank. Grammars differ, so no word is dropped into one."""

    def __init__(self, blank: str, sentences: Mapping[Blank, str]) -> None:
        self.blank = blank
        self.sentences = sentences


class Plural(NamedTuple):
    """The blank `count` chooses the form."""

    one: str
    many: str


Line = str | ByBlank | Plural


def by_colour(gold: str, silver: str) -> ByBlank:
    return ByBlank("colour", {Colour.GOLD: gold, Colour.SILVER: silver})


def by_destination(card: str, folder: str, nowhere: str) -> ByBlank:
    places = {Written.CARD: card, Written.FOLDER: folder, Written.NOWHERE: nowhere}
    return ByBlank("written", {place.name: sentence for place, sentence in places.items()})


def sentence(language: Language, line: Line, blanks: Mapping[str, Blank]) -> str:
    shown = {name: number(it) if isinstance(it, int) else it for name, it in blanks.items()}
    shown["globe"] = GLOBE
    if "name" in shown:
        shown["name"] = shortened(shown["name"])
    match line:
        case ByBlank():
            return language.gettext(line.sentences[blanks[line.blank]], **shown)
        case Plural(one, many):
            del shown["count"]
            return language.ngettext(one, many, int(blanks["count"]), **shown)
        case _:
            return language.gettext(line, **shown)
