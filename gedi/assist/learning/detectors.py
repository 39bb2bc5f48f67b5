"""The detectors that take a learned model."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from gedi.assist.boxes import edges_of
from gedi.assist.layout.detectors import shared_out
from gedi.assist.learning import model_file
from gedi.assist.learning.analysis_cache import analysis_of
from gedi.assist.learning.candidates import Sheet
from gedi.assist.proposals import RETYPES, Proposal
from gedi.imaging.scan import Scan
from gedi.model.levels import LEVELS, level_of
from gedi.model.shapes import solid
from gedi.model.zone import LEVEL, Zone

_STRANGE = 0.2  # someone drew it, so it is likelier than not of a known type


def sheet_of(scan: Scan) -> Sheet:
    return Sheet(analysis_of(scan))


def page(scan: Scan, *, model: Path) -> list[Proposal]:
    return model_file.read(model).nested(scan.once(sheet_of))


def zones(scan: Scan, *, model: Path) -> list[Proposal]:
    return model_file.read(model).flat(scan.once(sheet_of))


def zones_in(scan: Scan, within: Sequence[Zone], *, model: Path) -> list[list[Proposal]]:
    """The page's that lie in each, since a zone is told by its place on the whole page."""
    return shared_out(zones(scan, model=model), within)


def types_of(scan: Scan, within: Sequence[Zone], *, model: Path) -> list[list[Proposal]]:
    """A type for each, among those of the nearest level. An area is proposed as a zone."""
    courses, levels = model_file.read(model).courses, [level_of(zone, {}, 0) for zone in within]
    traits = scan.once(sheet_of).measures.of(edges_of(zone.shape for zone in within))
    chances = [course.typer.chances(traits) for course in courses]
    found = []
    for at, (zone, level) in enumerate(zip(within, levels, strict=True)):
        nearest = int(np.argmin([abs(course.level - level) for course in courses]))
        name, sureness = courses[nearest].type_by(chances[nearest][at], _STRANGE)
        attributes = {LEVEL: LEVELS[level]} | ({RETYPES: zone.type} if zone.type else {})
        found.append([Proposal(name, solid(zone.shape), sureness, attributes)])
    return found
