"""GEDI: an editor for document-image ground truth."""

from typing import TYPE_CHECKING, Any

from gedi.errors import GediError

if TYPE_CHECKING:
    from gedi.scripting import convert, open

__version__ = "0.1.0"
__all__ = ["GediError", "convert", "open"]


def __getattr__(name: str) -> Any:
    # On demand, so that `gedi --help` does not wait for numpy.
    if name in __all__:
        from gedi import scripting

        return getattr(scripting, name)
    raise AttributeError(f"module 'gedi' has no attribute {name!r}")
