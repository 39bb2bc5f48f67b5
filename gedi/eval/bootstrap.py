"""How far a rate would move with other pages of the same kind."""

from collections.abc import Sequence

import numpy as np

from gedi.eval.figures import RATES, Figures
from gedi.eval.sweep import Floats

FEWEST_PAGES = 10  # below which resampling says too little
_SAMPLES = 1000
_AT_ONCE = 200_000  # pages drawn, to keep memory flat

Interval = tuple[float, float]


def resampled(runs: Sequence[Sequence[Figures]], rates: Sequence[str]) -> Floats:
    """The rates of each run in each sample. All runs get the same pages, so that their differences
    are not drowned by how much pages differ. The seed is fixed: a report can be repeated."""
    tables = [Figures(*np.array(run, float).T) for run in runs]
    terms = np.array([[RATES[rate](table) for rate in rates] for table in tables])
    pages, chance, sums = terms.shape[-1], np.random.default_rng(0), []
    rows = max(1, _AT_ONCE // pages)
    for done in range(0, _SAMPLES, rows):
        count = min(rows, _SAMPLES - done)
        drawn = chance.integers(pages, size=(count, pages)) + pages * np.arange(count)[:, None]
        weights = np.bincount(drawn.ravel(), minlength=count * pages).reshape(count, pages)
        sums.append(terms @ weights.T.astype(float))
    parts, wholes = np.moveaxis(np.concatenate(sums, axis=-1), 2, 0)
    return np.asarray(parts / np.maximum(wholes, 1))


def interval(values: Floats) -> Interval:
    """The middle 95%."""
    ordered, tail = np.sort(values), len(values) // 40
    return float(ordered[tail]), float(ordered[-1 - tail])
