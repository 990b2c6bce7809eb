"""Text as editors save it, read with the standard library alone.

Records and lists may also be in an old code page. `files/cells.py` reads those with chardet, which
is too large for the service, and which `sd-card` does not have.
"""

import json
import re

LIMIT = 1_000_000  # bytes: nothing that a person gives us is nearly so large


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with no byte order mark and every line ending in LF.

    By default it is UTF-8, UTF-16 or UTF-32. A byte that does not belong becomes U+FFFD.
    """
    text = data.decode(encoding or json.detect_encoding(data), errors="replace")
    # A script on Windows may double the CR, and DOS ends a file with Ctrl-Z.
    return re.sub(r"\r{0,2}\n|\r", "\n", text).replace("\ufeff", "").removesuffix("\x1a")
