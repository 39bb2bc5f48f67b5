"""Lines from the user's own text detector of the PP-OCR (DB) kind."""

import math
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.classic.outlines import MOST_PROPOSALS, on_page
from gedi.assist.proposals import LINE, Proposal
from gedi.assist.reading_order import in_order, reads_leftwards
from gedi.errors import GediError, cause
from gedi.imaging.scan import Scan
from gedi.model.zone import LEVEL

# PaddleOCR's settings. It gives the channels blue first, and yet in this order of means.
_MEANS, _DEVIATIONS = np.array([(0.485, 0.456, 0.406), (0.229, 0.224, 0.225)], np.float32)
_MULTIPLE, _THRESHOLD, _UNCLIP, _THINNEST = 32, 0.3, 1.5, 3

_MOST_PIXELS, _LONGEST = 1_200_000, 4000
_SHORTEST = 960  # of a whole page's longer side

Chances = NDArray[np.float32]


def lines(scan: Scan, *, model: Path, direction: str) -> list[Proposal]:
    height, width = scan.pixels.shape[:2]
    chances = scan.once(_chances, model, model.stat().st_mtime_ns)
    stretch = np.divide((width, height), chances.shape[::-1])
    cores = (chances > _THRESHOLD).view(np.uint8)
    contours, _ = cv2.findContours(cores, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    found = []
    for contour in sorted(contours, key=cv2.contourArea)[-MOST_PROPOSALS:]:
        centre, (long, short), turn = cv2.minAreaRect(contour)
        if min(long, short) + 1 >= _THINNEST:
            # The network marks a shrunken core of each line.
            growth = 1 + _UNCLIP * (long + 1) * (short + 1) / (long + short + 2)
            corners = cv2.boxPoints((centre, (long + growth, short + growth), turn)) + 0.5
            shape = on_page(corners * stretch, (width, height))
            found.append(Proposal(LINE, shape, _mean_in(contour, chances), {LEVEL: "line"}))
    return in_order(found, reads_leftwards(scan, direction))


def _mean_in(contour: cv2.typing.MatLike, chances: Chances) -> float:
    x, y, width, height = cv2.boundingRect(contour)
    inside = cv2.fillPoly(np.zeros((height, width), np.uint8), [contour], (1,), offset=(-x, -y))
    return min(1.0, float(chances[y : y + height, x : x + width][inside > 0].mean()))


def _chances(scan: Scan, model: Path, version: int) -> Chances:
    """That each pixel of a scaled copy of the page is in the core of a line."""
    shape = scan.pixels.shape[:2]
    wanted = max(1, _SHORTEST / max(shape)) if scan.page is None else 1
    scale = min(wanted, math.sqrt(_MOST_PIXELS / math.prod(shape)), _LONGEST / max(shape))
    height, width = (_MULTIPLE * max(1, round(side * scale / _MULTIPLE)) for side in shape)
    filter = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    small = np.atleast_3d(cv2.resize(scan.pixels, (width, height), interpolation=filter))
    normalised = (small[..., ::-1] / np.float32(255) - _MEANS) / _DEVIATIONS
    wrong = f"{model.name} is not a text detector of the PP-OCR kind"
    network = _network(model, version)
    try:
        network.setInput(np.ascontiguousarray(normalised.transpose(2, 0, 1)[None]))
        output = np.array(network.forward(), np.float32)
    except cv2.error:
        raise GediError(f"{wrong}: it does not run on a colour picture of any size.") from None
    if output.shape != (1, 1, height, width) or not -0.01 < output.min() <= output.max() < 1.01:
        raise GediError(f"{wrong}: it does not give one probability for each pixel.")
    return np.asarray(output[0, 0])


@lru_cache(maxsize=1)
def _network(model: Path, _version: int) -> cv2.dnn.Net:
    try:  # from bytes, since OpenCV cannot open every path on Windows
        network = cv2.dnn.readNetFromONNX(np.frombuffer(model.read_bytes(), np.uint8))
    except OSError as error:
        raise GediError(f"{model.name} cannot be read: {cause(error)}.") from None
    except cv2.error:
        network = cv2.dnn.Net()
    if network.empty():
        raise GediError(f"{model.name} is not an ONNX model that OpenCV can run.")
    return network
