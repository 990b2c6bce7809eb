"""The database's files as plain bytes, for what SQLite cannot or will not tell.

Closing any descriptor of a file drops all of this process's POSIX locks on it, SQLite's too. So
the main file is read this way only when this process is not writing it.
"""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from obolos.store.database import PAGE, check_version
from obolos.store.entry import LONGEST, Entry, entries_in
from obolos.store.errors import DamagedStore
from obolos.store.folder import Folder, size

_MAGIC = b"SQLite format 3\0"
_LAYOUT = _MAGIC + PAGE.to_bytes(2) + bytes([2, 2, 0, 64, 32, 32])  # 2, 2: in WAL mode
_WAL_HEADER, _FRAME_HEADER = 32, 24
_FRAME = _FRAME_HEADER + PAGE
_WAL_MAGIC = b"\x37\x7f\x06"
_INDEX = struct.Struct("=13x?2xI12x8s56xI")  # the -shm's header, which it has twice, and a count
_SUMMED = 8  # frames at the log's end. Damage further back shows by the commits that follow it.
_CHUNK = 16 * PAGE


class Frame(NamedTuple):
    number: int  # of the page
    page: bytes
    commits: int  # how many commits end at this frame or after it


def frames(folder: Folder) -> list[Frame]:
    """The write-ahead log, read on past the first bad frame, where SQLite silently stops."""
    log = folder.wal.read_bytes() if size(folder.wal) else b""
    commits: dict[bytes, int] = defaultdict(int)  # by salt: each pass over the log has its own
    found = []
    for at in reversed(range(_WAL_HEADER, len(log) - _FRAME + 1, _FRAME)):
        header, page = log[at : at + _FRAME_HEADER], log[at + _FRAME_HEADER : at + _FRAME]
        commits[header[8:16]] += any(header[4:8])
        found.append(Frame(int.from_bytes(header[:4]), page, commits[header[8:16]]))
    return found[::-1]


def logged(log: list[Frame], *, final: bool) -> Iterator[Entry]:
    """The entries of committed frames, latest first.

    A power cut can tear the final commit, which is then written afresh. So that one counts only
    if `final`, or if there is no other.
    """
    least = 1 if final or all(frame.commits < 2 for frame in log) else 2
    for frame in reversed(log):
        if frame.commits >= least:
            yield from entries_in(frame.page)


def log_lost_its_end(folder: Folder) -> bool:
    """Whether the -shm knows of a commit that the log no longer has whole.

    The log alone cannot tell that from a commit that a power cut tore. SQLite notes a commit in
    the -shm only once it is synced, and clears the note when it next opens the log.
    """
    if folder.written_here or size(folder.shm) < _INDEX.size:
        return False
    with folder.shm.open("rb", buffering=0) as file:
        index = file.read(_INDEX.size).ljust(_INDEX.size)
    big_endian, committed, salt, checkpointed = _INDEX.unpack(index)
    if index[:48] != index[48:96] or committed <= checkpointed:
        return False
    log = folder.wal.read_bytes() if size(folder.wal) else b""
    if log.startswith(_WAL_MAGIC) and log[16:24] != salt:  # The note is about an earlier log.
        return False
    if not log.startswith(_WAL_MAGIC) or len(log) < (end := _WAL_HEADER + committed * _FRAME):
        return True
    for at in range(_WAL_HEADER, end, _FRAME)[-_SUMMED:]:
        before = at - _FRAME + 16 if at > _WAL_HEADER else 24  # Each sum goes on from the last.
        one, two = struct.unpack_from(">2I", log, before)
        summed = log[at : at + 8] + log[at + _FRAME_HEADER : at + _FRAME]
        for first, second in struct.iter_unpack(">2I" if big_endian else "<2I", summed):
            one = (one + first + two) & 0xFFFFFFFF
            two = (two + second + one) & 0xFFFFFFFF
        if log[at + 8 : at + _FRAME_HEADER] != salt + struct.pack(">2I", one, two):
            return True
    return False


def check_header(folder: Folder, log: list[Frame]) -> None:
    """Refuse a newer store before SQLite touches it, and notice a file that was cut short."""
    if not (length := size(folder.main)):
        raise DamagedStore(f"{folder.main.name} is missing or empty")
    with folder.main.open("rb") as file:
        header = file.read(100)
    for page in (header, *(frame.page for frame in log if frame.number == 1 and frame.commits)):
        # Bytes 72 to 91 are zero in any database: where they are not, nor is this a version.
        if page.startswith(_MAGIC) and page[72:92] == bytes(20):
            check_version(int.from_bytes(page[60:64]))
    if not header.startswith(_LAYOUT):
        raise DamagedStore(f"the header of {folder.main.name} is wrong")
    logged = {frame.number for frame in log}
    absent = range(length // PAGE + 1, max(2, int.from_bytes(header[28:32])) + 1)
    if any(number not in logged for number in absent):
        raise DamagedStore(f"{folder.main.name} was cut short")


def entries_of(file: Path) -> Iterator[Entry]:
    """Every intact entry in a file of any kind. A sector that cannot be read is passed over."""
    with file.open("rb", buffering=0) as stream:
        rest = b""
        for at in range(0, size(file), _CHUNK):
            try:
                stream.seek(at)
                chunk = rest + stream.read(_CHUNK)
            except OSError:
                continue
            whole, end, rest = chunk.rpartition(b"\n")
            rest = rest[-LONGEST:]
            yield from entries_in(whole + end)
