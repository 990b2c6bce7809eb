"""The parts of nfcpy that the table uses."""

from obolos.system.imports import put_off

# These load libusb and ndeflib, and run a C compiler in search of an old OpenSSL for phones.
with put_off("usb1", "nfc.tag", "nfc.llcp", "nfc.snep", "nfc.handover"):
    from nfc.clf import RemoteTarget, pn532

__all__ = ["RemoteTarget", "pn532"]
