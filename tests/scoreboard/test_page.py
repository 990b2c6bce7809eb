"""The pages in headless Chromium, on a phone and on a television."""

import re
from contextlib import ExitStack
from dataclasses import replace

import pytest

from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.model.languages import LANGUAGES
from obolos.model.players import MYTHS
from obolos.model.seats import BySeat
from obolos.store.journal import Store
from obolos.words.language import language_of
from tests.support.browsing import REVIEW_MS, expect, ill_fitting, serious_findings
from tests.support.club import LONG_NAMES, club_night, scoreboard_here
from tests.support.stored import keep
from tests.support.waiting import until

PHONE, LAPTOP, TELEVISION = (360, 740), (1366, 768), (1920, 1080)
# Headless Chromium has no voices, so these are made up, and what would be spoken is noted down.
EAR = """
    window.heard = [];
    window.voices = [["Cloud", "en-US", false], ["Ola", "pl_PL", true], ["Echo", "en-GB", true]]
        .map(([name, lang, localService], at) => ({ name, lang, localService, default: !at }));
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    speechSynthesis.getVoices = () => voices;
    let now = null;
    Object.defineProperty(speechSynthesis, "speaking", { get: () => Boolean(now) });
    window.finish = () => {
        const done = now;
        now = null;
        done?.onend();
    };
    speechSynthesis.speak = (it) => {
        heard.push([it.text, it.lang, it.voice?.name]);
        now = it;
        if (!window.slowly) queueMicrotask(finish);
    };
    speechSynthesis.cancel = () => {
        heard.push(["(cut off)"]);
        now = null;
    };
"""
SPILT = """[...document.querySelectorAll("h2, h3, p, .score, .slot, button, select, nav a, .line")]
    .filter((it) => !it.closest(".unseen") && it.getBoundingClientRect().right > innerWidth + 0.5)
    .map((it) => it.outerHTML.slice(0, 80))"""


@pytest.fixture
def watch(browser):
    """Opens a page, which must raise no error, break no policy, and ask no other server."""
    pages, troubles = [], []

    def watch(board, size=PHONE, path="", ear=EAR, **options):
        viewport = dict(zip(("width", "height"), size, strict=True))
        pages.append(page := browser.new_page(viewport=viewport, **options))
        page.add_init_script(ear)
        page.on("pageerror", troubles.append)
        page.on("console", lambda it: "Security Policy" in it.text and troubles.append(it.text))
        page.on("request", lambda it: it.url.startswith(board.url) or troubles.append(it.url))
        page.on("response", lambda it: it.status >= 400 and troubles.append(it.url))
        with page.expect_response(lambda it: path or "/live" in it.url):
            page.goto(board.url + path)
        return page

    yield watch
    for page in pages:
        page.context.close()
    assert not troubles


def hears(page, last):
    """All that was spoken up to these words, since this was last asked."""
    until(lambda: last in " ".join(text for text, *_ in page.evaluate("heard")), repr(last))
    return " ".join(text for text, *_ in page.evaluate("heard.splice(0)"))


def assert_sound(page, *, one_screen):
    """axe-core is slow, so it looks only at the phone's layout and the television's."""
    page.evaluate("document.fonts.ready")
    for width, height in (PHONE, LAPTOP, TELEVISION):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(SPILT) + ill_fitting(page) == [], width
        if one_screen and width > height:
            assert page.evaluate("document.documentElement.scrollHeight - innerHeight") <= 0
        assert (width, height) == LAPTOP or serious_findings(page) == []


