"""The real root unit on a made-up root, with a stand-in for systemctl that only takes notes."""

import os
import socket
import threading
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from obolos.upkeep.root import RootHelper
from obolos.upkeep.root_requests import RootUnit

SYSTEMCTL = """#!/bin/sh
cd "$(dirname "$0")"
echo "$*" >> told
[ -e refuse ] && { echo "Access denied" >&2; exit 1; }
case "$*" in
    *start\\ obolos-scoreboard*) echo active > state ;;
    *stop\\ obolos-scoreboard*) echo inactive > state ;;
    show*) cat state ;;
esac
"""
# Docker's bridge and a cable that leads nowhere, beside the Wi-Fi that has the default route.
ROUTE = """Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
wlan0 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
eth0 0000FEA9 00000000 0001 0 0 100 0000FFFF 0 0 0
docker0 000011AC 00000000 0001 0 0 0 0000FFFF 0 0 0
wlan0 0001A8C0 00000000 0001 0 0 600 00FFFFFF 0 0 0
"""
ADDRESS = "192.168.1.23"


def trie(*addresses):
    leaves = (f"     |-- {address}\n        /32 host LOCAL\n" for address in addresses)
    return (
        "Main:\n  +-- 0.0.0.0/0 3 0 5\n     |-- 0.0.0.0\n        /0 universe UNICAST\n"
        + "".join(leaves)
    )


class MadeUpRoot:
    def __init__(self, root, socket_path):
        self.root, self.socket = root, socket_path
        self.card = root / "boot/firmware/obolos"
        self.ask = RootUnit(socket_path).ask
        self.write("boot/firmware/config.txt", "")
        self.write("proc/net/route", ROUTE)
        self.write("proc/net/fib_trie", trie("127.0.0.1", "169.254.7.7", "172.17.0.1", ADDRESS))
        self.write("bin/told", "")
        self.write("bin/state", "inactive")
        self.write("bin/systemctl", SYSTEMCTL).chmod(0o755)

    def write(self, name, text):
        (file := self.root / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    @property
    def told(self):
        return (self.root / "bin/told").read_text().splitlines()

    @property
    def environment(self):
        """What systemd would give the installed service, were it this process."""
        return {"OBOLOS_CARE_SOCKET": self.socket, "SYSTEMD_EXEC_PID": str(os.getpid())}


@contextmanager
def root_unit(root):
    # A socket's path must be short.
    with TemporaryDirectory() as short, socket.socket(socket.AF_UNIX) as listener:
        made_up = MadeUpRoot(root, f"{short}/care")
        listener.bind(made_up.socket)
        listener.listen()
        helper = RootHelper(root, str(root / "bin/systemctl"))
        thread = threading.Thread(target=helper.serve, args=(listener,), daemon=True)
        thread.start()
        try:
            yield made_up
        finally:
            listener.shutdown(socket.SHUT_RDWR)
            thread.join()
