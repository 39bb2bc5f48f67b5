"""Tells ink from stains, show-through and paper, with a small network."""

import cv2
import numpy as np

from gedi.assist.layout.channels import INK_CELL
from gedi.assist.networks import maps_of
from gedi.assist.proposals import INK, Proposal
from gedi.imaging.decode import Picture
from gedi.imaging.ink import in_grey
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask
from gedi.model.shapes import Pixels

_STEPS = 16  # to a logit. They are kept as bytes, since a page may have 100 million.


def binarize(scan: Scan, *, sensitivity: float) -> Picture:
    return np.where(_ink(scan, sensitivity), np.uint8(0), np.uint8(255))


def detect(scan: Scan, *, sensitivity: float) -> list[Proposal]:
    ink = _ink(scan, sensitivity)
    return [Proposal(INK, Pixels.from_mask(ink))] if ink.any() else []


def _ink(scan: Scan, sensitivity: float) -> Mask:
    grey = in_grey(scan.pixels)
    if np.count_nonzero(cv2.calcHist([grey], [0], None, [256], [0, 256])) <= 2:
        return scan.ink
    return np.asarray(scan.once(_logits) > (0.5 - sensitivity) * 10)


def _logits(scan: Scan) -> np.ndarray:
    grey = in_grey(scan.pixels)
    return maps_of("ink", grey, INK_CELL, ["fine"])[0][0, : grey.shape[0], : grey.shape[1]]
