"""Where to look next: the pages that a model is unsure of, and the labels that it disputes."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gedi.assist.learning.candidates import Sheet
from gedi.assist.learning.forest import folds_of, grown
from gedi.assist.learning.lessons import Label
from gedi.assist.learning.model import Model
from gedi.assist.proposals import LIKELY
from gedi.model.shapes import Points

DISPUTED = 0.6  # a doubt
_PLAIN = 0.6  # a chance
_LEAF = 3  # labels, so that one mistake does not cast doubt on its neighbours


class Opinion(NamedTuple):
    page: int
    label: int
    other: str  # the likeliest type but its own
    doubt: float  # from 0 to 1. Over a half, the other type is the likelier


def doubt(sheet: Sheet, model: Model | None) -> float:
    """The corrections to expect: of the proposals that are shown, and of those held back."""
    found = [(one, 1.0) for outer in sheet.analysis.usual for one in outer.family()]
    if model:
        found = [pair for course in model.courses for pair in course.propose(sheet)]
    return sum(
        1 - p.confidence * sureness if p.confidence >= LIKELY else p.confidence
        for p, sureness in found
    )


def opinions(labels: Sequence[Sequence[Label]], traits: Sequence[Points]) -> list[Opinion]:
    """On the labels of each page, by what the other pages teach. The most disputed first."""
    levels = sorted({label.level for page in labels for label in page})
    found = (opinion for level in levels for opinion in _on_level(labels, traits, level))
    return sorted(found, key=lambda opinion: -opinion.doubt)


def _on_level(
    labels: Sequence[Sequence[Label]], traits: Sequence[Points], level: int
) -> Iterator[Opinion]:
    chosen = [[at for at, label in enumerate(page) if label.level == level] for page in labels]
    places = [(page, at) for page, some in enumerate(chosen) for at in some]
    types, kinds = np.unique([labels[page][at].type for page, at in places], return_inverse=True)
    if len(types) < 2:
        return
    each = np.split(kinds, np.cumsum([*map(len, chosen[:-1])]).astype(int))
    rows = [own[some] for own, some in zip(traits, chosen, strict=True)]
    folds, unseen = folds_of([*map(len, each)]), grown(rows, each, len(types), _LEAF)[1]
    counts = Counter(zip(kinds.tolist(), folds.tolist(), strict=True))
    totals = np.bincount(kinds)
    for (page, at), kind, fold, chances in zip(places, kinds, folds, unseen, strict=True):
        own, chances[kind] = chances[kind], -1
        # A type that the other pages hardly have could only lose. So its rival must be plain, and
        # have beaten others.
        plain = chances.max() > _PLAIN and np.count_nonzero(totals > _LEAF) > 2
        margin = (chances.max() - own) * (plain or totals[kind] - counts[kind, fold] >= _LEAF)
        yield Opinion(page, at, str(types[chances.argmax()]), float(0.5 + margin / 2))