def test_every_page_fits_follows_live_and_is_accessible_with_the_longest_names(watch, tmp_path):
    saves = club_night(17, names=LONG_NAMES)
    with scoreboard_here(tmp_path) as board, Store(tmp_path) as store:
        page = watch(board, reduced_motion="reduce")
        expect(page.get_by_role("heading", name="No game has begun yet.")).to_be_visible()
        assert_sound(page, one_screen=True)

        store.save(saves[:-23])
        expect(page.get_by_role("heading", name="Game 16 · Round 7 of 13")).to_be_visible()
        expect(page.locator(".player h3")).to_have_text(LONG_NAMES[:2])
        assert_sound(page, one_screen=True)

        store.save(saves[-23:-15])
        expect(page.locator(".next")).to_contain_text("wins!")
        assert_sound(page, one_screen=True)

        for name in ("Games", "Standings"):
            page.get_by_role("link", name=name, exact=True).click()
            expect(page.get_by_text(LONG_NAMES[-1]).first).to_be_visible()
            assert page.locator("main img, bdi b").count() == 0
            assert_sound(page, one_screen=False)

        store.save(saves[-15:])
        ratings = until(lambda: board.api("game")["number"] == 17 and board.api("players"))
        expect(page.locator("td.rating")).to_have_text([str(it["rating"]) for it in ratings])

        page.set_viewport_size({"width": 320, "height": 640})
        for code in LANGUAGES:
            page.goto(f"{board.url}standings?language={code}")
            assert page.evaluate(SPILT) + ill_fitting(page) == [], code


def test_it_follows_the_table_aloud_and_catches_up_after_a_gap(watch, tmp_path):
    *start, first, second, third = club_night(0, rounds=3)
    keep(tmp_path, start)
    with ExitStack() as first_run:
        board = first_run.enter_context(scoreboard_here(tmp_path))
        page = watch(board)
        expect(page.locator(".next")).to_have_text("Next card: 2. Ariadne takes a tie.")

        keep(tmp_path, [first])  # not speaking yet, so this is for a screen reader
        expect(page.locator("#said[aria-live]")).to_contain_text("Score: Ariadne")
        assert page.evaluate("heard") == []
        page.get_by_role("button", name="Speak").click()
        assert hears(page, "Next card") == page.locator("#said p").last.text_content()

        keep(tmp_path, [second])
        game = second.facts[0].game
        played, card = game.rounds[-1], game.card
        names = {"gold": "Ariadne", "silver": "Orpheus"}
        spoken = hears(page, "Next card")
        assert f"{names[played.taker]} takes the {played.card.value}. Score:" in spoken
        assert spoken.endswith(f"Next card: {card.value}. {names[card.faces]} takes a tie.")
        expect(page.locator(".bids .piece")).to_have_text([str(played.gold), str(played.silver)])
        scores = [str(game.score(colour)).replace("-", "−") for colour in names]
        expect(page.locator(".score")).to_have_text(scores)
        expect(page.locator(".slot.current .value")).to_have_text(str(card.value))
        assert page.locator("#said p").count() == 1
        page.get_by_role("button", name="Say again").click()
        assert hears(page, "Next card") == spoken
        page.get_by_role("button", name="What is left?").click()
        assert "Cards to come" in hears(page, "Orpheus still holds")

        first_run.close()
        expect(page.get_by_role("alert")).to_contain_text("cannot be reached", use_inner_text=True)
        hears(page, "cannot be reached")
        keep(tmp_path, [third])
        with scoreboard_here(tmp_path, port=board.port):
            assert f"takes the {card.value}." in hears(page, "Next card")
            expect(page.locator("#offline")).to_be_hidden()
            expect(page.locator(".slot.taken")).to_have_count(3)
            unseated = replace(third.facts[0], player_ids=BySeat(1, 0))
            keep(tmp_path, [Save(Why.SEATING, (unseated,))])
            assert hears(page, "Gold.") == "Ariadne plays Gold."


def test_speech_outlasts_pages_and_seatings_and_names_nobody_who_has_left(watch, tmp_path):
    *start, deal = club_night(0, rounds=0)
    keep(tmp_path, start)

    def seats(*ids):
        keep(tmp_path, [Save(Why.SEATING, (replace(deal.facts[0], player_ids=BySeat(*ids)),))])
        expect(page.locator(".player h3")).to_have_text([MYTHS[each - 1] for each in ids])

    with scoreboard_here(tmp_path) as board:
        page = watch(board)
        page.locator("#speak").click()
        hears(page, "No game")
        page.evaluate("window.slowly = true")
        seats(1, 2)  # The deal is still being read out when two others sit down in turn.
        seats(3, 2)
        seats(3, 4)
        page.evaluate("window.slowly = false, finish()")
        spoken = hears(page, "Next card")
        assert spoken.startswith("Game 1 Cards to come")
        assert f"{MYTHS[2]} plays Gold. " in spoken and f"{MYTHS[3]} plays Silver. " in spoken
        assert not re.search(f"cut off|{MYTHS[0]}|{MYTHS[1]}", spoken)
        assert spoken.count("Next card") == 1

        page.get_by_role("link", name="Standings").click()
        hears(page, "Next card")
        expect(page.locator("#speak")).to_have_attribute("aria-pressed", "true")
        page.add_init_script("speechSynthesis.speak = (it) => it.onerror({ error: 'not-allowed' })")
        page.reload()
        expect(page.get_by_text("This page has stopped speaking.")).to_be_visible()
        expect(page.locator("#speak")).to_have_attribute("aria-pressed", "false")


