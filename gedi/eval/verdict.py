"""What becomes of each zone at a threshold."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gedi.eval import assignment
from gedi.eval.outcomes import DETECTED, FALSE, IGNORED, MATCHED, MISSED, UNSCORED
from gedi.eval.overlap import Links, Roster
from gedi.eval.sweep import Ints
from gedi.model.runs import Mask

THRESHOLDS = np.arange(1, 21) / 20
_MOSTLY = 0.5

Confusion = Mapping[
    tuple[str | None, str | None], int
]  # truth's type and result's; None for no zone


class Contest(NamedTuple):
    """All that the outcomes rest on, whatever the threshold. It may span several pages."""

    truth: Roster
    result: Roster
    links: Links
    excusable: Mask  # by key: results that count only if they pair

    @property
    def rosters(self) -> tuple[Roster, Roster]:
        return self.truth, self.result

    @staticmethod
    def joined(pages: Sequence[Contest]) -> Contest:
        """Their keys run on from page to page. They must number their types alike."""
        truth, result, links, excusable = zip(*pages, strict=True)
        joined, counts = Links.joined(links), [len(page.truth) for page in links]
        for keys, rosters in ((joined.truth, truth), (joined.result, result)):
            keys += np.repeat(np.cumsum([0, *(len(r.types) for r in rosters[:-1])]), counts)
        sides = (Roster(*map(np.concatenate, zip(*side, strict=True))) for side in (truth, result))
        return Contest(next(sides), next(sides), joined, np.concatenate(excusable))


class Verdict:
    def __init__(self, contest: Contest, threshold: float) -> None:
        truth, result, links, excusable = self.contest = contest
        equal = truth.types[links.truth] == result.types[links.result]
        marks = truth.marks[links.truth] * 1_000_003 ^ result.marks[links.result]
        self._problem = links.truth, links.result, links.scores.copy(), equal, marks
        chosen = assignment.assign(*self._problem, threshold)
        self.pairs = links.where(chosen)
        # The outcome of each zone, by key.
        self.truth = np.where(truth.types < 0, UNSCORED, MISSED)
        self.result = np.where(result.types < 0, UNSCORED, np.where(excusable, IGNORED, FALSE))
        paired = np.where(equal[chosen], MATCHED, DETECTED)
        self.truth[self.pairs.truth] = self.result[self.pairs.result] = paired

    @cached_property
    def counts(self) -> list[int]:
        """Of each outcome."""
        counts: list[int] = np.bincount(self.result, minlength=UNSCORED).tolist()
        counts[MISSED] = int(np.count_nonzero(self.truth == MISSED))
        return counts[:UNSCORED]

    @cached_property
    def left_over(self) -> Links:
        """The links between MISSED and FALSE zones."""
        links = self.contest.links
        return links.where(
            (self.truth[links.truth] == MISSED) & (self.result[links.result] == FALSE)
        )

    @cached_property
    def splits(self) -> Links:
        """From truth zones to their pieces."""
        return self._pieces(self.left_over.truth, 1, 2)

    @cached_property
    def merges(self) -> Links:
        """From the truth zones that were merged to their result."""
        return self._pieces(self.left_over.result, 2, 1)

    def curve(self) -> Ints:
        """At each of THRESHOLDS: the pairs, those of equal type, and the results that count."""
        _, result, _, excusable = self.contest
        counts = assignment.curve(*self._problem, excusable, THRESHOLDS)
        counts[:, 2] += np.count_nonzero((result.types >= 0) & ~excusable)
        return counts

    def confusion(self, names: Sequence[str]) -> Confusion:
        truth, result = self.contest.truth.types, self.contest.result.types
        none, known = len(names), [*names, None]
        cells = np.concatenate(
            [
                truth[self.pairs.truth] * len(known) + result[self.pairs.result],
                truth[self.truth == MISSED] * len(known) + none,
                result[self.result == FALSE] + none * len(known),
            ]
        )
        counts = Counter(cells.tolist()).items()
        return {(known[c // len(known)], known[c % len(known)]): n for c, n in counts}

    def _pieces(self, wholes: Ints, of_whole: int, of_piece: int) -> Links:
        """Two or more zones that each lie mostly in one other, and together make most of it."""
        links = self.left_over
        if len(wholes) < 2:
            return links.where(wholes < 0)
        inside = links.shares[:, of_piece] > _MOSTLY
        several = np.bincount(wholes, inside) > 1
        most = np.bincount(wholes, inside * links.shares[:, of_whole]) > _MOSTLY
        return links.where(inside & (several & most)[wholes])
