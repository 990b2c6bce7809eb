"""The parts of nfcpy that the table uses."""

from obolos.system.imports import put_off

# These load libusb, and run a C compiler in search of an old OpenSSL for talking to phones.
with put_off("usb1", "nfc.llcp", "nfc.snep", "nfc.handover"):
    from nfc.clf import RemoteTarget, pn532
    from nfc.tag import tt2

__all__ = ["RemoteTarget", "pn532", "tt2"]
