"""What this process does differently on Windows."""

import ctypes
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType

if sys.platform == "win32":

    def on_stop(stop: Callable[[], None]) -> None:
        import asyncio

        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop))

    def stall(seconds: float) -> None:
        ctypes.PyDLL("kernel32").Sleep(round(seconds * 1000))

    @contextmanager
    def with_fcntl() -> Iterator[None]:
        sys.modules["fcntl"] = stand_in = ModuleType("fcntl")
        vars(stand_in)["ioctl"] = None
        try:
            yield
        finally:
            del sys.modules["fcntl"]

else:

    def on_stop(stop: Callable[[], None]) -> None:
        """Have the running event loop call this at SIGTERM or Ctrl-C."""
        import asyncio  # With OpenSSL, it weighs too much for those who have no use for it.

        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop)

    def stall(seconds: float) -> None:
        """Hold up every thread, since a call through PyDLL keeps the GIL."""
        ctypes.PyDLL(None).usleep(round(seconds * 1e6))

    @contextmanager
    def with_fcntl() -> Iterator[None]:
        """Meanwhile a library can be imported that names `fcntl`, which Windows lacks."""
        yield


def has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, signs))
