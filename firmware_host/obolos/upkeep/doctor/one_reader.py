"""`obolos doctor --reader PORT`: one reader, on any computer. No UID is ever shown."""

from __future__ import annotations

import platform
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from statistics import median

from obolos.devices.errors import NoSuchPort, PortForbidden, PortHeld, ReaderError, ReaderGarbled
from obolos.devices.pn532 import Reader
from obolos.model.tags import Uid
from obolos.pi.boards import pi_name
from obolos.upkeep.doctor.findings import Finding, failed, ok, skipped, warning
from obolos.upkeep.doctor.readers import GOOD_READS, MOST_FAULTS, POLLS

Ask = Callable[[str], object]  # returns once the person has done as asked

_STICKER = 14  # the hex digits in an NTAG's UID; most cards, and phones, have 8
_SUBJECTS = ("no tag", "one tag", "two tags")
_ASKS = (
    "Take every tag off the reader",
    "Lay one NTAG sticker on the middle of the reader",
    "Lay a second sticker beside the first, if you have one",
)
_NOISE = "Try a shorter cable, another socket and no hub. If it is wired, reseat its wires."
_POOR_COPY = (
    "Lay an NTAG213, 215 or 216 flat on the antenna, with no metal near. If a second sticker is "
    "not read either, the reader is a poor copy, even if it sees the card sold with it: replace it."
)


@dataclass
class _Run:
    """Some polls, with the same tags on the reader throughout."""

    reads: list[tuple[tuple[Uid, ...], float]] = field(default_factory=list)  # with their seconds
    faults: int = 0

    @classmethod
    def of(cls, reader: Reader) -> _Run:
        run = cls()
        while len(run.reads) + run.faults < POLLS and run.faults < MOST_FAULTS:
            began = time.perf_counter()
            try:
                run.reads.append((reader.poll(), time.perf_counter() - began))
            except ReaderError:
                run.faults += 1
        return run

    @property
    def tags(self) -> int:
        """How many lie there. A phone has a new UID at each poll, and counts once."""
        stickers = {uid for uids, _ in self.reads for uid in uids if len(uid) == _STICKER}
        return min(2, max([len(stickers), *(len(uids) for uids, _ in self.reads)]))

    @property
    def has_sticker(self) -> bool:
        return any(len(uid) == _STICKER for uids, _ in self.reads for uid in uids)

    def timing(self, tags: int) -> str:
        taken = [1000 * seconds for uids, seconds in self.reads if len(uids) == tags]
        return f"a poll takes {median(taken):.1f} ms, and the slowest took {max(taken):.1f} ms"


def examine(port: str, ask: Ask | None) -> Iterator[Finding]:
    """With nobody to `ask`, it tests whatever lies on the reader."""
    yield ok("computer", pi_name() or f"{platform.system()} {platform.machine()}")
    reader = Reader(port)
    try:
        reader.open()
    except ReaderError as error:
        yield failed("reader", str(error), _to_open(error))
        return
    try:
        yield ok("reader", f"{reader.firmware} on {port}")
        yield from _in_stages(reader, ask) if ask else _as_it_lies(reader)
    finally:
        reader.close()


def _in_stages(reader: Reader, ask: Ask) -> Iterator[Finding]:
    for wanted, subject in enumerate(_SUBJECTS):
        ask(_ASKS[wanted])
        run = _Run.of(reader)
        if run.faults:
            yield _faulty(subject, run)
            return
        if wanted == 1 and not run.has_sticker:
            seen = "only a card or a phone was read" if run.tags else "nothing was read"
            yield failed(subject, f"{seen}, and no NTAG sticker", _POOR_COPY)
            yield skipped(_SUBJECTS[2], "it has to read one first")
            return
        if run.tags > wanted:
            remedy = "Keep every other tag 5 cm away, and run this again."
            yield warning(subject, "more tags were in range than were asked for", remedy)
        elif run.tags < wanted:
            yield skipped(subject, "no second tag was read")
        else:
            yield _judged(run)


def _as_it_lies(reader: Reader) -> Iterator[Finding]:
    run = _Run.of(reader)
    if run.faults:
        yield _faulty("polls", run)
        return
    why = "there is no terminal to ask in"
    for tags, subject in enumerate(_SUBJECTS):
        yield _judged(run) if tags == run.tags else skipped(subject, why)
    if not run.has_sticker:
        remedy = "Lay one on the reader, and run this again. If one is there, it is a poor copy."
        yield warning("stickers", "no NTAG sticker was read, so it may not see them", remedy)


def _faulty(subject: str, run: _Run) -> Finding:
    polls = len(run.reads) + run.faults
    return failed(subject, f"{run.faults} of {polls} polls went wrong", _NOISE)


def _judged(run: _Run) -> Finding:
    subject, whole = _SUBJECTS[run.tags], Counter(len(uids) for uids, _ in run.reads)[run.tags]
    if not run.tags:
        return ok(subject, run.timing(0))
    text = f"{'read' if run.tags == 1 else 'both read'} in {whole} of {POLLS} polls"
    text += f"; {run.timing(run.tags)}" if whole else ""
    if whole >= GOOD_READS:
        return ok(subject, text)
    if run.tags == 2:  # the table plays without it, and stickers that touch detune each other
        remedy = "Lay them side by side, not stacked. The table may miss a second coin in a pocket."
        return warning(subject, text, remedy)
    remedy = (
        "Lay it flat over the antenna's middle, and move metal away. If a second sticker does no "
        "better, try another USB socket or supply, and then another reader."
    )
    return failed(subject, text, remedy)


def _to_open(error: ReaderError) -> str:
    match error:
        case NoSuchPort():
            return (
                "A port is named like /dev/ttyUSB0, /dev/cu.usbserial-10 or COM3. If none appears "
                "when you plug the reader in, try another cable: some only charge. Windows may "
                "need the CH340 driver, and on Linux brltty may have taken the port."
            )
        case PortForbidden():
            return "Run `sudo usermod -aG dialout $USER`, then log out and in again."
        case PortHeld():
            return "Close that program. If it is the table, run `sudo systemctl stop obolos`."
        case ReaderGarbled():
            return _NOISE
    return (
        "Check that this port is the reader's. On a bare board, TX goes to RXD and RX to TXD, and "
        "both DIP switches are off. Cut its power after moving them."
    )
