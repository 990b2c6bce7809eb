"""Every word is the catalogue's, in the language that was asked for."""

import json
import re
from html import unescape

import pytest

from obolos.model.languages import LANGUAGES
from obolos.model.players import MYTHS
from obolos.rules import Card, Colour
from obolos.scoreboard.records import Records
from obolos.scoreboard.rendering import Renderer
from obolos.store.journal import Store
from obolos.words.language import ENGLISH, PSEUDO
from obolos.words.scoreboard import GameWords
from tests.support.club import LONG_NAMES, club_night, scoreboard_here
from tests.support.every_kind import SAVES_2

NOT_OURS = "|".join((*MYTHS, *LANGUAGES.values(), "OBOLOS"))


def readable(html):
    labels = re.findall(r'(?:aria-label|title)="([^"]*)"', html)
    return [*labels, *re.sub(r"<[^>]*>", "\n", html).splitlines()]


@pytest.mark.parametrize("saves", [SAVES_2, club_night(1, rounds=1)], ids=["every kind", "club"])
def test_no_word_misses_the_catalogue(tmp_path, saves):
    records, renderer, texts = Records(tmp_path), Renderer(PSEUDO, None), set()
    names, now = set(), records.snapshot()
    texts.update(
        readable(renderer.table(now)), readable(renderer.notice(renderer.words.reviewing(1)))
    )
    with Store(tmp_path) as store:
        for save in saves:
            store.save([save])
            before, now = now, records.snapshot()
            message = json.loads(json.dumps(renderer.live_message(before, now)))
            texts.update(message["news"], message["summary"], message["left"])
            for html in (
                *message["parts"].values(),
                renderer.standings(now),
                renderer.games(now, None),
            ):
                texts.update(readable(html))
            names.update(re.escape(player.name) for player in now.club.roster.players)
    ours = {re.sub("|".join((*names, NOT_OURS)), "", unescape(text)) for text in texts}
    assert len(ours) > 50
    assert {text for text in ours if re.search("[aeiouy]", text, re.IGNORECASE | re.ASCII)} == set()


def test_the_switch_comes_before_the_flag_and_the_flag_before_the_browser(tmp_path):
    def language(board, query="", browser="xx, fr;q=0.8, en;q=0.5"):
        page = board.text(query, **{"Accept-Language": browser})
        return re.search('<html lang="(.*?)"', page)[1]

    with scoreboard_here(tmp_path) as free, scoreboard_here(tmp_path, language="ja") as told:
        assert [language(free), language(free, browser="xx"), language(told)] == ["fr", "en", "ja"]
        assert [language(told, "?language=es"), language(free, "?language=<b>")] == ["es", "fr"]


def test_long_names_are_shortened_in_a_shown_sentence_unless_that_makes_them_alike():
    def said(*names):
        words = GameWords(ENGLISH, dict(zip(Colour, names, strict=True)), brief=True)
        return words.next_card(Card(5, Colour.GOLD)).removeprefix("Next card: 5. ")

    assert said(LONG_NAMES[4], "Circe") == "Василиса ц. takes a tie."
    assert said(LONG_NAMES[0], LONG_NAMES[0][:-1]) == f"{LONG_NAMES[0]} takes a tie."
    arabic = LONG_NAMES[3].split()[0]
    assert said(arabic, "Circe") == f"\u2068{arabic}\u2069 takes a tie."
