"""This machine's address, from the kernel's tables. Nothing is sent to find it."""

import re
import sys
from ipaddress import IPv4Address
from pathlib import Path


def address(root: Path = Path("/")) -> str | None:
    """The one that a phone in the room is likeliest to reach: that of the default route's link."""
    try:
        trie, table = ((root / "proc/net" / name).read_text() for name in ("fib_trie", "route"))
    except OSError:
        return None
    routes = [line.split() for line in table.splitlines()[1:]]
    metrics = {row[0]: int(row[6]) for row in reversed(routes) if _number(row[7]) == 0}

    def rank(own: IPv4Address) -> tuple[float, bool]:
        links = (
            row[0]
            for row in routes
            if (mask := _number(row[7])) and int(own) & mask == _number(row[1])
        )
        best = min((metrics[link] for link in links if link in metrics), default=float("inf"))
        return best, own.is_link_local

    local = map(IPv4Address, re.findall(r"-- ([0-9.]+)\n(?: +/.*\n)*? +/32 host LOCAL", trie))
    found = min((own for own in local if not own.is_loopback), key=rank, default=None)
    return str(found) if found else None


def _number(column: str) -> int:
    return int.from_bytes(int(column, 16).to_bytes(4, sys.byteorder))
