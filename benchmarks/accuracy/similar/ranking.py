"""How well pages are ranked and classified."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from sklearn.metrics import average_precision_score

from benchmarks.accuracy.similar import rivals
from benchmarks.accuracy.similar.rivals import Array
from benchmarks.accuracy.similar.sets import Sample
from gedi.assist.index import Rows
from gedi.assist.similar.classes import judge
from gedi.assist.similar.comparing import likeness
from gedi.assist.similar.landmark_votes import votes
from gedi.assist.similar.look import describe
from gedi.assist.similar.sketch import Sketch
from gedi.imaging.decode import PageImage
from gedi.imaging.scan import Scan

_DRAWS = 20  # of examples


class Described:
    def __init__(self, samples: Sequence[Sample]) -> None:
        self.kinds = np.array([sample.kind for sample in samples])
        self.sources = np.array([sample.source for sample in samples])
        self.seconds = 0.0  # of the processor, for the product's description of a page
        looks, self._thumbnails, self._quadrilaterals = [], [], []
        for sample in samples:
            start = time.process_time()
            looks.append(describe(scan := Scan(PageImage(sample.image))))
            self.seconds += (time.process_time() - start) / len(samples)
            self._thumbnails.append(rivals.thumbnail(scan.once(Sketch.of)))
            self._quadrilaterals.append(rivals.quadrilaterals(scan.once(Sketch.of)))
        self.looks: Rows = np.concatenate(looks)

    def precisions(self) -> Iterator[tuple[str, float, float]]:
        """By method: the mean average precision, and how often the first page is right."""
        looks = self.looks
        for method, scores in {
            "Quadrilaterals": rivals.cosines(rivals.bags(self._quadrilaterals)),
            "Thumbnail": rivals.cosines(np.array(self._thumbnails)),
            "Line pairs": rivals.cosines(looks["line_pairs"]),
            "Texture": rivals.cosines(looks["texture"]),
            "Landmarks": np.array([votes(look, looks) for look in looks]),
            "The last three, as shipped": np.array([likeness(look, looks) for look in looks]),
        }.items():
            each = []
            for query in np.flatnonzero(self.kinds != ""):
                others = self.sources != self.sources[query]
                right, row = self.kinds[others] == self.kinds[query], scores[query, others]
                if right.any():
                    each.append((average_precision_score(right, row), right[row.argmax()]))
            mean, first = 100 * np.mean(each, axis=0)
            yield method, mean, first

    def classes(self, count: int, least: float | None) -> tuple[float, float, float]:
        """With `count` examples of each class, the percentages of its other pages that get it and
        that get another, and of the pages of no such class that get one."""
        kinds, sources, rng, tally = (
            self.kinds,
            self.sources,
            np.random.default_rng(0),
            Counter[str](),
        )
        large = [k for k in sorted(set(kinds) - {""}) if len(set(sources[kinds == k])) > count + 1]
        for _ in range(_DRAWS):
            # Where every page has a class, a quarter of the classes are withheld.
            known = large if "" in kinds else rng.choice(large, len(large) * 3 // 4, False).tolist()
            examples = {kind: self._examples(kind, count, rng) for kind in known}
            given = np.array([verdict.name for verdict in judge(self.looks, examples, least)])
            rest = ~np.isin(sources, sources[np.concatenate(list(examples.values()))])
            inside, named = rest & np.isin(kinds, known), given != ""
            tally["inside"] += inside.sum()
            tally["right"] += (inside & (given == kinds)).sum()
            tally["wrong"] += (inside & named & (given != kinds)).sum()
            tally["outside"] += (rest & ~inside).sum()
            tally["taken in"] += (rest & ~inside & named).sum()
        right, wrong = (100 * tally[name] / tally["inside"] for name in ("right", "wrong"))
        return right, wrong, 100 * tally["taken in"] / tally["outside"]

    def _examples(self, kind: str, count: int, rng: np.random.Generator) -> list[int]:
        members: Array = np.flatnonzero(self.kinds == kind)
        firsts = np.unique(self.sources[members], return_index=True)[1]
        return list(rng.choice(members[firsts], count, replace=False).tolist())
