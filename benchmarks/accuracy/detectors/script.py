"""The script of pages, lines and words: rendered in unseen fonts, and real."""

import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

import cv2
import numpy as np
from numpy.random import Generator

from benchmarks.accuracy.detectors.rows import Row
from gedi.assist.cleaning import binarizing, degrading
from gedi.assist.cleaning.damage import degrade
from gedi.assist.content.script import Script, script_in, script_of
from gedi.assist.content.script_pieces import CODES
from gedi.assist.layout.orientation import upright
from gedi.imaging.decode import PageImage, Picture
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Shape
from training import splits, truth
from training.script import fonts
from training.script.rendering import Pen

Sample = tuple[str, Scan, dict[str, list[Shape]]]  # its script, and some zones of each kind

_SETS = {"handwriting-arabic": "Arab", "layout-japanese": "Jpan"} | dict.fromkeys(
    ("handwriting-latin", "typescripts", "print-books", "print-dta", "layout-ocrd", "tobacco800"),
    "Latn",
)
_RENDERED, _REAL, _BLANK = 16, 30, 30  # pages: of a script, of a set at most, and in all
_LINES, _ZONES = 9, 8  # of a page
_BANDS = 0, 0.5, 0.7, 0.9, 0.99, 1.01


def rows(data: Path, part: splits.Part) -> Iterator[Row]:
    def row(name: str, count: int, measure: str, value: float, target: float | None = None) -> Row:
        return Row("script", "network", name, count, measure, value, target)

    answers: list[tuple[float, bool]] = []
    seconds: list[float] = []

    def judged(samples: Iterator[Sample]) -> dict[str, list[bool]]:
        """An answer below the default confidence counts as wrong."""
        right = defaultdict[str, list[bool]](list)
        for code, scan, zones in samples:
            upright(scan)
            start, found = time.process_time(), {"pages": [script_of(scan)]}
            seconds.append(time.process_time() - start)
            found |= {kind: [script_in(scan, s) for s in some] for kind, some in zones.items()}
            for kind, scripts in found.items():
                right[kind] += [script.likely == code for script in scripts]
                answers.extend((s.confidence, s.code == code) for s in scripts if s != Script())
        return {kind: some for kind, some in right.items() if some}

    scripts = {code: right for code in CODES if (right := judged(rendered(code, part)))}
    for kind in ("pages", "lines", "words") if scripts else ():
        shares = {code: 100 * mean(right[kind]) for code, right in scripts.items()}
        name, count = f"rendered, unseen fonts of {len(shares)} scripts", _RENDERED * len(shares)
        target, worst = 90 if kind == "pages" else None, min(shares, key=shares.__getitem__)
        yield row(name, count, f"{kind} right, mean of scripts", mean(shares.values()), target)
        yield row(name, _RENDERED, f"{kind} right, worst script: {worst}", shares[worst])
    for name in _SETS:
        for kind, some in (right := judged(real(data / name, part))).items():
            count, target = len(right["pages"]), 90 if kind == "pages" else None
            yield row(f"real, {name}", count, f"{kind} right", 100 * mean(some), target)
    alarms = sum(bool(script_of(scan).likely) for scan in blank(part))
    yield row("rendered, blank but for noise, rules and clutter", _BLANK, "false alarms", alarms)
    for low, high in pairwise(_BANDS):
        if band := [is_right for confidence, is_right in answers if low <= confidence < high]:
            measure = f"right, of {len(band)} answers at confidence {low} to {min(1, high)}"
            yield row("rendered and real", len(seconds), measure, 100 * mean(band))
    yield row("rendered and real", len(seconds), "median seconds beyond lines", median(seconds))


def rendered(code: str, part: splits.Part) -> Iterator[Sample]:
    """Damaged by the `degrade` enhancer, which training does not use. None without the fonts."""
    rng, families = np.random.default_rng(CODES.index(code)), fonts.families(code, part)
    for number in range(_RENDERED if families and fonts.words(code, part) else 0):
        family = families[number % len(families)]
        pen = Pen.of(code, part, family[rng.integers(len(family))], int(rng.integers(22, 48)), rng)
        ink, boxes = _typeset(pen, rng)
        # Vertical lines lie with their tops to the left.
        picture = 255 - (np.rot90(ink, -1) if pen.vertical else ink)
        if pen.vertical:
            boxes = [Box(len(ink) - box.bottom, box.x, box.height, box.width) for box in boxes]
        zones: dict[str, list[Shape]] = {"lines": [*boxes[0:-3:2]], "words": [*boxes[-3:]]}
        yield code, _degraded(np.ascontiguousarray(picture), rng), zones


def real(folder: Path, part: splits.Part) -> Iterator[Sample]:
    images = splits.images(folder, part)
    for image in images[:: 1 + len(images) // _REAL]:
        lines = [] if folder.name == "tobacco800" else truth.lines(image)
        some = [line.shape for line in lines[:: 1 + len(lines) // _ZONES]]
        yield _SETS[folder.name], Scan(PageImage(image)), {"lines": some}


def blank(part: splits.Part) -> Iterator[Scan]:
    rng = np.random.default_rng(int(part == "test"))
    for number in range(_BLANK):
        paper = np.full((1400, 1000), rng.integers(170, 256), np.uint8)
        damage = {"rules": number % 2, "clutter": number % 3 > 0, "skew": 2, "blur": 1, "noise": 1}
        yield Scan(degrade(Scan(paper), seed=number, **damage))


def _typeset(pen: Pen, rng: Generator) -> tuple[Picture, list[Box]]:
    """Lines, of which the last three are one word each."""
    em = int(pen.font.size)
    pitch, width, boxes = int(em * rng.uniform(1.35, 1.8)), 20 * em, []
    page = np.zeros((pitch * (_LINES + 3) + 3 * em, width + 2 * em), np.uint8)
    for number in range(_LINES + 3):
        text = pen.text(45) if number < _LINES else max((pen.word() for _ in "ab"), key=len)[:8]
        ink, top = pen.drawn(text)[:, :width], em + number * pitch
        page[top : top + 2 * em, em : em + ink.shape[1]] |= ink
        boxes.append(Box(*cv2.boundingRect(np.ascontiguousarray(ink))).moved(em, top))
    return page, boxes


def _degraded(picture: Picture, rng: Generator) -> Scan:
    """A third are bilevel, as from a fax or an office scanner."""
    soft = degrading.blurred(picture, rng, rng.uniform(0.4, 1))
    scan = Scan(degrading.noisy((30 + 0.8 * soft).astype(np.uint8), rng))
    return Scan(binarizing.otsu(scan)) if rng.random() < 1 / 3 else scan
