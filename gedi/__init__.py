"""GEDI: an editor for document-image ground truth."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gedi.errors import GediError
from gedi.version import __version__

if TYPE_CHECKING:
    from gedi.eval.image_diff import diff
    from gedi.eval.scoring import score
    from gedi.export.conversion import convert
    from gedi.scripting.api import open

__all__ = ["GediError", "__version__", "convert", "diff", "open", "score"]

# Imported on demand, so that `gedi --help` does not wait for numpy, nor `gedi.open` for numba.
_HOMES = {
    "convert": "export.conversion",
    "diff": "eval.image_diff",
    "open": "scripting.api",
    "score": "eval.scoring",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(f"gedi.{_HOMES[name]}"), name)
    raise AttributeError(f"module 'gedi' has no attribute {name!r}")
