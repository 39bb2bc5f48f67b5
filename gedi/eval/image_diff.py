"""Image against image, for binarisation and for the removal of rules and clutter."""

import math
import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import ImageColor

from gedi import __version__
from gedi.errors import GediError, ReadError, SaveError
from gedi.eval.differences import differences
from gedi.eval.documents import TRUTH_ENDING
from gedi.eval.figures import Figures, rates, ratio
from gedi.eval.outcomes import INK_COLOURS
from gedi.eval.output.report import WORST_PAGES, Exhibit, Report
from gedi.eval.remarks import Kind, Remark, Remarks
from gedi.imaging.decode import SUFFIXES, PageImage, Picture, decode, png_of, probe
from gedi.imaging.ink import dark_pixels, find_ink
from gedi.model.runs import Mask
from gedi.parallel import Progress, in_parallel, jobs_for
from gedi.storage import disk
from gedi.storage.names import base, folded, stem, suffix
from gedi.storage.scanning import in_natural_order, scan

PathLike = str | os.PathLike[str]

_PALETTE = np.array(
    [ImageColor.getrgb(c) for c in ("#ffffff", *INK_COLOURS[:2], "#303030")], np.uint8
)


class _Job(NamedTuple):
    name: str
    stem: str  # of its difference picture
    truth: PageImage
    result: PageImage | None
    original: PageImage | None


class _Outcome(NamedTuple):
    figures: Figures | None
    pixels: int
    removed: tuple[int, int, int]  # of the original's ink: by both, by the truth, by the result
    remarks: list[Remark]
    picture: bytes = b""


class _Images:
    """The image files under a path, by their stems."""

    def __init__(self, path: Path, others: Sequence[Path], is_truth: bool = False) -> None:
        if not path.exists():
            raise ReadError(f"{path} does not exist.")
        self.folder = path if path.is_dir() else path.parent
        names = in_natural_order(scan(path, True, others).images) if path.is_dir() else [path.name]
        marked = [name for name in names if TRUTH_ENDING.search(stem(name))]
        if path.is_dir():  # x.gt.png often lies beside the scan x.png
            names = (marked if is_truth else [n for n in names if n not in {*marked}]) or names
        if not (path.is_dir() or suffix(path.name) in SUFFIXES):
            raise GediError(f"{path} is not a kind of image that GEDI reads.")
        self.only = None if path.is_dir() else path.name
        self.names, self.unused = names, dict.fromkeys(names)
        self._by_key: dict[str, list[str]] = defaultdict(list)
        for name in names:
            for key in {_key(name), "/" + base(_key(name))}:
                self._by_key[key].append(name)
        self._by_start: dict[str, list[str]] = defaultdict(list)  # x.otsu.png is a result for x
        for name in names:
            self._by_start[stem(_key(name))].append(name)

    def is_alone(self, name: str) -> bool:
        return len(self._by_key["/" + base(_key(name))]) == 1

    def page_for(self, truth: "_Images", name: str, number: int, pages: int) -> PageImage | None:
        wishes = [(f"{_key(name)}-{number:04}", 1)] * (pages > 1) + [(_key(name), number)]
        wishes += [("/" + base(key), page) for key, page in wishes if truth.is_alone(name)]
        for key, page in wishes:
            found = [self.only] if self.only and truth.only else self._by_key.get(key, [])
            found = found or [
                n for n in self._by_start.get(key, ()) if _key(n) not in truth._by_key
            ]
            if found := [n for n in found if len(found) == 1 or suffix(n) == suffix(name)][:1]:
                self.unused.pop(found[0], None)
                return PageImage(self.folder / found[0], number if self.only else page)
        return None


def diff(
    truth: PathLike,
    result: PathLike,
    *more: PathLike,
    images: PathLike | None = None,
    pictures: PathLike | None = None,
    jobs: int | None = None,
    progress: Progress = lambda done, total: None,
) -> Report:
    """Compare the ink of images. With the original `images`, what was removed is scored too.
    `pictures` is a folder for the coloured differences."""
    paths = [Path(path) for path in (truth, result, *more)]
    folder = Path(pictures) if pictures else None
    if folder and more:
        raise GediError("Difference pictures are written for one result at a time.")
    apart = [*paths, *filter(None, [folder])]
    ours = _Images(paths[0], apart, is_truth=True)
    if not ours.names:
        raise GediError(f"{truth} holds no images.")
    originals = _Images(Path(images), apart) if images else None
    runs, listed, scored = [], [], []
    for path in paths[1:]:
        theirs, remarks = _Images(path, apart), Remarks()
        work = list(_jobs(ours, theirs, originals, remarks))
        outcomes = {}
        done = in_parallel(partial(_compare, bool(folder)), work, len(work), jobs_for(jobs))
        for count, (job, outcome) in enumerate(zip(work, done, strict=True), 1):
            remarks += outcome.remarks
            if outcome.figures:
                outcomes[job] = outcome._replace(picture=b"")
                if folder:
                    _write(folder / f"{job.stem}.diff.png", outcome.picture)
            progress(count, len(work))
        remarks += (Remark(Kind.NO_TRUTH, name) for name in theirs.unused if not ours.only)
        scored.append(outcomes)
        runs.append({job.truth: o.figures for job, o in outcomes.items() if o.figures})
        listed.append({"truth": str(truth), "result": str(path), **_summary(outcomes, remarks)})
    compared = differences([run["result"] for run in listed], runs, ["pixel_f1"]) if more else []
    return Report("gedi-diff", listed, compared, lambda at: _worst_pages(scored[at]))


def holds_images(path: Path) -> bool:
    return bool(scan(path, True).images) if path.is_dir() else suffix(path.name) in SUFFIXES


