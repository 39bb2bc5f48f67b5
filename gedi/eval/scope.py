"""Settles what is scored, from a sample of the pages, so that it is the same on all of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gedi.errors import GediError
from gedi.eval.cases import PageCase, read_case
from gedi.eval.fitting import closeness, fitted, page_size
from gedi.eval.partners import Partners
from gedi.eval.rules import ALL, INNER, LEVEL_TITLES, OUTER, Rules
from gedi.eval.side import Filter, Side
from gedi.formats.writing import confidence_in
from gedi.model.levels import LEVELS, LINE, PLAIN_TYPES, REGION

_ENOUGH_PAGES, _ENOUGH_ZONES = 16, 5000
_MOST_DOCUMENTS = 400  # that are read in search of pages with zones


class Scope(NamedTuple):
    rules: Rules
    level: str
    truth: Filter
    results: list[Filter]
    confident: list[bool]  # which results carry confidences
    lines: list[str]  # that tell the user of the choice


class _Profile:
    """What the sample shows of one side."""

    def __init__(self, sides: Iterable[Side]) -> None:
        sides = list(sides)
        self.nested = any(side.is_nested for side in sides)
        self.flat = not any(side.tells_levels for side in sides)
        self.empty = not any(side.parts for side in sides)
        self.line_ids = any(side.has_line_ids for side in sides)
        self.nested_regions = any(side.has_nested_regions for side in sides)
        kinds = Counter((side.levels[k], name) for side in sides for k, name in side.types.items())
        self.levels = {LEVELS[level] for level, _ in kinds}
        self.line_types = [n for (level, n), _ in kinds.most_common() if level == LINE or self.flat]
        confident = (
            side.levels[key]
            for side in sides
            for key in side.parts
            if confidence_in(side.zones[key].attributes) is not None
        )
        self.confident = {LEVELS[level] for level in confident}

    def offers(self, level: str) -> bool:
        lines_of_words = level == LEVELS[LINE] and self.line_ids
        return self.flat or self.empty or level in self.levels or lines_of_words


def sample(partners: Partners) -> dict[int, list[PageCase]]:
    """Documents from all over the collection, by their numbers, until they show enough."""
    count, read, pages, zones = len(partners.indexes), {}, 0, 0
    spread = (int(step * 0.6180339887 % 1 * count) for step in range(4 * _MOST_DOCUMENTS))
    for at in list(dict.fromkeys(spread))[:_MOST_DOCUMENTS]:
        read[index] = cases = read_case(partners.case(index := partners.indexes[at]))
        for page in _telling(cases):
            pages += 1
            zones += sum(len(labels.page.zones) for labels in (page.truth, *page.results) if labels)
        if pages >= _ENOUGH_PAGES or (zones >= _ENOUGH_ZONES and pages >= 4):
            break
    return read


def survey(read: Iterable[list[PageCase]], rules: Rules, results: int) -> Scope:
    pages = _telling(page for cases in read for page in cases)[: 2 * _ENOUGH_PAGES]
    truth, *others = profiles = [
        _Profile(
            Side(labels.page.zones, Filter(rules, is_truth=not at))
            for page in pages
            if (labels := [page.truth, *page.results][at])
        )
        for at in range(1 + results)
    ]
    line_type = next((name for p in profiles for name in p.line_types), PLAIN_TYPES[LINE])

    def scope(level: str, *lines: str) -> Scope:
        ours, *theirs = (
            Filter(rules, not at, level, p.flat, line_type) for at, p in enumerate(profiles)
        )
        confident = [
            bool(p.confident if p.flat or level not in LEVELS else level in p.confident)
            for p in others
        ]
        flat = [
            side
            for side, group in (("truth", [truth]), ("results", others))
            if any(p.flat and not p.empty for p in group)
        ]
        told = [
            f"With no levels in the {side}, all zones there count as {LEVEL_TITLES[level]}."
            for side in flat
            if level in LEVELS
        ]
        if level == LEVELS[LINE] and any(p.line_ids for p in profiles):
            told.append("Words that share a lineID count as one line.")
        return Scope(rules, level, ours, theirs, confident, [*lines, *told])

    if rules.level or not any(p.nested for p in profiles):
        return scope(rules.level or ALL)
    drawn = [n for n in LEVELS if any(n in p.levels or (p.flat and p.levels) for p in profiles)]
    choices = [name for name in drawn if all(p.offers(name) for p in profiles)]
    if not choices:
        return scope(ALL, "The truth and the results have no level in common.")
    if choices[0] == LEVELS[REGION] and any(p.nested_regions for p in profiles):
        choices[:1] = OUTER, INNER, LEVELS[REGION] if choices[1:] else ALL
    level = choices[0]
    if any(p.flat and not p.empty for p in profiles):
        level = max(choices, key=lambda name: _fit(pages, scope(name)))
    rest = [name for name in choices if name != level]
    return scope(
        level, *[f"The zones are nested. Other levels to score: {', '.join(rest)}."] * bool(rest)
    )


def _telling(pages: Iterable[PageCase]) -> list[PageCase]:
    """Those with zones on both sides."""
    return [
        page
        for page in pages
        if page.truth and page.truth.page.zones and any(r and r.page.zones for r in page.results)
    ]


def _fit(pages: Sequence[PageCase], scope: Scope) -> float:
    total = 0.0
    for page in pages[:8]:
        for labels, wanted in zip(page.results, scope.results, strict=True):
            if page.truth and labels:
                truth = page.truth.page
                size = page_size(truth, [labels.page])
                try:
                    zones = fitted(page.name, truth, labels.page, size, [])
                    total += closeness(Side(truth.zones, scope.truth), Side(zones, wanted), size)
                except GediError:  # scoring the page will say why
                    continue
    return total
