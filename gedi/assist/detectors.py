"""What a detector is, and where they are found."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from gedi import plugins
from gedi.errors import GediError, cause, hint_among
from gedi.imaging.scan import Scan
from gedi.model.checks import NameRules, check_zone
from gedi.model.shapes import Shape
from gedi.model.zone import CONFIDENCE, Zone

DETECTOR = "detector"  # the attribute that names it


class Proposal(NamedTuple):
    type: str
    shape: Shape
    confidence: float = 1.0
    attributes: Mapping[str, str] = {}


Detector = Callable[[Scan], Iterable[Proposal]]


def named(name: str) -> Detector:
    known = plugins.installed("detectors")
    if name not in known:
        hint = hint_among(name, sorted(known)) if known else " None is installed."
        raise GediError(f"There is no detector “{name}”.{hint}")
    detector: Detector = plugins.load(known[name])
    return detector


def zones_found(name: str, scan: Scan) -> list[Zone]:
    detector, zones = named(name), []
    try:
        for type, shape, confidence, further in detector(scan):
            attributes = {key: str(value) for key, value in further.items()}
            attributes |= {DETECTOR: name, CONFIDENCE: f"{confidence:.4g}"}
            check_zone(None, zone := Zone(type, shape, attributes), NameRules())
            zones.append(zone)
    except GediError:
        raise
    except Exception as error:
        what = f"{error.__class__.__name__}: {cause(error)}"
        raise GediError(f"The detector “{name}” failed: {what}.") from error
    return zones
