"""Scores the pages of a case, and reduces each to the little that a report keeps of it."""

from typing import NamedTuple

import numpy as np

from gedi.eval import coco_ap
from gedi.eval.cases import Case, Labels, PageCase, read_case
from gedi.eval.figures import Figures
from gedi.eval.order_agreement import order_agreement
from gedi.eval.outcomes import IGNORED
from gedi.eval.page_scoring import scored_pages
from gedi.eval.remarks import Remark
from gedi.eval.scope import Scope
from gedi.eval.scored_page import ScoredPage
from gedi.eval.side import Side
from gedi.eval.sweep import Ints
from gedi.eval.verdict import Confusion, Verdict
from gedi.formats.labels import PageLabels
from gedi.model.zone import TEXT, Key

Named = dict[str, list[str]]  # a zone's id, and those of the zones that it was split or merged from


class PageRow(NamedTuple):
    name: str
    document: int
    number: int
    figures: Figures
    rand_index: float
    splits: Named | None
    merges: Named | None


class Tally(NamedTuple):
    row: PageRow
    confusion: Confusion
    curve: bytes  # of `Verdict.curve`; an array would cost more to send
    pixels: dict[str, list[int]]  # by type: of the truth, of the result, of both
    on_ink: bool
    has_text: bool  # the result has
    detections: coco_ap.Detections | None
    met: set[str]  # all types on the page, if the rules name any


def tally_all(scope: Scope, item: Case | PageCase) -> list[list[tuple[Tally | None, list[Remark]]]]:
    """For each page, and for each result."""
    return [
        [
            (_tally(page, at, scored, scope) if scored else None, page.remarks[at])
            for at, scored in enumerate(scored_pages(page, scope))
        ]
        for page in (read_case(item) if isinstance(item, Case) else [item])
    ]


def _tally(page: PageCase, at: int, scored: ScoredPage, scope: Scope) -> Tally:
    truth, result = scored.truth, scored.result
    verdict, names = Verdict(scored.contest, scope.rules.threshold), list(scored.numbers)
    splits = merges = None
    if len(verdict.left_over.truth) > 1:
        splits = _named(truth, verdict.splits.truth, result, verdict.splits.result)
        merges = _named(result, verdict.merges.result, truth, verdict.merges.truth)
    *by_type, any_type = scored.overlap.pixels.tolist()
    figures = Figures._make(
        [
            *verdict.counts,
            len(splits or ()),
            len(merges or ()),
            *_text_errors(truth, result, verdict),
            *order_agreement(truth, result, verdict.pairs),
            *any_type,
        ]
    )
    row = PageRow(
        page.name, page.document, page.number, figures, scored.overlap.rand_index, splits, merges
    )
    detections = None
    if scope.confident[at] and page.truth:
        detections = coco_ap.detections(
            scored, page.truth, page.results[at] or Labels(PageLabels({})), scope.rules.mask_ap
        )
    pixels = dict(zip(names, by_type, strict=True))
    return Tally(
        row,
        verdict.confusion(names),
        verdict.curve().tobytes(),
        pixels,
        scored.ground.on_ink,
        result.has(TEXT),
        detections,
        {z.type for z in (*truth.zones, *result.zones)} if scope.rules.named else set(),
    )


def _text_errors(truth: Side, result: Side, verdict: Verdict) -> list[int]:
    if not truth.has(TEXT):
        return [0] * 9
    from gedi.eval.text_errors import errors

    keys = zip(verdict.pairs.truth.tolist(), verdict.pairs.result.tolist(), strict=True)
    of_pairs = {r: errors(truth.text(t), result.text(r)) for t, r in keys}
    # What nobody has transcribed cannot be misread.
    untold = [key for key, (characters, *_) in of_pairs.items() if not characters]
    told = result.page_text([*untold, *np.flatnonzero(verdict.result == IGNORED).tolist()])
    sums = map(sum, zip((0, 0, 0, 0), *of_pairs.values(), strict=True))
    return [*sums, *errors(truth.page_text(), told), len(of_pairs) - len(untold)]


def _named(wholes: Side, whole_keys: Ints, pieces: Side, piece_keys: Ints) -> Named:
    def name(side: Side, key: Key) -> str:
        return side.zones[key].id or f"#{key + 1}"

    groups: dict[Key, list[str]] = {}
    for whole, piece in sorted(zip(whole_keys.tolist(), piece_keys.tolist(), strict=True)):
        groups.setdefault(whole, []).append(name(pieces, piece))
    named: Named = {}
    for whole, parts in groups.items():
        named[f"#{whole + 1}" if name(wholes, whole) in named else name(wholes, whole)] = parts
    return named
