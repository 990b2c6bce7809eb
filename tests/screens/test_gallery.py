"""The docs show every screen, exactly as the table draws it."""

import re
from dataclasses import fields
from gettext import NullTranslations
from typing import get_args

import pytest

from obolos.model.languages import LANGUAGES
from obolos.model.messages import Message, Role
from obolos.model.views import Half, Notice, OneWay
from obolos.screens.canvas import Canvas
from obolos.screens.lettering import BIG, ROW, SMALL, TEXT, Font
from obolos.screens.notice import draw_notice
from obolos.screens.showing import Showing
from obolos.words.language import ENGLISH, Language, language_of
from obolos.words.messages import menus
from tests.screens import gallery
from tests.screens.extremes import extremes, misfits
from tests.words.declared import SAYS

STALE = "run `make gallery` if the change is meant"


@pytest.fixture(scope="module")
def chapters():
    return gallery.play_all()


@pytest.fixture(scope="module")
def shots(chapters):
    return [shot for shots in chapters.values() for shot in shots]


@pytest.fixture(scope="module")
def halves(shots):
    pictures = (shot.view.picture for shot in shots)
    return [half for p in pictures if not isinstance(p, OneWay) for half in (p.near, p.far)]


def test_each_screen_is_the_picture_in_the_docs(shots):
    changed = [
        shot.name
        for shot in shots
        if not gallery.is_current(gallery.FOLDER / f"{shot.name}.png", gallery.photograph(shot))
    ]
    assert not changed, STALE


def test_the_page_and_its_folder_hold_just_these(chapters, shots):
    assert gallery.PAGE.read_text(encoding="utf-8") == gallery.page(chapters), STALE
    files = sorted(path.stem for path in gallery.FOLDER.glob("*.png"))
    assert files == sorted(shot.name for shot in shots), STALE


def test_no_picture_is_there_twice(shots):
    first = {}
    for name, _, view, turn in shots:
        assert first.setdefault((view.picture, view.mark, view.readings, turn), name) == name


def test_every_kind_of_half_is_shown(halves):
    assert {type(half) for half in halves} == set(get_args(Half))


def test_every_message_is_shown(shots, halves):
    def messages(thing):
        for value in (getattr(thing, field.name) for field in fields(thing)):
            yield from (
                each
                for each in (value if type(value) is tuple else [value])
                if isinstance(each, Message)
            )

    things = [*halves, *(shot.view for shot in shots), *(shot.view.picture for shot in shots)]
    shown = {message.say for thing in things for message in messages(thing)}
    on_screen = {say for say in SAYS if say.role is not Role.REFUSAL} - {menus.to_hear_the_tutor}
    assert not on_screen - shown, "bring these up in journeys.py"


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_screen_fits_in_both_print_sizes_with_the_longest_values(code):
    assert not misfits(language_of(code))


def test_a_clipped_line_and_a_missing_glyph_are_found():
    class Careless(NullTranslations):
        def gettext(self, sentence):
            return {"Take it away": "x" * 27, "Rules": "☕"}.get(sentence, sentence)

    found = "\n".join(misfits(Language("en", Careless())))
    assert "xxx' is clipped" in found and "no glyph for '☕'" in found


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_languages_contact_sheet_is_current(code):
    assert gallery.is_current(gallery.SHEETS / f"{code}.png", gallery.contact_sheet(code)), STALE


def test_the_sheet_that_prints_at_true_size_is_current():
    assert gallery.TRUE_SIZE.read_text(encoding="utf-8") == gallery.true_size(), STALE


@pytest.mark.parametrize("guide", ["playing.md", "first-boot.md"])
def test_a_guide_shows_only_pictures_of_the_gallery(guide, shots):
    text = (gallery.DOCS / guide).read_text(encoding="utf-8")
    shown = set(re.findall(r"screens/([\w-]+)\.png", text))
    assert shown and shown <= {shot.name for shot in shots}


def test_in_large_print_no_notice_has_small_letters(monkeypatch):
    notices = {it.near for it, _ in extremes() if isinstance(getattr(it, "near", None), Notice)}
    fonts, glyph = set(), Font.glyph
    monkeypatch.setattr(Font, "glyph", lambda font, *it: fonts.add(font) or glyph(font, *it))
    for notice in notices:
        draw_notice(Canvas(128, 28, strict=True), notice, Showing(ENGLISH, large=True))
    assert BIG in fonts and not fonts & {SMALL, TEXT, ROW}
