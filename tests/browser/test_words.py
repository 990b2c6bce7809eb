"""In the pseudo-language, whatever stays plain on the page has missed the catalogue."""

import os
import re
from gettext import NullTranslations
from importlib.resources import files

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from playwright.sync_api import expect

from obolos.browser.index import index_html
from obolos.browser.windows import OPEN_ACCESS, Window
from obolos.emulator.hardware.faults import CATALOGUE
from obolos.model.seats import Seat
from obolos.model.sitting import Level, Solo
from obolos.words.language import Language
from obolos.words.page import Loss
from tests.support.browsing import LARGER, PHONES, REVIEW_MS
from tests.support.running import store_game

PLAIN = re.compile("[aeiouycn]", re.IGNORECASE)  # the pseudo-language accents all of these
# Keeps every text that the document ever holds, hidden or not.
KEEP_TEXTS = """() => {
    window.texts = new Set();
    const keep = () => {
        for (const element of document.querySelectorAll(":not(script, style, kbd)")) {
            if (element.closest("[translate=no]")) continue;
            for (const node of element.childNodes) {
                if (node.nodeType === Node.TEXT_NODE) texts.add(node.data);
            }
            for (const name of ["title", "aria-label", "aria-description", "alt", "placeholder"]) {
                texts.add(element.getAttribute(name) ?? "");
            }
        }
    };
    const everything = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(keep).observe(document, everything);
    keep();
}"""
TEXTS = """() => {
    const styled = [...document.querySelectorAll("*")]
        .flatMap(each => ["::before", "::after"].map(part => getComputedStyle(each, part).content))
        .filter(content => content.startsWith('"'));
    return [...texts, ...styled];
}"""


def missed(frame):
    texts = frame.evaluate(TEXTS)
    assert len(texts) > 20
    return {text for text in texts if PLAIN.search(re.sub("Obolos|OBOLOS|English", "", text))}


def test_no_sentence_on_the_page_misses_the_catalogue(emulate, sit, data):
    store_game(data, 12, solo=Solo(Seat.FAR, Level.MEDIUM))
    table = emulate(None, env=os.environ | {"OBOLOS_PSEUDO": "1"})
    you = sit(table.url)
    page, trouble = you.page, you.page.locator("#trouble")
    page.evaluate(KEEP_TEXTS)
    expect(page.locator("html")).to_have_attribute("lang", "en-XA")
    expect(you.their_pocket).to_have_count(1)

    you.has_all_in_view(PHONES + LARGER)  # no real language is longer
    page.keyboard.press("d")
    page.locator("#swap").click()
    expect(trouble).to_be_visible()
    table.near.act("fault", name="bounce", on=True)
    expect(page.locator("#fault-count")).not_to_be_empty()
    table.near.act("fault", name="bounce", on=False)
    table.near.act("lay", piece="phone")
    expect(you.pocket).to_have_count(1)
    you.chooses("person")
    expect(you.question.locator("li")).to_have_count(1)
    page.keyboard.press("Escape")

    you.hand.click()
    expect(page.frame_locator("#review iframe").locator("svg").first).to_be_visible(
        timeout=REVIEW_MS
    )
    review = page.frames[1]
    review.evaluate(KEEP_TEXTS)
    assert missed(review) == set()

    page.locator("#more").click()
    page.locator("[data-opens=games]").click()
    expect(page.locator("#games li")).to_have_count(1)
    page.keyboard.press("Escape")
    table.near.act("add-player", name="Ζεύς")
    expect(page.locator("#tray-token button")).to_have_count(1)
    page.keyboard.press("2")
    you.chooses("person")
    expect(you.question.locator("li")).to_have_count(1)
    page.locator("#change").click()
    expect(you.hand).to_have_count(13)
    table.near.act("swap")
    expect(page.locator("#hand .silver")).to_have_count(13)
    table.far.bids(7)
    expect(page.locator("#their-station .led")).to_have_class("led lit")
    table.near.act("hold")
    table.near.act("blank")
    expect(page.locator("#tray-gold .unknown")).to_have_count(13)

    table.process.terminate()
    table.process.wait()
    expect(trouble).to_contain_text("stöppéd")
    assert missed(page) == set()
    page.goto("about:blank")
    you.errors[:] = [each for each in you.errors if "ERR_CONNECTION_" not in each]


def test_what_is_worded_only_later_is_extracted_for_translators():
    keywords = DEFAULT_KEYWORDS | {"translatable": None}
    package, methods = (
        files("obolos"),
        [("words/page.py", "python"), ("emulator/**.py", "python"), ("browser/**.py", "python")],
    )
    extracted = {found[2] for found in extract_from_dir(str(package), methods, keywords=keywords)}
    assert {fault.description for fault in CATALOGUE.values()} <= extracted
    assert {each.value for each in Loss} <= extracted


def test_a_catalogue_brings_no_markup_but_bold():
    class Mischief(NullTranslations):
        def gettext(self, message):
            return f'"></script><img>{message}'

    html = index_html(Window(OPEN_ACCESS, Seat.NEAR, Language("en", Mischief())), "emulator.html")
    assert "<img>" not in html
    assert "<b>takes</b>" in html
