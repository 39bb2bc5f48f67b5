"""Copies what training needs into one folder, which is all that a training machine then reads."""

import argparse
import shutil
from itertools import groupby, pairwise
from pathlib import Path

import cv2
import numpy as np

from gedi.imaging.decode import PageImage
from gedi.imaging.ink import in_grey
from gedi.imaging.scan import Scan
from gedi.model.notation import baseline_of
from gedi.model.raster import runs_of
from gedi.model.zone import Zone
from training import fonts, splits, truth
from training.sheets import FOUR_SHADES, Line, Sheet, read_grey, rectangle, write_grey

_PLAIN = "figure table signature logo"
# What each set has complete labels for, the height at which its lines are kept, and WebP's quality.
SETS = {
    "handwriting-latin": ("lines hands figure table signature logo", 28, 60),
    "handwriting-arabic": ("lines hands figure table signature logo", 40, 70),
    "typescripts": ("lines hands figure table", 26, 55),
    "print-books": ("lines hands table signature logo", 26, 55),
    "print-dta": ("lines hands figure table signature logo stamp", 22, FOUR_SHADES),
    "words-modern": ("lines spaces hands signature stamp", 26, 60),
    "layout-japanese": ("lines hands figure table signature logo", 26, 60),
    "layout-ocrd": (f"lines zones hands stamp {_PLAIN}", 26, 55),
    "layout-publaynet": ("zones figure table signature stamp", 26, 70),
    "newspapers": ("lines zones figure signature logo stamp", 22, FOUR_SHADES),
    "tables": ("table signature logo stamp", 13, FOUR_SHADES),
    "tobacco800": ("figure signature logo", 11, FOUR_SHADES),
}


def sheet_of(name: str, image: Path) -> Sheet:
    scan, known, kept_height = Scan(PageImage(image)), known_on(name, image), SETS[name][1]
    lines = [_line(zone, name, scan) for zone in truth.lines(image) if zone.shape.area > 20]
    height = float(np.median([line.height for line in lines])) if lines else _guessed_height(scan)
    sheet = Sheet(in_grey(scan.pixels), height, known, lines)
    for zone in truth.zones_of(image):
        for thing in (thing for thing, types in truth.THING_TYPES.items() if zone.type in types):
            sheet.add(thing, zone.shape.outline)
            if thing != "figure" or name != "layout-ocrd":
                sheet.add("unsure", zone.shape.outline)
    for zone in truth.regions(image) if "zones" in sheet.known else ():
        sheet.add("zones", zone.shape.outline)
        if not lines and zone.type != "decoration":
            sheet.add("unsure", zone.shape.outline)
    if image.name.startswith(truth.PARTLY_LABELLED):
        sheet.add("unsure", rectangle(0, 0, *scan.ink.shape[::-1]))
    for _, words in groupby(truth.words(image) if "spaces" in known else (), lambda z: z.parent):
        for before, after in pairwise(sorted(word.shape.bounds for word in words)):
            left, right, reach = before.right, after.x, 0.12 * height
            middle, top, bottom = (left + right) / 2, before.y - reach, before.bottom + reach
            sheet.add(
                "spaces",
                rectangle(min(left, middle - reach), top, max(right, middle + reach), bottom),
            )
    return _scaled(sheet, min(1, kept_height / height))


def known_on(name: str, image: Path) -> list[str]:
    known, types = set(SETS[name][0].split()), {zone.type for zone in truth.zones_of(image)}
    if "MainZone" in types:  # the SegmOnto vocabulary has stamps
        known.add("stamp")
    if "DLSignature" in types:  # few letters have a table
        known.add("table")
    if "Signature" in types or image.name.startswith(truth.PARTLY_LABELLED):
        known -= {"signature", "stamp", "table", "figure"}
    return sorted(known)


def _line(zone: Zone, name: str, scan: Scan) -> Line:
    """Each set puts its baselines elsewhere, so the middle goes through the median of the ink."""
    outline, box = zone.shape.outline, zone.shape.bounds
    vertical = name == "layout-japanese" and box.height > box.width
    middle = baseline_of(zone.attributes)
    if middle is None or name == "words-modern" or np.ptp(middle, axis=0).max() < 3:
        x, y = box.x + box.width / 2, box.y + box.height / 2
        middle = np.array(
            [(x, box.y), (x, box.bottom)] if vertical else [(box.x, y), (box.right, y)]
        )
    step = middle[-1] - middle[0]
    middle = middle[::-1] if -step[0] > abs(step[1]) else middle
    line = Line(outline, middle, 1)
    height = zone.shape.area / np.ptp(outline @ line.axes[0])
    runs = runs_of(zone.shape, window := box.window_on(*scan.ink.shape[::-1]))
    left, top, right, bottom = window
    inside = runs.mask(window)
    ink = inside & scan.ink[top:bottom, left:right]
    y_s, x_s = np.nonzero(ink if ink.sum() > 0.02 * inside.sum() else inside)
    shift = np.median(line.across(x_s + left + 0.5, y_s + top + 0.5)[0]) if len(x_s) else 0
    written = name.startswith("handwriting") and zone.type != "printed"
    written |= "handwritten" in zone.type.lower()
    return Line(
        outline, middle + shift * line.axes[1], float(height), "arabic" in name, written, vertical
    )


def _guessed_height(scan: Scan) -> float:
    boxes = cv2.connectedComponentsWithStats(scan.ink.view(np.uint8))[2][1:]
    heights = boxes[:, 3][(boxes[:, 3] > max(scan.ink.shape) / 350) & (boxes[:, 2] > 2)]
    return 1.4 * float(np.quantile(heights, 0.7))


def _scaled(sheet: Sheet, scale: float) -> Sheet:
    picture = cv2.resize(sheet.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    lines = [
        Line(n.outline * scale, n.middle * scale, n.height * scale, *n[3:]) for n in sheet.lines
    ]
    areas = {kind: [outline * scale for outline in some] for kind, some in sheet.areas.items()}
    return Sheet(np.asarray(picture, np.uint8), sheet.height * scale, sheet.known, lines, areas)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public sets")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    for part in ("train", "tune"):
        for name, (_, _, quality) in SETS.items():
            (folder := options.out / part / name).mkdir(parents=True, exist_ok=True)
            for number, image in enumerate(splits.images(options.data / name, part)):
                sheet_of(name, image).save(folder / str(number), quality)
        (folder := options.out / part / "binarisation").mkdir(exist_ok=True)
        for image in splits.images(options.data / "binarisation", part):
            write_grey(folder / f"{image.stem}.webp", read_grey(image), 92)
            shutil.copyfile(splits.labels_of(image), folder / f"{image.stem}.png")
    fonts.gather(options.out / "fonts")


if __name__ == "__main__":
    main()
