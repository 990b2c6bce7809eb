"""Installing and uninstalling. Each step looks before it acts, so any run can be repeated."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from installer import boot, program, source, stored, trial, units
from installer.change import Change, ChangeStep
from installer.layout import (
    CHECKOUT,
    COMMAND,
    HOME,
    INSTALL_UNIT,
    MODULES,
    NEW_VENV,
    REBOOT,
    RULES,
    SHIPPED,
    USERS,
    VENV,
)
from installer.machine import Machine
from installer.panel import ProgressScreen
from installer.record import BACKUP, Record
from installer.reports import FAILED
from obolos.config import BadConfig, Config, load_config
from obolos.pi import cmdline
from obolos.pi.boards import Board
from obolos.pi.config_txt import ConfigTxt
from obolos.pi.models import Model
from obolos.pi.partition import MOUNT, Partition
from obolos.pi.paths import CONFIG, DATA, RESTORE_FAILED, UNITS, WENT_BACK
from obolos.system.text import decode

GROUPS = ("dialout", "gpio", "i2c")
UART_USERS = ("hciuart.service", "serial-getty@serial0.service", "serial-getty@ttyAMA0.service")


@dataclass(frozen=True)
class Wanted:
    model: Model
    board: Board
    wheels: Path | None  # or else pip gets them
    config: str | None = None  # a file to take the place of the table's own
    restore: stored.Restore | None = None
    players: str | None = None  # a list to import
    keeps_version: bool = False  # the table's program and units stay as they are
    ticket: str = ""


class Installed(NamedTuple):
    notes: list[str]  # what the owner should know
    reboot: bool


def prepare(machine: Machine, wanted: Wanted, panel: ProgressScreen) -> None:
    """Does the steps that can refuse or need a network. The table in use is not touched."""
    change = Change.find(machine)
    wiring = _wiring(machine, wanted)
    _edit_boot_files(machine.partition(), Record.read(machine), wanted, wiring)
    if wanted.keeps_version:  # a copy stands in for a new version, so the way back is the same
        machine.remove(NEW_VENV)
        machine.copy(change.program_in_use(machine) if change else VENV, NEW_VENV)
        panel.light(wiring.display)
        panel.advance()
    else:
        program.unpack(machine, wanted.wheels, lambda: panel.light(wiring.display))
        panel.advance()
        program.prove(machine)
    panel.advance()


def install(
    machine: Machine, wanted: Wanted, owner: str | None, panel: ProgressScreen
) -> Installed:
    """Puts what was prepared in place, and leaves the table stopped, for its trial."""
    record, partition = Record.read(machine), machine.partition()
    notes = _edit_boot_files(partition, record, wanted, _wiring(machine, wanted))
    touched = list(_changed(machine, partition))
    if wanted.restore:
        touched += [wanted.restore.as_newest, wanted.restore.replaced]
    with _changing(machine, touched, wanted.ticket, notes):
        panel.advance()
        notes += [*_command(machine), *_accounts(machine, owner), *_config(machine, wanted)]
        _data_folder(machine)
        if wanted.restore:
            notes += wanted.restore.do(machine)
        if wanted.players:
            notes += stored.import_players(machine, wanted.players)
        reboot = _free_the_uarts(machine, record, partition)
        if not wanted.keeps_version:
            _services(machine, now=not reboot)
    panel.advance()
    return Installed(notes, reboot)


def uninstall(machine: Machine) -> list[str]:
    record, partition = Record.read(machine), machine.partition()
    boot.turn_on(partition, [*record.configs, *ConfigTxt(partition, None).files])
    notes = boot.unconfigure(partition)
    for name, original in record.cmdlines.items():
        partition.edits[name] = cmdline.with_serial_consoles(partition.read(name), original)
    units.stop(machine)
    reload = machine.has(f"{UNITS}/{INSTALL_UNIT}") or units.installed(machine)
    for unit in (INSTALL_UNIT, *units.installed(machine)):
        units.remove(machine, unit)
    changed = _changed(machine, partition)
    for name, text in changed.items():
        machine.write(name, text, "our changes undone")
    for unit in record.disabled:
        if machine.find(f"/usr/lib/systemd/system/{_template(unit)}"):
            machine.configure("systemctl", "--quiet", "enable", unit)

    if _config_was_edited(machine):
        notes.append(f"Kept your edited {CONFIG}.")
    else:
        machine.remove(CONFIG)
        machine.remove(SHIPPED)
    if _command_is_ours(machine):
        machine.remove(COMMAND)
    for name in (RULES, MODULES, USERS, REBOOT, HOME):
        machine.remove(name)
    if reload:
        machine.run("systemctl", "daemon-reload")
    if machine.has(DATA):
        notes.append(f"Kept the games and tags in {DATA}, and the user obolos, who owns them.")
    return [*notes, "Reboot to finish: sudo reboot" if changed else "No reboot is needed."]


@contextmanager
def _changing(
    machine: Machine, boot_files: list[str], ticket: str, notes: list[str]
) -> Iterator[None]:
    """What is done inside belongs to the new version, and is undone with it."""
    units.install_own(machine)
    if not machine.has(NEW_VENV):  # a rehearsal has made none
        yield
        return
    if (earlier := Change.find(machine)) and earlier.stage is ChangeStep.UNDOING:
        trial.settle(machine)
    change = Change.begin(machine, boot_files)
    try:
        change.switch_program(machine)
        for word in (WENT_BACK, RESTORE_FAILED):  # left for a version that could not tell of it
            machine.remove(f"{DATA}/{word}")
        yield
        change.stage, change.ticket, change.notes = ChangeStep.TRIAL, ticket, notes
        change.save(machine)
    except (Exception, KeyboardInterrupt):
        change.undo(machine)
        change.end(machine)
        raise


def _wiring(machine: Machine, wanted: Wanted) -> Config:
    """The config that the table will run with. A bad one is for the service to report."""
    for name in filter(None, (wanted.config, CONFIG if _config_was_edited(machine) else None)):
        with suppress(BadConfig):
            return load_config(machine.path(name), wanted.board.name)
    return load_config(CHECKOUT / _shipped(wanted.model), wanted.board.name)


def _shipped(model: Model) -> str:
    return f"wiring/{model.name}/config.toml"


def _edit_boot_files(
    partition: Partition, record: Record, wanted: Wanted, config: Config
) -> list[str]:
    boot.turn_on(partition, record.configs)
    notes = boot.configure(partition, wanted.board, wanted.model, config)
    record.configs = sorted(partition.edits)
    for name in ConfigTxt(partition, wanted.board).cmdline_files:
        if cmdline.serial_consoles(text := partition.read(name)):
            record.cmdlines[name] = cmdline.first_line(text)
            partition.edits[name] = cmdline.without_serial_consoles(text)
    return notes


def _command_is_ours(machine: Machine) -> bool:
    link = machine.path(COMMAND)
    return link.is_symlink() and link.readlink() == Path(VENV, "bin/obolos")


def _command(machine: Machine) -> list[str]:
    if _command_is_ours(machine):
        return []
    if machine.has(COMMAND):
        return [f"{COMMAND} is another program, and was left. Use {VENV}/bin/obolos."]
    machine.link(COMMAND, f"{VENV}/bin/obolos")
    return []


def _accounts(machine: Machine, owner: str | None) -> list[str]:
    lines = [f'u obolos - "OBOLOS table" {DATA}', *(f"g {group} -" for group in GROUPS)]
    machine.write(USERS, "\n".join(lines) + "\n")
    if not machine.entry("passwd", "obolos") or not all(machine.entry("group", g) for g in GROUPS):
        machine.configure("systemd-sysusers", "obolos.conf")
    if owner is None:
        return []
    lacking = [group for group in ("obolos", *GROUPS) if owner not in _members(machine, group)]
    if not lacking:
        return []
    machine.configure("systemd-sysusers", "--inline", *(f"m {owner} {group}" for group in lacking))
    return [f"{owner} joins {', '.join(lacking)} at the next login."]


def _members(machine: Machine, group: str) -> list[str]:
    entry = machine.entry("group", group)
    return entry[-1].split(",") if entry else []


def _config_was_edited(machine: Machine) -> bool:
    return machine.has(CONFIG) and machine.read(CONFIG) != machine.read(SHIPPED)


def _config(machine: Machine, wanted: Wanted) -> list[str]:
    model, notes = wanted.model, []
    shipped = source.text(_shipped(model))
    if wanted.keeps_version and f"{model.title}." in machine.read(SHIPPED):
        shipped = machine.read(SHIPPED)
    if not _config_was_edited(machine):
        machine.write(CONFIG, shipped, f"for a {model.title}")
    machine.write(SHIPPED, shipped)
    if wanted.config:
        try:
            load_config(machine.path(wanted.config), wanted.board.name)
        except BadConfig as error:
            notes.append(f"{FAILED} the config that you gave was NOT taken. {error}")
        else:
            machine.write(CONFIG, decode(machine.path(wanted.config).read_bytes()), "yours")
            return ["Took the config that you gave."]
    if _config_was_edited(machine):
        notes.append(f"Kept your edited {CONFIG}. A {model.title}'s own is {SHIPPED}.")
    return notes


def _data_folder(machine: Machine) -> None:
    """Made now, so that the owner's commands find it before the service's first start."""
    folder = machine.path(DATA)
    unfinished = folder.is_dir() and not folder.stat().st_mode & stat.S_ISGID
    if machine.has(DATA) and not unfinished:
        return
    if not machine.will(f"make {DATA}, for the group obolos"):
        return
    folder.mkdir(parents=True, exist_ok=True)
    if os.geteuid() == 0:
        user, group = machine.entry("passwd", "obolos")[2:4]
        os.chown(folder, int(user), int(group))
    folder.chmod(0o2770)


def _free_the_uarts(machine: Machine, record: Record, partition: Partition) -> bool:
    """Returns whether that waits for a reboot."""
    enabled = [unit for unit in UART_USERS if units.is_enabled(machine, unit)]
    record.disabled = sorted({*record.disabled, *enabled})
    record.write(machine)
    changed = _changed(machine, partition)
    if changed or enabled:
        machine.write(REBOOT, "")
    for name, text in changed.items():
        if not machine.has(name + BACKUP):
            machine.write(name + BACKUP, machine.read(name), "a backup")
        machine.write(name, text, "the table's ports and pins")
    for unit in enabled:
        machine.configure("systemctl", "--quiet", "disable", unit)
    return bool(changed or enabled) or machine.has(REBOOT)


def _services(machine: Machine, now: bool) -> None:
    machine.write(MODULES, "i2c-dev\n")
    machine.write(RULES, source.text(f"systemd/{Path(RULES).name}"))
    units.install(machine)
    if now:
        machine.run("udevadm", "control", "--reload")
        kinds = (f"--subsystem-match={kind}" for kind in ("tty", "usb-serial", "gpio", "i2c-dev"))
        machine.run("udevadm", "trigger", *kinds)


def _changed(machine: Machine, partition: Partition) -> dict[str, str]:
    files = {f"{MOUNT}/{name}": text for name, text in partition.edits.items()}
    return {name: text for name, text in files.items() if machine.read(name) not in ("", text)}


def _template(unit: str) -> str:
    name, at, _ = unit.partition("@")
    return f"{name}@.service" if at else unit
