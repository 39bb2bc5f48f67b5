"""Tables, told by their rules."""

from itertools import pairwise

import numpy as np

from gedi.assist.arrays import Floats, linked_sets
from gedi.assist.boxes import around, centres, gaps, share_within, sides
from gedi.model.runs import Mask

_MOST = 200  # blocks in a band, since each is compared with all


def ruled_tables(rules: Floats, size: float, blocks: Floats, prose: Mask) -> Floats:
    """Many blocks side by side, few of them prose, in a frame or between rules of one length."""
    rules = rules[sides(rules)[0] > 20 * size]
    rules = rules[rules[:, 1].argsort()]
    alike = (abs(rules[:, None, ::2] - rules[:, ::2]) < 2 * size).all(axis=2)
    bands = list(rules)
    for some in _sets(alike):
        bands += [around(rules[list(pair)]) for pair in pairwise(some)]
    boxes = np.reshape([band for band in bands if _is_tabular(band, blocks, prose)], (-1, 4))
    touching = gaps(boxes[:, None], boxes).max(axis=2) < 0
    return np.reshape([around(boxes[some]) for some in _sets(touching)], (-1, 4))


def _sets(links: Mask) -> list[list[int]]:
    return sorted(linked_sets(len(links), np.argwhere(links).tolist()))


def _is_tabular(band: Floats, blocks: Floats, prose: Mask) -> bool:
    inside = np.flatnonzero(share_within(blocks, band) > 0.9)[:_MOST]
    middles = centres(blocks[inside])[:, 1, None]
    abreast = ((blocks[inside, 1] < middles) & (middles < blocks[inside, 3])).sum(axis=1) >= 3
    return bool(abreast.sum() > 0.5 * len(inside) and prose[inside].mean() < 0.2)
