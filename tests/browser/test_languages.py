"""Each window has a language of its own."""

import asyncio
import re
from contextlib import AsyncExitStack

from aiohttp import ClientSession
from playwright.sync_api import expect

from obolos.browser.server import serving
from obolos.browser.windows import OPEN_ACCESS
from obolos.emulator.emulation import open_emulation
from obolos.model.languages import LANGUAGES
from obolos.store.history import stored_memory
from obolos.web.listener import listen, reachable_at
from obolos.words.language import language_of
from tests.support.browsing import serious_findings
from tests.support.running import answer
from tests.support.waiting import PATIENCE


def language_at(url, **headers):
    return re.search('<html lang="(.*)">', answer(url, **headers)[1])[1]


def speaks(player, code):
    expect(player.page.locator("html")).to_have_attribute("lang", code)
    expect(player.hand).to_have_count(13)


def test_each_window_lends_the_screen_its_language_whatever_the_last_guest_chose(data):
    async def visit():
        async with AsyncExitStack() as stack:
            emulation = await stack.enter_async_context(open_emulation(data, opponent="person"))
            listener = stack.enter_context(listen(0))
            await stack.enter_async_context(serving(emulation, listener, [OPEN_ACCESS]))
            session = await stack.enter_async_context(ClientSession(reachable_at(listener)))

            async def opens(seat, language):
                headers = {"Accept-Language": language}
                live = await session.ws_connect(f"/api/{seat}/live", headers=headers)
                await live.receive_json()
                return live

            def on_screen():
                return [reading.language for reading in emulation.service.view.readings]

            async def reads(*languages):
                await emulation.changes.until(lambda: on_screen() == list(languages), PATIENCE)
                assert on_screen() == list(languages)

            windows = [await opens("near", "de-CH"), guest := await opens("far", "pl")]
            await reads("de", "pl")
            await emulation.restart()
            await reads("de", "pl")
            await session.post("/api/far/choose-language", json={"name": "it"})
            await reads("de", "it")
            await guest.close()
            windows += [await opens("far", "es"), passer_by := await opens("near", "fr")]
            await reads("fr", "es")
            await passer_by.close()
            await reads("de", "es")
            for window in windows:
                await window.close()

    asyncio.run(visit())


def test_the_flag_comes_before_the_browser_but_not_before_the_switch(emulate):
    table = emulate("person", "--language", "fr")
    earlier = {"Accept-Language": "de", "Cookie": "language-near=it"}
    assert language_at(table.url, **earlier) == "fr"
    assert language_at(table.url + "?language=es", **earlier) == "es"


def test_a_page_follows_its_browser_until_its_switch_is_used(emulate, sit):
    table = emulate("person")
    assert language_at(table.url, **{"Accept-Language": "pt-BR, pl;q=0.8, en;q=0.5"}) == "pl"
    assert language_at(table.url + "?language=xx", **{"Accept-Language": "pt"}) == "en"

    you = sit(table.url, width=360, height=640, newcomer=True, locale="de-AT")
    page = you.page
    speaks(you, "de")
    you.reads(language_of("de").gettext("Bid for the {card}.", card=10))
    page.locator("#help .globe").click()  # the rules cover the bar's
    expect(page.locator("#languages li")).to_have_text(list(LANGUAGES.values()))
    assert not serious_findings(page)
    you.click("日本語")
    speaks(you, "ja")
    assert stored_memory(table.data).settings.near.language == "ja"
    page.locator("#help .primary").click()
    expect(page.locator(".bar .globe")).to_be_in_viewport(ratio=1)

    page.goto(table.url + "far")
    speaks(you, "de")
    page.goto(table.url)
    speaks(you, "ja")
