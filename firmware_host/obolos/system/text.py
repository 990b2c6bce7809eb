"""Text as editors and spreadsheets save it."""

import codecs

LIMIT = 1_000_000  # bytes: nothing that a person gives us is nearly so large

_MARKS = (  # UTF-32's begins with UTF-16's, so it comes first
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def decode(data: bytes) -> str:
    """The text, with no byte order mark and every line ending in LF. Never raises."""
    text = data.decode(encoding_of(data), errors="replace").replace("\ufeff", "")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.removesuffix("\x1a")  # DOS's end of file


def guessed(data: bytes) -> bool:
    """Whether it is in one of Windows' old code pages, which cannot be told apart."""
    return encoding_of(data) == "cp1252"


def encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) // 4:  # UTF-16 with no mark: every other byte is zero
        return "utf-16-le" if odd > even else "utf-16-be"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8"
