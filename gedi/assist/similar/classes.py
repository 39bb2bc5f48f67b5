"""Sorts pages into the user's layout classes, by the pages that have a class already."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from gedi.assist.index import Index, Rows
from gedi.assist.similar.class_attribute import Stated, stated
from gedi.assist.similar.comparing import SAME_FORM, Likeness, likeness
from gedi.assist.similar.ranking import Place, places_in
from gedi.errors import GediError
from gedi.parallel.runner import Failure, Runner
from gedi.storage.document_file import DocumentFile
from gedi.storage.pages import Pair

_MOST_EXAMPLES = 20  # of a class
_NEAREST = 2  # examples, whose likeness is averaged
_SLACK = 0.05  # of likeness, below that of a class's examples to each other
_LOWEST = 0.3  # likeness, however unlike the examples are


class Classed(NamedTuple):
    name: str  # none for a page that is like no class
    likeness: float  # to the nearest class
    given: bool = False  # by a person


def classified(
    index: Index, attribute: str, least: float | None, runner: Runner
) -> dict[Place, Classed]:
    """For each page with an image. Raises GediError."""
    known = _stated(index, attribute, runner)
    given = {place: values.given for place, values in known.items() if values.given}
    if not given:
        raise GediError(
            f"No page has the attribute “{attribute}”. Set it on a few pages of each class first."
        )
    indexed = index.update(runner)
    places = list(map(tuple, places_in(indexed).tolist()))
    examples = defaultdict(list)
    for at, place in sorted(enumerate(places), key=lambda pair: pair[1]):
        if place in given:
            examples[given[place]].append(at)
    if not examples:
        raise GediError(f"No page with the attribute “{attribute}” has an image that can be read.")
    classes = dict(zip(places, judge(indexed.rows, examples, least), strict=True))
    for place, classed in classes.items():
        if place in given:
            classes[place] = Classed(given[place], 1, given=True)
        elif place in known and known[place].refused == classed.name:
            classes[place] = classed._replace(name="")
    return classes


def judge(looks: Rows, examples: Mapping[str, Sequence[int]], least: float | None) -> list[Classed]:
    """By default each class asks for the likeness that its examples have to each other."""
    scores, bars = [], []
    for members in examples.values():
        chosen = members[:: -(-len(members) // _MOST_EXAMPLES)]
        to_each = np.array([likeness(looks[at], looks) for at in chosen])
        scores.append(_to_nearest(to_each))
        bars.append(_bar(to_each[:, chosen]) if least is None else least)
    names = list(examples)
    best = zip(np.argmax(scores, axis=0).tolist(), np.max(scores, axis=0).tolist(), strict=True)
    return [Classed(names[at] if score >= bars[at] else "", score) for at, score in best]


def _to_nearest(to_each: Likeness) -> Likeness:
    return np.asarray(np.sort(to_each, axis=0)[-_NEAREST:].mean(axis=0))


def _bar(among: Likeness) -> float:
    if (count := len(among)) == 1:
        return SAME_FORM
    to_others = among.T[~np.eye(count, dtype=bool)].reshape(count, -1).T
    return float(np.clip(np.median(_to_nearest(to_others)) - _SLACK, _LOWEST, SAME_FORM))


def _stated(index: Index, attribute: str, runner: Runner) -> dict[Place, Stated]:
    collection, found = index.collection, dict[Place, Stated]()
    labelled = [at for at in collection.chosen if collection.label_of(at)]
    pairs, job = map(collection.__getitem__, labelled), partial(_read, attribute)
    for (_, pages), at in zip(runner.each(job, pairs, len(labelled)), labelled, strict=True):
        if isinstance(pages, Failure):
            index.failures[collection.names[at]] = pages.message
        else:
            found |= {(at, page): values for page, values in enumerate(pages)}
    return found


def _read(attribute: str, pair: Pair) -> list[Stated]:
    return [stated(attribute, page) for page in DocumentFile(pair).document.pages]
