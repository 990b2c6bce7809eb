"""A window learns nothing of the other seat's bid."""

import asyncio
import json
from urllib.error import HTTPError

import aiohttp
import pytest

from tests.support.running import fetch, store_game
from tests.support.waiting import until


async def heard_during(window, doing):
    """Every message that comes down a window's socket, after the first."""
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{window.url}/live") as live:
        await live.receive_json()
        await asyncio.to_thread(doing)
        await asyncio.to_thread(window.act, "by-hand", on=True)  # marks the end
        heard = []
        while "by_hand" not in (message := await live.receive_json()):
            heard.append(message)
        return heard


@pytest.mark.parametrize(("bidder", "watcher"), [("near", "far"), ("far", "near")])
def test_replies_are_the_same_for_every_legal_coin(emulate, bidder, watcher):
    table = emulate("person")
    bidder, watcher = getattr(table, bidder), getattr(table, watcher)
    coins = [coin["id"] for coin in bidder.hand()]
    assert len(coins) == 13

    def seal_each():
        sealed = None
        for coin in coins:
            bidder.act("lay", piece=coin)
            bidder.act("shut")
            watcher.reads("They have sealed")
            sealed = sealed or watcher.at_rest()
            until(lambda sealed=sealed: watcher.scene() == sealed)
            # Reaching for a coin does the same, whether or not it is the one in the pocket.
            assert watcher.act("take", piece=coins[0]) == (204, b"")
            until(lambda: "They have sealed" not in watcher.scene()["caption"]["detail"])
            assert len(bidder.hand()) == 13

    heard = asyncio.run(heard_during(watcher, seal_each))
    assert any("table" in message for message in heard)
    assert not any(coin in json.dumps(heard) for coin in coins)


def test_charons_seat_shows_nothing_and_the_review_waits_for_the_end(emulate, data):
    store_game(data, 12)
    table = emulate("simple")
    assert not {"table", "caption", "screen", "trays", "tutor"} & table.far.scene().keys()
    with pytest.raises(HTTPError, match="400"):
        table.far.act("open")
    with pytest.raises(HTTPError, match="404"):
        fetch(table.url + "review")
