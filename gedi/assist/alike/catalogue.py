"""What the indexes hold of a page: a code for each of its spots, and for each of its zones."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gedi.assist.alike.inks import ink_of
from gedi.assist.alike.looks import NETWORK, looks_of
from gedi.assist.alike.pieces import piece_in
from gedi.assist.alike.sketches import CODE
from gedi.assist.alike.spots import spots_in
from gedi.assist.index import Describer, Rows
from gedi.imaging.scan import Scan
from gedi.locations import bundled
from gedi.model.runs import Mask
from gedi.model.zone import Zone
from gedi.storage import disk

# `window` is tight around the ink. `bounds` is the zone's, or for a spot the same.
ROW = np.dtype([("code", "i1", CODE), ("window", "u2", 4), ("bounds", "u2", 4)])
_VERSION = f"1 {disk.digest(bundled(f'resources/models/{NETWORK}.onnx').read_bytes())[:12]}"
_AT_ONCE = 256  # so that memory stays flat


def _of_spots(scan: Scan, _: Sequence[Zone]) -> Rows:
    assert scan.image
    windows = spots_in(ink := ink_of(scan.image).whole)
    pieces = [ink[top:bottom, left:right] for left, top, right, bottom in windows]
    return _rows(pieces, windows, windows)


def _of_zones(scan: Scan, zones: Sequence[Zone]) -> Rows:
    assert scan.image
    if not zones:
        return np.empty(0, ROW)
    ink, boxes = ink_of(scan.image), [zone.shape.bounds for zone in zones]
    inked = [(piece, ink.window_of(box)) for box in boxes if (piece := piece_in(ink, box))]
    return _rows([p.ink for p, _ in inked], [p.window for p, _ in inked], [b for _, b in inked])


def _rows(pieces: Sequence[Mask], windows: Any, bounds: Any) -> Rows:
    rows = np.empty(len(pieces), ROW)
    for name, edges in (("window", windows), ("bounds", bounds)):
        rows[name] = np.reshape(edges, (-1, 4)).clip(0, np.iinfo(np.uint16).max)
    for at in range(0, len(rows), _AT_ONCE):
        rows["code"][at : at + _AT_ONCE] = looks_of(pieces[at : at + _AT_ONCE]).codes
    return rows


# Apart, so that an edit costs no new look at the whole page.
ZONES = Describer("alike-zones", _VERSION, ROW, _of_zones, follows_labels=True)
SPOTS = Describer("alike-spots", _VERSION, ROW, _of_spots)
