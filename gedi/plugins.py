"""What other packages add through entry points. Only what is installed counts."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any

from gedi.errors import GediError, cause

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


@cache
def installed(kind: str) -> dict[str, EntryPoint]:
    """The detectors, formats or scripts, by name."""
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=f"gedi.{kind}")}


def load(entry: EntryPoint) -> Any:
    try:
        return entry.load()
    except Exception as error:
        raise GediError(f"The plug-in “{entry.name}” cannot be loaded: {cause(error)}.") from error
