"""Printed forms, filled in and scanned askew."""

import cv2
import numpy as np
from PIL import Image

from tests.making import box, labels

SIZE = 600, 800
_PRINT = {"a": (0.6, 1.5), "b": (0.5, 0.7), "c": (0.25, 0.3)}  # the sizes of each form's words
_FIELDS = (
    box(100, 400, 200, 50, "FIELD", id="2", nextZoneID="1", field="y", contents="Paris"),
    box(100, 300, 200, 50, "FIELD", id="1", field="x", contents="Ana", AuthorID="Ana"),
)
_ZONES = (
    box(80, 280, 400, 200, "BLOCK", "".join(reversed(_FIELDS)), field="whole"),
    '<DL_ZONE gedi_type="MARK" field="mark" polygon="(100,600);(200,600);(150,680)"/>',
    box(300, 620, 150, 40, "MARK", field="slant", orientationD="20"),
)


def placement(number):
    """Of a form on its scan with this number. The first is as printed."""
    rng = np.random.default_rng(number)
    turn, scale = (0, 1) if number == 1 else (rng.uniform(-2, 2), rng.uniform(0.94, 1.04))
    matrix = cv2.getRotationMatrix2D((300, 400), turn, scale)
    matrix[:, 2] += rng.uniform(-20, 20, 2) * (number != 1)
    return matrix


def filled(form, number):
    page = np.full(SIZE[::-1], 255, np.uint8)
    _write(page, np.random.default_rng(ord(form)), 26, _PRINT[form])
    _write(page, np.random.default_rng([ord(form), number]), 8, (0.4, 0.7))
    return cv2.warpAffine(page, placement(number), SIZE, borderValue=255)


def forms(folder):
    """Three scans of one form, two of another and one of a third. Only a1 is labelled."""
    folder.mkdir()
    for name in ("a1", "a2", "a3", "b1", "b2", "c1"):
        Image.fromarray(filled(name[0], int(name[1]))).save(folder / f"{name}.png")
    labels(folder / "a1.xml", *_ZONES)
    return folder


def _write(page, rng, words, scales):
    for _ in range(words):
        text = "".join(map(chr, rng.integers(65, 91, rng.integers(2, 6))))
        place = rng.integers((50, 80), (430, 740)).tolist()
        cv2.putText(page, text, place, cv2.FONT_HERSHEY_SIMPLEX, rng.uniform(*scales), 0, 2)
