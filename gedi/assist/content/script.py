"""The script of a page or a zone. Pieces of its lines vote."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np
import shapely

from gedi.assist import pictures
from gedi.assist.content.script_pieces import CODES, COLUMNS, LINE_HEIGHT, Piece, batch_of
from gedi.assist.layout.line import Line
from gedi.assist.layout.orientation import upright
from gedi.assist.networks import outputs_of
from gedi.assist.perceptrons import chances
from gedi.assist.proposals import LIKELY, PAGE, Proposal
from gedi.imaging.scan import Scan
from gedi.model.geometry import area_of
from gedi.model.shapes import Box, Points, Shape, solid
from gedi.model.zone import Zone

SCRIPT = "script"  # the attribute, of a page and of a zone

_VOTERS = 32
_WRITING = 0.3  # the least confidence of a line
_ENOUGH = 0.3  # of the pieces. If fewer look like writing, it may be by chance
_STRAY, _SHARPNESS, _ECHO = 0.005, 1.4, 0.6  # fitted, so that a confidence is a chance


class Script(NamedTuple):
    code: str = ""  # of ISO 15924; empty where there is no writing
    confidence: float = 0.0

    @property
    def likely(self) -> str:
        """The code, unless that is in doubt."""
        return self.code if self.confidence >= LIKELY else ""

    @property
    def leftwards(self) -> bool:
        return self.code in ("Arab", "Hebr")


def detect(scan: Scan) -> list[Proposal]:
    return _proposed(PAGE, Box(0, 0, *scan.ink.shape[::-1]), script_of(scan))


def detect_in(scan: Scan, zones: Sequence[Zone]) -> list[list[Proposal]]:
    """Each zone again, with the attribute. An area, which has no type, speaks for its page."""
    return [_proposed(z.type or PAGE, z.shape, script_in(scan, z.shape)) for z in zones]


def script_of(scan: Scan) -> Script:
    """The main one. It is worked out once for a scan."""
    return scan.once(_of_page)


def script_in(scan: Scan, shape: Shape) -> Script:
    """By the page's lines, as far as they run through the shape, or else by its ink."""
    lines, tree = scan.once(_writing)
    area = area_of(solid(shape))
    crossing = (lines[at] for at in sorted(tree.query(area, "intersects")))
    pieces = [piece for line in crossing for piece in pieces_of(line, area)]
    return pooled(votes(scan, pieces or [*_as_one_line(scan.cut_out(shape))]))


def pieces_of(
    line: Line, area: shapely.Geometry | None = None, columns: int = COLUMNS
) -> Iterator[Piece]:
    """Of about that width, from end to end of the line or of its part in an area."""
    start, end = line.start, line.end
    if area is not None:
        along = np.linspace(start, end, 2 + int(8 * (end - start) / line.height))
        if len(along := along[shapely.intersects_xy(area, line.on_page(along, 0))]) < 2:
            return
        start, end = along[[0, -1]]
    count = max(1, round((end - start) * LINE_HEIGHT / (line.height * columns)))
    for ends in pairwise(line.on_page(np.linspace(start, end, count + 1), 0)):
        yield Piece(*ends, line.height)


def votes(scan: Scan, pieces: Sequence[Piece]) -> Points:
    """For pieces from all over, the chance of each script. Short ones vote only if they must."""
    pieces = [piece for piece in pieces if piece.columns > COLUMNS / 2] or pieces
    if not (count := min(len(pieces), _VOTERS)):
        return np.zeros((0, len(CODES)))
    voters = (pieces[at * len(pieces) // count] for at in range(count))
    batch = batch_of([piece.picture(scan.once(pictures.grey)) for piece in voters])
    (logits,) = outputs_of("script", batch)
    return chances(logits.astype(float))[:, : len(CODES)]


def pooled(ballots: Points) -> Script:
    """Any piece may stray. Those of one font echo each other, so many count for less than all."""
    if not len(writing := ballots[ballots.sum(axis=1) > 0.5]):
        return Script()
    evidence = np.log(writing + _STRAY).sum(axis=0)
    shares = chances(evidence * _SHARPNESS / len(writing) ** _ECHO)
    shares *= min(1, len(writing) / len(ballots) / _ENOUGH)
    return Script(CODES[shares.argmax()], float(shares.max()))


def _of_page(scan: Scan) -> Script:
    lines, _ = scan.once(_writing)
    pieces = [piece for line in lines for piece in pieces_of(line)]
    return pooled(votes(scan, pieces))


def _writing(scan: Scan) -> tuple[list[Line], shapely.STRtree]:
    lines = [line for line in upright(scan)[1] if line.confidence > _WRITING]
    middles = (line.on_page(np.linspace(line.start, line.end, 9), 0) for line in lines)
    return lines, shapely.STRtree([*map(shapely.LineString, middles)])


def _as_one_line(part: Scan | None) -> Iterator[Piece]:
    """The box around the ink. The page network misses some lone words, and huge ones."""
    if part is None or not part.ink.any():
        return
    corners = cv2.boxPoints(cv2.minAreaRect(cv2.findNonZero(part.ink.view(np.uint8))))
    short, long = sorted(np.diff(corners[:3], axis=0).astype(float), key=np.linalg.norm)
    long *= np.sign(long.sum())  # rightwards, or downwards
    height, middle = float(np.hypot(*short)) + 1, corners.mean(axis=0) + part.corner + 0.5
    count = max(1, round(np.hypot(*long) * LINE_HEIGHT / (height * COLUMNS)))
    for ends in pairwise(np.linspace(middle - long / 2, middle + long / 2, count + 1)):
        yield Piece(*ends, height)


def _proposed(name: str, shape: Shape, script: Script) -> list[Proposal]:
    return [Proposal(name, shape, script.confidence, {SCRIPT: script.code})] if script.code else []
