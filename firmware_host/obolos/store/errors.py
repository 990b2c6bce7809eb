from obolos.rules import ObolosError


class AlreadyRunning(ObolosError):
    """Another writer has this data folder."""


class NewerStore(ObolosError):
    """A later release wrote this store."""

    def __init__(self, unknown: str) -> None:
        self.unknown = unknown
        super().__init__(
            f"the store has {unknown}, from a newer obolos, and was left untouched: "
            "upgrade obolos, or give --data another folder"
        )


class DamagedStore(ObolosError):
    """The files do not hold what was written to them."""


class OnlyABackup(DamagedStore):
    """A good copy stands alone in the folder, which is one way to put a backup back."""


class BadBackup(ObolosError):
    """A file is not a whole backup that this release can restore."""


class StoreUnavailable(ObolosError):
    """The disk is full or read-only, or the files are not ours to use."""


class DiskFull(StoreUnavailable):
    """There was no room, though there may be some now that the write has been given up."""


class FolderGone(StoreUnavailable):
    def __init__(self) -> None:
        super().__init__("the data folder was renamed or moved, and the store went with it")


class NoSuchGame(ObolosError, LookupError):
    """No stored game has this number."""
