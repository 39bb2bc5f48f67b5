"""How well a form is aligned, on warped copies and on other real pages."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import shapely

import gedi
from benchmarks.accuracy.similar.sets import Sample
from gedi.assist.cleaning import degrading
from gedi.assist.index import Rows
from gedi.assist.similar.alignment import Pattern, align
from gedi.assist.similar.comparing import REMOTE, likeness
from gedi.assist.similar.look import describe
from gedi.imaging.decode import PageImage, Picture, decode
from gedi.imaging.ink import in_grey
from gedi.imaging.scan import Scan
from gedi.model.shapes import Box, Points
from training.splits import labels_of

_SIDE = 1650  # a letter's height at 150 dpi
_MILLIMETRE = _SIDE / 279
_COPIES, _PAIRS, _BANDS = 40, 300, 24


def warped(samples: Sequence[Sample]) -> Iterator[tuple[str, str]]:
    """Two thirds of a page's bands are filled in from another. It is then moved and degraded."""
    rng, errors, found = np.random.default_rng(0), [], 0
    for one, other in rng.permutation(len(samples))[: 2 * _COPIES].reshape(-1, 2):
        form = _grey(samples[one].image)
        size, copy = form.shape[::-1], form.copy()
        refilled = rng.permutation(_BANDS)[np.arange(len(form)) * _BANDS // len(form)] >= _BANDS / 3
        copy[refilled] = cv2.resize(_grey(samples[other].image), size)[refilled]
        middle, turn, scale = np.divide(size, 2).tolist(), rng.uniform(-3, 3), rng.uniform(0.9, 1.1)
        matrix = np.asarray(cv2.getRotationMatrix2D(middle, turn, scale), float)
        matrix[:, 2] += rng.uniform(-0.05, 0.05, 2) * size
        moved = np.asarray(cv2.warpAffine(copy, matrix, size, borderValue=(255,)), np.uint8)
        scans = Scan(form), Scan(degrading.noisy(degrading.blurred(moved, rng), rng))
        if alignment := align(*map(Pattern.of, scans)):
            found += likeness(describe(scans[0])[0], describe(scans[1]))[0] >= REMOTE
            corners = Box(0, 0, *size).outline
            offsets = alignment.moved(corners) - np.c_[corners, np.ones(4)] @ matrix.T
            errors.append(np.hypot(*offsets.T).max() / _MILLIMETRE)
    yield "Warped copies that are aligned", f"{found} of {_COPIES}"
    yield "With --least 0", f"{len(errors)} of {_COPIES}"
    yield (
        "Their worst corner's error: median, most",
        f"{np.median(errors):.1f}, {max(errors):.1f} mm",
    )


def real(samples: Sequence[Sample], looks: Rows) -> Iterator[tuple[str, str]]:
    """The logo that LAMP labelled on one page is carried, and held against theirs on the other."""
    rng, classed = np.random.default_rng(0), [at for at, s in enumerate(samples) if s.kind]
    others = rng.choice([at for at, s in enumerate(samples) if not s.kind], 40, False).tolist()
    pattern = cache(lambda at: Pattern.of(Scan(PageImage(samples[at].image))))
    groups: dict[str, list[tuple[int, int]]] = {}
    for a in classed:
        for b in (b for b in classed + others if samples[a].source != samples[b].source):
            ours, theirs = samples[a].kind, samples[b].kind
            kin = (
                "another of the firm" if ours.split("-")[0] == theirs.split("-")[0] else "none such"
            )
            groups.setdefault("the same" if ours == theirs else kin, []).append((a, b))
    for name, pairs in sorted(groups.items(), reverse=True):
        drawn = rng.choice(pairs, _PAIRS, replace=False).tolist()
        tried = [(a, b) for a, b in drawn if likeness(looks[a], looks[b : b + 1])[0] >= REMOTE]
        found = [(a, b, fit) for a, b in tried if (fit := align(pattern(a), pattern(b)))]
        yield f"Pairs aligned, by letterhead: {name}", f"{len(found)} of {_PAIRS}"
        if name == "the same":
            overlaps = np.array(
                [_overlap(fit.moved(_logo(samples[a])), _logo(samples[b])) for a, b, fit in found]
            )
            yield "Of those, logos with an IoU of 0.5", f"{(overlaps >= 0.5).sum()}"
            yield "Their median IoU", f"{np.median(overlaps):.2f}"


def _grey(image: Path) -> Picture:
    grey = in_grey(decode(PageImage(image)))
    scale = _SIDE / max(grey.shape)
    return np.asarray(cv2.resize(grey, None, None, scale, scale, cv2.INTER_AREA), np.uint8)


@cache
def _logo(sample: Sample) -> Points:
    """Around all, where a page has several."""
    zones = gedi.open(labels_of(sample.image)).pages[0].zones
    return Box.around([zone.bounds.outline for zone in zones if zone.type == "DLLogo"]).outline


def _overlap(one: Points, other: Points) -> float:
    a, b = shapely.Polygon(one), shapely.Polygon(other)
    return float(a.intersection(b).area / a.union(b).area)
