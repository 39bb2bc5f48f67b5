"""Scores a page that has been read, and says what is wrong with it."""

from collections.abc import Iterator

import numpy as np

from gedi.errors import GediError, ReadError
from gedi.eval.cases import PageCase
from gedi.eval.fitting import fitted, ink_of, page_size, unstated_scale
from gedi.eval.overlap import Ground
from gedi.eval.remarks import Kind, Remark
from gedi.eval.rules import Rules
from gedi.eval.scope import Scope
from gedi.eval.scored_page import ScoredPage
from gedi.eval.side import Filter, Side
from gedi.eval.verdict import Verdict
from gedi.formats.kinds import kind_of
from gedi.formats.labels import PageLabels
from gedi.model.levels import LEVELS, REGION
from gedi.model.shapes import Box
from gedi.model.zone import LEVEL, Zone


def scored_pages(
    page: PageCase,
    scope: Scope,
    ground: Ground | None = None,
    numbers: dict[str, int] | None = None,
) -> list[ScoredPage | None]:
    """Against each result, where it can be. The page's remarks gain what there is to say."""
    if not page.truth:
        return [None] * len(page.remarks)
    truth, rules = page.truth.page, scope.rules
    results = [labels.page if labels else PageLabels({}) for labels in page.results]
    common: list[Remark] = []
    if ground is None:
        ground = Ground(page_size(truth, results))
        try:
            ground = ground if rules.area else ink_of(truth.image)
        except ReadError as error:
            common.append(Remark(Kind.NO_IMAGE, page.name, str(error)))
    scored: list[ScoredPage | None] = []
    for labels, result, wanted, remarks in zip(
        page.results, results, scope.results, page.remarks, strict=True
    ):
        scored.append(None)
        side = Side(truth.zones, scope.truth)
        if rules.annotators and not labels:
            remarks[:] = [
                r._replace(kind=Kind.ONE_ANNOTATOR) if r.kind is Kind.NO_RESULT else r
                for r in remarks
            ]
        elif _is_unlabelled(side):
            remarks[:] = [r for r in remarks if r.kind is not Kind.NO_RESULT]
            remarks.append(Remark(Kind.NO_LEVEL, page.name))
        else:
            try:
                zones = fitted(page.name, truth, result, ground.size, remarks, wanted.resized)
                scored[-1] = found = ScoredPage(side, Side(zones, wanted), ground, numbers)
                remarks += [*common, *_beyond(found, page.name)]
                if scale := unstated_scale(found):
                    detail = f"the result would fit at {scale:.2f} times its size"
                    remarks.append(Remark(Kind.LOOKS_SCALED, page.name, detail))
            except GediError as error:
                remarks.append(Remark(Kind.REFUSED, page.name, str(error)))
    return scored


def warm_up() -> None:
    """Load the compiled code. On the first run after installing, compile it."""
    side = Side([Zone("", Box(0, 0, 1, 1))], Filter(Rules(), is_truth=True))
    scored = ScoredPage(side, side, Ground.of(np.ones((1, 1), bool)))
    Verdict(scored.contest, 1).curve()
    _ = scored.overlap.rand_index


def _is_unlabelled(truth: Side) -> bool:
    """Regions of text without a single line say nothing of lines, and so on down."""
    if truth.wanted.level not in LEVELS[1:] or truth.words:
        return False
    level = LEVELS.index(truth.wanted.level)
    text = (z for z in truth.zones if LEVEL in z.attributes and kind_of(z) == "text")
    return max(truth.levels, default=REGION) < level and any(text)


def _beyond(scored: ScoredPage, name: str) -> Iterator[Remark]:
    """Outlines are often a pixel over, which is not worth a word."""
    width, height = scored.ground.size
    sides = [roster.edges for roster in scored.contest.rosters]
    beyond = (
        abs(np.concatenate(sides) - (width / 2, height / 2) * 2)
        > (width / 2 + 2, height / 2 + 2) * 2
    )
    if beyond.any():
        counts = [np.count_nonzero(side) for side in np.split(beyond.any(axis=1), [len(sides[0])])]
        yield Remark(Kind.BEYOND, name, f"{counts[0]} of the truth and {counts[1]} of the result")
