"""The rules card in each language, and in languages yet to come."""

import re
from gettext import NullTranslations

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from hardware.art import lettering, rules_card, sheets
from hardware.art.lettering import LetteringError
from obolos.words.language import ENGLISH, PSEUDO, Language, offered
from tests.support.poppler import POPPLER, poppler, printed, squeezed

pytestmark = pytest.mark.needs(*POPPLER, *map(str, lettering._FALLBACKS.values()))

KEYWORDS = DEFAULT_KEYWORDS | {"translatable": None}
SENTENCES = [found[1] for found in extract_from_file("python", rules_card.__file__, KEYWORDS)]
MM = 72 / 25.4


def language(change, code="xx"):
    catalogue = NullTranslations()
    catalogue.gettext = change
    return Language(code, catalogue)


def missing(pdf, page, spoken):
    words = printed(pdf, page)
    return [each for each in SENTENCES if squeezed(spoken.gettext(each)) not in words]


@pytest.mark.parametrize("paper", sheets.PAPERS)
@pytest.mark.parametrize("low_ink", [False, True])
def test_the_kit_has_a_page_for_each_language_that_is_offered(paper, low_ink):
    pdf = sheets.file(paper, "rules-cards", low_ink=low_ink)
    assert f"Pages:{len(offered())}E" in squeezed(poppler("pdfinfo", pdf).decode())
    for page, spoken in enumerate(offered(), start=1):
        assert missing(pdf, page, spoken) == [], "run `make rules-cards`"


def test_a_longer_language_is_printed_whole_and_nothing_misses_the_catalogue(tmp_path):
    pdf = tmp_path / "rules.pdf"
    sheets.write_rules(pdf, "a4", [ENGLISH, PSEUDO])
    assert len(SENTENCES) == 16
    assert missing(pdf, 1, ENGLISH) == missing(pdf, 2, PSEUDO) == []
    assert re.sub("⟦.*?⟧", "", printed(pdf, 2)) == "OBOLOS··en-XAOBOLOS"


JAPANESE = "高いコインを出した人がカードを取ります。同点なら、カードが向いている人が取ります。" * 3
SAMPLES = [
    language(lambda s: f"{s} {s[: len(s) // 2]}".replace("e", "ę"), "longer"),
    language(lambda s: JAPANESE[: len(s) // 2], "japanese"),
]


@pytest.mark.parametrize("spoken", [*offered(), *SAMPLES], ids=lambda it: it.code)
def test_every_word_is_printed_and_stays_inside_the_borders(tmp_path, spoken):
    pdf = tmp_path / "rules.pdf"
    sheets.write_rules(pdf, "a4", [spoken])
    assert missing(pdf, 1, spoken) == []
    found = re.findall(
        r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">',
        poppler("pdftotext", "-bbox", pdf, "-").decode(),
    )
    fold, top = 105, (297 - sheets.BLOCK[1]) / 2 + 60
    boxes = [[float(each) / MM for each in box] for box in found]
    on_the_card = [box for box in boxes if top - 40 < box[1] < top + rules_card.HEIGHT + 40]
    assert len(on_the_card) > 15
    for left, upper, right, lower in on_the_card:
        assert all(3.9 < abs(x - fold) < rules_card.WIDTH - 3.9 for x in (left, right))
        assert top + 9 < upper < lower < top + rules_card.HEIGHT - 9


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda s: f"{s} " * 3 if len(s) > 99 else s, "overflows"),
        (lambda s: s.replace("Cut", "Cut " * 30), "overflows its line"),
        (lambda s: s.replace("thirteen", "thirteen" * 12), "overflows"),
        (lambda s: s.replace("coin", "\u0e40"), r"no font has .* \(U\+0E40\)"),
    ],
    ids=["too-long", "long-advice", "too-wide", "no-glyph"],
)
def test_what_cannot_be_printed_whole_is_refused(tmp_path, change, complaint):
    with pytest.raises(LetteringError, match=f"the rules card in xx: .*{complaint}"):
        sheets.write_rules(tmp_path / "rules.pdf", "a4", [ENGLISH, language(change)])
    assert list(tmp_path.iterdir()) == []


def test_the_bundled_font_has_the_european_alphabets():
    letters = "ÄÖÜäöüß„“ ÀÂÇÉÈÊËÎÏÔŒÙÛàâçéèêëîïôœùû«»\xa0 ÁÍÑÓÚáíñóú¿¡ ÌÒìò ĄĆĘŁŃŚŹŻąćęłńśźż”"
    assert lettering.runs(letters) == [(letters, lettering.FONT)]
