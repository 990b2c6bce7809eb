"""`--share`: a key opens one seat, the host's opens the drawer, and no other opens anything."""

import json
import re
from urllib.parse import urljoin, urlsplit

import pytest
import segno
from playwright.sync_api import expect

from obolos.browser.windows import keyed_accesses
from obolos.emulator import pieces
from tests.support.browsing import Player, serious_findings
from tests.support.running import BIDS, DEAL, SHARE, SOCKET, answer, emulating
from tests.support.waiting import until

NO_SEAT = "This link opens no seat. Ask the host for a new one."
NOT_ALLOWED = "Your link does not allow that."


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with emulating(tmp_path_factory.mktemp("data"), *SHARE, "--deal", DEAL) as table:
        yield table


def key(window):
    return urlsplit(window.url).path.split("/")[1]


def test_each_seat_has_a_key_of_its_own_and_a_qr_code_of_its_link(table):
    keys = [key(window) for window in (table.host, table.near, table.far)]
    keys += [access.root[1:] for access in keyed_accesses()]
    assert len(set(keys)) == 6
    assert all(re.fullmatch("[0-9a-f]{32}", each) for each in keys)

    dark = {" ": (1, 1), "▀": (0, 1), "▄": (1, 0), "█": (0, 0)}
    drawings = re.findall(r"(?:^[ ▀▄█]+\n)+", table.printed, re.MULTILINE)
    for drawing, window in zip(drawings, (table.near, table.far), strict=True):
        rows = [[dark[c][half] for c in line] for line in drawing.splitlines() for half in (0, 1)]
        assert rows[:-1] == [list(row) for row in segno.make(window.page).matrix_iter()]


def test_a_wrong_or_missing_key_gets_nothing(table):
    right = key(table.near)
    for wrong in ("", "0" * 32, right[:-1], right + "0", right.upper(), "%C3%A9", "%FF"):
        root = urljoin(table.url, f"/{wrong}/" if wrong else "/")
        replies = {
            *(answer(root + path) for path in ("", "far", "review", "page/js/main.js", "api/near")),
            answer(root + "api/near/games"),
            answer(root + "api/near/live", **SOCKET),
            answer(root + "api/near/shut", b"{}"),
        }
        assert {(status, NO_SEAT in text, right in text) for status, text in replies} == {
            (403, True, False)
        }
    assert answer(table.near.url, Origin="http://example.org")[0] == 403


def test_a_link_without_its_last_slash_or_with_too_much_leads_to_its_seat(table):
    for window, seat in ((table.near, "near"), (table.far, "far")):
        root = urljoin(table.url, f"/{key(window)}")
        status, page = answer(f"{root}?language=de")
        assert status == 200 and f'data-seat="{seat}"' in page and 'lang="de"' in page
        status, page = answer(f"{root}/nothing")
        assert status == 404 and f'href="{urlsplit(window.page).path}?' in page


@pytest.mark.parametrize(("seat", "other"), [("near", "far"), ("far", "near")])
def test_only_its_key_shows_or_moves_a_hand(table, seat, other):
    bidder, guest, host = getattr(table, seat), getattr(table, other), table.host
    coins = [coin["id"] for coin in bidder.hand()]
    borrowed = guest.url.removesuffix(other) + seat
    assert answer(borrowed) == answer(borrowed + "/live", **SOCKET) == (403, NOT_ALLOWED)
    assert answer(borrowed + "/open", b"{}") == (403, NOT_ALLOWED)
    assert not {"trays", "faults"} & guest.scene().keys()

    seen = []
    for laid in (coins[0], coins[-1]):
        bidder.act("bid", piece=laid)
        bidder.reads("Sealed")
        seen.append([guest.at_rest(), host.at_rest()])
        assert not any(coin in json.dumps(seen[-1][1]["table"]) for coin in coins)
        for window in (guest, host):
            for action in ("bid", "lay", "show", "take"):
                assert {window.refusal(action, piece=coin) for coin in coins} == {NOT_ALLOWED}
            for action in ("open", "shut", "empty", "press", "tap", "hold", "swap", "by-hand"):
                for at in ("them", "both"):
                    assert window.refusal(action, at=at, on=True) == NOT_ALLOWED
            assert window.refusal("opponent", name="easy") == NOT_ALLOWED
            assert window.refusal("practise", game=1, round=1, colour="gold")
        for action in ("open", "empty", "hold"):
            assert host.refusal(action) == NOT_ALLOWED
        for action in ("restart", "blank", "damage", "full-disk", "fault", "remove-player"):
            assert guest.refusal(action) == NOT_ALLOWED
        assert guest.refusal("lay", piece=pieces.BLANKS[0], at="them") == NOT_ALLOWED
        bidder.reads("Sealed")
    assert seen[0] == seen[1]
    bidder.act("empty")


def test_two_phones_play_while_the_host_has_the_drawer(table, browser):
    gold, silver = (Player(browser, each.page, 360, 640) for each in (table.near, table.far))
    host = Player(browser, table.url)
    expect(host.page).to_have_title("Host · Obolos")
    expect(host.page.locator("#hand .back")).to_have_count(13)
    gold.page.keyboard.press("d")
    gold.bids(4)
    expect(host.pocket).to_have_accessible_name("gold coin, face down")
    expect(silver.their_pocket).to_have_accessible_name("gold coin, face down")
    expect(gold.page.locator("#drawer")).to_be_hidden()
    assert not serious_findings(silver.page)

    host.opens_drawer()
    expect(host.page.locator("#tray-gold")).to_be_hidden()
    host.taps("blank tag", "their pocket")
    silver.reads("NOT A GAME COIN")
    until(lambda: not table.far.scene()["table"]["you"]["pocket"]["pieces"])
    silver.bids(7, "silver")
    expect(host.taken).to_have_count(1)
    assert table.bids() == BIDS[:1]
    for player, window in [(gold, table.near), (silver, table.far), (host, table.host)]:
        assert all(key(window) in url for url in player.requests)
        assert not player.errors
        player.page.context.close()


def test_after_a_restart_a_phone_asks_for_the_new_link(browser, data):
    with emulating(data, *SHARE) as table:
        phone = Player(browser, table.near.page, 360, 640)
        expect(phone.hand).to_have_count(13)
    trouble = phone.page.locator("#trouble")
    expect(trouble).to_contain_text("After a restart you need a new link.")
    with emulating(data, *SHARE, "--port", str(urlsplit(table.url).port)):
        expect(trouble).to_have_text(NO_SEAT)
        phone.page.reload()
        expect(phone.page.get_by_role("heading")).to_have_text(NO_SEAT)
        expect(phone.page.locator("body")).to_have_css("text-align", "center")
        phone.is_sound()
