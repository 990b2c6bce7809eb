"""`make words`: brings the catalogues up to date with the code, compiles them, and checks them."""

import re
import sys
from collections import defaultdict
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.mofile import read_mo, write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from obolos.model.languages import LANGUAGES
from obolos.model.messages import Plural, Role
from obolos.words.language import CATALOGUES, Language
from tests.screens.extremes import misfits
from tests.words.declared import SAYS, variants

ROOT = Path(__file__).parents[2]
TEMPLATE = CATALOGUES / "obolos.pot"
TRANSLATED = [code for code in LANGUAGES if code != "en"]
KEYWORDS = {**DEFAULT_KEYWORDS, "translatable": None, "Plural": (1, 2)}
SOURCES = {
    "firmware_host/obolos": [("**.py", "python"), ("**.html", "jinja2")],
    "hardware/art": [("rules_card.py", "python")],
}
HEADER = """\
# The sentences of obolos, under the project's MIT licence.
# The translations are model-made, and have not been checked by native speakers.
# docs/languages.md says how to change them."""


_HINTS = "the buttons' hints, 30 letters for all"
ROOM = {  # for each line of a message; the last stands for the rest
    Role.NOTICE: ("a headline in capitals, 25 letters", "the line under it, 27 letters", _HINTS),
    Role.HINT: (_HINTS,),
    Role.PAGE: (
        "a page's title, 20 letters",
        "a page, 5 lines of 27 letters for all its paragraphs",
    ),
    Role.TITLE: ("a menu's title, 20 letters",),
    Role.ITEM: ("a menu's item, 25 letters",),
    Role.MARK: ("a mark, 14 letters",),
}


def _sentences(message):
    return [line.one if isinstance(line, Plural) else line for line in message.lines()]


def _places_on_the_screen():
    """A note for each sentence, made from where it stands: short ones mean little alone."""
    notes = defaultdict(set)
    for say in (each for each in SAYS if each.role in ROOM):
        rooms, together = ROOM[say.role], say.role in (Role.NOTICE, Role.HINT)
        whole = f": {' / '.join(_sentences(variants(say)[0]))}" if together else ""
        for message in variants(say):
            for line, sentence in enumerate(_sentences(message)):
                notes[sentence].add(f"Screen, {rooms[min(line, len(rooms) - 1)]}{whole}")
    return {sentence: sorted(found)[:3] for sentence, found in notes.items()}


@cache
def template():
    catalogue, places = Catalog(header_comment=HEADER, fuzzy=False), _places_on_the_screen()
    for folder, methods in SOURCES.items():
        found = extract_from_dir(
            ROOT / folder, methods, None, KEYWORDS, ("Translators:",), strip_comment_tags=True
        )
        for file, _, sentence, comments, context in found:
            notes = [" ".join(comments)] if comments else []
            notes += places.get(sentence[0] if isinstance(sentence, tuple) else sentence, [])
            catalogue.add(sentence, None, [(file, None)], auto_comments=notes, context=context)
    for message in catalogue:
        message.flags = (
            {"python-brace-format"} if message.id and _blanks(_forms(message.id)[0]) else set()
        )
    return catalogue


def read(code):
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, locale=code, abort_invalid=True)


def compiled(catalogue):
    write_mo(file := BytesIO(), catalogue)
    return file.getvalue()


def written(catalogue):
    """With a header that names nobody and holds no date, so that it changes only with its words."""
    write_po(file := BytesIO(), catalogue, width=100, omit_header=True, ignore_obsolete=True)
    fields = {"Project-Id-Version": "obolos", "MIME-Version": "1.0"}
    fields |= {"Content-Type": "text/plain; charset=utf-8", "Content-Transfer-Encoding": "8bit"}
    if catalogue.locale:
        fields |= {"Language": catalogue.locale, "Plural-Forms": catalogue.plural_forms}
    head = "".join(f'"{name}: {value}\\n"\n' for name, value in fields.items())
    return f'{HEADER}\nmsgid ""\nmsgstr ""\n{head}\n{file.getvalue().decode().rstrip()}\n'


def _forms(text):
    return list(text) if isinstance(text, (tuple, list)) else [text]


def _blanks(text):
    """Its blanks and its markup, as they are typed."""
    try:
        fields = [(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None]
    except ValueError:
        return {"a brace that is not closed"}
    blanks = {f"{{{name}:{spec}}}" if spec else f"{{{name}}}" for name, spec in fields}
    return blanks | set(re.findall(r"</?\w+>|\*\*", text))


def faults(catalogue):
    """Sentences that are missing, and blanks that are wrong."""
    found = []
    for english in template():
        if not english.id:
            continue
        sentence, ours = _forms(english.id)[-1], catalogue.get(english.id, english.context)
        forms = _forms(ours.string) if ours else [""]
        if not all(forms) or ours.fuzzy:
            found.append(f"{sentence!r} " + ("needs work" if all(forms) else "is not translated"))
        elif english.pluralizable and len(forms) != catalogue.num_plurals:
            found.append(f"{sentence!r} needs {catalogue.num_plurals} plural forms")
        else:
            wanted = _blanks(sentence)
            for place, form in enumerate(forms):
                for_one = place == 0 and len(forms) > 1  # it may say "a game"
                if (has := _blanks(form)) != wanted and not (
                    for_one and has | {"{count}"} == wanted
                ):
                    found.append(
                        f"{form!r} has the blanks {sorted(has)}, and needs {sorted(wanted)}"
                    )
    return found


def refresh(code):
    """A sentence that the code has changed keeps its old translation, marked as needing work."""
    path = CATALOGUES / f"{code}.po"
    catalogue = read(code) if path.exists() else Catalog(locale=code, fuzzy=False)
    catalogue.update(template(), keep_user_comments=True)
    for message in catalogue:
        if message.id:
            english = template().get(message.id, message.context)
            message.flags = english.flags | (message.flags & {"fuzzy"})
    path.write_text(written(catalogue), encoding="utf-8")
    words = compiled(catalogue)
    if not (target := path.with_suffix(".mo")).exists() or said(target.read_bytes()) != said(words):
        target.write_bytes(words)
    return faults(catalogue) + misfits(Language(code, GNUTranslations(BytesIO(words))))


def said(words):
    """What a .mo file says, whichever program wrote it."""
    messages = (each for each in read_mo(BytesIO(words)) if each.id)
    return {(each.context, *_forms(each.id)): _forms(each.string) for each in messages}


def main(codes):
    if unknown := set(codes) - set(TRANSLATED):
        sys.exit(f"There is no catalogue for {', '.join(unknown)}: choose from {TRANSLATED}")
    TEMPLATE.write_text(written(template()), encoding="utf-8")
    wrong = 0
    for code in codes or TRANSLATED:
        try:
            problems = refresh(code)
        except (PoFileError, UnicodeError) as error:
            problems = [f"it cannot be read, and is left as it is: {error}"]
        for problem in problems or [f"all {len(template())} sentences are there, and fit"]:
            print(f"{code}.po: {problem}")
        wrong += len(problems)
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