def _key(name: str) -> str:
    return folded(TRUTH_ENDING.sub("", stem(name)))


def _jobs(
    truth: _Images, result: _Images, originals: _Images | None, remarks: Remarks
) -> Iterator[_Job]:
    for name in truth.names:
        try:
            pages = len(probe(truth.folder / name))
        except ReadError as error:
            remarks.append(Remark(Kind.UNREADABLE_TRUTH, name, str(error)))
            result.page_for(truth, name, 1, 1)
            continue
        for number in range(1, pages + 1):
            theirs, original = (
                side.page_for(truth, name, number, pages) if side else None
                for side in (result, originals)
            )
            title, own = name, TRUTH_ENDING.sub("", stem(name))
            if pages > 1:
                title, own = f"{name}, page {number}", f"{own}-{number:04}"
            if originals and not original:
                remarks.append(Remark(Kind.NO_ORIGINAL, title))
            if theirs or not result.only:
                yield _Job(title, own, PageImage(truth.folder / name, number), theirs, original)


def _inks(job: _Job, remarks: list[Remark]) -> tuple[Mask, Mask]:
    """Raises ReadError if the truth cannot be read. A result that cannot be used is blank."""
    truth = dark_pixels(decode(job.truth))
    result = np.zeros_like(truth)
    try:
        if not job.result:
            remarks.append(Remark(Kind.NO_RESULT, job.name))
        elif job.result.size != job.truth.size:
            sizes = "{} x {}, not {} x {}".format(*job.result.size, *job.truth.size)
            remarks.append(Remark(Kind.OTHER_SIZE, job.result.path.name, sizes))
        else:
            result = dark_pixels(decode(job.result))
    except ReadError as error:
        remarks.append(
            Remark(Kind.UNREADABLE_RESULT, (job.result or job.truth).path.name, str(error))
        )
    for side, ink in (("the truth", truth), ("the result", result)):
        if np.count_nonzero(ink) > ink.size / 2:
            remarks.append(Remark(Kind.MOSTLY_INK, job.name, side))
    return truth, result


def _compare(draw: bool, job: _Job) -> _Outcome:
    remarks: list[Remark] = []
    try:
        truth, result = _inks(job, remarks)
    except ReadError as error:
        return _Outcome(None, 0, (0, 0, 0), [Remark(Kind.UNREADABLE_TRUTH, job.name, str(error))])
    shared, ours, theirs = _counts(truth, result)
    removed = 0, 0, 0
    try:
        if job.original and job.original.size != job.truth.size:
            raise ReadError("it has another size")
        if job.original:
            ink = find_ink(decode(job.original))
            removed = _counts(ink & ~truth, ink & ~result)
    except ReadError as error:
        remarks.append(Remark(Kind.NO_ORIGINAL, job.name, str(error)))
    figures = Figures(truth_pixels=ours, result_pixels=theirs, shared_pixels=shared)
    return _Outcome(
        figures, truth.size, removed, remarks, png_of(_coloured(truth, result)) if draw else b""
    )


def _counts(truth: Mask, result: Mask) -> tuple[int, int, int]:
    shared, ours, theirs = (int(np.count_nonzero(mask)) for mask in (truth & result, truth, result))
    return shared, ours, theirs


def _coloured(truth: Mask, result: Mask) -> Picture:
    return _PALETTE.take(truth.view(np.uint8) + 2 * result.view(np.uint8), axis=0)


def _measures(figures: Figures, pixels: int) -> dict[str, Any]:
    """PSNR is in decibels, and None where nothing differs."""
    truth, result, shared = figures[-3:]
    wrong = truth + result - 2 * shared
    psnr = 10 * math.log10(pixels / wrong) if wrong else None
    return {
        **rates(shared, truth, result),
        "psnr": psnr,
        "truth": truth,
        "result": result,
        "shared": shared,
    }


def _summary(outcomes: dict[_Job, _Outcome], remarks: Remarks) -> dict[str, Any]:
    scored = [(job, o.figures, o.pixels) for job, o in outcomes.items() if o.figures]
    pages = [
        {
            "page": job.name,
            "against": job.result and job.result.path.name,
            **_measures(figures, size),
        }
        for job, figures, size in scored
    ]
    inked = [page for page in pages if page["truth"] or page["result"]]
    means = {n: ratio(sum(p[n] for p in inked), len(inked)) for n in ("precision", "recall", "f1")}
    decibels = [page["psnr"] for page in pages if page["psnr"] is not None]
    removed = [sum(o.removed[at] for o in outcomes.values()) for at in range(3)]
    return {
        "gedi": __version__,
        "pages": len(pages),
        "pixels": _measures(Figures.sum(s[1] for s in scored), sum(s[2] for s in scored)),
        "page_mean": means | {"psnr": sum(decibels) / len(decibels) if decibels else None},
        "removed": rates(*removed) if any(job.original for job in outcomes) else None,
        "remarks": remarks.as_json(),
        "by_page": pages,
    }


def _write(path: Path, picture: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError.of(str(path), error) from error
    disk.write_file(path, picture, durable=False)


def _worst_pages(outcomes: dict[_Job, _Outcome]) -> Iterator[Exhibit]:
    from gedi.eval.output.overlay import picture_of

    pages = (
        (job, o.figures) for job, o in outcomes.items() if o.figures and len({*o.figures[-3:]}) > 1
    )
    for job, figures in sorted(pages, key=lambda page: page[1].rate("pixel_f1"))[:WORST_PAGES]:
        caption = f"{job.name}: F {figures.rate('pixel_f1'):.2%}"
        yield Exhibit(caption, picture_of(_coloured(*_inks(job, []))))
