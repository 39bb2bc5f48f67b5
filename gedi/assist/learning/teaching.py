"""Fits a course to labelled pages."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from gedi.assist.learning.candidates import GROUP, MARK, SOURCES, THINGS, Candidate, with_origins
from gedi.assist.learning.course import Course, opinions
from gedi.assist.learning.forest import Forest, grown
from gedi.assist.learning.lessons import NEAR, NOBODY, RIGHT, Lesson
from gedi.assist.learning.styles import Matches, Styles, styles_of
from gedi.assist.learning.tuning import tuned
from gedi.assist.proposals import WORD
from gedi.model.runs import Mask
from gedi.model.shapes import Points

_FAITH = 3  # examples that a source is taken to have got right beforehand
_BLEND, _CAUTION = np.array([0.5, 0.5, 0.3]), np.array([4, 4, 1])
_BOOST = 1.2  # a logit for a type with one example, once some pages have shown what it is not
_PLENTIFUL = WORD, MARK


class _Exercise:
    """A page's candidates, beside its labels."""

    def __init__(self, lesson: Lesson, level: int, found: list[Candidate]) -> None:
        self.lesson, self.level, self.found = lesson, level, found
        self.traits = lesson.traits(found)
        self._labels, self._scores = lesson.fits(found, level)
        plentiful = np.array([candidate.source in _PLENTIFUL for candidate in found], bool)
        self._labels[plentiful & (self._scores <= NEAR)] = NOBODY
        # A part of a zone says neither that it is wanted nor that it is not.
        self.telling = (self._scores > NEAR) | (self._labels == NOBODY)

    @property
    def matches(self) -> Matches:
        """The best candidate of each source for each label."""
        near = (at for at in self._scores.argsort() if self._scores[at] > NEAR)
        best = {(self.found[at].source, self._labels[at]): self.found[at] for at in near}
        return [(found, self.lesson.labels[label]) for (_, label), found in best.items()]

    def typed(self, types: list[str]) -> tuple[Points, Points]:
        """The traits and the types of the telling candidates, and then those of the labels."""
        lesson, numbers = self.lesson, {name: at for at, name in enumerate(types)}
        kinds = np.array([*(numbers.get(label.type, 0) for label in lesson.labels), len(types)])
        own = np.flatnonzero(lesson.levels == self.level)
        traits = np.vstack([self.traits[self.telling], lesson.label_traits[own]])
        return traits, kinds[np.r_[self._labels[self.telling], own]]

    def right(self, styles: Styles) -> Mask:
        names = [*(label.type for label in self.lesson.labels), ""]
        shapes = [
            self.lesson.boxed(found.shape, styles.get((found.source, names[label])))
            for found, label in zip(self.found, self._labels, strict=True)
        ]
        return np.asarray(self.lesson.nearest(shapes, self.level)[1][:, 0] >= RIGHT)


def taught(lessons: Sequence[Lesson], level: int) -> Course:
    ties, learned = _ties(lessons, level)
    cut, sources = tuned(lessons, level, learned), _sources(lessons, level)
    exercises = [
        _Exercise(lesson, level, lesson.candidates(sources, cut.ties(lesson.analysis, own)))
        for lesson, own in zip(lessons, learned, strict=True)
    ]
    styles = styles_of(lessons, [exercise.matches for exercise in exercises], level)
    counts = Counter(label.type for n in lessons for label in n.labels if label.level == level)
    types = sorted(counts)
    boosts = [_BOOST * min(1, len(lessons) / 5) ** 2 / counts[name] ** 0.5 for name in types]
    typer, kinds = _typer(exercises, types)
    rights = [exercise.right(styles) for exercise in exercises]
    keeper, kept = grown([with_origins(e.traits, e.found) for e in exercises], rights, 2)
    found, right = [c for exercise in exercises for c in exercise.found], np.concatenate(rights)
    origins = np.array([candidate.source for candidate in found], str)
    expected = (1 - kinds[:, -1]) * [candidate.chance for candidate in found]
    rates = {
        source: float((right[own].sum() + _FAITH) / (expected[own].sum() + _FAITH))
        for source in sources
        for own in [origins == source]
    }
    blend = _blend(opinions(found, rates, kinds, kept), right)
    return Course(level, types, boosts, rates, styles, cut, blend, ties, typer, keeper)


def _ties(lessons: Sequence[Lesson], level: int) -> tuple[Forest, list[Points]]:
    """Two lines that are both in no zone teach nothing."""
    owners = [lesson.owners(level)[lesson.analysis.pairs] for lesson in lessons]
    known = [(pairs != NOBODY).any(axis=1) for pairs in owners]
    traits = [lesson.pair_traits for lesson in lessons]
    forest, unseen = grown(
        [rows[own] for rows, own in zip(traits, known, strict=True)],
        [np.equal(*pairs[own].T) for pairs, own in zip(owners, known, strict=True)],
        2,
    )
    chances = _completed(forest, traits, known, unseen)[:, 1]
    return forest, np.split(chances, np.cumsum([*map(len, traits[:-1])]).astype(int))


def _typer(exercises: Sequence[_Exercise], types: list[str]) -> tuple[Forest, Points]:
    traits, kinds = zip(*(exercise.typed(types) for exercise in exercises), strict=True)
    forest, unseen = grown(traits, kinds, len(types) + 1)
    telling = [exercise.telling for exercise in exercises]
    found = [np.arange(len(rows)) < own.sum() for rows, own in zip(traits, telling, strict=True)]
    unseen = unseen[np.concatenate(found)]
    return forest, _completed(forest, [e.traits for e in exercises], telling, unseen)


def _completed(
    forest: Forest, traits: Sequence[Points], known: Sequence[Mask], unseen: Points
) -> Points:
    """The chances of all rows, where those that it was grown on have theirs already."""
    grown_on = np.concatenate(known)
    chances = np.zeros((len(grown_on), unseen.shape[1]))
    chances[grown_on], chances[~grown_on] = unseen, forest.chances(np.vstack(traits)[~grown_on])
    return chances


def _sources(lessons: Sequence[Lesson], level: int) -> list[str]:
    """Those that come near to a label. A plentiful one must add a fifth of some type's labels."""
    reached = {source: set[tuple[int, int]]() for source in SOURCES}
    for page, lesson in enumerate(lessons):
        for source, label in lesson.reachable(level):
            reached[source].add((page, label))
    easy = set[tuple[int, int]]().union(*(reached[source] for source in (GROUP, *THINGS)))
    totals = Counter(label.type for lesson in lessons for label in lesson.labels)

    def adds(source: str) -> bool:
        added = Counter(lessons[page].labels[at].type for page, at in reached[source] - easy)
        return any(5 * count >= totals[name] for name, count in added.items())

    return [s for s in SOURCES if (adds(s) if s in _PLENTIFUL else reached[s])]


def _blend(logits: Points, right: Mask) -> list[float]:
    """Logistic regression, held near to the usual weights while the examples are few."""
    signed = logits * np.where(right, 1, -1)[:, None]

    def loss(weights: Points) -> float:
        return float(np.logaddexp(0, -signed @ weights).sum() + _CAUTION @ (weights - _BLEND) ** 2)

    return list(minimize(loss, _BLEND).x.tolist())
