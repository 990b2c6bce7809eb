"""Which port is whose reader, through replugging, renaming and restarts.

Opening a port resets an Arduino or a 3D printer. So a port is given out only if somebody named or
confirmed it, or if it is such a port come back: the same kind of adapter with the same serial
number or, since cheap ones have none, in the same socket.
"""

from __future__ import annotations

import json
import logging
import os
import threading
from collections.abc import Collection, Mapping
from dataclasses import asdict, astuple
from pathlib import Path

from obolos.config import Config
from obolos.devices import usb
from obolos.devices.errors import NoSuchPort
from obolos.devices.usb import CHIPS, Adapter
from obolos.model.seats import SEATS, Seat
from obolos.system.whole_files import write_whole

log = logging.getLogger(__name__)

FILE = "readers.json"  # in the data folder, but in no backup: it is about this computer
_OWN_SERIAL = 6  # characters at least; many adapters all say "0001"


class ReaderPorts:
    """Any thread may use it.

    `named` ports come before what is remembered. The seats in `take_any` have the owner's word that
    every likely adapter here is a reader.
    """

    def __init__(
        self,
        data: Path,
        named: Mapping[Seat, str],
        take_any: Collection[Seat] = (),
        *,
        remember: bool = True,
    ) -> None:
        self._file, self._take_any, self._remember = data / FILE, take_any, remember
        self._lock = threading.RLock()
        self._at_start = self._present = usb.plugged_in()
        earlier = _remembered(self._file)
        self._chosen = {s: it for s, it in earlier.items() if it.usb_id or s not in take_any}
        self.swappable = not named
        for seat, name in named.items():
            self._choose(seat, self._called(name) or Adapter(name))

    @classmethod
    def for_config(cls, config: Config, data: Path, *, remember: bool = True) -> ReaderPorts | None:
        """None if the config names both ports."""
        on_usb = [seat for seat in SEATS if seat not in config.ports]
        return cls(data, config.ports, on_usb, remember=remember) if on_usb else None

    def path(self, seat: Seat) -> str:
        """Where that seat's reader is now, or `NoSuchPort`."""
        with self._lock:
            self._present = usb.plugged_in()
            chosen = self._chosen.get(seat)
            if chosen and not chosen.usb_id:
                if (adapter := self._called(chosen.device)) is None:
                    return chosen.device
                if adapter != self._find(seat.other):
                    self._choose(seat, adapter)
            if not self._find(seat) and seat in self._take_any:
                self._take_the_rest()
            if found := self._find(seat):
                return found.device
            raise NoSuchPort("it is not plugged in" if chosen else "none has been found yet")

    def chosen(self, seat: Seat) -> str | None:
        """Its name at the last look."""
        with self._lock:
            adapter = self._find(seat) or self._chosen.get(seat)
            return adapter.device if adapter else None

    def on_offer(self) -> list[Adapter]:
        """At the last look: nobody's, and either of a likely kind or plugged in since the start."""
        with self._lock:
            taken = [self._find(seat) for seat in SEATS]
            spare = (it for it in self._present if it not in taken)
            return [it for it in spare if it.usb_id in CHIPS or it not in self._at_start]

    def confirm(self, seat: Seat, adapter: Adapter | None) -> None:
        """With None, the seat's port is no longer opened."""
        with self._lock:
            self._choose(seat, adapter)

    def swap(self) -> None:
        with self._lock:
            self._chosen = {seat.other: adapter for seat, adapter in self._chosen.items()}
            self._write()

    def _called(self, name: str) -> Adapter | None:
        return next((it for it in self._present if same_port(it.device, name)), None)

    def _find(self, seat: Seat) -> Adapter | None:
        if not (was := self._chosen.get(seat)):
            return None

        def alike(adapters: Collection[Adapter]) -> list[Adapter]:
            return [it for it in adapters if (it.usb_id, it.serial) == (was.usb_id, was.serial)]

        here = alike(self._present)
        if len(was.serial) >= _OWN_SERIAL and len(here) == len(alike(self._chosen.values())) == 1:
            return here[0]
        return next((it for it in here if it.socket == was.socket), None)

    def _take_the_rest(self) -> None:
        missing = [seat for seat in self._take_any if not self._find(seat)]
        spare = [it for it in self.on_offer() if it.usb_id in CHIPS]
        if len(spare) > len(missing):
            raise NoSuchPort("there are more USB serial ports than readers: unplug the others")
        if len(spare) == len(missing):
            for seat, adapter in zip(missing, spare, strict=True):
                self._choose(seat, adapter)

    def _choose(self, seat: Seat, adapter: Adapter | None) -> None:
        if adapter in (self._find(seat.other), self._chosen.get(seat.other)) and adapter:
            del self._chosen[seat.other]
        self._chosen.pop(seat, None)
        if adapter:
            self._chosen[seat] = adapter
        self._write()

    def _write(self) -> None:
        """A name that leads nowhere is not kept: another day it might lead to a printer."""
        real = {
            seat.section: asdict(it)
            for seat, it in sorted(self._chosen.items())
            if it.usb_id or os.access(it.device, os.F_OK)
        }
        try:
            if self._remember:
                write_whole(self._file, json.dumps(real, indent=2).encode())
        except OSError as error:
            log.warning("Which reader is whose could not be saved: %s", error.strerror)


def same_port(one: str, other: str) -> bool:
    return len({os.path.normcase(os.path.realpath(name)) for name in (one, other)}) == 1


def _remembered(file: Path) -> dict[Seat, Adapter]:
    """A file that cannot be understood only means that the readers are chosen again."""
    try:
        saved = json.loads(file.read_bytes())
        chosen = {seat: Adapter(**saved[seat.section]) for seat in SEATS if seat.section in saved}
    except (OSError, ValueError, TypeError, RecursionError):
        return {}
    texts = all(
        isinstance(part, str) and part.isprintable()
        for it in chosen.values()
        for part in astuple(it)
    )
    return chosen if texts and len(set(chosen.values())) == len(chosen) else {}
