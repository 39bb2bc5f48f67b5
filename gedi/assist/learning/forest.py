"""Randomised decision trees. scikit-learn grows them, and they are kept as plain arrays."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gedi.assist.arrays import Ints
from gedi.model.runs import Mask
from gedi.model.shapes import Points

_TREES, _FOLDS = 60, 5
_MOST_ROWS = 600  # of one class, for one tree
_ASKED = 0.3  # the share of the traits that is tried at a node


class Forest(NamedTuple):
    """Each node is a row. A leaf is both its own children."""

    columns: NDArray[np.int32]  # of the trait that it asks about
    limits: NDArray[np.float32]
    children: NDArray[np.int32]  # for up to the limit, and for beyond it
    shares: NDArray[np.float32]  # of each class
    roots: NDArray[np.int32]

    def chances(self, traits: Points) -> Points:
        """A row for each row of traits, and a column for each class."""
        return self.votes(traits, np.ones((len(traits), len(self.roots)), bool)) / len(self.roots)

    def votes(self, traits: NDArray[Any], asked: Mask) -> Points:
        """For each row, the sum over the trees that are asked about it."""
        rows, trees = np.nonzero(asked)
        nodes, values, moving = self.roots[trees], traits.astype(np.float32), np.arange(len(rows))
        while len(moving):
            now = nodes[moving]
            beyond = values[rows[moving], self.columns[now]] > self.limits[now]
            nodes[moving] = following = self.children[now, beyond.view(np.int8)]
            moving = moving[following > now]  # which also ends the loops of a damaged file
        sums = [np.bincount(rows, shares[nodes], len(traits)) for shares in self.shares.T]
        return np.column_stack(sums).astype(float)


def grown(
    traits: Sequence[Points], classes: Sequence[NDArray[Any]], count: int, leaf: int = 1
) -> tuple[Forest, Points]:
    """From the rows of each page. With the chances of all rows, by trees that have not seen their
    page; of fewer than three pages, by trees that have not seen that row. A leaf has at least
    `leaf` rows."""
    from sklearn.tree import ExtraTreeRegressor  # detection does without it

    values, known = np.vstack(traits, dtype=np.float32), np.concatenate(classes).astype(int)
    if not len(known):
        return _leaf(count), np.zeros((0, count))
    rng, wanted, trees = np.random.default_rng(0), np.eye(count)[known], []
    if (folds := folds_of([*map(len, traits)])).max() > 1:
        unseen = folds[:, None] == np.arange(_TREES) % (folds.max() + 1)
    else:
        unseen = rng.random((len(known), _TREES)) < 1 / _FOLDS
        unseen[:, unseen.all(axis=0)] = False
    shares = _MOST_ROWS / np.bincount(known)[known]
    for seed, left_out in enumerate(unseen.T):
        rows = ~left_out & (rng.random(len(known)) < shares)
        tree = ExtraTreeRegressor(max_features=_ASKED, min_samples_leaf=leaf, random_state=seed)
        trees.append(tree.fit(values[rows], wanted[rows], check_input=False).tree_)
    forest = _joined(trees)
    sums = forest.votes(values, unseen) + wanted.mean(axis=0)
    return forest, sums / (unseen.sum(axis=1, keepdims=True) + 1)


def folds_of(sizes: Sequence[int]) -> Ints:
    """For each row of pages with so many rows: which of them are left out together."""
    return np.unique(np.repeat(range(len(sizes)), sizes), return_inverse=True)[1] % _FOLDS


def _leaf(count: int) -> Forest:
    """All classes are alike to it."""
    zero, even = np.zeros(1, np.int32), np.full((1, count), 1 / count, np.float32)
    return Forest(zero, zero.astype(np.float32), np.zeros((1, 2), np.int32), even, zero)


def _joined(trees: list[Any]) -> Forest:
    roots = np.cumsum([0, *(tree.node_count for tree in trees[:-1])])
    children = (
        root
        + np.where(
            tree.feature < 0, np.arange(tree.node_count), [tree.children_left, tree.children_right]
        ).T
        for root, tree in zip(roots, trees, strict=True)
    )
    return Forest(
        np.concatenate([tree.feature.clip(0) for tree in trees], dtype=np.int32),
        np.concatenate([tree.threshold for tree in trees], dtype=np.float32),
        np.concatenate([*children], dtype=np.int32),
        np.concatenate([tree.value[..., 0] for tree in trees], dtype=np.float32),
        roots.astype(np.int32),
    )
