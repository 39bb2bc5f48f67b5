"""A training page, real or rendered, and its labels as planes of pixels."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from gedi.assist.layout.channels import THINGS

Points = NDArray[np.float64]
Grey = NDArray[np.uint8]

# The bits of the plane `flags`. The last marks the ink of handwriting that was laid over a page.
OUTLINED, ZONED, RIM, SPACE, UNSURE, FIGURE, PENNED = (1 << bit for bit in range(7))
KINDS = ("lines", "zones", "spaces", "hands", *THINGS)  # what a page may have labels for
FOUR_SHADES = 101  # a quality: lossless, and for bilevel scans far smaller than lossy
STEPS = 32  # to a line's height, in the plane `across`


class Line(NamedTuple):
    outline: Points
    middle: Points  # from the start of the line as it would be read left to right
    height: float
    leftwards: bool = False
    handwritten: bool = False
    upright_letters: bool = False  # in a vertical line

    @property
    def axes(self) -> Points:
        """Unit vectors along it and down across it."""
        x, y = self.middle[-1] - self.middle[0]
        return np.asarray(np.array([(x, y), (-y, x)]) / max(np.hypot(x, y), 1e-6))

    def across(self, x: Any, y: Any) -> tuple[Any, Any]:
        """How many heights each point is below the middle, and whether it is beside the line."""
        (along_x, along_y), (down_x, down_y) = (axes := self.axes).astype(np.float32)
        places, depths = (self.middle @ axes.T).T
        along = x * along_x + y * along_y
        depth = depths[0] if np.ptp(depths) < 0.5 else np.interp(along, places, depths)
        beside = (along >= places[0]) & (along <= places[-1])
        return (x * down_x + y * down_y - np.float32(depth)) / np.float32(self.height), beside


@dataclass
class Sheet:
    picture: Grey
    height: float  # of its usual line
    known: list[str]  # among KINDS
    lines: list[Line] = field(default_factory=list)
    # Outlines of "zones", "spaces" and THINGS; and of "unsure", where lines may lack labels.
    areas: dict[str, list[Points]] = field(default_factory=dict)

    def add(self, kind: str, outline: Points) -> None:
        self.areas.setdefault(kind, []).append(outline)

    def save(self, path: Path, quality: int) -> None:
        write_grey(path.with_suffix(".webp"), self.picture, quality)
        labels = [self.height, self.known, self.lines, self.areas]
        text = json.dumps(labels, default=lambda a: a.round(1).tolist(), separators=(",", ":"))
        path.with_suffix(".json").write_text(text)

    @classmethod
    def load(cls, path: Path) -> "Sheet":
        height, known, lines, areas = json.loads(path.read_text())
        return cls(
            read_grey(path.with_suffix(".webp")),
            height,
            known,
            [Line(np.array(outline), np.array(middle), *rest) for outline, middle, *rest in lines],
            {kind: list(map(np.array, outlines)) for kind, outlines in areas.items()},
        )


def read_grey(path: Path) -> Grey:
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_GRAYSCALE), np.uint8)


def write_grey(path: Path, picture: Grey, quality: int) -> None:
    picture = (picture // 43 + 1) // 2 * 85 if quality == FOUR_SHADES else picture
    cv2.imencode(".webp", picture, [cv2.IMWRITE_WEBP_QUALITY, quality])[1].tofile(path)


def rectangle(left: float, top: float, right: float, bottom: float) -> Points:
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float)


def planes(sheet: Sheet) -> NDArray[np.int16]:
    """For each pixel: its line, from 1; how far across that line it lies; and flags."""
    owners, flags = np.zeros((2, *sheet.picture.shape), np.int16)
    across = np.full(owners.shape, 9 * STEPS, np.int16)
    for number, line in enumerate(sheet.lines, 1):
        window, outlined = _filled(line.outline, owners.shape, round(line.height / 4))
        y, x = (np.arange(side.start, side.stop, dtype=np.float32) + 0.5 for side in window)
        depth, beside = line.across(x, y[:, None])
        steps = np.rint(depth * STEPS).astype(np.int16)
        own = (outlined > 0) | (beside & (abs(steps) < STEPS // 4))
        flags[window] |= own * np.int16(OUTLINED)
        own &= abs(steps) < abs(across[window])
        np.copyto(owners[window], number, where=own)
        np.copyto(across[window], steps, where=own)
    rim = np.ones((2 * round(0.25 * sheet.height) + 1,) * 2, np.uint8)
    for outline in sheet.areas.get("zones", ()):
        window, inside = _filled(outline, owners.shape, 1)
        if inside.size:
            flags[window] |= inside * np.int16(ZONED) + (inside - cv2.erode(inside, rim)) * RIM
    for kind, bit in {"spaces": SPACE, "unsure": UNSURE, "figure": FIGURE}.items():
        for outline in sheet.areas.get(kind, ()):
            window, inside = _filled(outline, owners.shape, 0)
            flags[window] |= inside * np.int16(bit)
    return np.asarray(cv2.merge([owners, across, flags]), np.int16)


def _filled(
    outline: Points, shape: tuple[int, ...], margin: int
) -> tuple[tuple[slice, slice], Grey]:
    corners = np.rint(outline - 0.5).astype(np.int32)
    x, y, width, height = cv2.boundingRect(corners)
    left, right = (min(max(at, 0), shape[1]) for at in (x - margin, x + width + margin))
    top, bottom = (min(max(at, 0), shape[0]) for at in (y - margin, y + height + margin))
    inside = np.zeros((bottom - top, right - left), np.uint8)
    if inside.size:
        cv2.fillPoly(inside, [corners], 1, offset=(-left, -top))
    return (slice(top, bottom), slice(left, right)), inside
