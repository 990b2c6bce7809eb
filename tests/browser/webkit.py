"""Plays a shared game in WebKit, as an iPhone would: python -m tests.browser.webkit [PICTURE]

It needs Debian's webkit2gtk-driver and xvfb.
"""

import base64
import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import Request

from obolos.web.listener import listen
from tests.support.running import BIDS, DEAL, SHARE, emulating, fetch
from tests.support.waiting import until

WATCH = "window.errors = []; addEventListener('error', ({ message }) => errors.push(message))"
REVIEW = "document.querySelector('#review iframe')"


class WebKit:
    """The little of WebDriver that one game needs."""

    def __init__(self, url):
        self._url = url
        self._url += "/" + self.ask("", capabilities={})["sessionId"]

    def ask(self, path, method="POST", **details):
        body = json.dumps(details).encode() if method == "POST" else None
        with fetch(Request(self._url + path, body, method=method)) as reply:
            return json.load(reply)["value"]

    def run(self, script):
        return self.ask("/execute/sync", script=script, args=[])

    def click(self, selector):
        found = until(lambda: self.ask("/elements", using="css selector", value=selector), selector)
        (element,) = found[0].values()
        self.ask(f"/element/{element}/click")

    def shows(self, selector, count=1):
        shown = f"[...document.querySelectorAll({selector!r})].filter(e => e.offsetHeight).length"
        until(lambda: self.run(f"return {shown}") == count, selector)


@contextmanager
def webkit():
    with listen(0) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]

    def listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.DEVNULL) as driver:
        try:
            until(listening, "the driver's start")
            yield WebKit(f"http://127.0.0.1:{port}/session")
        finally:
            os.killpg(driver.pid, signal.SIGTERM)


def main():
    with (
        TemporaryDirectory() as data,
        emulating(data, *SHARE, "--deal", DEAL) as table,
        webkit() as phone,
    ):
        phone.ask("/window/rect", width=390, height=720)
        phone.ask("/url", url=table.near.page)
        phone.run(WATCH)
        phone.click("#help[open] .primary")
        for played, (gold, silver) in enumerate(BIDS, 1):
            table.far.bids(silver)
            phone.click(f'#hand [data-value="{gold}"]')
            phone.shows("#row .taken", played)
            if played == 5 and sys.argv[1:]:
                Path(sys.argv[1]).write_bytes(base64.b64decode(phone.ask("/screenshot", "GET")))
        assert table.bids() == BIDS

        review = f"return {REVIEW}.contentDocument.body?.textContent ?? ''"
        until(lambda: "You (Gold)" in phone.run(review), "the review", within=200)
        phone.shows("#review iframe")
        phone.run(f"{REVIEW}.contentDocument.querySelector('.retry').click()")
        phone.click("#practise[open] .primary")
        phone.shows("#practice")
        assert phone.run("return errors") == []
        print(
            "A whole game, its review and a try again, in", phone.run("return navigator.userAgent")
        )


if __name__ == "__main__":
    main()
