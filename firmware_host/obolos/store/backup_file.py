"""All that a store holds, as one file: a line that counts the entries, then those, gzipped.

Reading also takes that file unzipped, and a good copy of any format. `systemd/sd-card` reads
backups on any laptop, so this needs nothing but the standard library that Windows has too.
"""

from __future__ import annotations

import gzip
import io
import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import IO, cast

from obolos.store.entry import LONGEST, LOST, ORIGIN, Entry, entries_in
from obolos.store.errors import BadBackup, NewerStore
from obolos.store.lineage import Lineage
from obolos.system.text import decode

_GZIP = b"\x1f\x8b"
_MISTAKES = {  # by how a file begins
    # Its newest entries may be in its -wal.
    b"SQLite format 3": "is no backup, but a database: give its folder to `obolos backup --data`",
    b"PK\x03\x04": "is a zip archive: take the backup out of it",
}
_START = 64  # bytes: enough to tell what a file is
MOST_TEXT = 10**9  # bytes, unzipped
_MOST_JUNK = 10**6  # a good copy keeps its torn lines, and has them again further on
_MOST_COPIES = 20
_COUNT = b"obolos backup, entries: %d\n"
_HEAD = re.compile(rb"obolos backup, entries: ([0-9]{1,12})\n")


@dataclass(frozen=True)
class Backup:
    """It has an entry at every position up to its last. The same store gives the same file."""

    file: bytes
    games: int

    def lines(self) -> IO[bytes]:
        lines = io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=io.BytesIO(self.file))))
        next(lines)  # It counts the rest, which were checked as they were packed.
        return lines

    def entries(self) -> Iterator[Entry]:
        with self.lines() as lines:
            for line in lines:
                yield Entry(int(line.split(b" ", 2)[1]), line)


def read(file: IO[bytes], *, to_keep: bool = True) -> Backup:
    """Checks every entry, or raises `BadBackup` with words that follow the file's name.

    Unless it is `to_keep`, it is for `restore_backup`, which decodes the facts in any case. So
    that is left out here, and the file is packed only loosely.
    """
    try:
        loose, last = _checked(_lines(file))
        return packed(_decoded(loose.entries()), last) if to_keep else loose
    except NewerStore as error:
        raise BadBackup(f"has {error.unknown}, from a newer obolos: upgrade obolos") from error
    except EOFError as error:
        raise BadBackup("was cut short: copy it again, or try an older one") from error
    except (gzip.BadGzipFile, zlib.error) as error:
        raise BadBackup("fails its checksum: copy it again, or try an older one") from error


def precedes(file: IO[bytes], backup: Backup) -> bool:
    """Whether this is an earlier backup of the same store, with nothing that `backup` lacks."""
    try:
        lines, later = _lines(file), backup.entries()
        return bool(_HEAD.fullmatch(next(lines, b""))) and all(
            entry.fingerprint == next(later, ORIGIN).fingerprint
            for line in lines
            for entry in entries_in(line)
        )
    except (BadBackup, NewerStore, EOFError, gzip.BadGzipFile, zlib.error):
        return False


def packed(entries: Iterable[Entry], last: Entry) -> Backup:
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        file.write(_COUNT % last.position)
        file.writelines(entry.line for entry in entries)
    return Backup(packed.getvalue(), last.body.games)


def _decoded(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A newer release's facts would stop the table from starting."""
    for entry, following in pairwise(chain(entries, [ORIGIN])):
        if not entry.round_of or entry.round_of != following.round_of:  # or no reader needs it
            _ = entry.facts
        yield entry


def _lines(stream: IO[bytes]) -> Iterator[bytes]:
    """As they were written, even if an editor or a shell has saved them since."""
    file = io.BufferedReader(cast(io.RawIOBase, stream))  # for `peek`
    for _ in range(2):  # a download or a mailer may have packed it again
        if file.peek(len(_GZIP)).startswith(_GZIP):
            file = io.BufferedReader(cast(io.RawIOBase, gzip.GzipFile(fileobj=file, mode="rb")))
    start = file.peek(_START)[:_START]
    for mark, mistake in _MISTAKES.items():
        if start.startswith(mark):
            raise BadBackup(mistake)
    if decode(start).startswith("\x1f"):  # what is left of gzip's mark
        raise BadBackup("was spoilt by being saved as text: copy it again, without opening it")
    text = io.TextIOWrapper(file, json.detect_encoding(start), errors="replace")
    length = 0
    while line := text.readline(2 * LONGEST):
        if (length := length + len(line)) > MOST_TEXT:
            raise BadBackup("holds over 1 GB, far more than any table stores")
        yield line.strip("\ufeff\x1a").strip().encode() + b"\n"


def _checked(lines: Iterable[bytes]) -> tuple[Backup, Entry]:
    lineage, last, count = Lineage(), ORIGIN, 0
    promised = junk = torn = again = 0
    kept = io.BytesIO()
    loosely = gzip.GzipFile(fileobj=kept, mode="wb", compresslevel=1)
    with io.BufferedWriter(cast(io.RawIOBase, loosely), 65_536) as keeping:
        for number, line in enumerate(lines, 1):
            if entry := next(entries_in(line), None):
                torn = 0
                if lineage.disowns(entry):
                    raise BadBackup(f"mixes two stores, from line {number} on")
                # Only a good copy has entries twice, from where it was copied again after damage.
                again += (known := entry.position in lineage)
                if again > (0 if promised else _MOST_COPIES * count):
                    raise BadBackup(f"repeats entry {entry.position} on line {number}: try another")
                if entry.position > promised > 0:
                    raise BadBackup(f"has more entries than it counts, from line {number} on")
                if not known:
                    lineage.add(entry)
                    keeping.write(entry.line)
                    last, count = entry if entry.position > last.position else last, count + 1
            elif last is ORIGIN and (head := _HEAD.fullmatch(line)):
                promised = int(head[1])
            else:
                torn = torn or (number if line.strip() else 0)
                if (junk := junk + len(line)) > _MOST_JUNK:
                    break
    _ = last.facts  # A newer release's backup is mostly known by this, before any folder is made.
    if last is ORIGIN or 0 in lineage:
        raise BadBackup("is no backup: give a file from `obolos backup`, or a good-copy.log")
    if junk > _MOST_JUNK:
        raise BadBackup("holds over 1 MB that is no part of a backup: try another")
    # A repair's marks of lost entries are always followed by one that holds the memory.
    if count < max(last.position + (last.body.why == LOST), promised):
        lacking = next(position for position in range(1, count + 2) if position not in lineage)
        raise BadBackup(f"is not whole, for entry {lacking} is missing or spoilt: try another")
    if torn:
        raise BadBackup(
            f"is cut short or spoilt from line {torn} on: copy it again, or delete that line and "
            "the rest to restore what comes before"
        )
    return Backup(gzip.compress(_COUNT % last.position) + kept.getvalue(), last.body.games), last
