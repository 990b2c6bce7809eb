"""What files and disks do differently on Windows."""

from __future__ import annotations

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

if sys.platform == "win32":

    def may(path: Path, access: int) -> bool:
        return os.access(path, access)

    def user_and_groups() -> tuple[int, frozenset[int]]:
        return -1, frozenset()

    def sync(path: Path) -> None:
        """Windows cannot open a folder, and syncs only a file that is open for writing."""
        if not path.is_dir():
            with path.open("r+b") as file:
                os.fsync(file.fileno())

    def room_to_grow(folder: Path, size: int) -> int:
        return shutil.disk_usage(folder).free

    def share(made: Path, bits: int) -> None:
        """A new file inherits its folder's permissions already."""

else:
    import resource

    def may(path: Path, access: int) -> bool:
        """Whether this process has that access, such as `os.R_OK`."""
        return os.access(path, access, effective_ids=True)

    def user_and_groups() -> tuple[int, frozenset[int]]:
        """Those of this process, by their numbers."""
        return os.geteuid(), frozenset({os.getegid(), *os.getgroups()})

    def sync(path: Path) -> None:
        """Put a file's bytes, or a folder's names, on the disk."""
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

    def room_to_grow(folder: Path, size: int) -> int:
        """How many bytes can be added to a file of this size in this folder."""
        free = shutil.disk_usage(folder).free
        limit, _ = resource.getrlimit(resource.RLIMIT_FSIZE)
        return free if limit == resource.RLIM_INFINITY else min(free, limit - size)

    def share(made: Path, bits: int) -> None:
        """Give it its folder's group, and those of these bits that the folder has.

        What root makes goes to the folder's owner. So all who may write in the folder can use
        what any of them makes, whatever the maker's umask.
        """
        folder = made.parent.stat()
        with suppress(OSError):  # FAT has no owners.
            os.chown(made, folder.st_uid if os.geteuid() == 0 else -1, folder.st_gid)
        with suppress(OSError):  # systemd's RestrictSUIDSGID refuses the setgid bit.
            made.chmod(folder.st_mode & bits & ~0o002)


def create_shared(file: Path) -> None:
    """An empty file for all who share its folder, or `FileExistsError`."""
    file.touch(exist_ok=False)
    share(file, 0o666)
