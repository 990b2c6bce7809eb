import re
from gettext import NullTranslations
from html import unescape
from html.parser import HTMLParser

import pytest

from obolos.model.players import NAME_LIMIT
from obolos.reports.review_html import STYLE_HASH, Retry, as_html
from obolos.rules import Colour
from obolos.words.language import ENGLISH, PSEUDO, Language, offered
from tests.support.browsing import ill_fitting

NOWHERE = Retry(lambda round_, colour: "#")


def tags_of(html):
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(html)
    return tags


@pytest.mark.parametrize("side", [None, *Colour])
def test_the_page_stands_alone_and_up_is_good_in_its_chart(reviews, side):
    tags = tags_of(html := as_html(found := reviews[0], side=side))
    assert not re.search(r"<script|<link|src=|href=|url\(|@import", html)
    (line,) = (attributes["points"] for tag, attributes in tags if tag == "polyline")
    heights = [1 - float(point.split(",")[1]) / 100 for point in line.split()]
    golds = [found.deal, *(each.after for each in found.rounds)]
    chances = [1 - each for each in golds] if side is Colour.SILVER else golds
    assert heights == pytest.approx(chances, abs=6e-4)
    took = [a["class"].split()[1] for _, a in tags if a.get("class", "").endswith(" took")]
    assert took == [each.taker for each in found.game.rounds]


@pytest.mark.parametrize("side", Colour)
def test_only_the_readers_lessons_lead_and_every_mistake_has_its_better_coin(reviews, side):
    html = as_html(found := reviews[0], ENGLISH, side=side)
    told = re.findall(r"Round (\d+), card", html[: html.index("<figure>")])
    assert told == [str(each.round) for each in found.lessons(side)] != []
    better = [each.better[colour] for each in found.rounds for colour in (side, side.other)]
    assert re.findall(r"better: (\d+)", html) == [str(coin) for coin in better if coin]


@pytest.mark.parametrize("post", [False, True])
@pytest.mark.parametrize("side", [None, *Colour])
def test_each_lesson_and_round_can_be_tried_again(reviews, side, post):
    def address(round_, colour):
        return f'/again?round={round_}&as="{colour}"'

    found, colours = reviews[0], [side] if side else list(Colour)
    tags = tags_of(as_html(found, side=side, retry=Retry(address, post)))
    wanted = [(each.round, colour) for colour in colours for each in found.lessons(colour)]
    wanted += [(round_, colour) for round_ in range(1, 14) for colour in colours]
    key = "action" if post else "href"
    assert [a[key] for _, a in tags if key in a] == [address(*each) for each in wanted]
    assert [
        (int(a["data-round"]), a["data-colour"]) for _, a in tags if "data-round" in a
    ] == wanted


def bars_of(html):
    chart = re.search(r'<svg class="chart progress.*?</svg>', html, re.DOTALL)
    return chart and [float(a["height"][:-1]) for tag, a in tags_of(chart[0]) if tag == "rect"]


def test_the_progress_chart_has_a_bar_for_each_of_the_latest_games(made_up):
    found = made_up()
    html = as_html(found, ENGLISH, progress=[20, 10, 5.04])
    assert bars_of(html) == [100, 50, 25.2]
    assert 'ending with this one: 20.0, 10.0, 5.0"' in html
    assert bars_of(as_html(found, progress=[99] * 500 + [0] * 30)) == [2] * 30
    assert bars_of(as_html(found, progress=[7])) is None


def test_a_name_stays_text(made_up):
    name = '"><i>{x}'
    pages = [
        as_html(made_up(), ENGLISH, names=dict.fromkeys(Colour, each), retry=NOWHERE)
        for each in (name, "Circe")
    ]
    awkward, plain = ([(tag, *names) for tag, names in tags_of(page)] for page in pages)
    assert awkward == plain
    assert f"<h1>{name} wins" in unescape(pages[0])


def test_the_page_fits_a_small_phone_in_each_language_under_a_strict_policy(browser, reviews):
    policy = {"Content-Security-Policy": f"default-src 'none'; style-src '{STYLE_HASH}'"}
    names = {Colour.GOLD: "W" * NAME_LIMIT, Colour.SILVER: "Penelope"}
    pages = {
        f"http://127.0.0.1/{it.code}": as_html(
            reviews[0], it, names=names, retry=NOWHERE, progress=[9, 4]
        )
        for it in (*offered(), PSEUDO)
    }

    def serve(route):
        route.fulfill(body=pages[route.request.url], content_type="text/html", headers=policy)

    page, said = browser.new_page(viewport={"width": 360, "height": 640}), []
    page.on("console", lambda message: said.append(message.text))
    page.route("**", serve)
    for address in pages:
        page.goto(address)
        assert (
            page.evaluate("getComputedStyle(document.querySelector('article')).maxWidth") == "704px"
        )
        assert ill_fitting(page) == [], address
    assert said == []


class Awkward(NullTranslations):
    def gettext(self, message):
        return f'{message} a-t-il "><b x="&amp;'

    def pgettext(self, context, message):
        return self.gettext(message)


def test_a_translation_stays_text_and_keeps_its_hyphens(reviews):
    html = as_html(reviews[0], Language("fr", Awkward()))
    plain = as_html(reviews[0], ENGLISH)
    shapes = [[(tag, *names) for tag, names in tags_of(page)] for page in (html, plain)]
    assert shapes[0] == shapes[1]
    assert tags_of(html)[0] == ("html", {"lang": "fr"})
    assert "a-t-il" in html
    assert "a−t−il" not in html
