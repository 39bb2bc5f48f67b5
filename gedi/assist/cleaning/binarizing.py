"""Tells ink from stains, show-through and paper, with a small network or a threshold."""

from gedi.assist.layout.channels import INK_CELL
from gedi.assist.networks import Maps, maps_of
from gedi.assist.pictures import black_on_white, grey, is_bilevel
from gedi.assist.proposals import INK, Proposal
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan
from gedi.model.runs import Mask
from gedi.model.shapes import Pixels

_RANGE = 10  # logits, over the range of the sensitivity


def binarize(scan: Scan, *, sensitivity: float) -> Picture:
    return black_on_white(_ink(scan, sensitivity))


def otsu(scan: Scan) -> Picture:
    return black_on_white(scan.ink)


def detect(scan: Scan, *, sensitivity: float) -> list[Proposal]:
    ink = _ink(scan, sensitivity)
    return [Proposal(INK, Pixels.from_mask(ink))] if ink.any() else []


def _ink(scan: Scan, sensitivity: float) -> Mask:
    return scan.ink if is_bilevel(scan) else scan.once(_logits) > (0.5 - sensitivity) * _RANGE


def _logits(scan: Scan) -> Maps:
    height, width = (shades := scan.once(grey)).shape
    return maps_of("ink", shades, INK_CELL, ["fine"])[0][0, :height, :width]
