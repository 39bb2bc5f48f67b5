"""What the script network takes and gives: level pieces of lines, and a score for each script."""

import math
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

# ISO 15924. The network has one more output, for what is in no script: digits, ornaments, stains.
CODES = (
    *("Latn", "Arab", "Hani", "Jpan", "Kore", "Deva", "Beng"),
    *("Taml", "Knda", "Thai", "Cyrl", "Grek", "Hebr"),
)
ROWS, COLUMNS, LINE_HEIGHT = 32, 128, 24  # in pixels of a piece
_GRAIN = 6  # shades. Bare paper must not be stretched until it looks like writing


class Piece(NamedTuple):
    """A straight part of a line's middle, on its page."""

    start: NDArray[np.float64]
    end: NDArray[np.float64]
    height: float

    @property
    def columns(self) -> int:
        return max(1, round(math.dist(self.start, self.end) * LINE_HEIGHT / self.height))

    def picture(self, grey: NDArray[np.uint8], rows: int = ROWS) -> NDArray[np.uint8]:
        step = self.height / LINE_HEIGHT
        fine = min(4, math.ceil(step))  # samples to a pixel's side, or thin strokes would drop out
        x, y = (self.end - self.start) / max(1e-6, math.dist(self.start, self.end)) * step / fine
        corner = self.start - 0.5 + np.array([-y, x]) * (1 - rows * fine) / 2
        matrix = np.column_stack([(x, y), (-y, x), corner])
        size, flags = (self.columns * fine, rows * fine), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        large = cv2.warpAffine(grey, matrix, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        small = cv2.resize(large, (self.columns, rows), interpolation=cv2.INTER_AREA)
        return np.asarray(small, np.uint8)


def batch_of(pictures: list[NDArray[Any]]) -> NDArray[np.float32]:
    """Each with the same contrast, and filled up to the same width."""
    batch = np.zeros((len(pictures), 1, ROWS, COLUMNS), np.float32)
    for (slot,), picture in zip(batch, pictures, strict=True):
        (mean,), (spread,) = cv2.meanStdDev(seen := picture[:, :COLUMNS])
        slot[:, : seen.shape[1]] = (mean - seen) / (spread + _GRAIN)
    return batch
