"""Other descriptions of a page, which the product's is measured against."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import MiniBatchKMeans
from sklearn.preprocessing import normalize

from gedi.assist.similar.sketch import Sketch

Array = NDArray[Any]
_WORDS = 976  # as in the CLEAT toolkit


def thumbnail(sketch: Sketch) -> Array:
    small = cv2.resize(sketch.ink.astype(np.float32), (40, 52), interpolation=cv2.INTER_AREA)
    return np.sqrt(cv2.GaussianBlur(small, (0, 0), 1)[::2, ::2]).ravel()


def quadrilaterals(sketch: Sketch) -> Array:
    """For each pair of lines: their lengths, the distance of their middles, and the diagonals."""
    starts, ends = sketch.lines()
    lengths, middles, (a, b) = (
        abs(ends - starts),
        (starts + ends) / 2,
        np.triu_indices(len(ends), 1),
    )
    diagonals = np.sort(abs(np.c_[starts[a] - ends[b], starts[b] - ends[a]]))
    return np.asarray(np.c_[lengths[a], lengths[b], abs(middles[a] - middles[b]), diagonals])


def bags(each: Sequence[Array]) -> Array:
    """Of words from a dictionary of these very pages, which can only favour them."""
    words = MiniBatchKMeans(_WORDS, n_init=1, random_state=0, batch_size=4096, max_iter=5)
    words.fit(np.concatenate(each)[::10])
    counts = [np.bincount(words.predict(q) if len(q) else [], minlength=_WORDS) for q in each]
    return np.asarray(np.sqrt(normalize(np.array(counts), "l1")))


def cosines(vectors: Array) -> Array:
    """Standardised over the collection, which did best in tuning."""
    spread = vectors.std(axis=0)
    units = normalize((vectors - vectors.mean(axis=0)) / (spread + 0.3 * spread.mean()))
    return np.asarray(units @ units.T)
