"""Image against image, for binarisation and for the removal of rules and clutter."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import ImageColor

from gedi.errors import GediError, ReadError, SaveError
from gedi.eval.differences import differences
from gedi.eval.figures import Figures, Json, pixel_rates, rates, ratio
from gedi.eval.image_pairs import ImagePair, Images, pairs_of
from gedi.eval.outcomes import INK_COLOURS
from gedi.eval.output.report import WORST_PAGES, Exhibit, Report
from gedi.eval.remarks import Kind, Remark, Remarks
from gedi.imaging.decode import Picture, decode, png_of
from gedi.imaging.ink import dark_pixels, find_ink
from gedi.locations import PathLike
from gedi.model.runs import Mask
from gedi.parallel.runner import Failure, Progress, Runner, quiet
from gedi.storage import disk
from gedi.version import __version__

_PALETTE = np.array(
    [ImageColor.getrgb(c) for c in ("#ffffff", *INK_COLOURS[:2], "#303030")], np.uint8
)


class _Outcome(NamedTuple):
    figures: Figures | None
    pixels: int
    removed: tuple[int, int, int]  # of the original's ink: by both, by the truth, by the result
    remarks: list[Remark]
    picture: bytes = b""


def diff(
    truth: PathLike,
    result: PathLike,
    *more: PathLike,
    images: PathLike | None = None,
    pictures: PathLike | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = quiet,
) -> Report:
    """Compare the ink of images. With the original `images`, what was removed is scored too.
    `pictures` is a folder for the coloured differences."""
    paths = [Path(path) for path in (truth, result, *more)]
    folder = Path(pictures) if pictures else None
    if folder and more:
        raise GediError("Difference pictures are written for one result at a time.")
    apart = [*paths, *filter(None, [folder])]
    ours = Images(paths[0], apart, is_truth=True)
    if not ours.names:
        raise GediError(f"{truth} holds no images.")
    originals = Images(Path(images), apart) if images else None
    runs, listed, scored = [], [], []
    for path in paths[1:]:
        theirs, remarks = Images(path, apart), Remarks()
        work = list(pairs_of(ours, theirs, originals, remarks))
        outcomes = {}
        runner = Runner(jobs, scheduler, progress)
        for pair, outcome in runner.each(partial(_compare, bool(folder)), work, len(work)):
            if isinstance(outcome, Failure):
                remarks.append(Remark(Kind.FAILED, pair.name, outcome.message))
                continue
            remarks += outcome.remarks
            if outcome.figures:
                outcomes[pair] = outcome._replace(picture=b"")
                if folder:
                    _write(folder / f"{pair.stem}.diff.png", outcome.picture)
        scored.append(outcomes)
        runs.append({pair.truth: o.figures for pair, o in outcomes.items() if o.figures})
        listed.append({"truth": str(truth), "result": str(path), **_summary(outcomes, remarks)})
    compared = differences([run["result"] for run in listed], runs, ["pixel_f1"]) if more else []
    return Report("gedi-diff", listed, compared, lambda at: _worst_pages(scored[at]))


def _inks(pair: ImagePair, remarks: list[Remark]) -> tuple[Mask, Mask]:
    """Raises ReadError if the truth cannot be read. A result that cannot be used is blank."""
    truth = dark_pixels(decode(pair.truth))
    result = np.zeros_like(truth)
    try:
        if not pair.result:
            remarks.append(Remark(Kind.NO_RESULT, pair.name))
        elif pair.result.size != pair.truth.size:
            sizes = "{} x {}, not {} x {}".format(*pair.result.size, *pair.truth.size)
            remarks.append(Remark(Kind.OTHER_SIZE, pair.result.path.name, sizes))
        else:
            result = dark_pixels(decode(pair.result))
    except ReadError as error:
        remarks.append(
            Remark(Kind.UNREADABLE_RESULT, (pair.result or pair.truth).path.name, str(error))
        )
    for side, ink in (("the truth", truth), ("the result", result)):
        if np.count_nonzero(ink) > ink.size / 2:
            remarks.append(Remark(Kind.MOSTLY_INK, pair.name, side))
    return truth, result


def _compare(draw: bool, pair: ImagePair) -> _Outcome:
    remarks: list[Remark] = []
    try:
        truth, result = _inks(pair, remarks)
    except ReadError as error:
        return _Outcome(None, 0, (0, 0, 0), [Remark(Kind.UNREADABLE_TRUTH, pair.name, str(error))])
    shared, ours, theirs = _counts(truth, result)
    removed = 0, 0, 0
    try:
        if pair.original and pair.original.size != pair.truth.size:
            raise ReadError("it has another size")
        if pair.original:
            ink = find_ink(decode(pair.original))
            removed = _counts(ink & ~truth, ink & ~result)
    except ReadError as error:
        remarks.append(Remark(Kind.NO_ORIGINAL, pair.name, str(error)))
    figures = Figures(truth_pixels=ours, result_pixels=theirs, shared_pixels=shared)
    return _Outcome(
        figures, truth.size, removed, remarks, png_of(_coloured(truth, result)) if draw else b""
    )


def _counts(truth: Mask, result: Mask) -> tuple[int, int, int]:
    shared, ours, theirs = (int(np.count_nonzero(mask)) for mask in (truth & result, truth, result))
    return shared, ours, theirs


def _coloured(truth: Mask, result: Mask) -> Picture:
    return _PALETTE.take(truth.view(np.uint8) + 2 * result.view(np.uint8), axis=0)


def _measures(figures: Figures, pixels: int) -> Json:
    """PSNR is in decibels, and None where nothing differs."""
    wrong = figures.truth_pixels + figures.result_pixels - 2 * figures.shared_pixels
    return {
        **pixel_rates(*figures.pixels),
        "psnr": 10 * math.log10(pixels / wrong) if wrong else None,
    }


def _summary(outcomes: dict[ImagePair, _Outcome], remarks: Remarks) -> Json:
    scored = [(pair, o.figures, o.pixels) for pair, o in outcomes.items() if o.figures]
    pages = [
        {
            "page": pair.name,
            "against": pair.result and pair.result.path.name,
            **_measures(figures, size),
        }
        for pair, figures, size in scored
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
        "removed": rates(*removed) if any(pair.original for pair in outcomes) else None,
        "remarks": remarks.as_json(),
        "by_page": pages,
    }


def _write(path: Path, picture: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SaveError.of(str(path), error) from error
    disk.write_file(path, picture, durable=False)


def _worst_pages(outcomes: dict[ImagePair, _Outcome]) -> Iterator[Exhibit]:
    from gedi.eval.output.overlay import picture_of

    pages = (
        (pair, o.figures)
        for pair, o in outcomes.items()
        if o.figures and len({*o.figures.pixels}) > 1
    )
    for pair, figures in sorted(pages, key=lambda page: page[1].rate("pixel_f1"))[:WORST_PAGES]:
        caption = f"{pair.name}: F {figures.rate('pixel_f1'):.2%}"
        yield Exhibit(caption, picture_of(_coloured(*_inks(pair, []))))
