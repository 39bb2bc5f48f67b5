"""Thins ink to a skeleton that has the same pieces and the same holes."""

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.pictures import black_on_white
from gedi.compiled import compiled
from gedi.imaging.decode import Picture
from gedi.imaging.scan import Scan


def thin(scan: Scan) -> Picture:
    ink = np.pad(scan.ink, 1).view(np.uint8)
    edge = np.flatnonzero(ink - cv2.erode(ink, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))))
    row = ink.shape[1]
    ring = np.array([1, 1 - row, -row, -row - 1, -1, row - 1, row, row + 1])
    flat, spare = ink.reshape(-1), _spare_pixels()
    while len(edge):
        # From each side in turn, so that the skeleton stays in the middle.
        gone = [
            _peel(flat, edge[flat[edge + side] == 0], ring, spare) for side in ring[[2, 6, 0, 4]]
        ]
        edge = _ink_beside(flat, np.concatenate(gone), ring)
    return black_on_white(ink[1:-1, 1:-1].view(bool))


def _spare_pixels() -> NDArray[np.bool_]:
    """By the bits of its eight neighbours: whether a pixel neither joins nor ends anything."""
    ink = np.unpackbits(np.arange(256, dtype=np.uint8)[:, None], axis=1, bitorder="little") > 0
    onward = np.roll(ink, -1, axis=1) | np.roll(ink, -2, axis=1)
    pieces = (~ink & onward)[:, ::2].sum(axis=1)  # Yokoi's connectivity number
    return np.asarray((pieces == 1) & (ink.sum(axis=1) > 1))


@compiled
def _peel(
    ink: Picture, places: NDArray[np.intp], ring: NDArray[np.intp], spare: NDArray[np.bool_]
) -> NDArray[np.intp]:
    """Spare pixels that all face one way can go at once. Gives those that went."""
    count = 0
    for place in places:
        neighbours = 0
        for bit in range(8):
            neighbours |= ink[place + ring[bit]] << bit
        if ink[place] and spare[neighbours]:
            places[count] = place
            count += 1
    for at in range(count):
        ink[places[at]] = 0
    return places[:count]


@compiled
def _ink_beside(ink: Picture, places: NDArray[np.intp], ring: NDArray[np.intp]) -> NDArray[np.intp]:
    """Each pixel once. Sorting them would take far longer."""
    found, count = np.empty(8 * len(places), np.intp), 0
    for place in places:
        for offset in ring:
            if ink[place + offset]:
                ink[place + offset], found[count] = 0, place + offset
                count += 1
    for at in range(count):
        ink[found[at]] = 1
    return found[:count]
