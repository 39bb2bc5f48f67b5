"""Lines of text on posters and slides: colour clusters, blobs, and chains of like blobs."""

from functools import reduce
from itertools import islice
from operator import or_

import numpy as np
from scipy.special import expit

from gedi.assist.arrays import members
from gedi.assist.classic.colour.blobs import blobs_of
from gedi.assist.classic.colour.chains import chains
from gedi.assist.classic.colour.matting import matte_of
from gedi.assist.classic.colour.pieces import are_panels, joined
from gedi.assist.classic.colour.rivals import winners
from gedi.assist.classic.outlines import MOST_PROPOSALS
from gedi.assist.proposals import LINE, Proposal
from gedi.assist.reading_order import in_order, reads_leftwards
from gedi.imaging.marks import envelope
from gedi.imaging.scan import Scan
from gedi.model.shapes import Pixels
from gedi.model.zone import LEVEL

_HUGE = 0.2  # of the page's longer side
_EXPLAINED, _DOUBT = 0.6, 8.0  # the share that is enough, and the log odds lost with none


def lines(scan: Scan, *, form: str, direction: str, reach: float) -> list[Proposal]:
    blobs, taken = scan.once(blobs_of), np.zeros(scan.pixels.shape[:2], bool)
    pieces = list(islice(winners(blobs, chains(blobs, reach), taken.shape), MOST_PROPOSALS))
    if not pieces:
        return []
    mattes = [matte_of(piece, scan.pixels, blobs.step, taken) for piece in pieces]
    # Foliage and the rims of shapes make chains too, amid much more of their colour.
    doubts = _DOUBT * np.maximum([_EXPLAINED - matte.explained for matte in mattes], 0)
    huge = _HUGE * max((scan.page or scan).pixels.shape[:2]) / blobs.step
    odds = [piece.odds for piece in pieces] - doubts - _DOUBT * are_panels(pieces, huge)
    found = []
    for line in members(joined(pieces, odds < -1, reach)):
        if runs := reduce(or_, (mattes[at].runs for at in line)):
            confidence = float(expit(odds[line].max()))
            shape = Pixels(runs) if form == "pixels" else envelope(runs)
            found.append(Proposal(LINE, shape, confidence, {LEVEL: "line"}))
    return in_order(found, reads_leftwards(scan, direction))
