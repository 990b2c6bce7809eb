"""A PN532's serial line, with its faults."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from obolos.emulator.hardware import frames
from obolos.emulator.hardware.faults import Faults
from obolos.emulator.hardware.pace import Pace
from obolos.emulator.hardware.pn532 import FROM_HOST, Chip, Command
from obolos.model.seats import Seat
from obolos.system.jacks import Jack, Line

_BITS = 10  # in a byte, with its start and stop
_WAKING_LEAD = 6
_POLL = bytes([FROM_HOST, Command.IN_LIST_PASSIVE_TARGET])
_PADDING = bytes(7)


class Uart:
    """Carries frames between the host and a chip, and does to them what the faults say."""

    def __init__(
        self,
        chip: Chip,
        seat: Seat,
        faults: Faults,
        paced: bool,
        stall: Callable[[], None],
    ) -> None:
        self.chip = chip
        self._seat, self._faults, self._paced = seat, faults, paced
        self._jack: Jack | None = None
        self._line: Line | None = None
        self._stall = stall
        self._late = self._drowsy = self._stalling = False
        for name, hook in {
            "unplugged": self._connect,
            "port-held": self._hold,
            "clogged": self._clog,
            "renumbered": self._connect,
            "blind": lambda: setattr(chip, "configured", False),
            "fast-baud": lambda: setattr(chip, "baud", 921600),
            "late-ack": lambda: setattr(self, "_late", True),
            "stalled": lambda: setattr(self, "_stalling", True),
            "asleep": self._doze,
            "failed-opens": self._sulk,
        }.items():
            faults.when(name, seat, hook)

    def open(self, jack: Jack) -> None:
        self._jack = jack
        self._connect()

    def close(self) -> None:
        self._connect(powered=False)
        self._jack = None

    def _on(self, fault: str) -> bool:
        return (fault, self._seat) in self._faults.active

    def _connect(self, *, powered: bool = True) -> None:
        if not (jack := self._jack):
            return
        jack.offer(None)  # first: a freed number may be given to someone else's terminal at once
        # The new is made before the old is pulled, so that its number differs.
        plugged, hear = (
            powered and not self._on("unplugged"),
            partial(self._hear, frames.Listener()),
        )
        old, self._line = self._line, jack.line(hear) if plugged else None
        if old is not None:
            old.pull()
            self.chip.power_up()
        if self._line is not None:
            self._line.hold(self._on("port-held"))
            self._clog()
            jack.offer(self._line)

    def _hold(self) -> None:
        if self._on("port-held"):
            self._connect()  # a lock can be had only while the host has none
        elif self._line is not None:
            self._line.hold(False)

    def _clog(self) -> None:
        if self._line is not None:
            self._line.clog(self._on("clogged"))

    def _doze(self) -> None:
        self._drowsy = True
        self.chip.power_down()

    def _sulk(self) -> None:
        self.chip.power_up()
        self.chip.refusals = 6

    def _hear(self, listener: frames.Listener, line: Line, data: bytes) -> None:
        pace = Pace(line.pulled.wait)
        for heard in listener.feed(data):
            if self._on("silent"):
                continue
            if not heard.data:
                # A line does not say at what rate a byte was sent, and the host may have moved on.
                self.chip.acknowledged()
            elif line.runs_at(self.chip.baud) and self._wakes(heard):
                if self._late:
                    self._late = False
                    pace.spend(1.0)
                if self._stalling and heard.data.startswith(_POLL):
                    self._stalling = False
                    self._stall()
                self._carry(pace, heard.size)
                self._answer(line, pace, heard.data)

    def _wakes(self, heard: frames.Heard) -> bool:
        """Whether the chip is awake in time for this frame."""
        in_time = not self.chip.asleep or (heard.lead >= _WAKING_LEAD and not self._drowsy)
        self.chip.asleep = self._drowsy = False
        return in_time

    def _answer(self, line: Line, pace: Pace, request: bytes) -> None:
        ack = self._pad(frames.ACK)
        self._carry(pace, len(ack))
        line.send(ack)
        if self._on("endless-acks"):
            while self._on("endless-acks") and not line.pulled.wait(0.002):
                line.send(frames.ACK)
            return
        data = (
            None
            if self._on("error-frames")
            else self.chip.answer(request, partial(self._spend, pace))
        )
        reply = self._pad(self._spoil(frames.ERROR if data is None else frames.frame(data)))
        self._carry(pace, len(reply))
        while self._on("split-replies") and len(reply) > 4:
            cut = len(reply) // 2
            line.send(reply[:cut])
            reply = reply[cut:]
            line.pulled.wait(0.002)
        line.send(reply)

    def _spoil(self, reply: bytes) -> bytes:
        if self._on("bad-checksums"):
            reply = reply[:-3] + bytes([reply[-3] ^ 0x10]) + reply[-2:]
        if self._on("junk-bytes"):
            reply = b"\xa5" + reply
        if self._on("cut-replies"):
            reply = reply[: len(reply) // 2]
        return b"" if self._on("lost-replies") else reply

    def _pad(self, frame: bytes) -> bytes:
        """A frame's preamble and postamble may be any number of zeros."""
        return _PADDING + frame + _PADDING if self._on("padded-replies") else frame

    def _carry(self, pace: Pace, count: int) -> None:
        self._spend(pace, count * _BITS / self.chip.baud)

    def _spend(self, pace: Pace, seconds: float) -> None:
        if self._paced:
            pace.spend(seconds)
