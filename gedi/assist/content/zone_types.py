"""The type of a zone, found or drawn: text, a heading, a formula, a table and so on."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gedi.assist import proposals
from gedi.assist.content.zone_traits import traits_of
from gedi.assist.detectors import Request, propose
from gedi.assist.perceptrons import chances, perceptron, stored
from gedi.assist.proposals import LIKELY, RETYPES, Proposal
from gedi.imaging.scan import Scan
from gedi.model.shapes import Points, Shape, solid
from gedi.model.zone import LEVEL, Zone

TEXT_TYPES = proposals.REGION, proposals.TITLE, proposals.MATHS
# In the order of the model's outputs.
TYPES = (
    *TEXT_TYPES,
    *(proposals.TABLE, proposals.FIGURE, proposals.RULE),
    *(proposals.LOGO, proposals.SIGNATURE, proposals.STAMP),
)


class Kind(NamedTuple):
    type: str
    confidence: float


def chances_of(scan: Scan, shapes: Sequence[Shape], among: Sequence[str] = TYPES) -> Points:
    """A row for each shape, and a column for each type. One without ink has no chance at all."""
    rows, traits = np.zeros((len(shapes), len(among))), traits_of(scan, shapes)
    if inked := {at: own for at, own in enumerate(traits) if own is not None}:
        scores = perceptron(stored("zone-types"), np.array([*inked.values()]))
        rows[[*inked]] = chances(scores[:, [*map(TYPES.index, among)]])
    return rows


def kinds_of(scan: Scan, shapes: Sequence[Shape], among: Sequence[str] = TYPES) -> list[Kind]:
    return [Kind(among[row.argmax()], float(row.max())) for row in chances_of(scan, shapes, among)]


def detect(scan: Scan) -> list[Proposal]:
    """Those that `zones` finds. None is lost to a doubtful type: it keeps the one it came with."""
    found = propose(Request("zones"), scan)
    kinds = kinds_of(scan, [zone.shape for zone in found])
    return [
        zone._replace(type=type, confidence=min(zone.confidence, sure)) if sure >= LIKELY else zone
        for zone, (type, sure) in zip(found, kinds, strict=True)
    ]


def detect_in(scan: Scan, zones: Sequence[Zone]) -> list[list[Proposal]]:
    """A new type for each zone. An area, which has no type, is proposed as a zone."""
    found = []
    for zone, kind in zip(zones, kinds_of(scan, [zone.shape for zone in zones]), strict=True):
        attributes = {LEVEL: "region"} | ({RETYPES: zone.type} if zone.type else {})
        proposal = Proposal(kind.type, solid(zone.shape), kind.confidence, attributes)
        found.append([proposal] if kind.confidence else [])
    return found
