"""How serial ports differ between systems."""

import errno
import sys

SOCKET = "socket://"  # pyserial's name for a port that is a TCP connection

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
