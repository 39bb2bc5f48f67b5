"""What detectors give, and how it becomes zones."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gedi.model.notation import baseline_of, points_text
from gedi.model.shapes import Shape
from gedi.model.zone import BASELINE, CONFIDENCE, Zone

DETECTOR = "detector"  # the attribute that names it
RETYPES = "retypes"  # on a proposal that is a new type for the zone with its shape: the old one
LIKELY = 0.5  # the default confidence
BY_HAND = {"production": "handwritten-cursive"}  # as PAGE says it

# The types that our detectors propose. They are PAGE's, so every export knows them.
REGION, LINE, WORD = "TextRegion", "TextLine", "Word"
FIGURE, TABLE, RULE, CLUTTER = "ImageRegion", "TableRegion", "SeparatorRegion", "NoiseRegion"
TITLE, MATHS = "heading", "MathsRegion"
# PAGE has these only as subtypes or attributes.
SIGNATURE, LOGO, STAMP = "Signature", "Logo", "Stamp"
HANDWRITING, PRINT = "Handwriting", "MachinePrint"
INK = "Ink"
# The regions of `page`. Learned models know them by their place here.
USUAL_TYPES = REGION, TITLE, MATHS, HANDWRITING, FIGURE, TABLE, SIGNATURE, LOGO, STAMP, RULE
PAGE = "DL_PAGE"  # not a zone: its attributes are proposed for the page


class Proposal(NamedTuple):
    type: str
    shape: Shape
    confidence: float = 1.0
    attributes: Mapping[str, str] = {}
    parts: Sequence["Proposal"] = ()  # what nests in it, in reading order

    def moved(self, dx: int, dy: int) -> "Proposal":
        attributes = dict(self.attributes)
        if (baseline := baseline_of(attributes)) is not None:
            attributes[BASELINE] = points_text(baseline + [dx, dy])  # noqa: RUF005
        parts = [part.moved(dx, dy) for part in self.parts]
        return Proposal(self.type, self.shape.moved(dx, dy), self.confidence, attributes, parts)

    def family(self) -> Iterator["Proposal"]:
        """Itself, then all that nests in it."""
        yield self
        for part in self.parts:
            yield from part.family()

    def as_zone(self, detector: str) -> Zone:
        """Without its parts."""
        attributes = {name: str(value) for name, value in self.attributes.items()}
        origin = {DETECTOR: detector, CONFIDENCE: f"{self.confidence:.3g}"}
        return Zone(self.type, self.shape, attributes | origin)


def likely(proposals: Sequence[Proposal], least: float = LIKELY) -> list[Proposal]:
    return [p._replace(parts=likely(p.parts, least)) for p in proposals if p.confidence >= least]
