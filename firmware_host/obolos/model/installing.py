"""What the installer can have the screen show. It sends these names to `upkeep.progress`."""

from enum import Enum, auto


class InstallNews(Enum):
    INSTALLING = auto()
    UPDATING = auto()
    RESTARTING = auto()
    INSTALL_FAILED = auto()
