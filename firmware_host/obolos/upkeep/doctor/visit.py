"""Every check, in the order in which faults are best mended."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from obolos.config import BadConfig, Config, load_config
from obolos.devices.errors import PortHeld, ReaderError
from obolos.devices.pn532 import Reader
from obolos.devices.reader_ports import ReaderPorts
from obolos.pi.paths import TABLE_UNIT, UNITS
from obolos.system.lock import in_use
from obolos.upkeep.doctor import parts, pi, ports, readers, setup
from obolos.upkeep.doctor.findings import Finding, failed, ok, skipped
from obolos.upkeep.doctor.host import Host
from obolos.upkeep.doctor.storage import data_folder

ENABLED = f"{UNITS}/multi-user.target.wants/{TABLE_UNIT}"
_PARTS = "parts"


def examine(config_path: Path, data: Path, host: Host) -> Iterator[Finding]:
    try:
        config = load_config(config_path, host.model)
    except BadConfig as error:
        config = None
        yield failed("config", error.cause, error.remedy)
    else:
        yield ok("config", str(config_path))

    if host.is_pi:
        yield ok("board", host.model)
        yield pi.groups(host)
    else:
        yield skipped("Pi set-up", "this is no Raspberry Pi")
    yield data_folder(host, data)
    running = in_use(host.path(data))
    if host.has(ports.UNIT):
        yield _service(host, running)
    if config is None:
        yield skipped(_PARTS, "mend the config first")
        return

    yield from setup.checks(host, config)
    if running:
        yield skipped(
            _PARTS,
            "the running service holds the ports, the display and the pins",
            "To try them, run `sudo systemctl stop obolos` and then this again. No game is lost.",
        )
    else:
        yield from _parts(config, data, host)


def _service(host: Host, running: bool) -> Finding:
    if not host.path(ENABLED).is_symlink():
        return failed("service", "it does not start at boot", "Run `sudo systemctl enable obolos`.")
    state = "is running" if running else "is stopped: `sudo systemctl start obolos` to play"
    return ok("service", f"starts at boot, and {state}")


def _parts(config: Config, data: Path, host: Host) -> Iterator[Finding]:
    found = ReaderPorts.for_config(config, host.path(data), remember=False)
    with ExitStack() as stack:
        working = {}
        for seat, pocket in config.pockets.items():
            subject = f"{seat.section} reader"
            if seat in config.ports and not host.has(pocket.reader):
                yield skipped(subject, "it has no port")
                continue
            try:
                port = found.path(seat) if found and seat not in config.ports else pocket.reader
                reader = stack.enter_context(Reader(str(host.path(port))))
            except ReaderError as error:
                yield readers.refusal(host, seat, error)
                if isinstance(error, PortHeld):  # perhaps by a table with another data folder
                    yield skipped(_PARTS, "the rest is left alone, in case a game is on")
                    return
            else:
                working[seat] = reader
                yield ok(subject, reader.firmware)
        yield from readers.reading(working)
    yield parts.display(config.display)
    yield from parts.pins(config)
