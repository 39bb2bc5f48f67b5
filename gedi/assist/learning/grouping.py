"""Which lines go together, by the bundled judge and by what was learned."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gedi.assist.arrays import Ints
from gedi.assist.learning.analysis import Analysis
from gedi.assist.networks import likelihood
from gedi.model.shapes import Points

BESIDE = -4  # among the columns of a pair's traits
_FAINT = 0.08  # a group's chance


class Cut(NamedTuple):
    """The segmenter's parameters. They are tuned to a user's pages."""

    bundled: float = 0.4  # the weight of the bundled judge
    learned: float = 0.8  # the weight of the user's
    under: float = 0  # logits, added for a line under another
    beside: float = 0  # and for one that goes on where another ends
    doubtful: float = 0  # and for one that may be no writing

    def ties(self, analysis: Analysis, learned: Points) -> Points:
        """The chance that each pair is in one zone."""
        doubts = 1 - analysis.looks[analysis.pairs, -1].min(axis=1)
        beside = analysis.pair_traits[:, BESIDE]
        terms = logits(analysis.ties), logits(learned), 1 - beside, beside, doubts
        return likelihood(np.dot(self, terms))


class Group(NamedTuple):
    lines: tuple[int, ...]
    chance: float


def groups_of(count: int, pairs: Ints, ties: Points) -> Iterator[Group]:
    """As the least tie that holds goes from 1 to 0, lines join. A group's chance is the span over
    which it lasts."""
    groups = [Group((line,), 1) for line in range(count)]
    for at in np.argsort(-ties).tolist():
        one, other = (groups[line] for line in pairs[at].tolist())
        if one is not other:
            tie = float(ties[at])
            yield from (
                g._replace(chance=g.chance - tie) for g in (one, other) if g.chance - tie > _FAINT
            )
            joined = Group(tuple(sorted(one.lines + other.lines)), tie)
            for line in joined.lines:
                groups[line] = joined
    yield from (g for line, g in enumerate(groups) if g.lines[0] == line and g.chance > _FAINT)


def logits(chances: Points) -> Points:
    return np.log((chances + 0.02) / (1.02 - chances))
