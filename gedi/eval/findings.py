"""A page's outcomes as a list to walk through: a row for each pair and each zone left over."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from gedi.eval.outcomes import DETECTED, FALSE, IGNORED, MATCHED, MISSED, NAMES, UNSCORED
from gedi.eval.sweep import Floats, Ints
from gedi.eval.verdict import Verdict
from gedi.model.zone import Key

_NEAR_MISS = 0.3  # the score from which a MISSED zone and a FALSE one are the same mistake
_MOST_PIECES = 3  # of a split or a merge, up to which each has a row


class Sieve(NamedTuple):
    """Which outcomes the user wants to see."""

    outcomes: frozenset[int] = frozenset({MATCHED, DETECTED, FALSE, MISSED})
    type: int | None = None  # its number; a pair passes if either zone has it

    def of(self, verdict: Verdict) -> tuple[Ints, Ints]:
        """The outcomes of the truth and of the result, with UNSCORED for what does not pass."""
        kept = np.array(
            [n if n in (*self.outcomes, IGNORED) else UNSCORED for n in range(UNSCORED + 1)]
        )
        truth, result = kept[verdict.truth], kept[verdict.result]
        if self.type is None:
            return truth, result
        ours, theirs = (side.types == self.type for side in verdict.contest.rosters)
        pairs = verdict.pairs
        ours[pairs.truth] = theirs[pairs.result] = ours[pairs.truth] | theirs[pairs.result]
        return np.where(ours, truth, UNSCORED), np.where(theirs, result, UNSCORED)


class Spot(NamedTuple):
    """The zones of one pair or one mistake, such as a split zone with its pieces."""

    truth: list[Key]
    result: list[Key]


class Findings:
    """The errors come first, from the top of the page, with the rows of each mistake together."""

    def __init__(self, verdict: Verdict, sieve: Sieve) -> None:
        self.verdict = verdict
        self.shown = ours, theirs = sieve.of(verdict)
        self._partners = np.full(len(ours), -1)
        self._partners[verdict.pairs.truth] = verdict.pairs.result
        self._spots = self._find_spots()
        # Here a zone goes by its key in the truth, or by its key in the result after all of those.
        wrong = np.flatnonzero(
            np.concatenate([(ours == DETECTED) | (ours == MISSED), theirs == FALSE])
        )
        tops = np.concatenate([side.edges[:, 1] for side in verdict.contest.rosters])
        wrong = self._without_many_pieces(wrong)
        spots = self._spots[wrong]
        wrong = wrong[np.lexsort((spots, tops[spots]))]
        self._rows = np.concatenate([wrong, np.flatnonzero(ours == MATCHED)])
        self.stops: list[int] = np.flatnonzero(np.diff(self._spots[wrong], prepend=-1)).tolist()

    def __len__(self) -> int:
        return len(self._rows)

    def keys(self, row: int) -> tuple[Key | None, Key | None]:
        zone, truths = int(self._rows[row]), len(self._partners)
        if zone >= truths:
            return None, zone - truths
        return zone, int(self._partners[zone]) if self._partners[zone] >= 0 else None

    def outcome(self, row: int) -> int:
        truth, _ = self.keys(row)
        return FALSE if truth is None else int(self.verdict.truth[truth])

    def title(self, row: int) -> str:
        """The outcome, with its cause if that is a split or a merge."""
        name = NAMES[self.outcome(row)]
        truth, result = map(len, self.spot(row))
        if max(truth, result) > _MOST_PIECES:
            return f"{name}, split in {result:,}" if result > 1 else f"{name}, {truth:,} merged"
        return f"{name}, split" if result > 1 else f"{name}, merged" if truth > 1 else name

    def score(self, row: int) -> str:
        """Of a zone that is left over, the best that it has. It is rounded down, so that one under
        the threshold does not seem to reach it."""
        truth, result = self.keys(row)
        score = self._scores[0][truth] if truth is not None else self._scores[1][result]
        return f"{int(score * 100 + 1e-9) / 100:.2f}"

    def row_of(self, truth: Key | None, result: Key | None = None) -> int | None:
        if truth is None and result is not None:
            partner = np.flatnonzero(self._partners == result)
            truth = int(partner[0]) if len(partner) else len(self._partners) + result
        elif truth is None or truth >= len(self._partners):
            return None
        spot = self._spots[truth]
        many = np.count_nonzero(self._spots == spot) > 1 + _MOST_PIECES
        rows = self._spots[self._rows] == spot if many else self._rows == truth
        return next(iter(np.flatnonzero(rows).tolist()), None)

    def spot(self, row: int) -> Spot:
        truth, result = self.keys(row)
        if truth is not None and result is not None:
            return Spot([truth], [result])
        zones, truths = (
            np.flatnonzero(self._spots == self._spots[self._rows[row]]),
            len(self._partners),
        )
        return Spot(zones[zones < truths].tolist(), (zones[zones >= truths] - truths).tolist())

    def place(self, row: int) -> tuple[float, int]:
        """Where a row sorts among the errors, which outlasts edits."""
        spot, (truth, result, _, _) = int(self._spots[self._rows[row]]), self.verdict.contest
        if spot < len(truth.edges):
            return truth.edges[spot, 1], spot
        return result.edges[spot - len(truth.edges), 1], spot - len(truth.edges) + (1 << 32)

    @cached_property
    def _scores(self) -> tuple[Floats, Floats]:
        verdict = self.verdict
        ours, theirs = np.zeros(len(verdict.truth)), np.zeros(len(verdict.result))
        np.maximum.at(ours, verdict.contest.links.truth, verdict.contest.links.scores)
        np.maximum.at(theirs, verdict.contest.links.result, verdict.contest.links.scores)
        ours[verdict.pairs.truth] = verdict.pairs.scores
        return ours, theirs

    def _without_many_pieces(self, zones: Ints) -> Ints:
        """One zone stands for them: the whole, unless the sieve has held that back."""
        spots = self._spots[zones]
        kept = np.bincount(self._spots)[spots] <= 1 + _MOST_PIECES
        wholes_first = np.argsort(zones != spots, kind="stable")
        kept[wholes_first[np.unique(spots[wholes_first], return_index=True)[1]]] = True
        return zones[kept]

    def _find_spots(self) -> Ints:
        """For each zone, the one that stands for its mistake."""
        verdict, truths = self.verdict, len(self._partners)
        spots = np.arange(truths + len(verdict.result))
        taken = np.zeros(len(spots), bool)

        def tie(pieces: Ints, wholes: Ints) -> None:
            free = ~(taken[pieces] | taken[wholes])
            spots[pieces[free]] = wholes[free]
            taken[pieces[free]] = taken[wholes[free]] = True

        tie(truths + verdict.splits.result, verdict.splits.truth)
        tie(verdict.merges.truth, truths + verdict.merges.result)
        near = verdict.left_over.where(verdict.left_over.scores >= _NEAR_MISS)
        best = np.argsort(-near.scores, kind="stable")
        for keys in (near.truth, near.result):
            best = best[np.sort(np.unique(keys[best], return_index=True)[1])]
        tie(truths + near.result[best], near.truth[best])
        return spots
