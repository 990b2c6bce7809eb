"""In the pseudo-language every vowel has an accent, so a plain one has missed the catalogue."""

import re

import pytest

from obolos.model.events import Unsaved
from obolos.model.players import MYTHS
from obolos.model.seats import SEATS
from obolos.model.views import View
from obolos.screens import draw
from obolos.screens.canvas import Canvas
from obolos.screens.lettering import Font
from obolos.screens.showing import Showing
from obolos.words.captions import caption
from obolos.words.language import PSEUDO, number
from obolos.words.messages import marks
from tests.screens import gallery
from tests.screens.journeys import CONFIG_ERROR
from tests.support.usual import ABOUT

# Names, the Pi's own name, and a config's error are shown as they come.
NOT_OURS = "|".join(
    map(re.escape, (*MYTHS, ABOUT.version, "Pi 4 Model B Rev", *CONFIG_ERROR.split()))
)
NOT_OURS = rf"(?<!\w)({NOT_OURS})(?!\w)"


@pytest.fixture(scope="module")
def views():
    shots = (shot for shots in gallery.play_all().values() for shot in shots)
    views = [shot.view for shot in shots if "language" not in shot.name]  # each names itself
    picture = views[0].picture
    return [
        *views,
        View(picture, screen_works=False),
        *(View(picture, unsaved=u, mark=marks.not_saving()) for u in Unsaved),
    ]


def plain(texts):
    own = (re.sub(NOT_OURS, "", text) for text in texts)
    return {text for text in own if re.search("[aeiouy]", text, re.IGNORECASE | re.ASCII)}


def test_no_word_on_the_oled_is_missed(views, monkeypatch):
    drawn, set_text = [], Font.set

    def spy(font, canvas, text, room=None):
        drawn.append(text)
        return set_text(font, canvas, text, room)

    monkeypatch.setattr(Font, "set", spy)
    monkeypatch.setattr(Canvas, "complain", lambda *_: None)  # so that every turn is drawn
    for view in views:
        for large in False, True:
            near, far = Showing(PSEUDO, large), Showing(PSEUDO, large)
            draw(view.picture, mark=view.mark, near=near, far=far, strict=True)
    assert len(drawn) > 500 and not plain(drawn)
    draw(views[0].picture)
    assert plain(drawn)


def test_no_word_of_a_caption_is_missed(views):
    texts = [text for view in views for seat in SEATS for text in caption(view, seat, PSEUDO)]
    assert len(set(texts)) > 100 and not plain(texts)


def test_the_pseudo_language_is_longer_and_keeps_the_blanks():
    assert PSEUDO.gettext("Card {card} goes back", card="nine") == "⟦Çård nine göés båçk~~~~~⟧"


def test_numbers_have_a_true_minus_and_zero_has_no_sign():
    assert [number(n, plus=True) for n in (-4, 0, 4)] == ["−4", "0", "+4"]
    assert number(4) == "4"
