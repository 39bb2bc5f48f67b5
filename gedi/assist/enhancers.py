"""GEDI's enhancers, which turn a page's picture into another. A new one is a function and a row."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from gedi.assist.methods import Job, Method, Parameter, imported
from gedi.assist.table import SENSITIVITY
from gedi.errors import GediError, hint_among

if TYPE_CHECKING:  # `gedi --help` reads the table, and must not wait for numpy
    from gedi.imaging.decode import Picture
    from gedi.imaging.scan import Scan

_REMOVAL = SENSITIVITY, Parameter("output", "Output", "ink", choices=("ink", "picture"))
_ORIENT = Parameter("orient", "Turn upright", "yes", choices=("yes", "no"))
_DAMAGE = (
    Parameter("seed", "Seed", 0, (0, 2**32 - 1)),
    *(Parameter(name, name.title(), 1.0, (0, 4)) for name in ("blur", "noise")),
    *(Parameter(name, name.title(), 0.0, (0, 4)) for name in ("rules", "clutter")),
    Parameter("skew", "Skew", 0.0, (0, 45)),
)

# fmt: off
ENHANCERS = {
    "binarize": Job("Ink in black on white", (
        Method("network", "Network", "cleaning.binarizing:binarize", (SENSITIVITY,)),
        Method("otsu", "Otsu's threshold", "cleaning.binarizing:otsu"),
    )),
    "deskew": Job("Turned level and upright", (
        Method("profile", "Projection profiles", "cleaning.skew:deskew", (_ORIENT,)),
    )),
    "rules": Job("Without rules", (
        Method("hmm", "Hidden Markov model", "cleaning.rules:remove", _REMOVAL),
    )),
    "clutter": Job("Without clutter", (
        Method("distance", "Distance transform", "cleaning.clutter:remove", _REMOVAL),
    )),
    "thin": Job("Strokes one pixel wide", (
        Method("peel", "Peeling", "cleaning.thinning:thin"),
    )),
    "degrade": Job("With seeded damage", (
        Method("random", "Random damage", "cleaning.damage:degrade", _DAMAGE),
    )),
}
# fmt: on


def enhancer(name: str, method: str, settings: Mapping[str, Any]) -> Callable[[Scan], Picture]:
    """Raises GediError for a wrong call."""
    if name not in ENHANCERS:
        raise GediError(f"There is no enhancer “{name}”.{hint_among(name, ENHANCERS)}")
    chosen = ENHANCERS[name].method(method)
    arguments = chosen.arguments(settings)
    return partial(imported(chosen.function), **arguments)


def enhanced(name: str, scan: Scan, method: str = "", **parameters: Any) -> Picture:
    return enhancer(name, method, parameters)(scan)
