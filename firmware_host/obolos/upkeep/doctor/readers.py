"""The two readers: firmware, read rate and cross-talk.

A coin in a pocket may be the sealed bid of a paused game, so UIDs are compared and counted here,
and never shown or looked up.
"""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from obolos.devices.errors import (
    NoSuchPort,
    PortForbidden,
    PortHeld,
    ReaderError,
    ReaderGarbled,
)
from obolos.devices.pn532 import Reader
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid, is_random
from obolos.upkeep.doctor.findings import Finding, failed, ok, skipped, warning
from obolos.upkeep.doctor.host import Host

POLLS = 50
GOOD_READS = 45
MOST_FAULTS = 5  # each can take a quarter of a second

NOISE = (
    "Shorten and reseat its wires, and measure 3.3 V at its VCC. Check that it shares a ground "
    "with the Pi, and that no console is on its port."
)


def refusal(host: Host, seat: Seat, error: ReaderError) -> Finding:
    match error:
        case PortHeld():
            remedy = "If that is the table, run `sudo systemctl stop obolos` and try again."
            if not host.shell:
                remedy = "Stop that program, or switch off and on."
        case PortForbidden():
            remedy = host.remedy(
                "Run `sudo usermod -aG dialout $USER`, then log out and in again.",
                f"{host.install}.",
            )
        case NoSuchPort():
            remedy = host.editing(
                f"Plug it in again, or correct {seat.section}.reader in the config."
            )
        case ReaderGarbled():
            remedy = NOISE
        case _:
            remedy = (
                "Check that the Pi's TX goes to the reader's RXD and its RX to TXD, that the "
                "reader has 3.3 V, and that both DIP switches are off. Cut its power after moving "
                "them."
            )
    return failed(f"{seat.section} reader", str(error), remedy)


@dataclass
class _Tally:
    seen: Counter[Uid] = field(default_factory=Counter)
    polls: int = 0
    faults: int = 0
    seconds: float = 0.0

    def poll(self, reader: Reader) -> None:
        began = time.perf_counter()
        try:
            self.seen.update(reader.poll())
        except ReaderError:
            self.faults += 1
        self.polls += 1
        self.seconds += time.perf_counter() - began


def reading(readers: Mapping[Seat, Reader]) -> Iterator[Finding]:
    """Poll open readers in turn, as the table does."""
    tallies = {seat: _Tally() for seat in readers}
    for _ in range(POLLS):
        for seat, tally in tallies.items():
            if tally.faults < MOST_FAULTS:
                tally.poll(readers[seat])
    shared = set.intersection(*(set(tallies.get(seat, _Tally()).seen) for seat in SEATS))
    for seat, tally in tallies.items():
        yield _read_rate(f"{seat.section} reads", tally, shared)
    yield _cross_talk(tallies, shared)


def _read_rate(subject: str, tally: _Tally, shared: set[Uid]) -> Finding:
    if tally.faults:
        return failed(subject, f"{tally.faults} of {tally.polls} polls went wrong", NOISE)
    if shared & tally.seen.keys():
        return skipped(subject, "mend the cross-talk first")
    if not tally.seen:
        return warning(
            subject,
            "no coin was read, so the read rate is unknown",
            "Put one coin in the pocket and run this again. If one is in: no metal may be near "
            "it, and a reader that sees the white card sold with it but no sticker is a poor "
            "copy, to be replaced.",
        )
    if len(tally.seen) > 1 or any(map(is_random, tally.seen)):
        text = "more than one tag, or a phone, is in range"
        return warning(subject, text, "Leave one coin in the pocket, and keep the rest 5 cm away.")
    [reads] = tally.seen.values()
    text = f"the coin was read in {reads} of {POLLS} polls"
    if reads < GOOD_READS:
        remedy = "Lay it flat over the antenna's middle, bring the reader nearer, move metal away."
        return failed(subject, text, remedy)
    return ok(subject, f"{text}, {1000 * tally.seconds / POLLS:.0f} ms each")


def _cross_talk(tallies: Mapping[Seat, _Tally], shared: set[Uid]) -> Finding:
    subject = "cross-talk"
    if shared:
        remedy = "Move the readers further apart, and keep spare coins 5 cm from both."
        return failed(subject, "both readers see the same tag", remedy)
    if len(tallies) < len(SEATS) or any(tally.faults for tally in tallies.values()):
        return skipped(subject, "it takes two working readers")
    if not all(tally.seen for tally in tallies.values()):
        return skipped(subject, "it takes a coin in each pocket")
    return ok(subject, "each reader sees only its own coin")
