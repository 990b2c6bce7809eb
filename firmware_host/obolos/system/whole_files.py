"""Writing a file so that a pulled plug leaves the old one or the new, never a part."""

import os
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from obolos.system import disk


def write_whole(file: Path, content: bytes, *, private: bool = False) -> None:
    """On the disk when this returns. A file that holds this already is not written again.

    It keeps its permissions, unless it is `private`: then only its owner can read it.
    """
    with suppress(OSError):
        if file.stat().st_size == len(content) and file.read_bytes() == content:
            if private:
                file.chmod(0o600)
            return
    part = file.with_name(f".{file.name}.part")
    part.unlink(missing_ok=True)
    try:
        with open(part, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as stream:
            with suppress(OSError):  # there is no old one, or FAT has no modes
                part.chmod(0o600 if private else file.stat().st_mode & 0o777)
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        _replace(part, file)
    except BaseException:
        part.unlink(missing_ok=True)
        raise


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir()
        sync_folder(folder.parent)


def sync_folder(folder: Path) -> None:
    disk.sync(folder)


def _replace(part: Path, file: Path) -> None:
    with ExitStack() as held:
        # FAT has no journal. While the old file is open, its blocks are not given to another, so
        # the name leads to one whole file or the other until the folder has reached the disk.
        if os.name == "posix":  # Windows cannot replace a file that is open
            with suppress(OSError):  # there is no old one
                held.enter_context(file.open("rb"))
        part.replace(file)
        disk.sync(file)  # on FAT, the new name has a length of 0 until this
        disk.sync(file.parent)
