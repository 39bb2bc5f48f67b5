"""Scores the pages of a case, and reduces each to the little that a report keeps of it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gedi.errors import GediError, ReadError
from gedi.eval import coco_ap
from gedi.eval.cases import Case, Labels, PageCase, read_case
from gedi.eval.figures import Figures
from gedi.eval.fitting import fitted, ink_of, page_size, unstated_scale
from gedi.eval.order_agreement import order_agreement
from gedi.eval.outcomes import IGNORED
from gedi.eval.overlap import Ground
from gedi.eval.remarks import Kind, Remark
from gedi.eval.rules import Rules
from gedi.eval.scope import Scope
from gedi.eval.scored_page import ScoredPage
from gedi.eval.side import Filter, Side
from gedi.eval.sweep import Ints
from gedi.eval.verdict import Confusion, Verdict
from gedi.formats.kinds import kind_of
from gedi.formats.labels import PageLabels
from gedi.model.levels import LEVELS, REGION
from gedi.model.shapes import Box
from gedi.model.zone import LEVEL, TEXT, Key, Zone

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


def tally_all(scope: Scope, item: Case | PageCase) -> list[list[tuple[Tally | None, list[Remark]]]]:
    """For each page, and for each result."""
    return [
        [
            (_tally(page, at, scored, scope) if scored else None, page.remarks[at])
            for at, scored in enumerate(scored_pages(page, scope))
        ]
        for page in (read_case(item) if isinstance(item, Case) else [item])
    ]


def warm_up() -> None:
    """Load the compiled code. On the first run after installing, compile it."""
    side = Side([Zone("", Box(0, 0, 1, 1))], Filter(Rules(), is_truth=True))
    scored = ScoredPage(side, side, Ground.of(np.ones((1, 1), bool)))
    Verdict(scored.contest, 1).curve()
    assert scored.overlap.rand_index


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
    counts = [
        np.count_nonzero(((edges < -2) | (edges > (width + 2, height + 2) * 2)).any(axis=1))
        for edges in (scored.contest.truth.edges, scored.contest.result.edges)
    ]
    if any(counts):
        yield Remark(Kind.BEYOND, name, f"{counts[0]} of the truth and {counts[1]} of the result")
