"""The service on a thread of this process, on the real drivers and the emulated wires."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from obolos.config import load_config
from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.model.views import Notice
from obolos.rules import Deal
from obolos.screens import Projector
from obolos.service.loop import Service
from obolos.store.journal import Store
from obolos.words.language import ENGLISH
from obolos.words.wording import label, notice_words
from tests.support.evening import COINS_ONLY, DEAL
from tests.support.waiting import until


def enrol(data, *facts):
    with Store(data) as store:
        store.save([Save(Why.IMPORT, (COINS_ONLY, *facts))])


def _has_pins(service):
    return hasattr(service, "devices") and service.devices.pins_claimed


@contextmanager
def serving(rig, data, deal=DEAL):
    service = Service(load_config(rig.config_path), data, deal=deal and Deal.parse(deal))

    def serve():
        with service:
            service.run()

    with ThreadPoolExecutor(1) as pool:
        served = pool.submit(serve)
        try:
            # A lid that shuts before the pins are claimed counts as shut since before the start.
            until(lambda: served.done() or _has_pins(service), "the pins")
            until(lambda: served.done() or rig.panel.lit, "the first screen")
            yield service
        finally:
            service.stop()
            served.result()


def on_the_glass(rig, service, wanted):
    """Wait until the near half is as wanted, and the panel's pixels show it."""

    def shown():
        view = service.view
        pixels = Projector().image(view).tobytes()
        return wanted(view.picture.near) and rig.panel.picture().tobytes() == pixels

    until(shown, "the wanted screen")


def says(half, text):
    return isinstance(half, Notice) and text in notice_words(ENGLISH, half).headline


def tap(rig, seat):
    rig.press(seat)
    time.sleep(0.1)
    rig.release(seat)


def hold(rig, service, seat):
    """Until the screen answers."""
    before = service.view.picture
    rig.press(seat)
    until(lambda: service.view.picture != before, "an answer to the hold")
    rig.release(seat)
    time.sleep(0.1)


def choose(rig, service, seat, *starts):
    """Open the menu, and select each item by how its label begins."""
    hold(rig, service, seat)
    for start in starts:
        menu = service.view.picture
        labels = [label(ENGLISH, item) for item in menu.items]
        place = next(n for n, text in enumerate(labels) if text.startswith(start))
        while (cursor := service.view.picture.cursor) != place:
            tap(rig, seat)
            until(lambda cursor=cursor: service.view.picture.cursor != cursor, "the next item")
        hold(rig, service, seat)


def bid(rig, service, *uids):
    played = len(service.memory.sitting.played)
    for seat, uid in zip(service.memory.sitting.players, uids, strict=True):
        pocket = rig.pockets[seat]
        pocket.open()
        pocket.clear()
        pocket.drop(uid)
        pocket.shut()
    until(lambda: len(service.memory.sitting.played) > played, "the reveal")
