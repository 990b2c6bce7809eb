"""The text that a phone has written on an NFC Forum Type 2 tag, such as an NTAG sticker."""

from __future__ import annotations

import codecs
from collections.abc import Callable

import ndef

from obolos.devices.nfcpy import RemoteTarget
from obolos.devices.pn532 import PAGE, READ_SIZE

# isort: split
from nfc.tag import tt2  # only now, or it would import the whole of nfcpy

_TEXT = "urn:nfc:wkt:T"
_IS_UTF_16, _LANGUAGE_SIZE = 0x80, 0x3F

Fetch = Callable[[int], bytes]  # whole READs from this page on, or nothing if none can be had

tt2.log.disabled = True  # it describes what it finds on a tag


class _Tag(tt2.Type2Tag):  # type: ignore[misc]
    """nfcpy finds the message. Its own reads would keep the field on until it had all of it."""

    def __init__(self, fetch: Fetch) -> None:
        super().__init__(None, RemoteTarget("106A", sdd_res=b""))
        self._fetch, self._memory = fetch, b""

    def read(self, page: int) -> bytes:
        if page * PAGE == len(self._memory):
            self._memory += self._fetch(page)
        if data := self._memory[page * PAGE :][:READ_SIZE]:
            return data
        raise tt2.Type2TagCommandError(tt2.INVALID_PAGE_ERROR)

    def sector_select(self, sector: int) -> None:
        if sector:  # the largest NTAG21x has less than one
            raise tt2.Type2TagCommandError(tt2.INVALID_SECTOR_ERROR)


def read_text(fetch: Fetch) -> str | None:
    """The first text record that says anything. A tag that cannot be read whole has none."""
    if (message := _Tag(fetch).ndef) is None:
        return None
    # Records stay raw, so that a bad one of another kind does not hide the text behind it.
    records = ndef.message_decoder(message.octets, errors="ignore", known_types={})
    try:
        texts = (_decode(bytes(record.data)) for record in records if record.type == _TEXT)
        return next(filter(None, texts), None)
    except ValueError:  # ndeflib's answer to a type that is not ASCII
        return None


def _decode(payload: bytes) -> str:
    """ndeflib would take UTF-16 with no byte order mark for little-endian. NDEF's is big-endian."""
    status = payload[0] if payload else 0
    text = payload[1 + (status & _LANGUAGE_SIZE) :]
    if not status & _IS_UTF_16:
        encoding = "utf-8"
    else:
        encoding = "utf-16-le" if text.startswith(codecs.BOM_UTF16_LE) else "utf-16-be"
    try:
        return text.decode(encoding).strip("\ufeff\0").strip()
    except UnicodeDecodeError:
        return ""
