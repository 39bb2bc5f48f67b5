"""The curves along a line: its spine and its baseline."""

import numpy as np
from numpy.polynomial import Polynomial

from gedi.assist.arrays import Ints
from gedi.model.shapes import Points

_SMOOTHING = 9  # points of a spine, so that it does not follow single letters
_BEND = 7  # a baseline may bend once more in so many pitches


def smoothed(points: Points) -> Points:
    padded = np.pad(points, ((_SMOOTHING // 2,) * 2, (0, 0)), "reflect", reflect_type="odd")
    return np.asarray(np.lib.stride_tricks.sliding_window_view(padded, _SMOOTHING, 0).mean(axis=2))


def baseline_under(spine: Points, local_axis: Points, pixels: Ints, pitch: float) -> Points:
    """The spine, drawn out to the ends of the ink and lowered to where that thins out most."""
    chord = spine[-1] - spine[0]
    cos, sin = chord / np.hypot(*chord) if np.hypot(*chord) > 2 * pitch else local_axis
    axes = np.array([(cos, sin), (-sin, cos)])
    (x, y), (along, across) = (spine @ axes.T).T, (pixels @ axes.T).T
    bends = min(int(np.ptp(x) / (_BEND * pitch)), 3, len(x) // 4)
    curve = Polynomial.fit(x, y, bends) if bends else Polynomial(y.mean())
    depths = across - curve(along)
    counts, span = np.bincount((depths - depths.min()).round().astype(int)), int(pitch / 12) + 1
    falls = np.convolve(counts, np.repeat((-1, 1), span))[span - 1 :]
    places = np.linspace(along.min(), along.max() + 1, 2 * max(bends, 1))
    levels = curve(places) + depths.min() + falls.argmax()
    return np.asarray(np.column_stack([places, levels]) @ axes)
