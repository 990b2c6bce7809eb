"""What people type and save: records, tag lists and player lists."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from obolos.files.errors import BadFile

if TYPE_CHECKING:
    from obolos.files.records import read_record, write_record

__all__ = ["BadFile", "read_record", "write_record"]


def __getattr__(name: str) -> Any:
    """The service imports this package for `BadFile` alone, so the readers load on first use."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from obolos.files import records

    return getattr(records, name)
