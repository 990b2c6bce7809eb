"""The page in headless Chromium, handled as a player would."""

import os
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.programs import CHROMIUM, SYSTEM_PATH, find
from tests.support.waiting import PATIENCE

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
REVIEW_MS = 200_000  # it is made at the lowest priority
PHONES = [(360, 640), (375, 553), (640, 360), (667, 331), (553, 320)]
LARGER = [(1240, 720), (1366, 768), (1920, 1080)]
OUT_OF_VIEW = """async () => {
    scrollTo(0, 0);
    const parts = ".slot, #oled, #hand > *, #caption, #ending > *, .bar :is(button, select)";
    const outside = (each) => {
        const { left, top, right, bottom } = each.getBoundingClientRect();
        return left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1;
    };
    await new Promise(requestAnimationFrame);
    return [...document.querySelectorAll(parts)].filter(outside).map((each) => each.outerHTML);
}"""
TOO_SMALL = """() => {
    const within = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    return [...within.querySelectorAll("a, button, input, select, summary")]
        .filter((it) => it.checkVisibility() && !it.disabled)
        .filter((it) => getComputedStyle(it).clipPath !== "inset(50%)")  // for screen readers
        .map((it) => [it, (it.closest("label:has(input)") ?? it).getBoundingClientRect()])
        .filter(([, { width, height }]) => Math.min(width, height) < 43.9)
        .map(([it, { width, height }]) => `${width} by ${height}: ${it.outerHTML.slice(0, 90)}`);
}"""
CUT_OFF = """() => [...document.querySelectorAll("html, dialog, .plate, .name, .figures, th, td")]
    .filter((it) => it.checkVisibility() && it.scrollWidth > it.clientWidth + 1)
    .map((it) => `cut off: ${it.outerHTML.slice(0, 90)}`)"""

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    if not find(CHROMIUM, os.environ["PATH"]):
        raise FileNotFoundError(f"there is no {CHROMIUM} on the PATH")
    with sync_playwright() as playwright:
        env = os.environ | {"PATH": SYSTEM_PATH}  # Debian starts it by a script.
        browser = playwright.chromium.launch(executable_path=find(CHROMIUM), args=QUIET, env=env)
        yield browser
        browser.close()


def serious_findings(page):
    """What axe-core finds serious or critical in a page as it stands, and where."""
    found = Axe().run(page, options={"resultTypes": ["violations"], "iframes": False}).response
    return [
        (each["id"], node["target"], node["failureSummary"])
        for each in found["violations"]
        if each["impact"] in ("serious", "critical")
        for node in each["nodes"]
    ]


def ill_fitting(page):
    """The controls that are too small for a finger, and the names and columns that are cut off."""
    return page.evaluate(TOO_SMALL) + page.evaluate(CUT_OFF)


class Player:
    def __init__(
        self, browser, url, width=1366, height=800, newcomer=False, sound=False, **options
    ):
        self.page = page = browser.new_page(viewport={"width": width, "height": height}, **options)
        self.errors, self.requests = [], []
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._hear)
        page.on("request", lambda request: self.requests.append(request.url))
        if not newcomer:
            page.add_init_script("if (location.host) localStorage.setItem('rules', 'seen')")
        if not sound:  # even silence costs the browser CPU
            page.add_init_script("if (location.host) localStorage.setItem('sound', 'off')")
        page.goto(url)
        self.hand = page.locator("#hand button")
        self.pocket = page.locator("#your-station .well .piece")
        self.their_pocket = page.locator("#their-station .well .piece")
        self.chooser = page.locator("#opponent")
        self.question = page.locator("#question")
        self.review = page.frame_locator("#review iframe")
        self.taken = page.locator("#row .taken")

    def _hear(self, said):
        if said.type == "error" and "status of 400" not in said.text:  # the page shows a refusal
            self.errors.append(said.text)

    def click(self, name, within="body"):
        self.page.locator(within).get_by_role("button", name=name, exact=True).first.click()

    def bids(self, value, colour="gold"):
        self.page.locator(f'#hand [aria-label="Bid {colour} {value}"]').first.click()

    def reads(self, words):
        expect(self.page.locator("#caption")).to_contain_text(words)

    def chooses(self, opponent):
        self.chooser.select_option(opponent)

    def opens(self, name):
        """One of the bar's buttons, which it keeps under More."""
        self.page.locator("#more").click()
        self.click(name, "#extras")

    def resizes(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def has_all_in_view(self, sizes=PHONES):
        for size in sizes:
            self.resizes(*size)
            assert self.page.evaluate(OUT_OF_VIEW) + ill_fitting(self.page) == [], f"at {size}"

    def is_sound(self):
        """At the sizes of a phone, a laptop and a television. axe-core sees only the phone's."""
        for size in (*LARGER[:0:-1], PHONES[0]):
            self.resizes(*size)
            assert ill_fitting(self.page) == [], f"at {size}"
        assert serious_findings(self.page) == []

    def opens_drawer(self, section=None):
        if self.page.locator("#drawer").is_hidden():
            self.opens("Drawer")
        if section:
            self.page.locator(f"#{section} summary").click()

    def does(self, gesture, whose="Yours"):
        self.click(gesture, f".gestures[aria-label={whose}]")

    def taps(self, piece, pocket="your pocket"):
        self._handles(piece, "Tap the piece", pocket)

    def leaves(self, piece, pocket="your pocket"):
        self._handles(piece, "Leave it lying", pocket)

    def _handles(self, piece, *choices):
        for choice in choices:
            self.page.get_by_role("radio", name=choice).check()
        self.click(piece, "#pieces")
