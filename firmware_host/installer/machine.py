"""The system being changed. Every change passes through here, to be told or only rehearsed."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from obolos.pi.partition import MOUNT, Partition
from obolos.system.whole_files import write_whole


class Stop(Exception):
    """The installer cannot go on. The message says why, and what to do."""


@dataclass
class Machine:
    root: Path
    dry_run: bool
    told: list[str] = field(default_factory=list)  # every change so far, for a report

    @property
    def live(self) -> bool:
        return self.root == Path("/")

    def path(self, name: str) -> Path:
        return self.root / name.lstrip("/")

    def partition(self) -> Partition:
        return Partition(self.path(MOUNT))

    def has(self, name: str) -> bool:
        return os.path.lexists(self.path(name))

    def find(self, pattern: str) -> list[str]:
        """The names that match. A link is listed even if it leads nowhere."""
        folders, _, name = pattern.lstrip("/").rpartition("/")
        found = (folder for folder in self.root.glob(folders) if folder.is_dir())
        paths = (path for folder in found for path in folder.iterdir() if path.match(name))
        return sorted(f"/{path.relative_to(self.root)}" for path in paths)

    def read(self, name: str) -> str:
        """The text, such that writing it back gives the same bytes; empty if there is no file."""
        try:
            return self.path(name).read_bytes().decode(errors="surrogateescape")
        except FileNotFoundError:
            return ""

    def entry(self, database: str, name: str) -> list[str]:
        """The fields of a line of /etc/passwd or /etc/group; none if there is no such line."""
        rows = (line.split(":") for line in self.read(f"/etc/{database}").splitlines())
        return next((row for row in rows if row[0] == name), [])

    def will(self, change: str) -> bool:
        """Tell of a change, and say whether it is to be made."""
        self._tell(f"{'would ' if self.dry_run else ''}{change}")
        return not self.dry_run

    def write(self, name: str, text: str, why: str = "") -> None:
        if self.has(name) and self.read(name) == text:
            return
        if self.will(f"write {name}{why and f' ({why})'}"):
            write_file(self.path(name), text)

    def remove(self, name: str) -> None:
        if not self.has(name) or not self.will(f"remove {name}"):
            return
        path = self.path(name)
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()

    def link(self, name: str, target: str) -> None:
        if self.will(f"link {name} to {target}"):
            self.path(name).parent.mkdir(parents=True, exist_ok=True)
            self.path(name).symlink_to(target)

    def move(self, name: str, to: str) -> None:
        """Earlier writes reach the disk before the move does, and it does before this returns."""
        if self.will(f"move {name} to {to}"):
            self.sync()
            self.path(name).rename(self.path(to))
            self.sync()

    def copy(self, folder: str, to: str) -> None:
        """With owners and modes. `to` may be there already, as a mount point is."""
        if self.will(f"copy {folder} to {to}"):
            call("cp", "--archive", "--no-target-directory", f"{self.path(folder)}/", self.path(to))

    def sync(self) -> None:
        """A table is turned off by pulling its plug."""
        if self.live and not self.dry_run:
            os.sync()

    def configure(self, program: str, *arguments: str) -> None:
        """Run one of systemd's tools, which can work on any root."""
        if self.will(f"run {shlex.join([program, *arguments])}"):
            call(program, *([] if self.live else [f"--root={self.root}"]), *arguments)

    def run(self, *command: str, user: str | None = None) -> str:
        """Run what makes sense only on the running system, and give what it printed."""
        if not self.live:
            self._tell(f"skip {shlex.join(command)}")
        elif self.will(f"run {shlex.join(command)}"):
            return call(*command, user=user)
        return ""

    def ask(self, *command: str) -> str:
        """Like `run`, for what changes nothing."""
        return call(*command) if self.live else ""

    def wait(self, seconds: float) -> None:
        time.sleep(seconds)

    def _tell(self, line: str) -> None:
        self.told.append(line)
        print(f"  {line}", flush=True)


def write_file(path: Path, content: str | bytes) -> None:
    """With its folders. Text that `Machine.read` or `Partition.read` gave keeps its bytes."""
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(
        path, content.encode(errors="surrogateescape") if isinstance(content, str) else content
    )


def call(
    *command: str | Path, user: str | None = None, environment: dict[str, str] | None = None
) -> str:
    """What the program printed. If it fails, the error ends with the last of that."""
    words = list(map(str, command))
    try:
        done = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            user=user,
            group=user,
            env=environment,
        )
    except OSError as error:
        raise Stop(f"`{shlex.join(words)}` failed ({error.strerror}).") from error
    if done.returncode:
        raise Stop(f"`{shlex.join(words)}` failed:\n{indented(done.stdout.splitlines()[-15:])}")
    return done.stdout


def indented(lines: Iterable[str]) -> str:
    return "\n".join(f"    {line}".rstrip() for line in lines)
