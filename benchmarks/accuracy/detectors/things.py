"""Signatures, logos, stamps and tables on real pages, and false alarms where there are none."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.accuracy.detectors.rows import Row, Tally
from gedi.assist.cleaning import degrading
from gedi.assist.detectors import Request, propose
from gedi.assist.proposals import LIKELY, Proposal, likely
from gedi.eval.matching import box_verdict
from gedi.imaging.decode import PageImage, Picture
from gedi.imaging.scan import Scan
from training import splits, truth

# For each detector: its thing, the sets that label it, and the target for F.
JOBS: dict[str, tuple[str, tuple[str, ...], float | None]] = {
    "signatures": ("signature", ("tobacco800",), 93),
    "logos": ("logo", ("tobacco800",), 95),
    "tables": ("table", ("tables",), 85),
    "stamps": ("stamp", ("handwriting-latin", "typescripts", "layout-japanese"), None),
}
_WITHOUT = {
    "books": ("print-dta", "layout-ocrd", "print-books"),
    "manuscripts": ("handwriting-arabic", "handwriting-latin"),
}
_BLANKS = 20
_BANDS = 0, 0.25, LIKELY, 0.75, 0.9, 1.01


def rows(data: Path, part: splits.Part) -> Iterator[Row]:
    found = defaultdict[Path, dict[str, list[Proposal]]](dict)

    def proposed(job: str, image: Path) -> list[Proposal]:
        if not found[image]:
            scan = Scan(PageImage(image))
            found[image] = {name: propose(Request(name), scan) for name in JOBS}
        return found[image][job]

    outcomes = []
    for job, (thing, names, target) in JOBS.items():
        images, tallies = labelled_pages(data, part, job), []
        for image in images:
            true, all_found = truth.boxes(image, thing), proposed(job, image)
            sure = [proposal.shape for proposal in likely(all_found)]
            tallies.append(Tally(len(true), len(sure), len(box_verdict(true, sure).pairs.truth)))
            right = box_verdict(true, [proposal.shape for proposal in all_found]).pairs.result
            outcomes += [(p.confidence, at in right) for at, p in enumerate(all_found)]
        total = Tally.total(tallies)
        start = job, "network", f"{names[0]}, real, {total.truth} true", len(images)
        corrections = np.array([total.found - total.paired, total.truth - total.paired, 0])
        yield Row(*start, "box F at IoU 0.5", total.f, target, corrections / total.truth)
        yield Row(*start, "recall", 100 * total.paired / total.truth, None if target else 85)
        precision = 100 * total.paired / max(1, total.found)
        yield Row(*start, "precision", precision, None if target else 75)
    yield from _calibration(outcomes)
    for kind, names in _WITHOUT.items():
        images = [image for name in names for image in splits.images(data / name, part)]
        for job, (thing, *_) in JOBS.items():
            bare = [image for image in images if not truth.boxes(image, thing)]
            alarms = sum(len(likely(proposed(job, image))) for image in bare)
            yield Row(job, "network", f"{kind}, real", len(bare), "unlabelled finds", alarms)
    blanks = [Scan(_blank(seed)) for seed in range(_BLANKS)]
    alarms = sum(len(likely(propose(Request(job), scan))) for scan in blanks for job in JOBS)
    yield Row("all four", "network", "blank, rendered", _BLANKS, "false alarms", alarms)


def labelled_pages(data: Path, part: splits.Part, job: str) -> list[Path]:
    """Stamps are complete only on pages that use the SegmOnto types, or that label one."""
    images = [image for name in JOBS[job][1] for image in splits.images(data / name, part)]
    if job != "stamps":
        return images
    telling = {"MainZone", *truth.THING_TYPES["stamp"]}
    whole = (image for image in images if not image.name.startswith(truth.PARTLY_LABELLED))
    return [image for image in whole if telling & {zone.type for zone in truth.zones_of(image)}]


def _calibration(outcomes: Sequence[tuple[float, bool]]) -> Iterator[Row]:
    confidences, right = np.array(outcomes).T
    bands = np.digitize(confidences, _BANDS) - 1
    for band in np.unique(bands):
        span = f"confidence {_BANDS[band]} to {min(1, _BANDS[band + 1])}"
        share = 100 * right[bands == band].mean()
        yield Row("all four", "network", span, (bands == band).sum(), "proposals right", share)


def _blank(seed: int) -> Picture:
    """Paper with grain, specks and a scanner's borders."""
    rng = np.random.default_rng(seed)
    paper = degrading.noisy(np.full((1650, 1275), rng.integers(170, 256), np.uint8), rng)
    paper[degrading.clutter(paper.shape, rng) & bool(seed % 2)] = 0
    return paper
