"""Fair deals, solved ahead, so that even the smallest Pi has one at once."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import overload

from obolos.rules import Deal

FAIR = 0.1  # the largest |win_value| of a fair deal
STOCK = Path(__file__).with_name("fair-deals.csv")


@cache
def fair_deals() -> Sequence[Deal]:
    """The shipped rows: all different, and no two of them mirror images."""
    return _Stock()


class _Stock(Sequence[Deal]):
    """Reads the file on first use, and parses only the rows that are asked for."""

    @overload
    def __getitem__(self, index: int) -> Deal: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Deal]: ...
    def __getitem__(self, index: int | slice) -> Deal | Sequence[Deal]:
        if isinstance(index, slice):
            return [Deal.parse(row) for row in _rows()[index]]
        return Deal.parse(_rows()[index])

    def __len__(self) -> int:
        return len(_rows())


@cache
def _rows() -> list[str]:
    return [line.partition(",")[0] for line in STOCK.read_text("ascii").splitlines()[1:]]
