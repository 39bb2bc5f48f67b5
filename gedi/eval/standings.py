"""A whole collection's outcomes, kept so that they follow the threshold at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gedi.eval.cases import Case, read_case
from gedi.eval.figures import Figures, worst_first
from gedi.eval.findings import Sieve
from gedi.eval.outcomes import FALSE, IGNORED, MISSED, UNSCORED
from gedi.eval.overlap import Roster
from gedi.eval.page_scoring import scored_pages
from gedi.eval.remarks import Remark
from gedi.eval.scope import Scope
from gedi.eval.sweep import Ints
from gedi.eval.verdict import Contest, Verdict
from gedi.imaging.decode import PageImage
from gedi.model.shapes import Box

PageId = tuple[int, str, int]  # its document, and its image and its number there


class Entry(NamedTuple):
    """One page."""

    id: PageId
    name: str
    number: int  # among the pages that its file has
    image: PageImage | None
    types: list[str]  # what the numbers in its contests stand for
    contests: list[Contest | None]  # against each result
    remarks: list[list[Remark]]

    def numbered_as(self, numbers: dict[str, int]) -> "Entry":
        new = np.array([*(numbers.setdefault(name, len(numbers)) for name in self.types), -1])

        def renumbered(roster: Roster) -> Roster:
            return roster._replace(types=new[roster.types])

        contests = [
            c and c._replace(truth=renumbered(c.truth), result=renumbered(c.result))
            for c in self.contests
        ]
        return self._replace(types=[], contests=contests)


class Example(NamedTuple):
    """A zone in a cell of the confusion matrix."""

    entry: Entry
    box: Box
    is_truth: bool


def page_id(document: int, number: int, image: PageImage | None) -> PageId:
    return (document, image.path.name, image.number) if image else (document, "", number)


def entries_of(scope: Scope, case: Case) -> list[Entry]:
    entries = []
    for page in read_case(case):
        numbers: dict[str, int] = {}
        contests = [
            scored.contest if scored else None
            for scored in scored_pages(page, scope, numbers=numbers)
        ]
        image = page.truth.page.image if page.truth else None
        identity = page_id(page.document, page.number, image)
        entries.append(
            Entry(identity, page.name, page.number, image, list(numbers), contests, page.remarks)
        )
    return entries


class Standings:
    """The pages that one result was scored on. Their types must be numbered alike."""

    def __init__(self, entries: Sequence[Entry], result: int) -> None:
        self.entries = [entry for entry in entries if entry.contests[result]]
        contests = [contest for entry in entries if (contest := entry.contests[result])]
        self._contest = Contest.joined(contests)
        pages = np.arange(len(contests))
        self._pages = [
            np.repeat(pages, [len(c.rosters[side].types) for c in contests]) for side in (0, 1)
        ]

    def judge(self, threshold: float) -> None:
        self.verdict = Verdict(self._contest, threshold)
        self.counts = self._by_page(self.verdict.truth, self.verdict.result)
        self.total = Figures(*self.counts.sum(axis=0).tolist())

    def ranked(self, sieve: Sieve) -> tuple[Ints, Ints]:
        """The pages from the worst, and each page's outcomes, by what passes the sieve."""
        counts = self._by_page(*sieve.of(self.verdict))[:, :IGNORED]
        return worst_first(counts), counts

    def examples(self, truth: int | None, result: int | None) -> list[Example]:
        """The zones that have these types; None stands for no partner."""
        verdict, contest = self.verdict, self._contest
        if truth is None:
            keys = np.flatnonzero((verdict.result == FALSE) & (contest.result.types == result))
        elif result is None:
            keys = np.flatnonzero((verdict.truth == MISSED) & (contest.truth.types == truth))
        else:
            pairs = verdict.pairs
            keys = pairs.truth[
                (contest.truth.types[pairs.truth] == truth)
                & (contest.result.types[pairs.result] == result)
            ]
            keys.sort()
        roster, pages = (
            (contest.result, self._pages[1]) if truth is None else (contest.truth, self._pages[0])
        )
        found = zip(pages[keys].tolist(), roster.edges[keys].tolist(), strict=True)
        return [
            Example(self.entries[page], Box.between(*edges), truth is not None)
            for page, edges in found
        ]

    def _by_page(self, truth: Ints, result: Ints) -> Ints:
        columns = UNSCORED + 1
        ours, theirs = (
            np.bincount(pages * columns + outcomes, minlength=len(self.entries) * columns).reshape(
                -1, columns
            )
            for pages, outcomes in zip(self._pages, (truth, result), strict=True)
        )
        theirs[:, MISSED] = ours[:, MISSED]
        return theirs[:, :UNSCORED]
