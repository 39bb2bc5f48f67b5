"""A page with its outcomes drawn over it, as HTML that needs no other file."""

from contextlib import suppress
from html import escape

import cv2
import numpy as np
from PIL import ImageColor

from gedi.errors import ReadError
from gedi.eval.coverage import coverage
from gedi.eval.outcomes import COLOURS, INK_COLOURS, NAMES
from gedi.eval.output.plots import tag
from gedi.eval.output.report import Exhibit
from gedi.eval.scored_page import ScoredPage
from gedi.eval.tally import PageRow
from gedi.eval.verdict import Verdict
from gedi.imaging.decode import PageImage, Picture, data_address, decode
from gedi.imaging.ink import in_grey
from gedi.imaging.pyramid import thumbnail

_LONGEST = 1500  # pixels of a picture
_TINTS = np.array([ImageColor.getrgb(colour) for colour in ("#000", *INK_COLOURS)], np.uint8)


def zones_over_page(
    row: PageRow, image: PageImage | None, scored: ScoredPage, threshold: float
) -> Exhibit:
    (width, height), verdict = scored.ground.size, Verdict(scored.contest, threshold)
    step = -(-max(width, height) // _LONGEST)
    sides = (scored.truth, verdict.truth, "truth"), (scored.result, verdict.result, "result")
    ours, theirs = ([s for parts in side.parts.values() for s in parts] for side, _, _ in sides)
    tints = _TINTS[coverage(ours, theirs, (0, 0, width, height), step)]
    grey = np.full(tints.shape[:2], 255, np.uint8)
    with suppress(ReadError):
        if image:
            picture = decode(image, step.bit_length() - 1)
            grey[:] = cv2.resize(in_grey(picture), grey.shape[::-1], interpolation=cv2.INTER_AREA)
    paths = []
    for side, outcomes, name in sides:
        for key, parts in side.parts.items():
            outlines = (
                " ".join(f"{n:.0f}" for n in part.outline.ravel().tolist()) for part in parts
            )
            title = escape(f"{NAMES[outcomes[key]]}: {side.types[key]} in the {name}")
            paths.append(
                tag(
                    "path",
                    f"<title>{title}</title>",
                    class_=name,
                    stroke=COLOURS[outcomes[key]],
                    d=f"M{'ZM'.join(outlines)}Z",
                )
            )
    counts = ", ".join(f"{n:,} {name}" for n, name in zip(row.figures, NAMES, strict=False) if n)
    drawing = (
        f'<svg viewBox="0 0 {width} {height}" preserveAspectRatio="none">{"".join(paths)}</svg>'
    )
    return Exhibit(
        f"{row.name}: {counts}", picture_of(np.maximum(grey[..., None], tints)) + drawing
    )


def picture_of(pixels: Picture) -> str:
    return f'<img alt="" src="{data_address(thumbnail(pixels, _LONGEST))}">'
