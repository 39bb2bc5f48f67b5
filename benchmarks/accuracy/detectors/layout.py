"""Lines, zones and words by each method and by the peers, and the corrections that they leave."""

import shutil
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from benchmarks.accuracy.detectors.rows import Row
from gedi.assist import proposals
from gedi.assist.classic import tesseract_program
from gedi.assist.detectors import Request, propose
from gedi.assist.layout.orientation import quarter_turns
from gedi.assist.proposals import Proposal, likely
from gedi.assist.table import DETECTORS
from gedi.eval.matching import verdict
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan
from gedi.model.shapes import box_around
from gedi.model.zone import Zone
from training import splits, truth

# For each job: its truth, the least ink IoU, and the target on each set.
JOBS: dict[str, tuple[Callable[[Path], list[Zone]], float, dict[str, float | None]]] = {
    "lines": (truth.lines, 0.75, {
        "handwriting-latin": 94, "handwriting-arabic": 94, "typescripts": 97, "print-books": 97,
        "print-dta": 97, "layout-ocrd": 97, "words-modern": 97, "layout-japanese": None,
    }),
    "zones": (truth.regions, 0.8, {"layout-ocrd": 73, "layout-publaynet": 73, "newspapers": 73}),
    "words": (truth.words, 0.75, {"words-modern": 95, "layout-ocrd": None}),
}  # fmt: skip
_LANGUAGES = {"handwriting-arabic": "ara", "handwriting-latin": "fra", "print-books": "fra"}
_LANGUAGES |= dict.fromkeys(("print-dta", "layout-ocrd", "newspapers"), "deu")
_KINDS = {
    name: kind
    for kind, thing in ((proposals.FIGURE, "figure"), (proposals.TABLE, "table"))
    for name in (kind, *truth.THING_TYPES[thing])
}


def rows(data: Path, part: splits.Part, model: Path | None, peers: bool) -> Iterator[Row]:
    for job, (true_zones, threshold, targets) in JOBS.items():
        for name, target in targets.items():
            counts = defaultdict[str, Counter[str]](Counter)
            # Many marginal lines of the poilu pages have no label.
            images = [i for i in splits.images(data / name, part) if not i.name.startswith("poilu")]
            for image in filter(true_zones, images):
                scan = Scan(PageImage(image))
                for method, found in _results(job, scan, name, model, peers):
                    counts[method] += _count(true_zones(image), found, scan, threshold)
            for at, (method, count) in enumerate(counts.items()):
                f = 200 * count["paired"] / (count["truth"] + count["found"])
                shares = {
                    "deletes": count["found"] - count["paired"],
                    "draws": count["truth"] - count["paired"],
                    "retypes": count["retypes"],
                }
                corrections = [value / count["truth"] for value in shares.values()]
                measure = f"F at ink IoU {threshold}"
                yield Row(
                    job,
                    method,
                    name,
                    count["pages"],
                    measure,
                    f,
                    None if at else target,
                    corrections,
                )


def orientation_rows(data: Path, part: splits.Part) -> Iterator[Row]:
    for name in ("print-books", "tables", "handwriting-latin", "handwriting-arabic"):
        images = splits.images(data / name, part)
        images = images[:: max(1, len(images) // 8)]
        pages = [Scan(PageImage(image)).pixels for image in images]
        for measure, turns in (
            ("upright pages left so", (0,)),
            ("turned pages set upright", (1, 2, 3)),
        ):
            right = [
                quarter_turns(Scan(np.rot90(page, -n).copy())) == n for page in pages for n in turns
            ]
            yield Row(
                "orientation", "network", name, len(right), measure, 100 * float(np.mean(right))
            )


def _results(
    job: str, scan: Scan, name: str, model: Path | None, peers: bool
) -> Iterator[tuple[str, Sequence[Proposal]]]:
    for method in DETECTORS[job].methods[: None if peers else 1]:
        if model or not method.needs_model:
            given = model if method.needs_model else None
            yield (
                given.stem if given else method.name,
                likely(propose(Request(job, method.name, given), scan)),
            )
    if peers and shutil.which("tesseract") and name != "layout-japanese":
        language = _LANGUAGES.get(name, "eng")
        language = language if language in tesseract_program.languages() else "eng"
        (words,) = tesseract_program.read([scan.pixels], language, 3)
        depth = {"zones": 2, "lines": 3}.get(job)  # of block, paragraph and line
        parts = groupby(words, lambda word: word.line[:depth] if depth else word)
        yield (
            "Tesseract",
            [Proposal(proposals.REGION, box_around(w.box for w in part)) for _, part in parts],
        )


def _count(
    true: Sequence[Zone], found: Sequence[Proposal], scan: Scan, threshold: float
) -> Counter[str]:
    pairs = verdict([z.shape for z in true], [p.shape for p in found], scan, threshold).pairs
    kinds = (
        (_KINDS.get(true[t].type), _KINDS.get(found[f].type))
        for t, f in zip(pairs.truth, pairs.result, strict=True)
    )
    retypes = sum(wanted != given for wanted, given in kinds)
    return Counter(
        pages=1, truth=len(true), found=len(found), paired=len(pairs.truth), retypes=retypes
    )
