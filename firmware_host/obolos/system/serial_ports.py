"""How serial ports differ between systems."""

import errno
import sys
from enum import Enum, auto
from pathlib import Path

SOCKET = "socket://"  # pyserial's name for a port that is a TCP connection


class Hindrance(Enum):
    """What can keep a USB serial adapter from getting a port at all."""

    DRIVER = auto()
    BRLTTY = auto()


def hindrance(root: Path = Path("/")) -> Hindrance | None:
    """Linux has the drivers, but brltty takes a CH340 for a braille display."""
    if sys.platform != "linux":
        return Hindrance.DRIVER
    return Hindrance.BRLTTY if any(root.glob("usr/lib/udev/rules.d/*brltty*")) else None


if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)

    def has_descriptor(port: str) -> bool:
        return False

    def why_not_opened(error: Exception) -> int | None:
        """pyserial gives only words here. A port has no owner, so "access denied" means "held"."""
        causes = {"PermissionError": errno.EBUSY, "FileNotFoundError": errno.ENOENT}
        return next((number for name, number in causes.items() if name in str(error)), None)

else:
    import termios

    PORT_ERRORS: tuple[type[Exception], ...] = (OSError, termios.error)

    def has_descriptor(port: str) -> bool:
        """Whether `select` can wait for it, and `os.read` read it."""
        return not port.startswith(SOCKET)

    def why_not_opened(error: Exception) -> int | None:
        """As a number of `errno`."""
        return getattr(error, "errno", None)
