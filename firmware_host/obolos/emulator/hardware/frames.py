"""The PN532's frames: `00 00 FF LEN LCS data DCS 00`, and with `FF FF` and two bytes of length."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

ACK = bytes.fromhex("0000FF00FF00")
_START = b"\x00\xff"
_LONGEST = 265


def _checked(data: bytes) -> bytes:
    return data + bytes([-sum(data) & 0xFF])


def frame(data: bytes) -> bytes:
    size = len(data)
    length = _checked(bytes([size])) if size < 0xFF else b"\xff\xff" + _checked(size.to_bytes(2))
    return b"\x00" + _START + length + _checked(data) + b"\x00"


ERROR = frame(b"\x7f")


class Heard(NamedTuple):
    data: bytes  # empty for an ACK
    lead: int  # bytes before the start code; a long run of them wakes a sleeping chip
    size: int  # on the wire, with the lead


class Listener:
    """Finds frames in a stream. As the chip does, it drops a damaged one without a word."""

    def __init__(self) -> None:
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[Heard]:
        buffer = self._buffer
        buffer += data
        while (lead := buffer.find(_START)) >= 0:
            extended = buffer[lead + 2 : lead + 4] == b"\xff\xff"
            body = lead + (7 if extended else 4)
            if len(buffer) < body:
                return
            length = buffer[body - (3 if extended else 2) : body]
            size = int.from_bytes(length[:-1])
            if length == b"\x00\xff":
                end, found = body + 1, b""
            elif sum(length) & 0xFF or not 0 < size <= _LONGEST:
                del buffer[: lead + 2]
                continue
            else:
                end, found = body + size + 2, bytes(buffer[body : body + size + 1])
            if len(buffer) < end:
                return
            del buffer[:end]
            if not sum(found) & 0xFF:
                yield Heard(found[:-1], lead, end)
        del buffer[:-_LONGEST]
