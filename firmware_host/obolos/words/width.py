"""How much room text takes: a Japanese letter needs two cells, and a combining accent none."""

_FIRST_COMBINING_MARK = "\u0300"


def width(text: str) -> int:
    # Latin letters take one cell each, and wcwidth adds 4% to the service's start.
    if max(text, default="") < _FIRST_COMBINING_MARK:
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))
