"""A detector: smears the ink, and proposes the box of each blob."""

from collections.abc import Iterator

import cv2
import numpy as np

import gedi


def detect(scan: gedi.Scan) -> Iterator[gedi.Proposal]:
    ink = scan.ink.astype(np.uint8)
    reach = max(ink.shape) // 160
    smeared = cv2.morphologyEx(ink, cv2.MORPH_CLOSE, np.ones((2 * reach + 1, 4 * reach + 1)))
    _, _, blobs, _ = cv2.connectedComponentsWithStats(smeared)
    for x, y, width, height, pixels in blobs[1:].tolist():
        if min(width, height) > reach:
            yield gedi.Proposal("BLOB", gedi.Box(x, y, width, height), pixels / (width * height))
