"""GEDI: an editor for document-image ground truth."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gedi.errors import GediError
from gedi.version import __version__

if TYPE_CHECKING:
    from gedi.assist.detection import detect
    from gedi.assist.enhancement import enhance
    from gedi.assist.proposals import Proposal
    from gedi.eval.image_diff import diff
    from gedi.eval.scoring import score
    from gedi.export.conversion import convert
    from gedi.imaging.scan import Scan
    from gedi.model.shapes import Box, OrientedBox, Pixels, Polygon
    from gedi.scripting.api.collection import Collection, open_collection
    from gedi.scripting.api.document import Document, open
    from gedi.scripting.api.page import Page
    from gedi.scripting.api.zone import Zone
    from gedi.scripting.batch.alikes import alike, cluster
    from gedi.scripting.batch.checking import check
    from gedi.scripting.batch.counting import stats
    from gedi.scripting.batch.learning import disputes, doubt, learn
    from gedi.scripting.batch.relabelling import relabel
    from gedi.scripting.batch.running import run
    from gedi.scripting.batch.similar import carry, classify, similar
    from gedi.scripting.batch.transacting import redo, undo

# fmt: off
__all__ = [
    "Box", "Collection", "Document", "GediError", "OrientedBox", "Page", "Pixels", "Polygon",
    "Proposal", "Scan", "Zone", "__version__", "alike", "carry", "check", "classify", "cluster",
    "convert", "detect", "diff", "disputes", "doubt", "enhance", "learn", "open",
    "open_collection", "redo", "relabel", "run", "score", "similar", "stats", "undo",
]
# fmt: on

# Imported on demand, so that `gedi --help` does not wait for numpy, nor `gedi.open` for numba.
# lazy_loader would do the same, but importing it would delay every command.
_HOMES = {
    "assist.detection": ["detect"],
    "assist.enhancement": ["enhance"],
    "assist.proposals": ["Proposal"],
    "eval.image_diff": ["diff"],
    "eval.scoring": ["score"],
    "export.conversion": ["convert"],
    "imaging.scan": ["Scan"],
    "model.shapes": ["Box", "OrientedBox", "Pixels", "Polygon"],
    "scripting.api.collection": ["Collection", "open_collection"],
    "scripting.api.document": ["Document", "open"],
    "scripting.api.page": ["Page"],
    "scripting.api.zone": ["Zone"],
    "scripting.batch.alikes": ["alike", "cluster"],
    "scripting.batch.checking": ["check"],
    "scripting.batch.counting": ["stats"],
    "scripting.batch.learning": ["disputes", "doubt", "learn"],
    "scripting.batch.relabelling": ["relabel"],
    "scripting.batch.running": ["run"],
    "scripting.batch.similar": ["carry", "classify", "similar"],
    "scripting.batch.transacting": ["redo", "undo"],
}

if not TYPE_CHECKING:  # or a type checker would take any name

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(f"gedi.{module}"), name))
        raise AttributeError(f"module 'gedi' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
