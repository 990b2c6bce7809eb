"""The menu's "Check the table": doctor, from within the running service.

It opens no device and sees no tag, so a sealed bid is neither disturbed nor told. The parts are
judged by how the service has found them.
"""

from __future__ import annotations

import logging
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from obolos.config import Config
from obolos.devices.errors import NoGpio, PanelSilent, PinsError, ReaderError
from obolos.devices.health import Health
from obolos.model.seats import Seat
from obolos.model.upkeep import Ailment
from obolos.system.build import build_name
from obolos.upkeep.doctor import readers, setup, storage
from obolos.upkeep.doctor.findings import READERS, Finding, Severity, failed, ok, skipped, warning
from obolos.upkeep.doctor.host import Host

log = logging.getLogger(__name__)

FLAKY = 3  # failures since the start; one or two may be somebody trying a plug
_TRY_THEM = "The menu's Check the wiring reads a tag in each pocket, and tries the lids and LEDs."
_SCREEN_WIRES = "Switch off, and reseat the screen's wires: SDA, SCL, power and ground."


@dataclass(frozen=True)
class Parts:
    readers: Mapping[Seat, Health]
    screen: Health
    pins: Health
    not_saving: str | None = None  # why the store is not
    backup_failure: str | None = None  # the latest backup's


def examine(
    config: Config | None, data: Path, parts: Parts, host: Host | None = None
) -> list[Finding]:
    host = replace(host or Host.here(), shell=False)
    findings = [ok("board", host.model or "no Raspberry Pi")]
    try:
        findings.append(storage.data_folder(host, data))
        findings += setup.checks(host, config) if config else []
    except Exception as error:  # a failing card, or our own bug: the parts can still be told of
        log.exception("the check of the system broke off")
        findings.append(failed("system", f"its check broke off: {error}", f"{host.install}."))
    ailing = {each.subject for each in findings if each.verdict is Severity.FAILED}
    if parts.not_saving and storage.SUBJECT not in ailing:
        remedy = host.remedy("Free some space, or give --data another folder.", storage.NEW_CARD)
        text = f"not saving: {parts.not_saving}"
        store = failed("store", text, f"What is played now is lost at a stop. {remedy}")
        findings.append(store.told_as(Ailment.DISK_UNWRITABLE))
    for seat, health in parts.readers.items():
        if f"{seat.section} port" not in ailing:
            findings.append(_reader(host, seat, health).told_as(READERS[seat]))
    findings.append(_screen(host, parts.screen).told_as(Ailment.SCREEN))
    findings.append(_pins(host, parts.pins).told_as(Ailment.PINS))
    findings.append(skipped("reads", "a coin in a pocket may be a sealed bid", _TRY_THEM))
    if parts.backup_failure:
        remedy = host.remedy(
            "Make room in the data folder, and see that it can be written.",
            f"{host.install}. While the card is there, move the files out of obolos/backups.",
        )
        backup = failed("backup", f"the last one failed: {parts.backup_failure}", remedy)
        findings.append(backup.told_as(Ailment.BACKUP))
    return findings


def ailments(findings: list[Finding]) -> tuple[Ailment, ...]:
    """Each once, the worst first."""
    verdicts = Severity.FAILED, Severity.WARNING
    found = (each.ailment for it in verdicts for each in findings if each.verdict is it)
    return tuple(dict.fromkeys(found))


def report(config: Config | None, findings: list[Finding]) -> str:
    """It has no date: most Pis do not know it."""
    heading = f"OBOLOS {build_name()}: a check of the table"
    return "\n".join([heading, "", *_lines(config, findings), ""])


def _lines(config: Config | None, findings: list[Finding]) -> Iterator[str]:
    for finding in findings:
        yield from finding.lines(width=100)
    if config:
        display = config.display
        yield f"\nDisplay: {display.driver}, bus {display.i2c_bus}, address 0x{display.address:02X}"
        yield "Pins: " + ", ".join(f"{key} {pin}" for key, pin in config.pins().items())
    yield "\nThis report holds no tag's UID, no bid and no player's name, so it is safe to share."


def _reader(host: Host, seat: Seat, health: Health) -> Finding:
    if isinstance(problem := health.problem, ReaderError):
        return readers.refusal(host, seat, problem)
    return _working(f"{seat.section} reader", health, readers.NOISE)


def _screen(host: Host, health: Health) -> Finding:
    if problem := health.problem:
        remedy = _SCREEN_WIRES if isinstance(problem, PanelSilent) else f"{host.install}."
        return failed("display", str(problem), remedy)
    return _working("display", health, _SCREEN_WIRES)


def _pins(host: Host, health: Health) -> Finding:
    held = "Switch off and on. If it is still held, move the wire to a free pin."
    if problem := health.problem:
        one_pin = isinstance(problem, PinsError) and not isinstance(problem, NoGpio)
        return failed("pins", str(problem), host.editing(held) if one_pin else f"{host.install}.")
    return _working("pins", health, host.editing(held))


def _working(subject: str, health: Health, if_flaky: str) -> Finding:
    if health.ok is None:
        return skipped(subject, "it is still being opened")
    if health.failures >= FLAKY:
        text = f"answers now, but has failed {health.failures} times since the start"
        return warning(subject, text, if_flaky)
    return ok(subject, "answers")