def test_it_follows_the_browsers_language_until_the_switch_is_used(watch, tmp_path):
    keep(tmp_path, club_night(1, rounds=0))
    with scoreboard_here(tmp_path) as board:
        page = watch(board, locale="de-AT")
        expect(page.locator("html")).to_have_attribute("lang", "de")
        with page.expect_response(f"{board.url}live?language=pl"):
            page.locator("#languages select").select_option(label="Polski")
        expect(page.locator("html")).to_have_attribute("lang", "pl")
        page.locator("#speak").click()
        spoken = until(lambda: page.evaluate("heard.slice()"))
        sides = language_of("pl").gettext(
            "{gold} plays Gold, and {silver} Silver.", gold="Orpheus", silver="Circe"
        )
        assert spoken[0] == [sides, "pl", "Ola"]
        page.locator("nav a").last.click()
        expect(page).to_have_url(f"{board.url}games?language=pl")
        expect(page.locator("html")).to_have_attribute("lang", "pl")


def test_names_reach_a_remote_voice_only_after_a_yes(watch, tmp_path):
    def speakers():
        return {name for _, *how in page.evaluate("heard.splice(0)") for name in how[1:]}

    keep(tmp_path, club_night(0, rounds=1))
    with scoreboard_here(tmp_path) as board:
        page, asked, answers = watch(board), [], ["dismiss", "accept"]
        page.on("dialog", lambda it: (asked.append(it.message), getattr(it, answers.pop(0))()))
        speak = page.locator("#speak")
        speak.click()
        assert (until(speakers), asked) == ({"Echo"}, [])

        page.evaluate("voices.pop()")  # The only local voice that is left speaks Polish.
        page.locator("#again").click()
        expect(speak).to_have_attribute("aria-pressed", "false")
        speak.click()
        assert "An online voice is sent the players' names" in asked[0]
        assert (speakers(), speak.get_attribute("aria-pressed")) == (set(), "false")

        speak.click()
        assert until(speakers) == {None}
        speak.dblclick()
        assert (speakers(), len(asked)) == ({None}, 2)


def test_a_browser_with_no_voice_says_so(watch, tmp_path):
    mute = "speechSynthesis.speak = (it) => it.onerror({ error: 'synthesis-unavailable' })"
    with scoreboard_here(tmp_path) as board:
        page = watch(board, ear=EAR + mute)
        page.get_by_role("button", name="Speak").click()
        expect(page.get_by_text("This browser could not speak.")).to_be_visible()
        expect(page.locator("#said")).to_contain_text("No game has begun yet.")
        expect(page.locator("#speak")).to_have_attribute("aria-pressed", "false")


def test_a_past_game_leads_to_its_review_which_is_a_page_like_the_others(watch, tmp_path):
    keep(tmp_path, club_night(1, rounds=2))
    with scoreboard_here(tmp_path) as board:
        page = watch(board)
        page.get_by_role("link", name=re.compile("^Game 1 Ariadne")).click()
        expect(page.locator("header .players")).to_contain_text("Orpheus", timeout=REVIEW_MS)
        expect(page.locator(".which")).to_have_text("Game 1 · counts")
        expect(page.locator(".rounds thead bdi")).to_have_text(["Ariadne", "Orpheus"])
        assert_sound(page, one_screen=False)
        page.locator("#languages select").select_option("de")
        expect(page.locator(".which")).to_have_text("Partie 1 · zählt")
        page.locator("nav a").first.click()
        expect(page).to_have_url(f"{board.url}?language=de")
