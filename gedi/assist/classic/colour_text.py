"""Lines of text on posters and slides: colour clusters, blobs, and chains of like blobs."""

from functools import reduce
from itertools import islice
from operator import or_

import numpy as np
from scipy.special import expit

from gedi.assist.classic.colour.blobs import blobs_of
from gedi.assist.classic.colour.chains import chains
from gedi.assist.classic.colour.matting import matte_of
from gedi.assist.classic.colour.rivals import Piece, winners
from gedi.assist.classic.grouping import Ints, gaps, linked, members, ratio, sides
from gedi.assist.classic.outlines import MOST_PROPOSALS
from gedi.assist.classic.turning import axes_at
from gedi.assist.proposals import LINE, Proposal
from gedi.assist.reading_order import in_order
from gedi.imaging.marks import envelope
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask
from gedi.model.shapes import Pixels
from gedi.model.zone import LEVEL

_EXPLAINED, _DOUBT = 0.6, 8.0  # the share that is enough, and the log odds lost with none
_GAP = 1.5  # between two pieces of a line, in its heights


def lines(scan: Scan, *, form: str, direction: str, reach: float) -> list[Proposal]:
    blobs, taken = scan.once(blobs_of), np.zeros(scan.pixels.shape[:2], bool)
    pieces = list(islice(winners(blobs, chains(blobs, reach), taken.shape), MOST_PROPOSALS))
    mattes = [matte_of(piece, scan.pixels, blobs.step, taken) for piece in pieces]
    # Foliage and the rims of shapes make chains too, amid much more of their colour.
    doubts = _DOUBT * np.maximum([_EXPLAINED - matte.explained for matte in mattes], 0)
    odds = [piece.odds for piece in pieces] - doubts
    found = []
    for line in members(_joined(pieces, odds < -1, reach)) if pieces else ():
        if runs := reduce(or_, (mattes[at].runs for at in line)):
            confidence = float(expit(odds[line].max()))
            shape = Pixels(runs) if form == "pixels" else envelope(runs)
            found.append(Proposal(LINE, shape, confidence, {LEVEL: "line"}))
    return in_order(found, direction)


def _joined(pieces: list[Piece], doubtful: Mask, reach: float) -> Ints:
    """The line of each piece. A line may change colour, and so be found in several."""
    corners = np.stack([piece.outline() for piece in pieces], axis=1)
    angles = np.array([piece.angle for piece in pieces])
    pairs = []
    for at, piece in enumerate(pieces):
        turned = corners[:, : at + 1] @ axes_at(piece.angle).T
        boxes = np.hstack([turned.min(axis=0), turned.max(axis=0)])
        (along, across), heights = gaps(boxes, boxes[at]).T, sides(boxes)[1]
        lower = np.minimum(heights, heights[at])
        fits = (along <= _GAP * reach * lower) & (across < -0.6 * lower)
        fits &= doubtful[: at + 1] == doubtful[at]
        fits &= (ratio(heights, heights[at]) < 2) & (abs(angles[: at + 1] - piece.angle) < 8)
        pairs.append((at, fits.argmax() if fits.any() else at))
    return linked(len(pieces), *np.transpose(pairs))
